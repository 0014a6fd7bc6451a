"""Which kinds of event the selected rules need, and in which files."""

import os
from collections.abc import Iterable, Mapping, Sequence

from msgspec import Struct

from ascend_lint.catalog import Catalog
from ascend_lint.catalog.rules import Rule
from ascend_lint.project.cache import Cache
from ascend_lint.project.settings import Settings
from ascend_lint.project.tree import matcher

Kinds = frozenset[str]

REGISTRATION = "matmul-registration"
IN_LONE_FILES = Kinds({"copy", "event-set", "event-wait", "dequeue"})
JUDGED_ALONE = IN_LONE_FILES | {"mmad", "fixpipe", "raw-array"}
"""The calls on tensors that are traced from their own functions where no entry reaches them.

Most have some arm that no build takes, so the first few count only in a file that no entry reaches at all.
"""
_SIZE_CHECK = "literal-capacities"
LAUNCH, HOST_QUERY = "launch", "host-query"
_BUDGET_CHECK = "budget"
_HOST_CHECKS = {"core-counts": LAUNCH, "host-queries": HOST_QUERY}
_HOST_READERS = ("missing-batch-mode", "divergent-sync")


class _Reads(Struct):
    """What the checks say of themselves. It is cached, which spares importing them."""

    sync: Kinds
    by_check: dict[str, Kinds]


def _reads() -> _Reads:
    from ascend_lint import checks

    return _Reads(checks.SYNC_KINDS, {name: check.needs for name, check in checks.CHECKS.items()})


class Pass(Struct, frozen=True):
    """One evaluation of a file."""

    kinds: Kinds
    family: Kinds
    """Passes of one family look for the same calls. Empty for the kinds that no check reads."""


class Needs:
    def __init__(self, rules: Mapping[str, Rule], catalog: Catalog, settings: Settings, cache: Cache) -> None:
        reads = cache.result("reads").get_or_compute(_Reads, _reads)
        self.rules = list(rules)
        self.reads_host = any(name in rules for name in _HOST_READERS)
        self.sync_kinds = reads.sync
        self.size_kinds = reads.by_check[_SIZE_CHECK]
        self.size_rules = {name for name, rule in rules.items() if rule.check == _SIZE_CHECK}
        checked = {
            name: reads.by_check.get(rule.check, Kinds())
            for name, rule in rules.items()
            if name not in self.size_rules
        }
        self.tensor_kinds = Kinds(catalog.sdk.tensor_kinds)
        self._tensor_pass = self.tensor_kinds | reads.sync | {"software-barrier"}
        self.host_kinds = Kinds(
            _HOST_CHECKS[each.check] for each in rules.values() if each.check in _HOST_CHECKS
        )
        # A registration alone gives a check nothing to compare, but it does fill a table.
        self._by_rule = {
            name: catalog.sdk.kinds_tested_by(rule) | (checked.get(name, Kinds()) - {REGISTRATION})
            for name, rule in rules.items()
        }
        self._for_tables = reads.sync if settings.tables else Kinds()
        self._for_tables |= reads.by_check[_BUDGET_CHECK] if settings.memory_tables else Kinds()
        self.kinds = self._for_tables.union(*self._by_rule.values())
        base = settings.base or os.getcwd()
        self._scopes = {name: matcher(base, rule.paths) for name, rule in rules.items() if rule.paths}

    def applies(self, rule: str, paths: Iterable[str]) -> bool:
        return rule not in self._scopes or any(map(self._scopes[rule], paths))

    def passes(self, mentioned: Kinds, paths: Sequence[str]) -> list[Pass]:
        """The evaluations that some files need, given the kinds of call that they mention.

        Flags and tensors are each traced whole, so that selecting another rule cannot change its findings.
        """
        if not mentioned:
            return []
        applying = (kinds for rule, kinds in self._by_rule.items() if self.applies(rule, paths))
        wanted = mentioned & self._for_tables.union(*applying)
        found = [Pass(self.sync_kinds, self.sync_kinds)] if wanted & self.sync_kinds else []
        found += [Pass(self._tensor_pass, self.tensor_kinds)] if wanted & self.tensor_kinds else []
        others = wanted - self.sync_kinds - self.tensor_kinds
        return [*found, Pass(others, Kinds())] if others else found
