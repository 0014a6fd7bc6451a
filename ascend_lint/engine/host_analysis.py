"""Checks one host file's launch sizes and hardware queries."""

from collections.abc import Iterator
from functools import cache

from msgspec.structs import replace

from ascend_lint import checks
from ascend_lint.catalog import Catalog
from ascend_lint.catalog.hardware import Chip
from ascend_lint.catalog.rules import Rule
from ascend_lint.checks.cube import core_counts
from ascend_lint.checks.hits import Hit
from ascend_lint.checks.kernel import Kernel
from ascend_lint.results import Finding, Remark
from ascend_lint.semantics import core_literals, host_queries
from ascend_lint.semantics.capacities import Literal
from ascend_lint.semantics.size_flow import size_traces
from ascend_lint.semantics.stand_ins import is_stand_in
from ascend_lint.semantics.trace import Origin
from ascend_lint.semantics.units import Units
from ascend_lint.syntax.source import SourceFile

_QUERY_RULE = "mem-size-query"


class HostAnalysis:
    def __init__(self, units: Units, catalog: Catalog, rules: dict[str, Rule], path: str) -> None:
        self._units = units
        self._catalog = catalog
        self._rules = rules
        self._file = units.source(path)
        self._launched = core_literals.launched_names(self._file)
        self._literals = cache(self._read_literals)
        self.files = {path: None}

    def findings(self, kinds: frozenset[str], chips: list[Chip]) -> Iterator[Finding]:
        by_arch = {chip.arch: chip for chip in chips}
        queries = list(self._queries())
        for arch, chip in by_arch.items():
            names = tuple(each.name for each in chips if each.arch == arch)
            hits = [*(self._launches(chip) if "launch" in kinds else ()), *queries]
            for each in hits:
                if each.rule in self._rules:
                    yield replace(checks.finding(each, self._rules[each.rule], chip), chips=names)

    def _queries(self) -> Iterator[Hit]:
        # With a brace missing, a function seems to end before an answer is read.
        for each in host_queries.misuses(self._file) if self._file.has_balanced_braces else ():
            related = [Remark(each.other.location, "it is next mentioned here")] if each.other else []
            yield Hit(_QUERY_RULE, each.case, each.site, each.facts, related)

    def _read_literals(self, file: SourceFile) -> list[Literal]:
        return core_literals.literals(file, self._launched)

    def _literal_at(self, origin: Origin) -> Literal | None:
        site = origin.at.site
        return next(
            (each for each in self._literals(site.file) if each.site.start <= site.start < each.site.end),
            None,
        )

    def _launches(self, chip: Chip) -> Iterator[Hit]:
        def followed(file: SourceFile) -> list[Literal]:
            counts = [each for each in self._literals(file) if each.value in chip.core_counts]
            return counts + core_literals.aiv_queries(file)

        sdk, variant = self._catalog.sdk, next(self._units.variants(self._file.path, chip))
        files = {file: None for read in variant.by_core.values() for file in read.files}
        self.files |= dict.fromkeys(file.path for file in files)
        counts = frozenset(chip.core_counts)
        for trace in size_traces(self._units, sdk, variant, checks.LAUNCH_KINDS, counts, followed, {}):
            yield from core_counts.check(Kernel(trace, chip, sdk, self._literal_at))
        for each in self._literals(self._file):
            is_count = each.memory == core_literals.COUNT and each.value in chip.core_counts
            if is_count and is_stand_in(each):
                yield Hit(core_counts.RULE, "stand-in", each.site, {"count": each.value})
            elif not each.name or each.name in self._launched:
                yield Hit(core_counts.RULE, "constant", each.site, {"count": each.value})
