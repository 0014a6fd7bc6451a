"""Queues and buffers: which memory each tensor stands in, and the events that a queue sets by itself."""

import re
from collections import deque
from enum import Enum
from typing import Any

from msgspec import Struct, field

from ascend_lint.checks.pipeline.clocks import Clock, Clocks
from ascend_lint.checks.pipeline.faults import Record
from ascend_lint.checks.pipeline.forms import Form, Forms
from ascend_lint.semantics.trace import Event
from ascend_lint.semantics.values import Foreign

MISUSE, UNINITIALISED = "queue-misuse", "buffer-not-initialized"
Pipes = tuple[int, int]
"""The pipe that fills a queue's buffers, and the one that empties them."""
_USUAL_COUNT = 2
_NEAR = 2500
"""Characters, or about one function."""
_HANDED_MEMORY = ("register-code", "simt-call", "unknown-order")
"""Their insides are not evaluated, so they may leave some of what they are handed alone."""


class State(Enum):
    FREE, HELD, QUEUED = range(3)


class Area(Struct, eq=False):
    """A stretch of memory that no other overlaps: a TBuf, one buffer of a queue, or a whole memory."""

    number: int
    memory: str | None
    name: str = ""
    queue: Queue | None = None
    lacks_memory: bool = False
    state: State = State.FREE
    last_call: Event | None = None
    signals: list[tuple[int, Clock]] = []
    """What the next AllocTensor or DeQue makes a pipe wait for."""


class Queue(Struct, eq=False):
    name: str
    position: str | None
    is_counted: bool
    """Its number of buffers is known."""
    buffers: list[Area] = []
    queued: deque[Area] = field(default_factory=deque)
    cursor: int = 0
    freed_while_queued: Event | None = None


