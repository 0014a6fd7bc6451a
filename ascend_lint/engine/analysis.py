"""Checks one root file on each of its chips."""

import gc
import os
from bisect import bisect_left
from collections.abc import Callable

from msgspec.structs import replace

from ascend_lint import checks
from ascend_lint.catalog import Catalog
from ascend_lint.catalog.hardware import Chip
from ascend_lint.catalog.rules import Rule
from ascend_lint.checks import sizes, tables
from ascend_lint.checks.effort import Effort
from ascend_lint.checks.hits import Hit
from ascend_lint.checks.kernel import BARRIER, REGISTRATION, Kernel
from ascend_lint.checks.protocol.diagrams import diagram
from ascend_lint.engine.coverage import Coverage
from ascend_lint.engine.host_analysis import HostAnalysis
from ascend_lint.engine.jobs import Job, Outcome
from ascend_lint.engine.verdicts import LACKS_FEATURE, Verdicts
from ascend_lint.errors import LimitExceeded
from ascend_lint.project.platforms import STATED, folder_chips
from ascend_lint.project.settings import Settings
from ascend_lint.project.workspace import Workspace
from ascend_lint.results import FlagTable, Notice
from ascend_lint.semantics.blame import written_site
from ascend_lint.semantics.capacities import Capacities, Literal
from ascend_lint.semantics.size_flow import size_traces
from ascend_lint.semantics.trace import UNFOLLOWED, Const, Event, Origin, Trace
from ascend_lint.semantics.tracer import Tracer
from ascend_lint.semantics.units import Units, Variant
from ascend_lint.syntax.pieces import Span
from ascend_lint.syntax.source import SourceFile

MAX_VARIANTS = 512
_NEEDS_WHOLE_BUILD = LACKS_FEATURE | {"kernel-type-mismatch"}
_NOT_IN_OPEN_CODE = {"CMake": LACKS_FEATURE, "AddConfig": LACKS_FEATURE | {"buffer-overflow"}}
"""By the evidence of the chip. Such code is often a helper that is never called, or is for another chip."""
_MOST_TEXT_HELD = 12 << 20


class Analyser:
    def __init__(
        self,
        workspace: Workspace,
        catalog: Catalog,
        settings: Settings,
        rules: dict[str, Rule],
        checkpoint: Callable[[], None],
    ) -> None:
        """`checkpoint` is called wherever an exception would leave what is kept in good order."""
        self.checkpoint = checkpoint
        self.workspace = workspace
        self.catalog = catalog
        self.settings = settings
        self.rules = rules
        self.capacities = Capacities(catalog.chips.values())
        self._start_afresh()

    def _start_afresh(self) -> None:
        self.units = Units(self.workspace, self.catalog.sdk, self.settings.defines)
        self._literals: dict[SourceFile, list[Literal]] = {}

    def literals(self, file: SourceFile) -> list[Literal]:
        if file not in self._literals:
            is_tied = bool(folder_chips(file.path, self.workspace.root, self.catalog.chips.values()))
            found = self.capacities.literals(file)
            self._literals[file] = [each._replace(is_tied=each.is_tied or is_tied) for each in found]
        return self._literals[file]

    def analyse(self, job: Job) -> Outcome:
        if self.units.size > _MOST_TEXT_HELD:
            self._start_afresh()
            gc.collect()
        analysis = _Analysis(self, job)
        try:
            analysis.run()
        except LimitExceeded as error:
            analysis.note(job.path, f"not checked: {error}")
        except RecursionError:
            analysis.note(job.path, "not checked: expressions or statements nest too deeply")
        return analysis.outcome()


def _is_untimed(event: Event) -> bool:
    """Only a run of the kernel asks when the AIVs meet at a barrier of their own."""
    vector_only = event.fields.get("vector_only")
    is_own = event.kind == BARRIER and isinstance(vector_only, Const) and vector_only.value
    return bool(is_own or event.kind == REGISTRATION)


