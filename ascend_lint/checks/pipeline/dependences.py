"""Which accesses may overlap. Compiler-inserted sync and the need for a barrier both err on that side."""

from collections import defaultdict, deque
from collections.abc import Hashable

from ascend_lint.checks.pipeline.clocks import PIPES, STORE, Clock, Clocks, S
from ascend_lint.semantics.trace import Event

_MOST_RECENT = 8


class Dependences:
    def __init__(self, clocks: Clocks, is_automatic: bool) -> None:
        """With `is_automatic` the compiler orders the scalar unit against the other pipes."""
        self.needed: set[Event] = set()
        self.barriers: set[Event] = set()
        self._clocks = clocks
        self._is_automatic = is_automatic
        self._last: defaultdict[Hashable, dict[tuple[int, bool], int]] = defaultdict(dict)
        """For each area, when each pipe last read it and wrote it."""
        self._recent: deque[tuple[int, int | None, Event, list[Clock]]] = deque(maxlen=_MOST_RECENT)
        self._idle: dict[int | None, int] = {}
        """For each pipe, the time of its last recent barrier that is not known to be needed yet."""

    def barrier(self, event: Event, pipe: int | None) -> None:
        """A pipe of None stands for all."""
        before = list(map(self._clocks.seen_from, range(len(PIPES)))) if pipe is None else []
        self.barriers.add(event)
        self._recent.append((self._clocks.now, pipe, event, before))
        if self._idle or event not in self.needed:
            self._note_idle()

    def _note_idle(self) -> None:
        self._idle = {pipe: at for at, pipe, event, _ in self._recent if event not in self.needed}

    def need_recent(self) -> None:
        """Something follows whose needs are not known."""
        if self._idle:
            self.needed.update([each[2] for each in self._recent])
            self._idle = {}

    def add(self, area: Hashable, pipe: int, is_write: bool) -> None:
        clocks, last = self._clocks, self._last[area]
        for (other, wrote), time in last.items():
            if is_write or wrote:
                idle = self._idle
                if idle and (time <= idle.get(None, -1) or (other == pipe and time <= idle.get(pipe, -1))):
                    self._need(other, pipe, time)
                is_automatic = other != pipe and S in (pipe, other) and self._is_automatic
                if is_automatic and clocks.known(pipe, other or STORE) < time:
                    clocks.order(other, pipe)
        last[pipe, is_write] = clocks.now

    def _need(self, first: int, second: int, time: int) -> None:
        fitting = [
            event
            for at, pipe, event, before in self._recent
            if at >= time
            and (pipe == first == second or (pipe is None and before[second][first or STORE] < time))
        ]
        if fitting and self.needed.isdisjoint(fitting):
            self.needed.add(fitting[-1])
            self._note_idle()
