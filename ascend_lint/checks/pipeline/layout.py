"""The shape of one program: what encloses each step, and which arms jump."""

from collections.abc import Iterable
from functools import cached_property

from ascend_lint.checks.kernel import SET, WAIT
from ascend_lint.semantics.trace import Branch, Event, Leave, Region, Step

Arm = tuple[Branch, bool]


class Layout:
    def __init__(self, program: list[Step]) -> None:
        self.program = program
        self.events: list[Event] = []
        self.branches: list[Branch] = []
        """Less the tests of loops."""
        self.tests: set[Branch] = set()
        self.loops: dict[Region, int] = {}
        """Each with the steps that are its own, and not an inner loop's."""
        self.outer_loop: dict[Region, Region | None] = {}
        self.weights: dict[Arm, int] = {}
        """How many events each arm holds."""
        self.jumps: dict[Arm, Region] = {}
        """The arms that end in a jump, with what they leave."""
        self.skipped: dict[Arm, int] = {}
        """For each of those, how many events it jumps over."""
        self.breaks: dict[Branch, bool] = {}
        """For a branch in a loop, the arm that ends the loop."""
        self.arms_to: dict[Step, tuple[Arm, ...]] = {}
        self._regions_of: dict[Event, tuple[Region, ...]] = {}
        self._jumps_out_of: dict[Region, list[tuple[Arm, int]]] = {}
        self.size = 0
        self._index(program, (), (), None)
        self.has_flags = any(each.kind in (SET, WAIT) for each in self.events)

    def _index(
        self, steps: list[Step], arms: tuple[Arm, ...], regions: tuple[Region, ...], loop: Region | None
    ) -> None:
        self.size += len(steps)
        if loop:
            self.loops[loop] += len(steps)
        for step in steps:
            if type(step) is Event:
                self.events.append(step)
                self.arms_to[step], self._regions_of[step] = arms, regions
            elif type(step) is Region:
                if step.repeats:
                    self.loops[step], self.outer_loop[step] = 0, loop
                self._index(step.body, arms, (*regions, step), step if step.repeats else loop)
                for arm, passed in self._jumps_out_of.pop(step, ()):
                    self.skipped[arm] = len(self.events) - passed
            elif type(step) is Branch and loop and step.at == loop.at:
                self.tests.add(step)
            elif type(step) is Branch:
                self._index_branch(step, arms, regions, loop)

    def _index_branch(
        self, step: Branch, arms: tuple[Arm, ...], regions: tuple[Region, ...], loop: Region | None
    ) -> None:
        self.branches.append(step)
        self.arms_to[step] = arms
        for side, body in ((True, step.then), (False, step.otherwise)):
            before = len(self.events)
            self._index(body, (*arms, (step, side)), regions, loop)
            self.weights[step, side] = len(self.events) - before
            if body and type(last := body[-1]) is Leave:
                self.jumps[step, side] = last.region
                if loop and last.region in regions[: regions.index(loop) + 1]:
                    self.breaks[step] = side
        for arm in filter(self.jumps.__contains__, ((step, True), (step, False))):
            self._jumps_out_of.setdefault(self.jumps[arm], []).append((arm, len(self.events)))

    def only_computes(self, branch: Branch) -> bool:
        """Whether neither arm holds an event or jumps over one."""
        return not any(
            self.weights[branch, side] or self.skipped.get((branch, side)) for side in (True, False)
        )

    def deciding(self, events: Iterable[Event]) -> set[Arm]:
        """The arms that hold one of the events, or that jump out of a region that does."""
        arms: set[Arm] = set()
        regions: set[Region] = set()
        for each in events:
            arms.update(self.arms_to[each])
            regions.update(self._regions_of[each])
        return arms | {arm for arm, left in self.jumps.items() if left in regions}

    def place(self, step: Event | Arm) -> tuple[int, bool]:
        return (self._order[step], False) if isinstance(step, Event) else (self._order[step[0]], step[1])

    @cached_property
    def _order(self) -> dict[Step, int]:
        return {step: number for number, step in enumerate(self.arms_to)}

    def leads_to(self, first: Event, second: Event) -> bool:
        """Whether the first call comes earlier, under no condition and in no loop that the second is not."""
        around = {*self.arms_to[second], *self.loops_around(second)}
        is_earlier = self._order[first] < self._order[second]
        return is_earlier and around.issuperset([*self.arms_to[first], *self.loops_around(first)])

    def is_alone_in_arm(self, event: Event) -> bool:
        return any(self.weights[arm] == 1 for arm in self.arms_to[event][-1:])

    def loops_around(self, event: Event) -> list[Region]:
        return [each for each in self._regions_of[event] if each.repeats]
