"""Derives the few values that an expression of a Trace can take."""

from collections.abc import Iterator
from itertools import product
from math import prod

from msgspec import Struct

from ascend_lint.arithmetic import BINARY, BOOLEAN
from ascend_lint.semantics.builds import Keyed
from ascend_lint.semantics.trace import SUB_BLOCK, UNSET, Const, Expr, Input, Op, Pick, Var, parts_of

Values = frozenset[int] | None
"""None stands for too many."""

_MOST = 32
_MOST_COMBINATIONS = 128
_SMALL_MODULUS = 4
_EITHER = frozenset({0, 1})
_ZERO = frozenset({0})
_NONE_YET: frozenset[int] = frozenset()


class Guard(Struct, frozen=True, gc=False):
    """A run-time condition on the way to a step, linked to those before it."""

    condition: Expr
    holds: bool
    outer: Guard | None
    tells_aivs_apart: bool
    """This one, or one before it, may differ between AIV0 and AIV1."""
    is_switched: bool
    """This one, or one before it, is an `if` and not the test of a loop."""


def chain(guard: Guard | None) -> Iterator[Guard]:
    while guard:
        yield guard
        guard = guard.outer


class Possible:
    def __init__(self, sub_block: int, row: int) -> None:
        self._row = row
        self.assignments: dict[Var, list[tuple[Expr, Guard | None]]] = {}
        self.carried: set[Var] = set()
        """The variables that a loop changes."""
        self._fixed: dict[Expr, Values] = {SUB_BLOCK: frozenset({sub_block})}
        self._rough = dict(self._fixed)
        self._domains: dict[Var, Values] = {}

    def roughly(self, value: Expr) -> Values:
        """Take whatever a loop changes for unknown. Valid while assignments are still being added."""
        return self._evaluate(value, self._rough)

    def values(self, value: Expr, guard: Guard | None) -> Values:
        if isinstance(value, Const):
            return frozenset({value.value})
        if type(value) is Input or (type(value) is Var and value not in self.assignments):
            return self._fixed.get(value)
        self._solve(value)
        return self._under_guard(value, guard) or self.roughly(value) or None

    def _carried_in(self, value: Expr) -> list[Var]:
        """The loop variables whose values can become part of this one."""
        found, pending, seen = [], [value], set()
        while pending:
            part = pending.pop()
            if part in seen:
                continue
            seen.add(part)
            if part in self.carried and isinstance(part, Var):
                found.append(part)
            elif isinstance(part, Var):
                pending += (each for each, _ in self.assignments.get(part, ()))
            elif isinstance(part, Pick):
                pending += part.operands[1:] if isinstance(part.operands[0], Op) else part.operands
            elif isinstance(part, Op) and part.symbol not in BOOLEAN and not _is_small_remainder(part):
                pending += part.operands
        return found

    def _solve(self, value: Expr) -> None:
        """Grow the loop variables' domains until they hold every value that is assigned."""
        unsolved = [each for each in self._carried_in(value) if each not in self._domains]
        for variable in unsolved:
            self._domains[variable] = _NONE_YET
            for assigned, _ in self.assignments.get(variable, ()):
                unsolved += (
                    v for v in self._carried_in(assigned) if v not in self._domains and v not in unsolved
                )
        is_growing = bool(unsolved)
        while is_growing:
            is_growing = False
            for variable in unsolved:
                old = self._domains[variable]
                if old is not None:
                    assigned_values = self.assignments.get(variable, ())
                    grown = _union(
                        [old, *(self._under_guard(*each) for each in assigned_values if each[0] is not UNSET)]
                    )
                    self._domains[variable] = grown
                    is_growing |= grown != old

    def _under_guard(self, value: Expr, guard: Guard | None) -> Values:
        """Try each value of the loop variables, and of the parts that a guard tests, one at a time."""
        pivots: dict[Expr, frozenset[int]] = {}
        for variable in self._carried_in(value):
            if (domain := self._domains.get(variable)) is not None:
                pivots[variable] = domain
        base: dict[Expr, Values] = {**self._fixed, **pivots}
        inside = set(parts_of(value, set())) if value.depth < 12 else {value, *pivots}
        tests = []
        for each in chain(guard):
            compared = [part for part in _compared(each.condition, 4) if part in inside]
            tests += [each] if compared else []
            for part in compared:
                if part not in pivots and (domain := self._evaluate(part, dict(base))) is not None:
                    pivots[part] = domain
        if prod(map(len, pivots.values())) > _MOST_COMBINATIONS:
            return self._evaluate(value, base)
        results = []
        for chosen in product(*pivots.values()):
            known = self._fixed | {part: frozenset({one}) for part, one in zip(pivots, chosen, strict=True)}
            if all(
                self._evaluate(each.condition, known) != frozenset({int(not each.holds)}) for each in tests
            ):
                results.append(self._evaluate(value, known))
        return _union(results)

    def _evaluate(self, value: Expr, known: dict[Expr, Values]) -> Values:
        if value in known:
            return known[value]
        result: Values = None
        if type(value) is Const:
            result = frozenset((value.value,))
        elif type(value) is Op:
            left, right = value.operands
            result = _apply(value.symbol, self._evaluate(left, known), self._evaluate(right, known))
        elif isinstance(value, Pick):
            selector, options = self._evaluate(value.operands[0], known), value.operands[1:]
            chosen = [options[i] for i in selector or () if 0 <= i < len(options)] or options
            result = _union([self._evaluate(each, known) for each in chosen if each is not UNSET])
        elif isinstance(value, Keyed):
            result = frozenset(each for each, rows in value.rows_by_value.items() if rows & self._row)
        elif isinstance(value, Var) and value not in self.carried and value in self.assignments:
            known[value] = None
            result = _union([self._evaluate(each, known) for each, _ in self.assignments[value]])
        known[value] = result
        return result


def _compared(condition: Expr, depth: int) -> Iterator[Expr]:
    if isinstance(condition, Op) and depth:
        for operand in condition.operands:
            yield from _compared(operand, depth - 1)
    if not isinstance(condition, Const) and not (isinstance(condition, Op) and condition.symbol in BOOLEAN):
        yield condition


def _is_small_remainder(value: Op) -> bool:
    right = value.operands[1]
    return value.symbol in ("%", "&") and isinstance(right, Const) and 0 < right.value <= _SMALL_MODULUS


def _union(sets: list[Values]) -> Values:
    result: set[int] = set()
    for each in sets:
        if each is None:
            return None
        result |= each
    return frozenset(result) if len(result) <= _MOST else None


def _apply(symbol: str, left: Values, right: Values) -> Values:
    if left is not None and right is not None:
        result = frozenset(BINARY[symbol](a, b) for a in left for b in right)
        return result if len(result) <= _MOST else None
    known = right if left is None else left
    if symbol in BOOLEAN:
        if known and ((symbol == "&&" and known == _ZERO) or (symbol == "||" and 0 not in known)):
            return frozenset({int(symbol == "||")})
        return _EITHER
    if symbol == "*" and known == _ZERO:
        return known
    if symbol == "%" and right and min(right) > 0 and max(right) <= _MOST:
        return frozenset(range(max(right)))
    if symbol == "&" and known and min(known) >= 0 and max(known) < _MOST:
        return frozenset(each & mask for mask in known for each in range(_MOST))
    return None
