"""Chooses the paths to walk, and keeps the faults that do not look like an odd mix of choices.

A path takes unrelated conditions to be independent, and the host may tie them together. So a fault counts
only if some call or jump that led to it takes part in no sound path, however hard one is looked for.
"""

from collections import Counter
from collections.abc import Hashable, Iterable
from functools import cached_property
from random import Random
from typing import NamedTuple

from ascend_lint.checks.kernel import Kernel
from ascend_lint.checks.pipeline.accesses import HAZARD, MISALIGNED
from ascend_lint.checks.pipeline.balance import SKIPPED_CLEANUP, may_even_out
from ascend_lint.checks.pipeline.core import COUNTED_KINDS, Core
from ascend_lint.checks.pipeline.faults import Fault
from ascend_lint.checks.pipeline.forms import Forms
from ascend_lint.checks.pipeline.layout import Arm, Layout
from ascend_lint.checks.pipeline.unit import Unit
from ascend_lint.checks.pipeline.walk import Plan, Walk
from ascend_lint.semantics.slicing import Slice
from ascend_lint.semantics.trace import Branch, Event, Op, Region

_PATH_STEPS = 1500
"""Loops get more rounds than one while a path stays within this and its program's size."""
_FIRST_STEPS, _DOUBT_STEPS = 4000, 12_000
_FIRST_PATHS, _LATER_PATHS, _DOUBT_PATHS = 32, 3, 24
_FEWEST_DOUBTS = 4
_TRIES = 2
_PASSES_OF_A_PROGRAM = 8
_DOUBT_ROUNDS = (1, 4, 2, 8, 1, 3, 2, 16)
_ROUNDS_TO_EXHAUST = 9
_LEAKS = ("exhausted", "growing")


class Suspect(NamedTuple):
    fault: Fault
    path: Core
    unsound: set[Event | Arm]
    """Its calls and jumps that no sound path has."""


