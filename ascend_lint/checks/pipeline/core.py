"""One core on one path: gives each call of the Trace its effect on the pipes, the queues and the modes."""

from collections.abc import Callable

from ascend_lint.checks.kernel import BARRIER, SET, WAIT
from ascend_lint.checks.pipeline.clocks import PEER, Clocks, S
from ascend_lint.checks.pipeline.events import Events, Route
from ascend_lint.checks.pipeline.faults import Record
from ascend_lint.checks.pipeline.forms import Form
from ascend_lint.checks.pipeline.modes import Modes
from ascend_lint.checks.pipeline.queues import MISUSE, Queues
from ascend_lint.checks.pipeline.traffic import Traffic
from ascend_lint.checks.pipeline.unit import PIPE_OF_KIND, Unit
from ascend_lint.checks.pipeline.walk import Walk
from ascend_lint.semantics.trace import Event
from ascend_lint.syntax.source import closing_brace


class Core:
    def __init__(self, unit: Unit, walk: Walk, has_traffic: bool) -> None:
        """Without traffic only the events, queues and modes are followed, which is much quicker."""
        self.walk = walk
        self.record = record = Record()
        self._unit = unit
        self._field = walk.field
        self._clocks = clocks = Clocks()
        self._events = Events(record, clocks, walk.forms, unit.traits.is_primed)
        self._queues = Queues(record, clocks, walk.forms, unit.tables["most_buffers"], unit.traits.most_held)
        self._modes = Modes(record)
        self.traffic = Traffic(unit, walk, record, clocks, self._queues)
        self._handlers = _WITH_TRAFFIC if has_traffic else _HANDLERS
        self._live_pipe: Event | None = None
        walk.run(self._do, self._cut)
        for part in (self._events, self._queues, self._modes, self.traffic.exchanges):
            part.finish()

    def _do(self, event: Event) -> Form | None:
        self.record.now = self.walk.steps
        handler = self._handlers.get(event.kind)
        return handler(self, event) if handler else None

    def _cut(self, start: int) -> None:
        if self.record.doubt_since(start):
            self._clocks.order_all()

    def _order_all(self, event: Event) -> None:
        self._clocks.order_all()
        self.traffic.dependences.need_recent()
        self.traffic.exchanges.announce(None, [self._clocks.now] * (PEER + 1))
        self._clocks.hold_for_peer(S)

    def _undescribed(self, event: Event) -> None:
        self.traffic.hand_over(event)
        self._order_all(event)

    def _route(self, event: Event) -> Route | None:
        """None for one that is not known, or that this kind of core drops."""
        if "event" in event.fields:
            route = self._unit.route(self._field(event, "event"), None)
        else:
            route = self._unit.route(self._field(event, "pipe"), self._field(event, "target"))
        if route is None:
            self._events.lose_track()
            self._order_all(event)
        pipes = self._unit.pipes
        return route if route and route.source in pipes and route.target in pipes else None

    def _set(self, event: Event) -> None:
        if route := self._route(event):
            self._events.set(route, self._field(event, "id"), event)

    def _wait(self, event: Event) -> None:
        if route := self._route(event):
            self._events.wait(route, self._field(event, "id"), event)

    def _pool(self, event: Event) -> Form | None:
        route = self._unit.member(self._field(event, "event"), "event")
        if route and event.kind == "event-release":
            self._events.release_id(route, self._field(event, "id"), event)
        elif route:
            return self._events.give_id(route, event, event.kind == "event-alloc")
        return None

    def _barrier(self, event: Event) -> None:
        pipe = self._unit.pipe(self._field(event, "pipe"))
        if pipe is None:
            self.traffic.dependences.barrier(event, None)
            self._clocks.order_all()
        elif pipe in self._unit.pipes:
            self.traffic.dependences.barrier(event, pipe)
            self._clocks.fence(pipe)

    def _mutex(self, event: Event) -> None:
        pipe = self._unit.pipe(self._field(event, "pipe"))
        if pipe is None:
            self._order_all(event)
        else:
            (self._events.lock if event.kind == "lock" else self._events.unlock)(
                pipe, self._field(event, "id")
            )

    def _flag(self, event: Event) -> None:
        pipe, traffic = self._unit.pipe(self._field(event, "pipe")), self.traffic
        traffic.dependences.need_recent()
        if event.kind == WAIT:
            traffic.exchanges.wait(event, pipe if pipe and self._unit.traits.flags_hold_one_pipe else S)
        else:
            clock = [self._clocks.now] * (PEER + 1) if pipe is None else self._clocks.signal(pipe)
            traffic.exchanges.announce(event, clock)
            self._clocks.tell_peer(clock)

    def _reserve(self, event: Event) -> Form | None:
        position = self._field(event, "position")
        memory = self._unit.memory(position)
        if "buffer" not in event.fields:
            return self._queues.add_area(self.walk.forms.unknown((event, self.record.now)), memory).number, 0
        buffer, count = self._field(event, "buffer"), self._field(event, "count")
        self._queues.reserve(event, buffer[0], self._unit.member(position, "position"), memory, count)
        return None

    def _release(self, event: Event) -> None:
        self._queues.drain()
        if event.name == "Destroy":
            self._clocks.order_all()
        if not event.fields.get("is_pipe"):
            return
        self._queues.reset_pipe()
        self._events.reset_pool()
        if event.name == "TPipe" and self._live_pipe and _is_in_scope(self._live_pipe, event):
            self.record.fault(MISUSE, "two-pipes", "pipes", event, self._live_pipe)
        if event.name != "Reset":
            self._live_pipe = event if event.name == "TPipe" else None

    def _queue_call(self, event: Event) -> Form | None:
        first = self._field(event, "position")
        second = self._field(event, "destination") if "destination" in event.fields else None
        memory, pipes = self._unit.queue_ends(first, second)
        if pipes is None:
            self._order_all(event)
        if pipes is None or not self._unit.has(memory):
            return None
        self._events.has_queues = True
        queues, position = self._queues, self._unit.member(second or first, "position")
        queue = queues.queue(event, self._field(event, "queue")[0], position, memory)
        area, tensor = None, self._field(event, "tensor") if "tensor" in event.fields else None
        if event.kind == "queue-alloc":
            area = queues.allocate(event, queue)
        elif event.kind == "dequeue":
            area = queues.dequeue(event, queue, tensor, pipes)
        elif tensor:
            (queues.enqueue if event.kind == "enqueue" else queues.free)(event, queue, tensor, pipes)
        else:
            queues.drain(queue)
        return (area.number, 0) if area else None

    def _question(self, event: Event) -> Form | None:
        answer = self._queues.answer(event.name, self._field(event, "queue")[0])
        return None if answer is None else (0, answer)

    def _mode(self, event: Event) -> None:
        state = self._unit.tables["states"][self._field(event, "state")[1]]
        self.traffic.dependences.need_recent()
        if self._unit.kind == state.get("skipped_on"):
            return
        if self.walk.holds(event.fields["value"], True):
            self._modes.change(state["name"], event, state["reset"])
        else:
            self._modes.restore(state["name"], event)

    def _control(self, event: Event) -> None:
        first, last = (self._field(event, each)[1] for each in ("first", "last"))
        name = f"{f'bit {first}' if first == last else f'bits {first} to {last}'} of the control register"
        # Any value but a constant is taken for the one that was saved.
        if self._field(event, "value")[0]:
            self._modes.restore(name, event)
        else:
            self._modes.change(name, event, f"SetCtrlSpr<{first}, {last}> with what GetCtrlSpr gave")


