"""Runs the rule cases that are a condition on one call."""

from collections.abc import Callable, Container, Iterable, Iterator
from functools import cache, lru_cache

from ascend_lint.catalog import formulas
from ascend_lint.catalog.rules import Case, Rule
from ascend_lint.checks.hits import Hit, hit
from ascend_lint.checks.kernel import Kernel
from ascend_lint.semantics.trace import expressions_in

_PLENTIFUL = ("copy", "load", "event-set", "event-wait")


@lru_cache(maxsize=4)
def _cases_by_call(rules: tuple[Rule, ...]) -> Callable[[str, str], list[tuple[Rule, int, Case]]]:
    cases = [(rule, index, case) for rule in rules for index, case in enumerate(rule.cases) if case.call]
    return cache(lambda *words: [each for each in cases if not set(words).isdisjoint(each[2].calls)])


def check(kernel: Kernel, rules: Iterable[Rule], kinds: Container[str]) -> Iterator[Hit]:
    cases = _cases_by_call(tuple(rules))
    for visit in kernel.visits:
        event = visit.event
        if event.kind not in kinds or not (fitting := cases(event.kind, event.name)):
            continue
        # The same call with the same constants comes up in each build, and behind each caller.
        is_constant = event.kind in _PLENTIFUL and not kernel.trace.is_open
        values = (
            [getattr(each, "value", each) for each in expressions_in(event.fields)] if is_constant else ()
        )
        key = (kernel.entry, visit.core, event.calls[0], *values)
        if key in kernel.effort.passed:
            continue
        facts = kernel.facts(visit)
        broken = set()
        for rule, index, case in fitting:
            if rule.name not in broken and formulas.evaluate(case.when, facts):
                broken.add(rule.name)
                yield hit(
                    rule.name, str(index), event, case.blame, facts, is_about_types=".dtype" in case.when
                )
        if is_constant and not broken:
            kernel.effort.passed.add(key)
