"""Runs the rule cases that are a condition on one call."""

from __future__ import annotations

from collections.abc import Iterable, Iterator

from ascend_lint.catalog import formulas
from ascend_lint.catalog.rules import Rule
from ascend_lint.checks.hits import Hit, hit
from ascend_lint.checks.kernel import Kernel


def check(kernel: Kernel, rules: Iterable[Rule]) -> Iterator[Hit]:
    cases = [(rule, index, case) for rule in rules for index, case in enumerate(rule.cases) if case.call]
    for visit in kernel.visits:
        event = visit.event
        fitting = [each for each in cases if event.kind in each[2].calls or event.name in each[2].calls]
        facts = kernel.facts(visit) if fitting else {}
        broken = set()
        for rule, index, case in fitting:
            if rule.name not in broken and formulas.evaluate(case.when, facts):
                broken.add(rule.name)
                yield hit(rule.name, str(index), event, case.blame, facts)