class Queues:
    def __init__(
        self, record: Record, clocks: Clocks, forms: Forms, most_buffers: int, most_held: int
    ) -> None:
        self._record = record
        self._clocks = clocks
        self._forms = forms
        self._most_buffers = most_buffers
        self._most_held = most_held
        self._areas: dict[int, Area] = {}
        self._area_of_sum: dict[int, Area | None] = {}
        self._queues: dict[int, Queue] = {}
        self._buffers_in_pipe = 0
        self._generation = 0
        self._reservations: list[Event] = []
        self.knows_every_reservation = True

    def add_area(self, number: int, memory: str | None, name: str = "", queue: Queue | None = None) -> Area:
        self._area_of_sum.clear()
        area = self._areas[number] = Area(number, memory, name, queue)
        return area

    def area_at(self, total: int) -> Area | None:
        if total not in self._area_of_sum:
            found = (self._area(unknown) for unknown, factor in self._forms.terms[total] if factor == 1)
            self._area_of_sum[total] = next(filter(None, found), None)
        return self._area_of_sum[total]

    def _area(self, unknown: int) -> Area | None:
        if unknown not in self._areas and (name := self._own_name(unknown)):
            self._areas[unknown] = Area(unknown, None, name, lacks_memory=True)
        return self._areas.get(unknown)

    def _own_name(self, unknown: int) -> str:
        """Empty unless it is a buffer or queue that the traced code has constructed."""
        made = self._forms.meanings.get(unknown)
        is_own = (
            isinstance(made, Foreign)
            and not made.arguments
            and made.type.name in ("TBuf", "TQue", "TQueBind")
        )
        return made.name.partition(" (")[0] if isinstance(made, Foreign) and is_own else ""

    def reserve(
        self, call: Event, number: int, position: str | None, memory: str | None, count: Form
    ) -> None:
        name = self._own_name(number)
        self.knows_every_reservation &= bool(name) or call.name == "InitBufPool"
        self._record.use((UNINITIALISED, number), call)
        self._reservations.append(call)
        self.add_area(number, memory, name)
        if count[0] or count[1] > 0:
            queue = self._make_queue(number, position, memory, None if count[0] else count[1])
            if number in self._forms.vague:
                # It may stand for several, as the elements past an array's end do.
                self._record.doubted.add(self._subject(queue))
        if call.fields.get("is_pipe") and not count[0]:
            self._buffers_in_pipe += count[1]
            if self._buffers_in_pipe > self._most_buffers:
                self._record.fault(MISUSE, "too-many", "buffers", call, most=self._most_buffers)

    def _make_queue(self, number: int, position: str | None, memory: str | None, count: int | None) -> Queue:
        queue = self._queues[number] = Queue(
            self._own_name(number) or "this queue", position, count is not None
        )
        self._generation += 1
        for index in range(min(count or _USUAL_COUNT, self._most_buffers)):
            unknown = self._forms.unknown((number, index, self._generation))
            queue.buffers.append(self.add_area(unknown, memory, queue.name, queue))
        return queue

    def queue(self, call: Event, number: int, position: str | None, memory: str | None) -> Queue:
        queue = self._queues.get(number)
        if queue is None:
            self._used_without_memory(call, number)
            queue = self._make_queue(number, position, memory, None)
            self._record.doubted.add(self._subject(queue))
        self._record.calls[(UNINITIALISED, number)].add(call)
        self._record.use(self._subject(queue), call)
        return queue

    @staticmethod
    def _subject(queue: Queue) -> tuple[str, str]:
        return MISUSE, queue.name

    def use(self, call: Event, area: Area) -> None:
        """A call reads or writes in the area."""
        subject = ("freed", area.name) if area.queue else (UNINITIALISED, area.number)
        self._record.calls[subject].add(call)
        if area.lacks_memory:
            self._used_without_memory(call, area.number)
        elif (
            area.queue
            and area.state is State.FREE
            and call.kind not in _HANDED_MEMORY
            and _follows_in_function(call, area.last_call)
            and self._subject(area.queue) not in self._record.doubted
        ):
            self._record.fault(
                MISUSE, "after-free", subject, call, area.last_call, name=area.name, call=call.name
            )

    def _used_without_memory(self, call: Event, number: int) -> None:
        name = self._own_name(number)
        is_idle = call.kind == "queue-drain" or (call.kind in _HANDED_MEMORY and self._is_optional(name))
        if self.knows_every_reservation and name and not is_idle:
            facts = {"name": name, "call": call.name, "buffer": self._forms.meanings[number]}
            self._record.fault(UNINITIALISED, "used", (UNINITIALISED, number), call, **facts)

    def _is_optional(self, name: str) -> bool:
        """Whether some other build gives the buffer memory, beside the reservations of this one."""
        reserving = re.compile(rf"InitBuffer\s*\([^,;]*\b{re.escape(name)}\b")
        sites = {each.calls[0].site for each in self._reservations}
        return any(
            reserving.search(each.file.code, max(0, each.start - _NEAR), each.end + _NEAR) for each in sites
        )

    def _fault(self, case: str, queue: Queue, call: Event, other: Event | None, /, **facts: Any) -> None:
        self._record.fault(MISUSE, case, self._subject(queue), call, other, name=queue.name, **facts)

    def allocate(self, call: Event, queue: Queue) -> Area:
        turns = queue.buffers[queue.cursor :] + queue.buffers[: queue.cursor]
        area = next((each for each in turns if each.state is State.FREE), None)
        if area is None:
            area = turns[0]
            is_queued = area.state is State.QUEUED
            case = "exhausted" if queue.is_counted else "growing"
            self._fault(case, queue, call, area.last_call, count=len(turns), is_queued=is_queued)
            self._lose_track(queue)
        queue.cursor = (queue.buffers.index(area) + 1) % len(turns)
        self._take(area, call)
        if len(self._queues) > self._most_held // 2:
            self._count_held(call, queue)
        return area

    def _count_held(self, call: Event, queue: Queue) -> None:
        alike = (each for each in self._queues.values() if each.position == queue.position)
        held = sum(area.state is not State.FREE for each in alike for area in each.buffers)
        if queue.position and held > self._most_held:
            facts = {"position": queue.position, "most": self._most_held}
            self._record.fault(MISUSE, "too-many-held", queue.position, call, **facts)

    def _take(self, area: Area, call: Event) -> None:
        for pipe, clock in area.signals:
            self._clocks.receive(pipe, clock)
        area.state, area.last_call, area.signals = State.HELD, call, []

    def _lose_track(self, queue: Queue) -> None:
        """After a slip, which buffer is which is in doubt, and any hazard would be its echo."""
        self._record.doubted.add(self._subject(queue))
        self._clocks.order_all()

    def _buffer_of(self, call: Event, queue: Queue, tensor: Form) -> Area | None:
        area = self.area_at(tensor[0])
        if area and area.queue:
            self._record.use(self._subject(area.queue), call)
            return area
        self._lose_track(queue)
        return None

    def enqueue(self, call: Event, queue: Queue, tensor: Form, pipes: Pipes) -> None:
        if area := self._buffer_of(call, queue, tensor):
            if area.state is State.FREE and area.queue:
                self._fault("after-free", area.queue, call, area.last_call, call=call.name)
            area.state, area.last_call = State.QUEUED, call
            area.signals = [(pipes[1], self._clocks.signal(pipes[0]))]
            queue.queued.append(area)

    def dequeue(self, call: Event, queue: Queue, in_place: Form | None, pipes: Pipes) -> Area | None:
        area = self.area_at(in_place[0]) if in_place else queue.queued[0] if queue.queued else None
        if area is None or area not in queue.queued:
            if queue.freed_while_queued and not in_place:
                self._fault("after-free", queue, call, queue.freed_while_queued, call=call.name)
            self._fault("empty", queue, call, None)
            self._lose_track(queue)
            return None
        queue.queued.remove(area)
        if area.state is State.QUEUED:
            # The positions that DeQue states say which pipe waits, whatever EnQue has stated.
            area.signals = [(pipes[1], clock) for _, clock in area.signals] + area.signals
            self._take(area, call)
        return area

    def free(self, call: Event, queue: Queue, tensor: Form, pipes: Pipes) -> None:
        area = self._buffer_of(call, queue, tensor)
        if area is None or area.queue is None:
            return
        if area.state is State.FREE:
            self._fault("double-free", area.queue, call, area.last_call)
        if area in queue.queued:
            queue.queued.remove(area)
            queue.freed_while_queued = call
        area.state, area.last_call = State.FREE, call
        area.signals = [(pipes[0], self._clocks.signal(pipes[1]))]
        if area.queue is not queue:
            # Which event the SDK then waits for depends on both queues.
            self._clocks.order_all()

    def answer(self, question: str, number: int) -> int | None:
        """None where the queue's state is not known."""
        queue = self._queues.get(number)
        if queue is None or self._subject(queue) in self._record.doubted:
            return None
        if question == "HasIdleBuffer":
            return int(any(each.state is State.FREE for each in queue.buffers)) if queue.is_counted else None
        return len(queue.queued) if question == "GetTensorCountInQue" else int(bool(queue.queued))

    def drain(self, queue: Queue | None = None) -> None:
        """Wait for the events of all freed buffers, as FreeAllEvent and a reset do."""
        for area in queue.buffers if queue else self._areas.values():
            if area.state is State.FREE:
                for pipe, clock in area.signals:
                    self._clocks.receive(pipe, clock)

    def reset_pipe(self) -> None:
        self._buffers_in_pipe = 0

    def finish(self) -> None:
        for queue in self._queues.values():
            held = next((each for each in queue.buffers if each.state is not State.FREE), None)
            if held and held.last_call:
                self._fault("held", queue, held.last_call, None)
        # This cycle would keep the whole Trace until the collector runs.
        for area in self._areas.values():
            area.queue = None


def _follows_in_function(use: Event, free: Event | None) -> bool:
    """Kernels also borrow a buffer in one function, free it at once, and use it as scratch in others."""
    return free is not None and use.calls[len(use.calls) - len(free.calls) + 1 :] == free.calls[1:]