def _is_in_scope(first: Event, second: Event) -> bool:
    """Whether the variable that one call constructs still lives at another."""
    declared, *callers = first.calls
    later, *others = second.calls[-len(first.calls) :]
    is_beside = others == callers and later.piece is declared.piece
    return is_beside and declared.end <= later.start < closing_brace(declared.piece.text, declared.end)


_Handler = Callable[[Core, Event], Form | None]
_HANDLERS: dict[str, _Handler] = {
    **dict.fromkeys(["unknown-order", BARRIER, "software-barrier", "matmul-registration"], Core._order_all),
    **dict.fromkeys(["queue-alloc", "enqueue", "dequeue", "queue-free", "queue-drain"], Core._queue_call),
    **dict.fromkeys(["event-fetch", "event-alloc", "event-release"], Core._pool),
    "queue-question": Core._question,
    "event-set": Core._set,
    "event-wait": Core._wait,
    "reservation": Core._reserve,
    "release": Core._release,
    "mode": Core._mode,
    "control-write": Core._control,
}
COUNTED_KINDS = frozenset(_HANDLERS)
_WITH_TRAFFIC: dict[str, _Handler] = {
    **_HANDLERS,
    **dict.fromkeys([*PIPE_OF_KIND, "copy", "load", "fill"], lambda core, event: core.traffic.access(event)),
    **dict.fromkeys(["lock", "unlock"], Core._mutex),
    **dict.fromkeys([SET, WAIT], Core._flag),
    "unknown-order": Core._undescribed,
    "fill-global": lambda core, event: core.traffic.fill_global(event),
    "pipe-barrier": Core._barrier,
}
