"""Happens-before between the pipes of one core, as a clock for each pipe."""

PIPES = ("S", "V", "M", "MTE1", "MTE2", "MTE3", "FIX")
S, V, M, MTE1, MTE2, MTE3, FIX, STORE, PEER = range(9)
"""STORE stands for the scalar unit's writes, which finish after it has gone on; PEER for cross-core waits."""
NUMBER = {name: number for number, name in enumerate(PIPES)}

Clock = list[int]
"""For each pipe, the time up to which its work is known to be done."""


def _later(first: Clock, second: Clock) -> Clock:
    clock = first.copy()
    for lane, time in enumerate(second):
        if time > clock[lane]:
            clock[lane] = time
    return clock


class Clocks:
    def __init__(self) -> None:
        self.now = 0
        self._known = [[0] * (PEER + 1) for _ in PIPES]
        self._issued = self._known[S]
        """The scalar unit issues everything, so what it has waited for precedes all later work."""
        self._told = [0] * (PEER + 1)

    def tick(self) -> int:
        self.now += 1
        return self.now

    def known(self, pipe: int, other: int) -> int:
        """The time up to which `other` is done before the next work of `pipe` starts."""
        own, issued = self._known[pipe][other], self._issued[other]
        return own if own > issued else issued

    def seen_from(self, pipe: int) -> Clock:
        return _later(self._known[pipe], self._issued)

    def signal(self, pipe: int) -> Clock:
        """What an event that is set on a pipe tells whoever waits for it."""
        clock = self.seen_from(pipe)
        clock[STORE if pipe == S else pipe] = self.now
        return clock

    def receive(self, pipe: int, clock: Clock) -> None:
        own = self._known[pipe]
        own[:] = _later(own, clock)

    def order(self, first: int, second: int) -> None:
        self.receive(second, self.signal(first))

    def fence(self, pipe: int) -> None:
        self._known[pipe][pipe] = self.now

    def order_all(self) -> None:
        awaited = max(each[PEER] for each in self._known)
        self._issued[:] = [*[self.now] * PEER, awaited]

    def tell_peer(self, clock: Clock) -> None:
        self._told = _later(self._told, clock)

    def hold_for_peer(self, pipe: int) -> None:
        """The other core may have waited for any flag that this one has set, before it answers."""
        self.receive(pipe, self._told)
        self._known[pipe][PEER] = self.tick()
