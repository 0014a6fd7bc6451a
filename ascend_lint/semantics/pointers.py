"""Pointers that a loop changes. Each stands as a choice among the few places that it is seen to point to."""

from collections.abc import Hashable, Iterator, Mapping

from ascend_lint.semantics import fold
from ascend_lint.semantics.trace import FALSE, UNSET, Const, Expr, Pick, Var
from ascend_lint.semantics.values import Cell, ClassType, Either, Overloads, Pointer, Value

_MOST_TARGETS = 8


class Pointers:
    """Those of one loop. The round is evaluated again until no new target turns up."""

    def __init__(self) -> None:
        self._targets: dict[Cell, dict[Hashable, Value]] = {}
        self._given_up: set[Cell] = set()

    def stand_in(self, cell: Cell) -> Either | None:
        if cell in self._given_up or (cell not in self._targets and isinstance(cell.value, Expr)):
            return None
        targets = self._targets.setdefault(cell, {None: FALSE})
        for each in _options(cell.value):
            targets.setdefault(_identity(each), each)
        return Either(Var(cell.name), list(targets.values()))

    def learn(self, following: Mapping[Cell, Value], start: int) -> bool:
        """Take note of what a round leaves in each cell. Return whether any of it is new."""
        news = [
            (cell, each)
            for cell, value in following.items()
            if cell not in self._given_up and (cell in self._targets or not isinstance(value, Expr))
            for each in _options(value)
            if _identity(each) not in self._targets.get(cell, {None: FALSE})
        ]
        # An unknown value may only come of a call through a pointer whose target was not known yet.
        for cell, each in [(cell, each) for cell, each in news if not isinstance(each, Expr)] or news:
            targets = self._targets.setdefault(cell, {None: FALSE})
            targets[_identity(each)] = each
            # What is made in one round is not there in the next.
            if getattr(getattr(each, "target", each), "birth", 0) >= start or len(targets) > _MOST_TARGETS:
                self._given_up.add(cell)
        return bool(news)

    def assignment(self, cell: Cell, stand_in: Either, value: Value) -> tuple[Var, Expr]:
        assert isinstance(stand_in.selector, Var)
        return stand_in.selector, _number(value, list(self._targets[cell]))


def _arms(value: Value) -> tuple[Expr, list[Value]] | None:
    if isinstance(value, Either):
        return value.selector, value.options
    if isinstance(value, Pick):
        return value.operands[0], list(value.operands[1:])
    if isinstance(value, Pointer) and isinstance(value.target, Either):
        return value.target.selector, [Pointer(each) for each in value.target.options]
    return None


def _options(value: Value) -> Iterator[Value]:
    pending, seen = [value], set()
    for each in pending:
        if each not in seen:
            seen.add(each)
            arms = _arms(each)
            pending += arms[1] if arms else ()
            yield from () if arms else [each]


def _identity(value: Value) -> Hashable:
    """Equal for pointers to one place; None for a null pointer."""
    target = value.target if isinstance(value, Pointer) else value
    if isinstance(target, Overloads):
        return *target.functions, *(each for each in target.explicit or () if isinstance(each, ClassType))
    if isinstance(value, Expr):
        # A variable stands for a cell that has held no target so far.
        return getattr(value, "name", "elsewhere") if value.has_input and value is not UNSET else None
    return target


def _number(value: Value, identities: list[Hashable]) -> Expr:
    if arms := _arms(value):
        return fold.pick(arms[0], [_number(each, identities) for each in arms[1]])
    return Const(identities.index(_identity(value)))
