"""Lints the asked files of one project: first the kernels that they are part of, then what is left."""

import re
from collections.abc import Callable, Iterator, Sequence
from contextlib import closing
from typing import NamedTuple

from msgspec.structs import replace

from ascend_lint.engine.host_code import HostCode
from ascend_lint.engine.include_graph import IncludeGraph
from ascend_lint.engine.jobs import Job, Outcome, Place
from ascend_lint.engine.needs import IN_LONE_FILES, JUDGED_ALONE, REGISTRATION, Kinds, Needs, Pass
from ascend_lint.engine.outcomes import Outcomes
from ascend_lint.engine.planning import Planner
from ascend_lint.engine.resident import Resident
from ascend_lint.engine.survey import Survey
from ascend_lint.engine.written_calls import calls_in
from ascend_lint.project.cache import Cache, digest
from ascend_lint.project.platforms import Target
from ascend_lint.project.workspace import Workspace
from ascend_lint.results import Finding, FlagTable, Location, Notice, SyncCall
from ascend_lint.syntax.source import Site, SourceFile

# A project's wrappers are mostly named after the calls that they wrap.
_FLAG_WRAPPERS = r"\w*CrossCore\w*"
_RAW_ARRAY = "raw-array"
_NOT_REACHED = "no build that was tried reaches it"


class _WrittenCall(NamedTuple):
    name: str
    offset: int
    location: Location