class Exploration:
    def __init__(self, kernel: Kernel, unit: Unit, entry: Hashable, forms: Forms) -> None:
        """The builds of one `entry` share their effort."""
        self.kind = unit.kind
        self.layout = Layout(kernel.trace.programs[unit.kind])
        self.paths: list[Core] = []
        self._kernel = kernel
        self.unit = unit
        self._entry = entry
        self._forms = forms
        self._random = Random(0)
        self._spent = 0
        self._taken: set[Arm] = set()
        self._cover()
        self.suspects = self._doubt()
        kernel.effort.spend(entry, self._spent)
        kernel.effort.walked.update(map(self._name, self._taken))

    def _name(self, arm: Arm) -> Hashable:
        return self._entry, self.kind, arm[0].at and arm[0].at.site[:2], arm[1]

    def _walk(
        self,
        rounds: dict[Region, int],
        wishes: dict[Branch, bool],
        goals: Iterable[Arm] = (),
        has_traffic: bool = True,
    ) -> Core:
        chosen = self._compatible(goals)
        plan = Plan(rounds, wishes | chosen, len(self.paths), tuple(chosen.items()))
        walk = Walk(
            self.layout, plan, self._forms, self._kernel.trace.row, None if has_traffic else self._counted
        )
        path = Core(self.unit, walk, has_traffic)
        self.paths.append(path)
        self._spent += path.walk.steps
        self._taken.update(path.walk.arms)
        return path

    @cached_property
    def _counted(self) -> Slice:
        """What the events, queues and modes depend on, which leaves out most addresses."""
        return Slice(self.layout.program, lambda event: event.kind in COUNTED_KINDS)

    @cached_property
    def _tile_loops(self) -> set[Region]:
        """The cube's loops that only move the rows of one tile. A round too many would reach the next."""
        layout = self.layout
        counted = (each for each in layout.events if each.kind in COUNTED_KINDS)
        synced = {loop for each in counted for loop in layout.loops_around(each)}
        return layout.loops.keys() - synced if self.kind == "AIC" else set()

    def _rounds(self, most: int) -> dict[Region, int]:
        """Give each loop as many rounds as the path can afford, in a random order."""
        layout = self.layout
        rounds, costs = dict.fromkeys(layout.loops, 1), dict(layout.loops)
        for loop in reversed(layout.loops):
            if outer := layout.outer_loop[loop]:
                costs[outer] += costs[loop]
        room = _PATH_STEPS + layout.size
        free = [each for each in rounds if each not in self._tile_loops]
        for loop in (each for _ in range(most - 1) for each in self._random.sample(free, len(free))):
            chain: list[Region] = []
            added = [costs[loop]]
            while outer := layout.outer_loop[chain[-1] if chain else loop]:
                chain.append(outer)
                added.append(added[-1] * rounds[outer])
            if added[-1] <= room:
                room -= added[-1]
                rounds[loop] += 1
                for outer, more in zip(chain, added, strict=False):
                    costs[outer] += more
        return rounds

    def _usual_side(self, branch: Branch) -> bool:
        """The one that leads to more calls, or else the one on which a size is not 0."""
        layout, condition = self.layout, branch.condition
        arms = (branch, True), (branch, False)
        if (
            isinstance(condition, Op)
            and getattr(condition.operands[1], "value", None) == 0
            and layout.only_computes(branch)
        ):
            return condition.symbol in (">", "!=", ">=")
        then, otherwise = (layout.weights[arm] - layout.skipped.get(arm, -0.5) for arm in arms)
        return then >= otherwise

    def _compatible(self, arms: Iterable[Arm]) -> dict[Branch, bool]:
        """As many of the arms as can lie on one path, with those that lead to them."""
        chosen: dict[Branch, bool] = {}
        for arm in arms:
            way = (*self.layout.arms_to[arm[0]], arm)
            if all(chosen.get(branch, side) == side for branch, side in way):
                chosen.update(way)
        return chosen

    def _cover(self) -> None:
        layout = self.layout
        usual = self._usual = {each: self._usual_side(each) for each in layout.branches}
        self._walk(self._rounds(3), usual)
        effort = self._kernel.effort
        is_spent = effort.is_spent(self._entry)
        walked, most = (effort.walked, _LATER_PATHS) if is_spent else (set(), _FIRST_PATHS)
        misses = Counter({arm: _TRIES for arm in layout.weights if self._name(arm) in walked})
        reached = {each.event for each in self._kernel.visits_of_every_core}
        possible = {arm for each in layout.events if each in reached for arm in layout.arms_to[each]}
        while len(self.paths) < most and self._spent < _FIRST_STEPS + _PASSES_OF_A_PROGRAM * layout.size:
            left = [arm for arm in layout.weights if arm not in self._taken and misses[arm] < _TRIES]
            # Each early exit hides what follows it, so one is taken at a time.
            exits = [arm for arm in left if layout.skipped.get(arm)]
            staying = [arm for arm in left if arm in possible and not layout.skipped.get(arm)]
            weight = layout.weights.__getitem__
            arms = sorted(staying, key=weight, reverse=True) + sorted(exits, key=weight)[-1:]
            if not arms:
                break
            # What an arm needs may be a value that another branch has computed.
            shuffled = self._shuffled(usual) if misses[arms[0]] else usual
            rounds = self._rounds(3 if self._spent < _FIRST_STEPS else 1 + bool(misses[arms[0]]))
            wishes = self._walk(rounds, shuffled, arms).walk.plan.wishes
            missed = [arm for arm in arms if wishes[arm[0]] == arm[1] and arm not in self._taken]
            # An arm that the first one has ruled out was not given its chance.
            first = repr(arms[0][0].condition)
            misses.update(
                each for each in missed if repr(each[0].condition) == first and each[1] == arms[0][1]
            )

    def _shuffled(self, wishes: dict[Branch, bool]) -> dict[Branch, bool]:
        """Decide anew the branches that only compute."""
        is_free, random = self.layout.only_computes, self._random.random
        return {branch: side != (is_free(branch) and random() < 0.4) for branch, side in wishes.items()}

    def _doubt(self) -> list[Suspect]:
        """Look for sound paths until each suspect is cleared, or has had its share of tries."""
        limit = self._spent + _DOUBT_STEPS + 6 * self.layout.size
        settled, count = self._kernel.effort.settled, len(self.paths)
        found = self._suspects(count)
        suspects = first = [each for each in found if self._identity(each.fault) not in settled]
        subjects = {each.fault.subject for each in first}
        for turn in range(_DOUBT_PATHS):
            open_ones = [each for each in suspects if self._is_worth_a_try(each, turn)]
            if not open_ones or (self._spent > limit and turn >= _FEWEST_DOUBTS):
                break
            self._try_to_clear(open_ones[turn % len(open_ones)], turn)
            # What only these odd paths show has had no such tries itself.
            suspects = [each for each in self._suspects(count) if each.fault.subject in subjects]
        known = [each for each in found if settled.get(self._identity(each.fault))]
        settled |= {self._identity(each.fault): False for each in first}
        settled |= {self._identity(each.fault): True for each in suspects}
        return suspects + known

    def _identity(self, fault: Fault) -> Hashable:
        return self._entry, fault.case, fault.event.place, fault.other and fault.other.place

    def _is_worth_a_try(self, suspect: Suspect, turn: int) -> bool:
        """A buffer that is held at exit is --strict only, unless more rounds exhaust its queue."""
        fault = suspect.fault
        if fault.case == "held":
            return turn < 2 and bool(self.layout.loops_around(fault.event))
        if fault.rule in (HAZARD, MISALIGNED):
            return turn < _FEWEST_DOUBTS * 2 and bool(self.layout.branches)
        deciding = self.layout.deciding(self.calls_on(fault.subject))
        return turn < 2 or len(deciding) > turn // _FEWEST_DOUBTS

    def _try_to_clear(self, suspect: Suspect, turn: int) -> None:
        layout, fault, random = self.layout, suspect.fault, self._random
        path, calls = suspect.path, self.calls_on(fault.subject)
        wishes = dict(self._usual) if turn % 3 == 2 else path.walk.plan.wishes | dict(list(path.walk.arms))
        if fault.rule in (HAZARD, MISALIGNED):
            varied = [branch for branch in layout.branches if wishes[branch] != self._usual[branch]]
            wishes |= {each: self._usual[each] for each in varied if not turn or random.random() < 0.5}
            rounds = self._rounds(3)
        else:
            rounds = self._rounds_around(calls, fault, turn)
        deciding = layout.deciding(calls)
        branches = [each for each in layout.branches if (each, True) in deciding or (each, False) in deciding]
        for branch in random.sample(
            branches, min(len(branches), (0, 0, 1, 2, 4, 16)[min(turn, 2 + turn % 4)])
        ):
            wishes[branch] = random.random() < 0.5 if turn > 5 else not wishes[branch]
        kept = [
            arm
            for each in sorted(suspect.unsound, key=layout.place)
            for arm in (layout.arms_to[each] if isinstance(each, Event) else (each,))
        ]
        self._walk(rounds, wishes, kept, bool(fault.event.touches))

    def _rounds_around(self, calls: set[Event], fault: Fault, turn: int) -> dict[Region, int]:
        """A pipeline may balance only over whole groups of rounds, and a leak shows only after several."""
        count = _ROUNDS_TO_EXHAUST if fault.case == "held" else _DOUBT_ROUNDS[turn % len(_DOUBT_ROUNDS)]
        loops = {each for call in calls for each in self.layout.loops_around(call)}
        if count > 2:
            innermost = {each for call in calls for each in self.layout.loops_around(call)[-1:]}
            loops = innermost - {self.layout.outer_loop[each] for each in loops} if turn % 2 else innermost
        return {each: count if each in loops else 1 for each in self.layout.loops}

    def calls_on(self, subject: Hashable) -> set[Event]:
        return set().union(*(path.record.calls.get(subject, ()) for path in self.paths))

    def _suspects(self, count: int) -> list[Suspect]:
        found: dict[Hashable, Suspect] = {}
        for index, path in enumerate(self.paths):
            for subject, fault in path.record.faults.items():
                is_graver = subject in found and found[subject].fault.case == "held" and fault.case in _LEAKS
                is_eligible = subject not in found and index < count
                if (is_graver or is_eligible) and (unsound := self._unsound(fault, path)):
                    found[subject] = Suspect(fault, path, unsound)
        return list(found.values())

    def _unsound(self, fault: Fault, path: Core) -> set[Event | Arm]:
        subject = fault.subject
        sound = [each for each in self.paths if subject not in each.record.faults]
        if fault.rule == HAZARD and fault.other:
            is_ordered = any(subject in each.traffic.accesses.ordered for each in self.paths)
            return set() if is_ordered or _is_echo(fault, path, self.layout) else {fault.event, fault.other}
        every, layout = self.calls_on(subject), self.layout
        if may_even_out(fault, every, layout):
            return set()
        deciding = layout.deciding(every)
        unsound: set[Event | Arm] = set(path.record.calls[subject])
        for branch, side in path.walk.arms:
            is_jump = (branch, side) in deciding and (branch, side) in layout.jumps
            # An `else` that does other work must do its share too.
            is_else = (branch, not side) in deciding and layout.weights[branch, side]
            if (is_jump and fault.case in SKIPPED_CLEANUP) or (is_else and len(deciding) == 1):
                unsound.add((branch, side))
        for each in sound:
            if subject in each.record.calls:
                unsound -= each.record.calls[subject]
                unsound -= each.walk.arms.keys()
        return unsound

    def is_certain(self, suspect: Suspect) -> bool:
        """Whether every run that gets to the call goes wrong there, whatever the inputs."""
        fault, layout = suspect.fault, self.layout
        reaching = [each for each in self.paths if fault.event in each.record.calls.get(fault.subject, ())]
        faults = [each.record.faults.get(fault.subject) for each in reaching]
        deciding = layout.deciding(self.calls_on(fault.subject))
        return (
            all(each and (each.case, each.event) == (fault.case, fault.event) for each in faults)
            and all(arm in layout.jumps and not layout.weights[arm] for arm in deciding)
            and not any(arm in suspect.path.walk.arms for arm in deciding)
        )


def _is_echo(hazard: Fault, path: Core, layout: Layout) -> bool:
    """Whether the earlier pipe's events do not add up on this path, which no real run may take."""
    source, record = hazard.facts["other_pipe"] + "_", path.record
    route = source + hazard.facts["pipe"]
    lost = (each for each in record.doubted if isinstance(each, tuple) and each[0] == route)
    waits = (call for each in lost for call in record.calls.get(each, ()) if call.kind == "event-wait")
    return any(layout.is_alone_in_arm(each) for each in waits) or any(
        each.case in ("never-set", "double-set") and each.facts["event"].startswith(source)
        for each in record.faults.values()
    )
