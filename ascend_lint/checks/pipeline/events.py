"""The events between two pipes, and the pool that their ids come from.

Each pair of a HardEvent and an id is a counter like a cross-core flag's, but one that holds a single signal.
"""

from collections import deque
from itertools import count
from typing import NamedTuple

from msgspec import Struct

from ascend_lint.checks.pipeline.clocks import Clock, Clocks
from ascend_lint.checks.pipeline.faults import Record
from ascend_lint.checks.pipeline.forms import Form, Forms
from ascend_lint.semantics.trace import Event

UNPAIRED, ID_MISUSE = "event-unpaired", "event-id-misuse"
PRIMED, _PRIMED_IDS = "M_MTE1", (0, 1, 2)


class Route(NamedTuple):
    """A HardEvent."""

    name: str
    source: int
    target: int


class _Id(NamedTuple):
    """One that the pool has given out."""

    route: str
    number: int
    call: Event


class _Signal(Struct, gc=False):
    clock: Clock
    call: Event
    origin: _Id | None


class Events:
    def __init__(self, record: Record, clocks: Clocks, forms: Forms, is_primed: bool) -> None:
        """With `is_primed`, a TPipe may have set three ids of M_MTE1, which it then also takes back."""
        self._record = record
        self._clocks = clocks
        self._forms = forms
        self._is_primed = is_primed
        self._signals: dict[tuple[str, Form], deque[_Signal]] = {}
        self._first_sets: dict[tuple[str, Form], Event] = {}
        self._taken: dict[str, set[int]] = {}
        self._vague: set[str] = set()
        """The HardEvents that were used with an id that is not known."""
        self._mutexes: dict[Form, Clock] = {}
        self._credit = set(_PRIMED_IDS) if is_primed else set()
        self.has_queues = self._is_lost = False

    def lose_track(self) -> None:
        """A set or a wait was made whose HardEvent is not known."""
        self._is_lost = True
        self._vague.update(route for route, _ in self._signals)

    def give_id(self, route: str, call: Event, reserves: bool) -> Form:
        taken = self._taken.setdefault(route, set(_PRIMED_IDS if self._is_primed and route == PRIMED else ()))
        number = next(each for each in count() if each not in taken)
        taken.update([number] * reserves)
        return self._forms.unknown(_Id(route, number, call)), 0

    def release_id(self, route: str, given: Form, call: Event) -> None:
        number, _ = self._resolve(route, given, call)
        self._taken.get(route, set()).discard(number[1])

    def reset_pool(self) -> None:
        self._taken = {}

    def _resolve(self, route: str, given: Form, call: Event) -> tuple[Form, _Id | None]:
        origin = self._forms.meanings.get(given[0])
        if not isinstance(origin, _Id):
            return given, None
        if origin.route != route and origin.call.kind == "event-alloc":
            facts = {"allocated": origin.route, "event": route, "call": call.name}
            self._record.fault(ID_MISUSE, "other-event", (ID_MISUSE, call), call, origin.call, **facts)
        return (0, origin.number + given[1]), origin

    def _counter(self, route: Route, given: Form, call: Event) -> tuple[tuple[str, Form], _Id | None]:
        number, origin = self._resolve(route.name, given, call)
        subject = (route.name, number)
        self._record.use(subject, call)
        if self._is_lost or number[0] or (origin and origin.route != route.name):
            self._vague.add(route.name)
        if route.name in self._vague:
            self._record.doubted.add(subject)
        return subject, origin

    def set(self, route: Route, given: Form, call: Event) -> None:
        subject, origin = self._counter(route, given, call)
        pending = self._signals.setdefault(subject, deque())
        self._first_sets.setdefault(subject, call)
        if pending:
            earlier = pending[-1]
            # A queue takes ids from the pool too, so two fetches need not give the same.
            is_fetched = any(each and each.call.kind == "event-fetch" for each in (origin, earlier.origin))
            if not (is_fetched and self.has_queues and origin != earlier.origin):
                self._fault("double-set", subject, call, earlier.call)
        pending.append(_Signal(self._clocks.signal(route.source), call, origin))

    def wait(self, route: Route, given: Form, call: Event) -> None:
        subject, _ = self._counter(route, given, call)
        if pending := self._signals.get(subject):
            # After a double set it is open which of the two the wait takes.
            self._clocks.receive(route.target, pending[-1].clock)
            pending.popleft()
            if route.name in self._vague:
                self._clocks.order(route.source, route.target)
            return
        if route.name == PRIMED and subject[1][1] in self._credit:
            self._credit.remove(subject[1][1])
            self._record.doubted.add(subject)
        self._fault("never-set", subject, call, None)
        # The missing set is the mistake, and not each access that it would have ordered.
        self._clocks.order(route.source, route.target)

    def lock(self, pipe: int, number: Form) -> None:
        if number in self._mutexes:
            self._clocks.receive(pipe, self._mutexes[number])
        if number[0] in self._forms.vague:
            # An id that is not known may equal any other.
            for clock in self._mutexes.values():
                self._clocks.receive(pipe, clock)

    def unlock(self, pipe: int, number: Form) -> None:
        self._mutexes[number] = self._clocks.signal(pipe)

    def finish(self) -> None:
        for subject, pending in self._signals.items():
            if pending and subject[0] not in self._vague:
                self._fault("left-set", subject, self._first_sets[subject], None)

    def _fault(self, case: str, subject: tuple[str, Form], call: Event, other: Event | None) -> None:
        self._record.fault(UNPAIRED, case, subject, call, other, event=subject[0], id=subject[1][1])
