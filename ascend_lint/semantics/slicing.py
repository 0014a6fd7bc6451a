"""Drops the steps of a program that no event depends on."""

from __future__ import annotations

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
    Var,
    Want,
    parts_of,
)


def sliced(program: list[Step], wants: set[Want], with_conditions: bool = True) -> list[Step]:
    """Also adds to `wants` what the kept steps' unknown values want, or only those in the events' fields."""
    slicer = _Slicer()
    slicer.index(program, None)
    # Of a call that was not followed, only its existence matters, and not when it is made.
    loose: list[Step] = list({each.calls[0]: each for each in slicer.unfollowed}.values())
    slicer.need([value for each in [*slicer.unfollowed, *slicer.events] for value in each.values])
    in_fields = set(slicer.needed)
    slicer.close()
    needed = slicer.needed if with_conditions else in_fields
    wants.update(each.want for each in needed if isinstance(each, Input) and each.want)
    return loose + slicer.rebuild(program)


class _Slicer:
    def __init__(self) -> None:
        self._parents: dict[Step, Step | None] = {}
        self._assignments: dict[Var, list[tuple[Assign, Expr]]] = {}
        self._leaves: dict[Region, list[Leave]] = {}
        self._pending: list[Step] = []
        self.unfollowed: list[Event] = []
        self.events: list[Event] = []
        self._kept: set[Step] = set()
        self.needed: set[Expr] = set()

    def index(self, steps: list[Step], parent: Step | None) -> None:
        for step in steps:
            self._parents[step] = parent
            if isinstance(step, Event) and step.kind == UNFOLLOWED:
                self.unfollowed.append(step)
            elif isinstance(step, Event):
                self.events.append(step)
                self._pending.append(step)
            elif isinstance(step, Assign):
                for variable, value in step.pairs:
                    self._assignments.setdefault(variable, []).append((step, value))
            elif isinstance(step, Leave):
                self._leaves.setdefault(step.region, []).append(step)
            else:
                self.index(step.then + step.otherwise if isinstance(step, Branch) else step.body, step)

    def close(self) -> None:
        while self._pending:
            step = self._pending.pop()
            if step in self._kept:
                continue
            self._kept.add(step)
            if parent := self._parents[step]:
                self._pending.append(parent)
            if isinstance(step, Branch):
                self.need([step.condition])
            elif isinstance(step, Region):
                self._pending += self._leaves.get(step, ())

    def need(self, values: list[Expr]) -> None:
        while values:
            for part in parts_of(values.pop(), self.needed):
                if isinstance(part, Var):
                    for step, value in self._assignments.get(part, ()):
                        self._pending.append(step)
                        values.append(value)

    def rebuild(self, steps: list[Step]) -> list[Step]:
        kept = [step for step in steps if step in self._kept]
        for step in kept:
            if isinstance(step, Assign):
                step.pairs = [pair for pair in step.pairs if pair[0] in self.needed]
            elif isinstance(step, Branch):
                step.then, step.otherwise = self.rebuild(step.then), self.rebuild(step.otherwise)
            elif isinstance(step, Region):
                step.body = self.rebuild(step.body)
        return kept
