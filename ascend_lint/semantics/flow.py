"""The store, and the program that is written while it changes.

Run-time branches do not fork the evaluation: each arm runs on the same cells, a journal undoes it, and
the results are joined. A loop's body is evaluated once, with a variable for each cell that it changes.
"""

from collections.abc import Callable, Container

from msgspec import Struct

from ascend_lint.semantics import fold
from ascend_lint.semantics.builds import Choice, Keyed, Undecided
from ascend_lint.semantics.pointers import Pointers
from ascend_lint.semantics.trace import (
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
from ascend_lint.semantics.values import Cell, Either, Value, join
from ascend_lint.syntax.pieces import Span

_MAX_EXPRESSION_DEPTH = 60

Changes = dict[Cell, Value]
Arm = Callable[[], Value | None]
"""Evaluates some code. None means that control does not reach its end."""


class Target(Struct, eq=False):
    """A place that `return`, `break` or `continue` jumps to."""

    start: int
    depth: int
    journal_mark: int
    steps_mark: int
    exits_mark: int
    owned_mark: int
    is_exact: bool
    """Whether a jump that the build decides must split the build."""
    region: Region | None = None
    direct: Value | None = None
    """The result, if the only jump so far was unconditional."""


class _Exit(Struct, eq=False):
    target: Target
    changes: Changes
    value: Value
    note: Assign
    time: int


class _Loop(Struct, eq=False):
    start: int
    varying: set[str]
    fields: Container[str]
    pointers: Pointers
    carried: dict[Cell, tuple[Value, Value, int]] = {}
    """Each cell's stand-in, its value before the loop, and when it was first met."""
    assumed: set[Cell] = set()
    is_spoilt: bool = False
    """A loop inside it misjudged a cell, and left the repair to this one."""


class Flow:
    def __init__(self, clock: int = 1, is_constant: bool = False) -> None:
        self.is_constant = is_constant
        self.joins_builds = False
        """A branch that the build decides is taken like one at run time."""
        self.steps: list[Step] = []
        self.clock = clock
        self.depth = 0
        """How many run-time branches and loops enclose the current step."""
        self._journal: list[tuple[Cell, Value]] = []
        self._exits: list[_Exit] = []
        self._loops: list[_Loop] = []
        self._loop_start = 0
        self._choices: list[tuple[Choice, int, Span | None]] = []

    @property
    def is_in_loop(self) -> bool:
        return bool(self._loops)

    def read(self, cell: Cell) -> Value:
        if cell.seen < self._loop_start:
            self._meet(cell, writing=False)
        return cell.value

    def write(self, cell: Cell, value: Value) -> None:
        if cell.is_stale:
            return
        if cell.seen < self._loop_start:
            self._meet(cell, writing=True)
        if isinstance(value, Expr) and value.depth > _MAX_EXPRESSION_DEPTH:
            variable = Var(cell.name, value)
            self.steps.append(Assign([(variable, value)]))
            value = variable
        self._journal.append((cell, cell.value))
        cell.value = value

    def settle_choices(self) -> None:
        """What comes next matters, so it must not lie under a branch that the build decides."""
        if self._choices:
            raise Undecided(self._choices[0][0])

    def emit(self, event: Event) -> None:
        """A branch on a template key stays in the Trace, which is later read once for each row."""
        for choice, _, at in self._choices:
            if not isinstance(choice, Keyed):
                raise Undecided(choice, at)
        self.steps.append(event)

    def _tick(self) -> int:
        self.clock += 1
        return self.clock

    def _changes(self, mark: int, before: int) -> Changes:
        return {cell: cell.value for cell, _ in self._journal[mark:] if cell.birth < before}

    def _undo(self, mark: int, before: int) -> None:
        for cell, old in reversed(self._journal[mark:]):
            if cell.birth < before:
                cell.value = old
        del self._journal[mark:]

    def _merge(self, selector: Expr, paths: list[Changes]) -> None:
        if len(paths) == 1:
            for cell, value in paths[0].items():
                self.write(cell, value)
            return
        for cell in {cell: None for changes in paths for cell in changes}:
            self.write(cell, join(selector, [changes.get(cell, cell.value) for changes in paths]))

    def branch(self, condition: Expr, then: Arm, otherwise: Arm, at: Span | None) -> Value | None:
        condition = fold.truth(condition)
        if type(condition) is Const:
            return then() if condition.value else otherwise()
        outer, mark, start = self.steps, len(self._journal), self._tick()
        self.depth += 1
        choice = None if self.joins_builds else condition.choice
        if choice:
            self._choices.append((choice, self.depth, at))
        programs: list[list[Step]] = []
        live: list[tuple[Changes, Value]] = []
        for arm in (then, otherwise):
            self.steps = []
            programs.append(self.steps)
            value = arm()
            has_written = len(self._journal) > mark
            if value is not None:
                live.insert(0, (self._changes(mark, start) if has_written else {}, value))
            if has_written:
                self._undo(mark, start)
        if choice:
            self._choices.pop()
        self.depth -= 1
        self.steps = outer
        if programs[0] or programs[1]:
            outer.append(Branch(condition, programs[0], programs[1], at))
        if not live:
            return None
        if live[0][0] or live[-1][0]:
            self._merge(condition, [changes for changes, _ in live])
        return live[0][1] if live[0][1] is live[-1][1] else join(condition, [value for _, value in live])

    def open(self, owned: int, is_exact: bool = True) -> Target:
        return Target(
            self._tick(), self.depth, len(self._journal), len(self.steps), len(self._exits), owned, is_exact
        )

    def leave(self, target: Target, value: Value, at: Span | None) -> None:
        if target.region is None and target.depth == self.depth:
            target.direct = value
            return
        for choice, depth, place in self._choices:
            if depth > target.depth and (
                self.is_constant or (target.is_exact and not isinstance(choice, Keyed))
            ):
                raise Undecided(choice, place)
        target.region = target.region or Region([], at)
        note = Assign([])
        self.steps += (note, Leave(target.region, at))
        changes = self._changes(target.journal_mark, target.start)
        self._exits.append(_Exit(target, changes, value, note, self._tick()))

    def close(self, target: Target, fallen: Value | None) -> Value | None:
        """Join the jumps to the target with `fallen`, the value at the end of its code."""
        if target.region is None:
            return fallen if target.direct is None else target.direct
        if fallen is not None:
            self.leave(target, fallen, None)
        target.region.body = self.steps[target.steps_mark :]
        self.steps[target.steps_mark :] = [target.region]
        self._undo(target.journal_mark, target.start)
        exits = self._take_exits(target)
        selector = self._number(exits)
        self._merge(selector, [each.changes for each in exits])
        return join(selector, [each.value for each in exits]) if exits else None

    def take_back(self, target: Target) -> None:
        """Undo what has been evaluated since the target was opened."""
        self._undo(target.journal_mark, target.start)
        del self.steps[target.steps_mark :]

    def _take_exits(self, target: Target) -> list[_Exit]:
        recent = self._exits[target.exits_mark :]
        self._exits[target.exits_mark :] = [each for each in recent if each.target is not target]
        return [each for each in recent if each.target is target]

    @staticmethod
    def _number(exits: list[_Exit]) -> Var:
        selector = Var("exit")
        for index, each in enumerate(exits):
            each.note.pairs.append((selector, Const(index)))
        return selector

    def _meet(self, cell: Cell, writing: bool) -> None:
        """A cell from before a loop is touched in it for the first time."""
        for loop in self._loops:
            if loop.start <= cell.seen:
                continue
            is_named = cell.name in loop.varying or (cell.is_field and cell.name in loop.fields)
            if writing or (is_named and not cell.is_stale):
                stand_in = loop.pointers.stand_in(cell) or (
                    Var(cell.name, cell.value)
                    if isinstance(cell.value, Expr)
                    else Input(f"{cell.name}, changed in a loop")
                )
                loop.carried[cell] = (stand_in, cell.value, self._tick())
                cell.value = stand_in
            else:
                loop.assumed.add(cell)
        cell.seen = self._loop_start

    def loop(
        self,
        round_: Callable[[Target], Value | None],
        varying: set[str],
        fields: Container[str],
        owned: int,
        at: Span,
    ) -> bool:
        """Evaluate one round that stands for all. Return whether control gets past the loop.

        `varying` names the cells that the loop is known to change. It grows, and the round is evaluated
        again, when a cell that was read as fixed turns out to be written. `fields` names the members that
        its calls may change, which spares most of that.
        """
        outer, outer_start, pointers = self.steps, self._loop_start, Pointers()
        while True:
            target = self.open(owned)
            target.region = Region([], at, repeats=True)
            loop = _Loop(target.start, varying, fields, pointers)
            self._loops.append(loop)
            self._loop_start, self.steps = loop.start, target.region.body
            self.depth += 1
            goes_round = round_(target) is not None
            following = self._changes(target.journal_mark, loop.start) if goes_round else {}
            self._undo(target.journal_mark, loop.start)
            self.depth -= 1
            self._loops.pop()
            self._loop_start, self.steps = outer_start, outer
            misjudged = loop.assumed.intersection(following)
            varying.update(cell.name for cell in misjudged)
            is_wrong = (misjudged or loop.is_spoilt) and not self._hand_outwards(misjudged)
            if not pointers.learn(following, loop.start) and not is_wrong:
                return self._finish_loop(loop, target, target.region, following)
            del self._exits[target.exits_mark :]
            for cell, (_, before, _) in loop.carried.items():
                cell.value = before

    def _hand_outwards(self, misjudged: set[Cell]) -> bool:
        """An outer loop that took these cells for fixed as well must repeat anyway, so only that one does."""
        outer = next((each for each in self._loops if not each.assumed.isdisjoint(misjudged)), None)
        if outer:
            outer.is_spoilt = True
        return outer is not None

    def _finish_loop(self, loop: _Loop, target: Target, region: Region, following: Changes) -> bool:
        entry, again = Assign([]), Assign([])
        for cell, (stand_in, before, met) in loop.carried.items():
            cell.value = before
            if isinstance(stand_in, Var) and isinstance(before, Expr):
                entry.pairs.append((stand_in, before))
            elif isinstance(stand_in, Either):
                entry.pairs.append(loop.pointers.assignment(cell, stand_in, before))
            if cell not in following:
                continue
            if isinstance(stand_in, Either):
                again.pairs.append(loop.pointers.assignment(cell, stand_in, following[cell]))
            elif isinstance(stand_in, Var):
                value = following[cell]
                again.pairs.append((stand_in, value if isinstance(value, Expr) else Input(cell.name)))
            # A jump out of the loop sees what earlier rounds wrote.
            for each in self._exits[target.exits_mark :]:
                if cell.birth < each.target.start and (each.time < met or cell not in each.changes):
                    each.changes[cell] = stand_in
        region.body.append(again)
        self.steps += (entry, region)
        exits = self._take_exits(target)
        self._merge(self._number(exits), [each.changes for each in exits])
        return bool(exits)
