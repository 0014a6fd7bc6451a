"""Drops the steps of a program that no event depends on."""

from collections.abc import Callable

from ascend_lint.semantics.trace import (
    UNFOLLOWED,
    Assign,
    Branch,
    Event,
    Expr,
    Input,
    Leave,
    Region,
    Step,
    Want,
)


def sliced(program: list[Step], wants: set[Want], with_conditions: bool = True) -> list[Step]:
    """Also adds to `wants` what the kept steps' unknown values want, or only those in the events' fields."""
    part = Slice(program, lambda event: True)
    # Of a call that was not followed, only its existence matters, and not when it is made.
    loose: list[Step] = list({each.calls[0]: each for each in part.unfollowed}.values())
    needed = part.needed if with_conditions else part.in_fields
    wants.update(each.want for each in needed if isinstance(each, Input) and each.want)
    return loose + part.rebuild(program)


class Slice:
    """The steps and the values that some events depend on."""

    def __init__(self, program: list[Step], is_wanted: Callable[[Event], bool]) -> None:
        self.kept: set[Step] = set()
        self.needed: set[Expr] = set()
        self.unfollowed: list[Event] = []
        self._is_wanted = is_wanted
        self._parents: dict[Step, Step | None] = {}
        self._assignments: dict[Expr, list[tuple[Assign, Expr]]] = {}
        self._leaves: dict[Region, list[Leave]] = {}
        self._pending: list[Step] = []
        self._index(program, None)
        events = [*self.unfollowed, *(each for each in self._pending if isinstance(each, Event))]
        self._need([value for each in events for value in each.values])
        self.in_fields = set(self.needed)
        self._close()

    def _index(self, steps: list[Step], parent: Step | None) -> None:
        for step in steps:
            self._parents[step] = parent
            if isinstance(step, Event):
                if step.kind == UNFOLLOWED:
                    self.unfollowed.append(step)
                elif self._is_wanted(step):
                    self._pending.append(step)
            elif isinstance(step, Assign):
                for variable, value in step.pairs:
                    self._assignments.setdefault(variable, []).append((step, value))
            elif isinstance(step, Leave):
                self._leaves.setdefault(step.region, []).append(step)
            else:
                self._index(step.then + step.otherwise if isinstance(step, Branch) else step.body, step)

    def _close(self) -> None:
        while self._pending:
            step = self._pending.pop()
            if step in self.kept:
                continue
            self.kept.add(step)
            if parent := self._parents[step]:
                self._pending.append(parent)
            if isinstance(step, Branch):
                self._need([step.condition])
            elif isinstance(step, Region):
                self._pending += self._leaves.get(step, ())

    def _need(self, values: list[Expr]) -> None:
        needed = self.needed
        for part in values:
            if part not in needed:
                needed.add(part)
                values += part.operands
                for step, value in self._assignments.get(part, ()):
                    self._pending.append(step)
                    values.append(value)

    def rebuild(self, steps: list[Step]) -> list[Step]:
        kept = [step for step in steps if step in self.kept]
        for step in kept:
            if isinstance(step, Assign):
                step.pairs = [pair for pair in step.pairs if pair[0] in self.needed]
            elif isinstance(step, Branch):
                step.then, step.otherwise = self.rebuild(step.then), self.rebuild(step.otherwise)
            elif isinstance(step, Region):
                step.body = self.rebuild(step.body)
        return kept
