"""Literal capacities that size a buffer or reach tiling data."""

import re
from collections.abc import Iterable, Iterator

from ascend_lint.arithmetic import BOOLEAN
from ascend_lint.checks.hits import Hit, blamed
from ascend_lint.checks.kernel import Kernel
from ascend_lint.checks.possible import Guard, chain
from ascend_lint.checks.reach import Visit
from ascend_lint.results import Remark
from ascend_lint.semantics.capacities import Literal, memory_named
from ascend_lint.semantics.events import QUERY_ANSWER
from ascend_lint.semantics.stand_ins import has_platform_at_hand, is_stand_in
from ascend_lint.semantics.trace import Const, Expr, Input, Op, Origin, Pick, Var, expressions_in, parts_of

RULE = "hardcoded-buffer-size"
_SINKS = ("allocation", "tiling-data")
_ASKS_THE_CHIP = re.compile(
    rf"{QUERY_ANSWER}|soc|platform|npuarch|compile_?info|Get\w*(UB|Ub)Size", re.IGNORECASE
)
_MEMORY_OF_POSITION = {
    "A1": "L1",
    "B1": "L1",
    "C1": "L1",
    "TSCM": "L1",
    "A2": "L0A",
    "B2": "L0B",
    "CO1": "L0C",
}


def _facts(literal: Literal, is_host: bool) -> dict[str, object]:
    size = f"{literal.value >> 10} KB" if literal.value % 1024 == 0 else f"{literal.value:,} bytes"
    memory = literal.memory.replace("L0", "L0A") if literal.memory == "L0" else literal.memory
    return {"size": size, "memory": memory, "query": memory.replace("L0", "L0_"), "is_host": is_host}


def every_literal(literals: Iterable[Literal], is_host: bool) -> Iterator[Hit]:
    for each in literals:
        could_ask = has_platform_at_hand(each)
        is_meant = (could_ask or (is_host and memory_named(each.name) == each.memory)) and not each.is_tied
        stands_in = is_meant and each.memory not in ("L2", "BT") and is_stand_in(each)
        yield Hit(
            RULE, "stand-in" if stands_in else "checklist", each.site, _facts(each, is_host or could_ask)
        )


def check(kernel: Kernel) -> Iterator[Hit]:
    for visit in kernel.visits:
        if visit.event.kind not in _SINKS or kernel.trace.is_garbled:
            continue
        if _asks_the_chip(each.condition for each in chain(visit.guard) if _is_equality(each)):
            continue
        position = (kernel.fact(visit, "buffer") or {}).get("position") or kernel.fact(visit, "position")
        for origin in literal_origins(visit):
            literal = kernel.literal_at(origin)
            if literal is None or literal.is_tied or literal.memory in ("L2", "BT"):
                continue
            if position and literal.memory == "UB" and position in _MEMORY_OF_POSITION:
                continue
            is_host = visit.event.kind == "tiling-data"
            label = "it reaches the tiling data here" if is_host else "it sizes this buffer"
            related = [Remark(blamed(visit.event).location, label)]
            yield Hit(RULE, visit.event.kind, literal.site, _facts(literal, is_host), related)


def _is_equality(guard: Guard) -> bool:
    """As in `if (soc == ASCEND910B)`; a test for a null platform ties nothing to a chip."""
    condition = guard.condition
    if not isinstance(condition, Op) or condition.symbol != ("==" if guard.holds else "!="):
        return False
    return not any(isinstance(each, Const) and not each.value for each in condition.operands)


def literal_origins(visit: Visit) -> Iterator[Origin]:
    """Follow values, not tests. A literal that only stands in for a query's answer is a fallback."""
    pending, seen = list(expressions_in(visit.event.fields)), set()
    while pending:
        part = pending.pop()
        if part in seen:
            continue
        seen.add(part)
        if isinstance(part, Const):
            yield from (each for each in part.origins if each.is_capacity)
        elif isinstance(part, Var):
            pending += (value for value, _ in visit.possible.assignments.get(part, ()))
        elif isinstance(part, Pick):
            pending += () if _chooses_by_chip(part, visit) else part.operands[1:]
        elif not (isinstance(part, Op) and part.symbol in BOOLEAN):
            pending += part.operands


def _chooses_by_chip(choice: Pick, visit: Visit) -> bool:
    selector = choice.operands[0]
    guards = (
        [guard for _, guard in visit.possible.assignments.get(selector, ())]
        if isinstance(selector, Var)
        else []
    )
    return _asks_the_chip([choice, *(guard.condition for guard in guards if guard)])


def _asks_the_chip(values: Iterable[Expr]) -> bool:
    seen: set[Expr] = set()
    parts = (part for each in values for part in parts_of(each, seen))
    return any(isinstance(part, Input) and _ASKS_THE_CHIP.search(part.name) for part in parts)