class ProjectRun:
    def __init__(
        self, workspace: Workspace, asked: list[str], needs: Needs, cache: Cache, resident: Resident
    ) -> None:
        self.asked = [each for each in asked if not workspace.includes.is_toolkit(each)]
        self.findings: list[Finding] = []
        self.notices: list[Notice] = []
        self.tables: list[FlagTable] = []
        self.sync_calls: list[SyncCall] = []
        self.targets: dict[str, Target] = {}
        self._workspace = workspace
        self._needs = needs
        self._cache = cache
        self._resident = resident
        self._survey = Survey(workspace, needs, cache, resident)
        self._graph = IncludeGraph(workspace, self._survey)
        self._planner = Planner(workspace, self._survey, self._graph, needs, cache, resident)
        self._host_code = HostCode(workspace, self._survey, self._graph, cache)
        self._asked = set(self.asked)
        self._kernels: dict[str, int] = {}
        self._reached: dict[tuple[Kinds | None, Place], str] = {}
        """The calls that each family of passes has reached, with why they are unresolved."""

    @property
    def kernels(self) -> int:
        return sum(self._kernels.values())

    def run(self, progress: Callable[[int, int], None]) -> None:
        outcomes = Outcomes(
            self._workspace, self._survey, self._graph, self._needs.rules, self._cache, self._resident
        )
        with closing(self._survey), closing(outcomes):
            for path in self.asked:
                signs = self._survey.signs(path)
                self._kernels[path] = signs.entries
                if signs.unreadable:
                    self.notices.append(Notice("unreadable", path, signs.unreadable))
            first = dict(self._first_jobs())
            calls = {
                (path, each): self._calls_in(path, each) for path in self.asked for each in self._passes(path)
            }
            # How much open code is left shows only afterwards; about half of the files is usual.
            self._do(first, outcomes, lambda done: progress(done, len(first) + len(calls) // 2))
            rest = dict(self._open_jobs(calls))
            self._do(rest, outcomes, lambda done: progress(len(first) + done, len(first) + len(rest)))
        self.sync_calls = [
            sync_call
            for (path, each), written in calls.items()
            if each.family == self._needs.sync_kinds
            for sync_call in self._sync_calls(path, written)
        ]

    def _first_jobs(self) -> Iterator[tuple[Job, Kinds | None]]:
        """A file's jobs stand together, so that one worker parses it for all of them."""
        roots = set(self._planner.roots(self.asked))
        for path in sorted(roots | self._asked):
            if path in roots:
                for kernel_job, family in self._planner.kernel_jobs(path, self._asked):
                    is_told = self._needs.reads_host and family == self._needs.sync_kinds
                    yield (
                        replace(kernel_job, host=self._host_code.of(path)) if is_told else kernel_job,
                        family,
                    )
            if job := self._planner.size_job(path, path in self._asked, path in roots):
                yield job, None
            if path in self._asked and (job := self._planner.host_job(path)):
                yield job, None

    def _passes(self, path: str) -> list[Pass]:
        mentioned = self._judged_alone(self._planner.kinds_in(path, [path]))
        return self._needs.passes(mentioned, self._graph.closure(path)) if mentioned else []

    def _judged_alone(self, kinds: Kinds) -> Kinds:
        """Without its entry, any other call has no known core, memory or budget."""
        return kinds - {REGISTRATION} - (self._needs.tensor_kinds - JUDGED_ALONE)

    def _open_jobs(
        self, calls: dict[tuple[str, Pass], list[_WrittenCall]]
    ) -> Iterator[tuple[Job, Kinds | None]]:
        common = self._workspace.catalog.sdk.call_names(IN_LONE_FILES)
        for (path, each), written in calls.items():
            left = [call for call in written if (each.family, (path, call.offset)) not in self._reached]
            wanted = tuple(at for name, at, _ in left if len(left) == len(written) or name not in common)
            if wanted:
                yield self._planner.job(path, each.kinds, is_open=True, wanted=wanted), each.family

    def _calls_in(self, path: str, looking: Pass) -> list[_WrittenCall]:
        sdk = self._workspace.catalog.sdk
        names = set(sdk.call_names(self._judged_alone(looking.family or looking.kinds)))
        if looking.family == self._needs.sync_kinds:
            names.add(_FLAG_WRAPPERS)
        surveyed = self._survey.signs(path).digest
        entry = self._cache.result("calls", path, surveyed, names)
        if (found := entry.get(list[_WrittenCall])) is None:
            text = self._workspace.read_or_nothing(path)
            file = SourceFile(path, text)
            sites = calls_in(file, names)
            for sign in sdk.signs[_RAW_ARRAY] if _RAW_ARRAY in looking.kinds else ():
                sites += (Site(file, *each.span(1)) for each in re.finditer(sign, file.code))
            found = [_WrittenCall(each.text, each.start, each.location) for each in sites]
            if digest(text) == surveyed:
                entry.put(found)
        return found

    def _do(self, jobs: dict[Job, Kinds | None], outcomes: Outcomes, progress: Callable[[int], None]) -> None:
        reached: dict[tuple[Kinds | None, Place], str] = {}
        done = dict(zip(jobs, outcomes.of(list(jobs), progress), strict=True))
        # Fewer builds are sampled differently, so only a run of the whole kernel may name a finding.
        again = [job for job, outcome in done.items() if outcome.is_narrowed and self._has_news(outcome)]
        done.update(
            zip(again, outcomes.of([replace(each, asked=()) for each in again], lambda _: None), strict=True)
        )
        for job, outcome in done.items():
            for place, reason in outcome.calls.items():
                reached[jobs[job], place] = reached.get((jobs[job], place)) or reason
            # The survey goes by names, so an `#if` may have left every asked file out.
            if not outcome.files or not self._asked.isdisjoint(outcome.files):
                self._keep(job, outcome)
        # What an entry made of a call outranks what open code did.
        self._reached = reached | self._reached

    def _has_news(self, outcome: Outcome) -> bool:
        shown = (each for each in outcome.findings if self._workspace.settings.strict or not each.strict_only)
        return any(each.between_calls or self._touches_asked(each) for each in shown)

    def _keep(self, job: Job, outcome: Outcome) -> None:
        self.targets[job.path] = job.target
        self.notices += outcome.notices
        self.tables += outcome.tables
        self.findings += (
            each
            for each in outcome.findings
            # A job for sizes follows too little to judge anything else.
            if (not job.for_sizes or each.rule in self._needs.size_rules)
            and (each.between_calls or self._touches_asked(each))
        )
        if not job.is_open:
            counts = (len(outcome.kernels), self._survey.signs(job.path).entries)
            self._kernels[job.path] = max(self._kernels.get(job.path, 0), *counts)

    def _touches_asked(self, finding: Finding) -> bool:
        return any(
            each.path in self._asked for each in (finding.location, *(r.location for r in finding.related))
        )

    def _sync_calls(self, path: str, written: Sequence[_WrittenCall]) -> Iterator[SyncCall]:
        flag_names = self._workspace.catalog.sdk.call_names(["flag-set", "flag-wait"])
        for name, offset, location in written:
            if name in flag_names:
                place = (self._needs.sync_kinds, (path, offset))
                yield SyncCall(location, self._reached.get(place, _NOT_REACHED))
