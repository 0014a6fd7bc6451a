"""Places a diagram's calls and loops in lanes, so that a wait stands below the set that answers it."""

from collections import deque
from typing import NamedTuple

from ascend_lint.results import Diagram

CALL_HEIGHT = 34
LOOP_HEADING = 18
_TOP, _GAP, _DROP = 44, 8, 16
_ORDER = ("AIV0", "AIC", "AIV1")
"""With the AIC in the middle, no arrow crosses a lane."""


class Box(NamedTuple):
    core: str
    loop: int
    depth: int
    top: int
    bottom: int


class Layout:
    def __init__(self, diagram: Diagram) -> None:
        self.lanes = [core for core in _ORDER if core in diagram.cores]
        self.tops: dict[int, int] = {}
        """By call."""
        self.boxes: list[Box] = []
        self._calls = diagram.calls
        self._ends = dict.fromkeys(self.lanes, _TOP)
        self._open: dict[str, list[tuple[int, int]]] = {core: [] for core in self.lanes}
        self._givers: dict[int, dict[str, int]] = {}
        for given, taken in diagram.arrows:
            self._givers.setdefault(taken, {}).setdefault(self._calls[given].core, given)
        self._place_all()
        self.height = max(self._ends.values(), default=_TOP) + _GAP

    def _place_all(self) -> None:
        waiting = {
            core: deque(number for number, each in enumerate(self._calls) if each.core == core)
            for core in self.lanes
        }
        while heads := [each[0] for each in waiting.values() if each]:
            ready = [each for each in heads if self._is_ready(each)]
            barriers = [each for each in heads if self._calls[each].verb == "barrier"]
            # In a cycle someone must go first. The AIVs go together, so that their lanes stay alike.
            chosen = ready or [each for each in heads if each not in barriers] or barriers
            chosen = [each for each in chosen if self._calls[each].places == self._calls[chosen[0]].places]
            for number in chosen:
                self._enter_loops(self._calls[number].core, self._calls[number].loops)
            top = max(map(self._earliest, chosen))
            for number in chosen:
                core = self._calls[number].core
                self.tops[waiting[core].popleft()] = top
                self._ends[core] = top + CALL_HEIGHT + _GAP
        for core in self.lanes:
            self._enter_loops(core, ())

    def _is_ready(self, number: int) -> bool:
        is_answered = all(each in self.tops for each in self._givers.get(number, {}).values())
        return is_answered and self._calls[number].verb != "barrier"

    def _earliest(self, number: int) -> int:
        givers = (self.tops.get(each, 0) + _DROP for each in self._givers.get(number, {}).values())
        return max((self._ends[self._calls[number].core], *givers))

    def _enter_loops(self, core: str, loops: tuple[int, ...]) -> None:
        entered = self._open[core]
        while tuple(loop for loop, _ in entered) != loops[: len(entered)]:
            loop, top = entered.pop()
            self.boxes.append(Box(core, loop, len(entered), top, self._ends[core] - _GAP // 2))
            self._ends[core] += _GAP // 2
        for loop in loops[len(entered) :]:
            entered.append((loop, self._ends[core]))
            self._ends[core] += LOOP_HEADING
