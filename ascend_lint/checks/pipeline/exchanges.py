"""What a core hands to another through memory, and whether its flags cover each such access."""

from collections.abc import Hashable
from typing import NamedTuple

from ascend_lint.checks.pipeline.accesses import Access
from ascend_lint.checks.pipeline.clocks import PEER, Clock, Clocks
from ascend_lint.semantics.trace import Event


class Exchange(NamedTuple):
    """A write or a read of memory that another core can reach."""

    region: Hashable
    access: Access
    flag: Event | None
    """The nearest set after a write or wait before a read, failing which the nearest on its other side."""
    is_covered: bool
    is_flag_first: bool = False


class Exchanges:
    def __init__(self, clocks: Clocks) -> None:
        self.writes: dict[Event, Exchange] = {}
        self.reads: dict[Event, Exchange] = {}
        """For each call, its worst case."""
        self._clocks = clocks
        self._unannounced: dict[Event, Exchange] = {}
        self._last_set: Event | None = None
        self._last_wait: Event | None = None

    def write(self, region: Hashable, access: Access) -> None:
        self._unannounced[access.event] = Exchange(region, access, self._last_set, False, True)

    def announce(self, flag: Event | None, clock: Clock) -> None:
        """A flag of None is anything else that may have told the other core."""
        self._last_set = flag or self._last_set
        for event, each in list(self._unannounced.items()):
            if clock[each.access.lane] >= each.access.time:
                del self._unannounced[event]
                self.writes[event] = each._replace(flag=flag, is_covered=True)
            elif each.is_flag_first:
                self._unannounced[event] = each._replace(flag=flag, is_flag_first=False)

    def wait(self, flag: Event, pipe: int) -> None:
        self._clocks.hold_for_peer(pipe)
        if self._last_wait is None:
            self.reads = {event: each._replace(flag=flag) for event, each in self.reads.items()}
        self._last_wait = flag

    def read(self, region: Hashable, access: Access) -> None:
        """Only a call's first read is judged, since one wait may serve many rounds of reading."""
        if access.event not in self.reads:
            is_covered, last = self._clocks.known(access.pipe, PEER) > 0, self._last_wait
            self.reads[access.event] = Exchange(region, access, last, is_covered, last is not None)

    def finish(self) -> None:
        self.writes |= self._unannounced
