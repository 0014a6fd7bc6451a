"""Walks a program for one core and lists the events that the core can reach."""

from typing import Literal

from msgspec import Struct

from ascend_lint.checks.possible import Guard, Possible, Values, chain
from ascend_lint.semantics.trace import (
    SUB_BLOCK,
    Assign,
    Branch,
    Const,
    Event,
    Expr,
    Input,
    Leave,
    Region,
    Step,
    Var,
)


class Visit(Struct, eq=False):
    event: Event
    core: str
    order: int
    guard: Guard | None
    is_doubtful: bool
    """Whether this AIV gets here depends on its index in a way that could not be decided."""
    is_conditional: bool
    """A run-time `if`, and not only the rounds of a loop, decides whether the core gets here."""
    loops: tuple[Region, ...]
    possible: Possible

    def is_beside(self, other: Visit) -> bool:
        """Whether the two are made on the same paths, in the same rounds."""
        return self.guard is other.guard and self.loops == other.loops

    def leads_to(self, later: Visit) -> bool:
        """Whether every path to the later call has made this one, in the same round."""
        callers = self.event.calls[1:]
        is_around = later.event.calls[len(later.event.calls) - len(callers) :] == callers
        is_on_the_way = self.guard is None or any(each is self.guard for each in chain(later.guard))
        return self.is_beside(later) or (is_around and is_on_the_way and self.loops == later.loops)

    def values(self, value: object) -> Values:
        return self.possible.values(value, self.guard) if isinstance(value, Expr) else None

    def single(self, value: object) -> int | None:
        if type(value) is Const:
            return value.value
        values = self.values(value)
        return min(values) if values and len(values) == 1 else None

    def excludes(self, other: Visit) -> bool:
        """Whether the two lie in opposite arms of one branch outside all loops."""
        mine = {(each.condition, each.holds) for each in chain(self.guard)}
        is_apart = any((each.condition, not each.holds) in mine for each in chain(other.guard))
        return is_apart and not set(self.loops) & set(other.loops)


def visits(program: list[Step], core: str, row: int) -> list[Visit]:
    walker = _Walker(core, row)
    walker.walk(program, None)
    return walker.visits


class _Walker:
    def __init__(self, core: str, row: int) -> None:
        self.visits: list[Visit] = []
        self._core = core
        self._possible = Possible(int(core == "AIV1"), row)
        self._left: set[Region] = set()
        """The regions that some earlier step may have jumped out of."""
        self._left_apart: set[Region] = set()
        self._left_by_switch: set[Region] = set()
        self._loops: tuple[Region, ...] = ()
        self._by_sub_block: dict[Expr, bool] = {SUB_BLOCK: True}

    def walk(self, steps: list[Step], guard: Guard | None) -> Guard | Literal[False] | None:
        """Return the guard at the end, or False if control does not get there."""
        for step in steps:
            after: Guard | Literal[False] | None = guard
            if isinstance(step, Event):
                self._visit(step, guard)
            elif isinstance(step, Assign):
                for variable, value in step.pairs:
                    self._possible.assignments.setdefault(variable, []).append((value, guard))
            elif isinstance(step, Leave):
                self._leave(step.region, guard)
                return False
            else:
                after = self._branch(step, guard) if isinstance(step, Branch) else self._region(step, guard)
            if after is False:
                return False
            guard = after
        return guard

    def _visit(self, event: Event, guard: Guard | None) -> None:
        is_doubtful = bool(guard and guard.tells_aivs_apart) or bool(self._left_apart)
        is_conditional = bool(guard and guard.is_switched) or bool(self._left_by_switch)
        self.visits.append(
            Visit(
                event,
                self._core,
                len(self.visits),
                guard,
                is_doubtful,
                is_conditional,
                self._loops,
                self._possible,
            )
        )

    def _leave(self, region: Region, guard: Guard | None) -> None:
        self._left.add(region)
        self._left_apart.update([region] if guard and guard.tells_aivs_apart else ())
        self._left_by_switch.update([region] if guard and guard.is_switched else ())

    def _branch(self, step: Branch, guard: Guard | None) -> Guard | Literal[False] | None:
        values = self._possible.roughly(step.condition)
        if values and len(values) == 1:
            return self.walk(step.then if any(values) else step.otherwise, guard)
        is_switched = bool(guard and guard.is_switched) or not self._loops or step.at != self._loops[-1].at
        apart = bool(guard and guard.tells_aivs_apart) or self._depends_on_sub_block(step.condition)
        then = self.walk(step.then, Guard(step.condition, True, guard, apart, is_switched))
        otherwise = self.walk(step.otherwise, Guard(step.condition, False, guard, apart, is_switched))
        return otherwise if then is False else then if otherwise is False else guard

    def _region(self, step: Region, guard: Guard | None) -> Guard | Literal[False] | None:
        outer = self._loops
        if step.repeats:
            self._loops += (step,)
            if step.body and isinstance(again := step.body[-1], Assign):
                self._possible.carried.update(variable for variable, _ in again.pairs)
        falls_out = self.walk(step.body, guard) is not False and not step.repeats
        self._loops = outer
        self._left_apart.discard(step)
        self._left_by_switch.discard(step)
        return guard if step in self._left or falls_out else False

    def _depends_on_sub_block(self, value: Expr) -> bool:
        if value not in self._by_sub_block:
            self._by_sub_block[value] = False
            if isinstance(value, Input) and value.want:
                # It was not followed, so it may hide such a test.
                self._by_sub_block[value] = True
                return True
            assigned = self._possible.assignments.get(value, ()) if isinstance(value, Var) else ()
            self._by_sub_block[value] = any(map(self._depends_on_sub_block, value.operands)) or any(
                self._depends_on_sub_block(each) or (guard and guard.tells_aivs_apart and len(assigned) > 1)
                for each, guard in assigned
            )
        return self._by_sub_block[value]