class _Analysis:
    def __init__(self, analyser: Analyser, job: Job) -> None:
        self._analyser = analyser
        self._job = job
        self._catalog = analyser.catalog
        is_run = any(rule.group in ("protocol", "custom") for rule in analyser.rules.values())
        is_enough = _is_untimed if not is_run else lambda _: False
        self._tracer = Tracer(
            analyser.units, self._catalog.sdk, job.path, job.kinds, is_enough, analyser.checkpoint, job.asked
        )
        self._verdicts = Verdicts(job.target.is_certain and not job.is_open, job.target.evidence in STATED)
        self._has_tensors = not job.kinds.isdisjoint(self._catalog.sdk.tensor_kinds)
        self._coverage = Coverage()
        self._effort = Effort()
        self._sized: dict[object, list[Trace]] = {}
        self._notices: set[Notice] = set()
        self._tables: list[FlagTable] = []
        self._kernels: dict[str, None] = {}
        self._files: dict[str, None] = {}

    def note(self, path: str, message: str, line: int = 0) -> None:
        self._notices.add(Notice("incomplete", path, message, line))

    def run(self) -> None:
        job = self._job
        if job.for_host:
            self._check_host()
            return
        by_arch: dict[int, list[Chip]] = {}
        for name in self._chips():
            by_arch.setdefault(self._catalog.chips[name].arch, []).append(self._catalog.chips[name])
        read = {arch: self._variants(chips[0]) if job.kinds else [] for arch, chips in by_arch.items()}
        fitting = [arch for arch, chips in by_arch.items() if self._fits(read[arch], chips[0])]
        for arch in fitting or by_arch:
            chips = by_arch[arch]
            traces: dict[Trace, Variant] = {}
            for variant in read[arch]:
                traces |= {trace: variant for trace in self._traces(variant) if trace not in traces}
            for trace, variant in traces.items():
                self._check(trace, chips, variant)
            if job.for_sizes and job.is_open and sizes.RULE in self._analyser.rules:
                self._list_literals(chips)
        for cause, at in self._tracer.explorer.cut_short.items():
            location = written_site(at).location
            self.note(location.path, f"not fully checked: {cause}", location.line)

    def _chips(self) -> tuple[str, ...]:
        """Flag calls that no entry reaches, among code for a chip without flags, were written for another."""
        job, chips = self._job, self._catalog.chips
        is_stranded = job.is_open and job.kinds == checks.SYNC_KINDS and job.target.evidence not in STATED
        if is_stranded and not any(chips[name].cores for name in job.target.chips):
            return tuple(name for name, chip in chips.items() if chip.cores)
        return job.target.chips

    def _check_host(self) -> None:
        job, analyser = self._job, self._analyser
        host = HostAnalysis(analyser.units, self._catalog, analyser.rules, job.path)
        for each in host.findings(job.kinds, [self._catalog.chips[name] for name in job.target.chips]):
            self._verdicts.add_plain(each, each.chips)
        self._files = host.files

    def _variants(self, chip: Chip) -> list[Variant]:
        found: list[Variant] = []
        for variant in self._analyser.units.variants(self._job.path, chip, self._job.target.operands):
            if len(found) == MAX_VARIANTS:
                self.note(
                    self._job.path, f"not fully checked: its #if arms need more than {MAX_VARIANTS} builds"
                )
                break
            if found and self._job.for_sizes:
                break
            found.append(variant)
            for read in variant.by_core.values():
                self._files |= dict.fromkeys(file.path for file in read.files)
                for problem, site in read.problems.items():
                    self.note(site.file.path, problem, site.location.line)
        accepted = [each for each in found if not any(read.refused for read in each.by_core.values())]
        return accepted or (found if self._job.is_open else found[:1])

    def _fits(self, variants: list[Variant], chip: Chip) -> bool:
        """An arch folder is stronger evidence than an operator's list, also when it is only included."""
        if self._job.target.evidence in STATED:
            return True
        chips, root = self._catalog.chips.values(), self._analyser.workspace.root
        reads = [read for each in variants for read in each.by_core.values()]
        named = {folder_chips(file.path, root, chips) for read in reads for file in read.files} - {()}
        return not all(read.refused for read in reads) and (
            not named or any(chip.name in each for each in named)
        )

    def _traces(self, variant: Variant) -> list[Trace]:
        job = self._job
        if job.for_sizes:
            analyser, sdk = self._analyser, self._catalog.sdk
            capacities = analyser.capacities.values
            return list(
                size_traces(
                    analyser.units, sdk, variant, job.kinds, capacities, analyser.literals, self._sized
                )
            )
        if not job.is_open:
            return self._tracer.kernels(variant)

        def is_wanted(at: Span) -> bool:
            site = at.site
            index = bisect_left(job.wanted, site.start)
            return index < len(job.wanted) and job.wanted[index] < site.end

        return self._tracer.open_code(variant, is_wanted)

    def _literal_at(self, origin: Origin) -> Literal | None:
        site = origin.at.site
        found = (
            each for each in self._analyser.literals(site.file) if site.start <= each.site.start < site.end
        )
        return next(found, None)

    def _check(self, trace: Trace, chips: list[Chip], variant: Variant) -> None:
        self._analyser.checkpoint()
        rules = self._analyser.rules
        kernel = Kernel(trace, chips[0], self._catalog.sdk, self._literal_at, self._job.host, self._effort)
        if not trace.is_open:
            self._kernels[trace.name] = None
        (self._coverage.add_reached if self._has_tensors else self._coverage.add)(kernel)
        if variant.option and kernel.uses_absent_mode:
            # The option is for another chip.
            return
        if self._job.kinds >= checks.SYNC_KINDS:
            self._note_gaps(kernel, variant)
        names = tuple(chip.name for chip in chips)
        hits = [each for each in checks.hits(kernel, rules, self._job.kinds) if self._is_news(each)]
        if variant.option:
            hits = [replace(each, is_unsure=True) for each in hits if each.rule not in _NEEDS_WHOLE_BUILD]
        if trace.is_open:
            doubtful = _NOT_IN_OPEN_CODE.get(self._job.target.evidence, ())
            hits = [each for each in hits if each.rule not in doubtful]
        self._verdicts.add(
            kernel, names, [(each, checks.finding(each, rules[each.rule], chips[0])) for each in hits]
        )
        if self._analyser.settings.tables and not self._job.for_sizes and (table := self._table(kernel)):
            drawn = diagram(kernel) if self._analyser.settings.diagrams else None
            self._tables.append(replace(table, chips=names, diagram=drawn))

    def _table(self, kernel: Kernel) -> FlagTable | None:
        if not self._has_tensors:
            return tables.flag_table(kernel)
        return tables.memory_table(kernel) if self._analyser.settings.memory_tables else None

    def _is_news(self, hit: Hit) -> bool:
        """In open code, a call that some entry reaches has been judged there, with more to go on."""
        if not self._job.is_open or hit.event is None or self._job.for_sizes:
            return True
        sites = (at.site for at in hit.event.calls)
        return any(
            each.file.path == self._job.path and each.start <= offset < each.end
            for each in sites
            for offset in self._job.wanted
        )

    def _list_literals(self, chips: list[Chip]) -> None:
        file = self._analyser.units.source(self._job.path)
        rule = self._analyser.rules[sizes.RULE]
        is_host = "__aicore__" not in file.code and "__global__" not in file.code
        for hit in sizes.every_literal(self._analyser.literals(file), is_host):
            self._verdicts.add_plain(checks.finding(hit, rule, chips[0]), tuple(chip.name for chip in chips))

    def _note_gaps(self, kernel: Kernel, variant: Variant) -> None:
        trace = kernel.trace
        has_flags = kernel.has_flags
        for problem, at in trace.problems if has_flags or not trace.is_open else ():
            location = written_site(at).location
            self.note(location.path, f"not fully checked: {problem}", location.line)
        entry = written_site(trace.at).location
        if trace.garbled:
            location = written_site(trace.garbled).location
            self.note(location.path, "not fully checked: its braces or brackets do not match", location.line)
        hidden = (
            kernel.of_kind(UNFOLLOWED) if not trace.is_open and not (trace.problems or trace.garbled) else []
        )
        missing = [name for read in variant.by_core.values() for name in read.missing]
        if hidden and (has_flags or missing):
            call = written_site(hidden[0].event.calls[0]).location
            cause = (
                f"{missing[0]} not found: check out the submodule or pass -I"
                if missing
                else "it was not resolved"
            )
            where = f"{os.path.basename(call.path)}:{call.line}"
            gap = f"a call to {hidden[0].event.name} ({where}) was not followed; {cause}"
            self.note(entry.path, f"{trace.name} is not fully checked: {gap}", entry.line)

    def outcome(self) -> Outcome:
        unreadable = self._analyser.units.unreadable
        self._notices.update(
            Notice("unreadable", path, unreadable[path]) for path in self._files if path in unreadable
        )
        first: dict[object, Notice] = {}
        for notice in sorted(self._notices):
            first.setdefault((notice.path, notice.line, notice.message[:12]), notice)
        return Outcome(
            self._verdicts.findings(),
            list(first.values()),
            self._tables,
            list(self._kernels),
            self._coverage.calls(self._job.target.is_certain),
            list(self._files),
            self._tracer.explorer.has_narrowed,
        )
