"""Trace -> findings. A file for each family of rules; none of them sees syntax."""

from collections.abc import Callable, Iterable, Iterator
from typing import NamedTuple

from ascend_lint.catalog import formulas
from ascend_lint.catalog.hardware import Chip
from ascend_lint.catalog.rules import Rule
from ascend_lint.checks import collisions, declarative, pairing, single_flags, sizes
from ascend_lint.checks.cube import budget, unit_flags, wrong_core
from ascend_lint.checks.hits import Hit
from ascend_lint.checks.kernel import Kernel
from ascend_lint.checks.pipeline import rules as pipeline_rules
from ascend_lint.checks.protocol import batch_mode, shared_ids
from ascend_lint.checks.protocol import rules as protocol_rules
from ascend_lint.results import Finding, Remark

FLAG_KINDS = frozenset({"flag-set", "flag-wait"})
SYNC_KINDS = FLAG_KINDS | {"barrier", "matmul-registration"}
SIZE_KINDS = frozenset({"allocation", "tiling-data", "size-query"})
CUBE_KINDS = frozenset({"mmad", "fixpipe"})
BUDGET_KINDS = frozenset({"reservation", "placement", "raw-array"})
PIPE_KINDS = frozenset({"copy", "vector", "event-set", "event-wait", "queue-alloc", "mode", "control-write"})
LAUNCH_KINDS = frozenset({"launch", "tiling-data"})


class Check(NamedTuple):
    run: Callable[[Kernel], Iterator[Hit]]
    needs: frozenset[str]
    """A file that names none of these kinds of call is not evaluated for it."""
    serves: tuple[str, ...] = ()
    """The rules that it finds cases of, although their files name another check."""
    reads_tensors: bool = False


CHECKS = {
    "pairing": Check(pairing.check, FLAG_KINDS),
    "wrong-pipes": Check(single_flags.wrong_pipes, FLAG_KINDS),
    "wrapping-ids": Check(single_flags.wrapping_ids, FLAG_KINDS),
    "matmul-collisions": Check(collisions.with_matmul, FLAG_KINDS),
    "barrier-collisions": Check(collisions.with_barrier, FLAG_KINDS),
    "runs": Check(protocol_rules.check, SYNC_KINDS, ("flag-reused", "unmatched-set")),
    "reuse": Check(shared_ids.check, FLAG_KINDS),
    "batch-mode": Check(batch_mode.check, SYNC_KINDS),
    "literal-capacities": Check(sizes.check, SIZE_KINDS),
    "unit-flags": Check(unit_flags.check, CUBE_KINDS, reads_tensors=True),
    "cores-of-calls": Check(wrong_core.check, CUBE_KINDS | {"load", "vector"}, reads_tensors=True),
    "budget": Check(budget.check, BUDGET_KINDS, reads_tensors=True),
    "paths": Check(pipeline_rules.check, PIPE_KINDS, reads_tensors=True),
}


def hits(kernel: Kernel, rules: dict[str, Rule], kinds: frozenset[str]) -> Iterator[Hit]:
    """`kinds` are those that the Trace records. Flags are judged only where tensors are not traced."""
    has_tensors = kernel.trace.has_tensors
    yield from declarative.check(kernel, rules.values(), kernel.sdk.tensor_kinds if has_tensors else kinds)
    named = [rule.check for rule in rules.values() if rule.check in CHECKS]
    serving = [name for name, check in CHECKS.items() if not rules.keys().isdisjoint(check.serves)]
    for check in (CHECKS[name] for name in dict.fromkeys(named + serving)):
        if check.reads_tensors == has_tensors and check.needs <= kinds:
            yield from (each for each in check.run(kernel) if each.rule in rules)


def finding(hit: Hit, rule: Rule, chip: Chip) -> Finding:
    """Put a hit into the rule file's words. The message names no chip until findings are merged."""
    case = (
        rule.cases[int(hit.case)] if hit.case.isdigit() else next(c for c in rule.cases if c.id == hit.case)
    )
    facts = hit.facts | {"chip": chip}
    level = case.level or rule.level
    location = hit.site.location
    return Finding(
        rule=rule.name,
        level="error" if level == "error" and not hit.is_unsure else "warning",
        message=formulas.fill(case.message, facts),
        location=location,
        label=formulas.fill(case.label, facts),
        related=tuple(_distinct(each for each in hit.related if each.location != location)),
        story=tuple(hit.story),
        help=formulas.fill(case.help, facts),
        chips=(chip.name,),
        fix=hit.fix,
        strict_only=level == "strict",
        between_calls=hit.is_pairing,
    )


def _distinct(remarks: Iterable[Remark]) -> Iterable[Remark]:
    first: dict[object, Remark] = {}
    for each in remarks:
        first.setdefault(each.location, each)
    return first.values()
