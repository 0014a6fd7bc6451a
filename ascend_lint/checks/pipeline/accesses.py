"""Remembers who last touched each address, and finds the accesses that nothing orders."""

from collections import defaultdict, deque
from collections.abc import Hashable
from functools import partial

from msgspec import Struct

from ascend_lint.checks.pipeline.clocks import FIX, PIPES, STORE, Clocks, M, S, V
from ascend_lint.checks.pipeline.faults import Record
from ascend_lint.semantics.trace import Event, Touch

HAZARD, MISALIGNED = "missing-pipe-sync", "misaligned-access"
BLOCK = 32
_MOST_REMEMBERED = 24


class Access(Struct, frozen=True, eq=False, gc=False):
    event: Event
    touch: Touch
    pipe: int
    time: int
    offset: int
    is_flagged: bool = False
    """The unit flag may be on, and then orders Mmad and Fixpipe."""

    @property
    def lane(self) -> int:
        return STORE if self.pipe == S else self.pipe


class Accesses:
    def __init__(self, record: Record, clocks: Clocks) -> None:
        self.ordered: set[Hashable] = set()
        """The pairs of calls that met, and were ordered by the kernel itself."""
        self._mended: set[tuple[int, int]] = set()
        self._record = record
        self._clocks = clocks
        self._earlier: defaultdict[Hashable, deque[Access]] = defaultdict(
            partial(deque, maxlen=_MOST_REMEMBERED)
        )
        self._residues: dict[int, Access] = {}

    def add(self, place: Hashable, access: Access) -> None:
        """`place` is the symbolic part of the address. Only accesses that share it can surely overlap."""
        start, pipe, is_write = access.offset, access.pipe, access.touch.is_write
        end = start + access.touch.bytes
        remembered = self._earlier[place]
        for earlier in tuple(remembered):
            offset = earlier.offset
            if offset < end and start < offset + earlier.touch.bytes and (is_write or earlier.touch.is_write):
                if earlier.pipe != pipe or (is_write and pipe != V and _are_racing_writes(earlier, access)):
                    self._check(earlier, access)
                if is_write and offset == start:
                    remembered.remove(earlier)
            elif offset == start and earlier.pipe == pipe:
                remembered.remove(earlier)
        # The scalar unit has a value before it goes on.
        if is_write or pipe != S:
            remembered.append(access)

    def _check(self, earlier: Access, later: Access) -> None:
        first, second = earlier.pipe, later.pipe
        pair = (earlier.event, later.event)
        if (earlier.is_flagged or later.is_flagged) and {first, second} == {M, FIX}:
            self._clocks.order(first, second)
        elif self._clocks.known(second, earlier.lane) >= earlier.time:
            if (first, second) not in self._mended:
                self.ordered.add(pair)
        else:
            facts = {
                "call": later.event.name,
                "other": earlier.event.name,
                "name": later.touch.name,
                "writes": later.touch.is_write,
                "wrote": earlier.touch.is_write,
                "pipe": PIPES[second],
                "other_pipe": PIPES[first],
            }
            case = "one-pipe" if first == second else "scratch" if not later.touch.name else "two-pipes"
            self._record.fault(HAZARD, case, pair, later.event, earlier.event, **facts)
            # One event here would also settle the accesses that follow.
            self._mended.add((first, second))
            self._clocks.order(first, second)

    def check_alignment(self, total: int, is_plain: bool, access: Access) -> None:
        """With `is_plain` the offset counts from the start of a buffer. Others must at least agree."""
        if is_plain and not access.offset:
            return
        event, name = access.event, access.touch.name
        subject = (MISALIGNED, event, name)
        first = None if is_plain else self._residues.setdefault(total, access)
        gap = access.offset - (first.offset if first else 0)
        self._record.calls[subject].add(event)
        if gap % BLOCK:
            case = "apart" if first else "offset" if access.touch.is_fixed else "stride"
            other = first.event if first else None
            facts = {
                "call": event.name,
                "name": name,
                "offset": abs(gap),
                "other": first and first.touch.name,
            }
            self._record.fault(MISALIGNED, case, subject, event, other, **facts)


def _are_racing_writes(earlier: Access, later: Access) -> bool:
    """A pipe of copies starts the next before the last is done, so a fill and a copy over it can swap."""
    kinds = earlier.event.kind, later.event.kind
    return kinds in (("fill", "copy"), ("copy", "fill")) and earlier.touch.is_write
