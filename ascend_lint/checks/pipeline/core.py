"""One core on one path: gives each call of the Trace its effect on the pipes, the queues and the memory."""

from __future__ import annotations

from collections.abc import Callable, Hashable
from typing import Any

from ascend_lint.checks.kernel import BARRIER, SET, WAIT, Kernel
from ascend_lint.checks.pipeline.accesses import Access, Accesses
from ascend_lint.checks.pipeline.clocks import FIX, MTE1, MTE2, MTE3, NUMBER, PEER, PIPES, Clocks, M, S, V
from ascend_lint.checks.pipeline.dependences import Dependences
from ascend_lint.checks.pipeline.events import Events, Route
from ascend_lint.checks.pipeline.exchanges import Exchanges
from ascend_lint.checks.pipeline.faults import Record
from ascend_lint.checks.pipeline.forms import ZERO, Form, Forms
from ascend_lint.checks.pipeline.layout import Layout
from ascend_lint.checks.pipeline.modes import Modes
from ascend_lint.checks.pipeline.queues import MISUSE, Area, Pipes, Queue, Queues
from ascend_lint.checks.pipeline.walk import Plan, Walk
from ascend_lint.semantics.trace import Event, Expr, Memory, Touch
from ascend_lint.syntax.source import closing_brace

_PIPE_OF_KIND = {"vector": V, "register-code": V, "simt-call": V, "scalar": S, "mmad": M, "fixpipe": FIX}
_SCRATCH = "the free end of UB"


class Core:
    def __init__(self, kernel: Kernel, kind: str, layout: Layout, plan: Plan, forms: Forms) -> None:
        chip, tables = kernel.chip, kernel.sdk.tables
        self.plan = plan
        self.record = record = Record()
        self.walk = Walk(layout, plan, forms, kernel.trace.row)
        self._clocks = clocks = Clocks()
        self.accesses = Accesses(record, clocks)
        self.dependences = Dependences(
            clocks, kind != "AIC" and chip.name not in kernel.host.manual_sync_chips
        )
        self.exchanges = Exchanges(clocks)
        self._events = Events(record, clocks, forms, kind != "AIV" and chip.arch in tables["primed_by_pipe"])
        most_held = tables["event_ids"].get(chip.arch, tables["most_event_ids"])
        self._queues = Queues(record, clocks, forms, tables["most_buffers"], most_held)
        self._modes = Modes(record)
        self._kernel = kernel
        self._kind = kind
        self._forms = forms
        self._value = self.walk.value
        self._pipes = {number for name, number in NUMBER.items() if kernel.has_pipe(kind, f"PIPE_{name}")}
        self._has_flags = any(each.kind in (SET, WAIT) for each in layout.events)
        self._live_pipe: Event | None = None
        self._filled_with: Form | None = None
        self.walk.on_event, self.walk.on_cut = self._do, self._cut
        self.walk.run(layout.program)
        for part in (self._events, self._queues, self._modes, self.exchanges):
            part.finish()

    def _do(self, event: Event) -> None:
        self.record.now = self.walk.steps
        if handler := _HANDLERS.get(event.kind):
            result = handler(self, event)
            if event.result:
                self.walk.variables[event.result] = result or (
                    self._forms.unknown((event, self.record.now)),
                    0,
                )

    def _cut(self, start: int) -> None:
        if self.record.doubt_since(start):
            self._clocks.order_all()

    def _number(self, event: Event, field: str) -> Form:
        value = event.fields.get(field)
        return self._value(value) if isinstance(value, Expr) else (self._forms.unknown((event, field)), 0)

    def _member(self, value: Form, field: str) -> str | None:
        members = self._kernel.sdk.members_of_field[field]
        return members[value[1]] if not value[0] and 0 <= value[1] < len(members) else None

    def _name(self, event: Event, field: str, enumeration: str = "") -> str | None:
        return self._member(self._number(event, field), enumeration or field)

    def _pipe(self, event: Event, field: str = "pipe") -> int | None:
        return NUMBER.get((self._name(event, field, "pipe") or "").removeprefix("PIPE_"))

    def _memory(self, position: str | None) -> str | None:
        return self._kernel.sdk.memory_of(position, self._kernel.chip.arch)

    def _has(self, memory: str | None) -> bool:
        """The SDK skips the calls on a memory that this kind of core lacks."""
        return memory in (None, "GM") or self._kind == "CORE" or (memory == "UB") == (self._kind == "AIV")

    def _order_all(self, event: Event) -> None:
        self._clocks.order_all()
        self.dependences.need_recent()
        self.exchanges.announce(None, [self._clocks.now] * (PEER + 1))
        self._clocks.hold_for_peer(S)

    # Memory

    def _locate(self, touch: Touch) -> tuple[Form, Area | None, str | None]:
        address = self._value(touch.address)
        if touch.is_global:
            return address, None, "GM"
        area = self._queues.area_at(address[0]) or self._static_area(address[0])
        return address, area, area.memory if area else None

    def _static_area(self, total: int) -> Area | None:
        for unknown, _ in self._forms.terms[total]:
            meaning: Any = self._forms.meanings.get(unknown)
            if type(meaning) is tuple and meaning[0] == Memory.NAME:
                memory = self._memory(self._member(meaning[1][0], "position"))
                return self._queues.add_area(unknown, memory, memory or "")
        return None

    def _pipe_of(self, event: Event, memories: list[str | None]) -> int | None:
        if event.kind in _PIPE_OF_KIND:
            return _PIPE_OF_KIND[event.kind]
        if event.kind == "fill":
            return {"L1": MTE2, "L0A": MTE1, "L0B": MTE1}.get(memories[-1] or "")
        source, target = memories[0], memories[-1]
        if source == "GM" != target:
            return MTE2
        if source is None and target == "GM" and self._kind == "AIV":
            return MTE3
        return NUMBER.get(self._kernel.sdk.tables["copy_pipes"].get(source, {}).get(target))

    def _access(self, event: Event) -> None:
        located = [self._locate(each) for each in event.touches]
        memories = [memory for _, _, memory in located]
        pipe = self._pipe_of(event, memories) if located else None
        # Where one core does both kinds of work, the SDK routes the cube's copies through UB.
        is_modelled = self._kind != "CORE" or set(memories) <= {"GM", "UB", None}
        if pipe is None or not is_modelled or (pipe == S and self._kind == "AIC"):
            return
        is_skipped = pipe in (MTE2, MTE3) and not any(self._has(each) for each in memories if each != "GM")
        if pipe not in self._pipes or is_skipped:
            return
        time = self._clocks.tick()
        params = event.fields.get("params")
        is_flagged = pipe in (M, FIX) and not (
            isinstance(params, dict) and self._value(params["unitFlag"]) == ZERO
        )
        for touch, (address, area, memory) in zip(event.touches, located, strict=True):
            self._touch(Access(event, touch, pipe, time, address[1], is_flagged), address[0], area, memory)

    def _touch(self, access: Access, total: int, area: Area | None, memory: str | None) -> None:
        touch = access.touch
        root = ZERO if area and not self._has_flags else self._value(touch.root)
        if area:
            if area.lacks_memory:
                self._queues.used_without_memory(access.event, area.number)
            elif area.queue:
                self._queues.used_after_free(access.event, area)
            else:
                self._queues.note_use(access.event, area)
            if touch.must_align and memory == "UB":
                self.accesses.check_alignment(total, total == area.number, access)
        self.dependences.add(area or root, access.pipe, touch.is_write)
        # A buffer that is given memory again may lie elsewhere.
        place = (total, area, self.walk.round if total in self._forms.vague else 0)
        self.accesses.add(place, access)
        if self._has_flags and access.pipe != S:
            self._exchange(access, (area.name, memory, root[1]) if area else root, memory)

    def _exchange(self, access: Access, region: Hashable, memory: str | None) -> None:
        if memory and access.touch.is_write and (memory == "GM" or not self._has(memory)):
            self.exchanges.write(region, access)
        elif memory and not access.touch.is_write:
            self.exchanges.read(region, access)

    def _fill_global(self, event: Event) -> None:
        if self._kind == "AIC" or not event.touches:
            return
        clocks, value = self._clocks, self._number(event, "value")
        scratch = event.touches[0]._replace(name="", bytes=1)
        # Filling the scratch buffer again with the same value does the copy before no harm.
        if self._filled_with not in (None, value) and not (value[0] or (self._filled_with or ZERO)[0]):
            self.accesses.add(_SCRATCH, Access(event, scratch, V, clocks.tick(), 0))
        self._filled_with = value
        clocks.order(V, MTE3)
        time = clocks.tick()
        self.accesses.add(_SCRATCH, Access(event, scratch._replace(is_write=False), MTE3, time, 0))
        address = self._value(scratch.address)
        self._touch(Access(event, event.touches[0], MTE3, time, address[1]), address[0], None, "GM")
        self.dependences.need_recent()

    # Events, barriers and flags

    def _route(self, event: Event) -> Route | None:
        """None for one that this kind of core drops."""
        if "target" in event.fields:
            source, target = self._pipe(event), self._pipe(event, "target")
        else:
            first, _, second = (self._name(event, "event") or "").partition("_")
            source, target = NUMBER.get(first), NUMBER.get(second)
        if source is None or target is None:
            self._events.lose_track()
            self._order_all(event)
            return None
        is_own = source in self._pipes and target in self._pipes
        return Route(f"{PIPES[source]}_{PIPES[target]}", source, target) if is_own else None

    def _set(self, event: Event) -> None:
        if route := self._route(event):
            self._events.set(route, self._number(event, "id"), event)

    def _wait(self, event: Event) -> None:
        if route := self._route(event):
            self._events.wait(route, self._number(event, "id"), event)

    def _give_id(self, event: Event) -> Form | None:
        route = self._name(event, "event")
        return self._events.give_id(route, event, event.kind == "event-alloc") if route else None

    def _release_id(self, event: Event) -> None:
        if route := self._name(event, "event"):
            self._events.release_id(route, self._number(event, "id"), event)

    def _barrier(self, event: Event) -> None:
        pipe = self._pipe(event)
        if pipe is None:
            self.dependences.barrier(event, None)
            self._clocks.order_all()
        elif pipe in self._pipes:
            self.dependences.barrier(event, pipe)
            self._clocks.order(pipe, pipe)

    def _mutex(self, event: Event) -> None:
        pipe = self._pipe(event)
        if pipe is None:
            self._order_all(event)
        else:
            (self._events.lock if event.kind == "lock" else self._events.unlock)(
                pipe, self._number(event, "id")
            )

    def _flag(self, event: Event) -> None:
        pipe = self._pipe(event)
        self.dependences.need_recent()
        if event.kind == WAIT:
            holds_one = self._kernel.chip.flags_hold_one_pipe and pipe is not None
            self.exchanges.wait(event, pipe if holds_one and pipe is not None else S)
        else:
            clock = [self._clocks.now] * (PEER + 1) if pipe is None else self._clocks.signal(pipe)
            self.exchanges.announce(event, clock)
            self._clocks.tell_peer(clock)

    # Queues and buffers

    def _reserve(self, event: Event) -> Form | None:
        position = self._name(event, "position")
        if "buffer" not in event.fields:
            return self._queues.add_area(
                self._forms.unknown((event, self.record.now)), self._memory(position)
            ).number, 0
        buffer, count = self._number(event, "buffer"), self._number(event, "count")
        self._queues.reserve(event, buffer[0], position, self._memory(position), count)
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

    def _queue(self, event: Event) -> tuple[Queue, Pipes] | None:
        tables = self._kernel.sdk.tables
        first, second = self._name(event, "position"), self._name(event, "destination", "position")
        source, target = (
            (self._memory(first), self._memory(second))
            if second
            else tables["queue_ends"].get(first, (None, None))
        )
        memory = source if target in ("GM", None) else target
        names = tables["queue_pipes"].get(source, {}).get(target)
        if not self._has(memory) and names:
            return None
        if not names or (self._kind == "CORE" and memory != "UB"):
            self._order_all(event)
            return None
        self._events.has_queues = True
        queue = self._queues.queue(event, self._number(event, "queue")[0], second or first, memory)
        return queue, (NUMBER[names[0]], NUMBER[names[1]])

    def _queue_call(self, event: Event) -> Form | None:
        found = self._queue(event)
        if found is None:
            return None
        queue, pipes = found
        area, tensor = None, self._number(event, "tensor") if "tensor" in event.fields else None
        if event.kind == "queue-alloc":
            area = self._queues.allocate(event, queue)
        elif event.kind == "dequeue":
            area = self._queues.dequeue(event, queue, tensor)
        elif tensor:
            (self._queues.enqueue if event.kind == "enqueue" else self._queues.free)(
                event, queue, tensor, pipes
            )
        else:
            self._queues.drain(queue)
        return (area.number, 0) if area else None

    # Modes

    def _mode(self, event: Event) -> None:
        state = self._kernel.sdk.tables["states"][self._number(event, "state")[1]]
        self.dependences.need_recent()
        if self._kind != state.get("skipped_on"):
            if self.walk.holds(event.fields["value"], True):
                self._modes.change(state["name"], event, state["reset"])
            else:
                self._modes.restore(state["name"], event)

    def _control(self, event: Event) -> None:
        first, last = (self._number(event, each)[1] for each in ("first", "last"))
        name = (
            f"bit {first} of the control register"
            if first == last
            else f"bits {first} to {last} of the control register"
        )
        if self._number(event, "value")[0]:
            self._modes.restore(name, event)
        else:
            self._modes.change(name, event, f"SetCtrlSpr<{first}, {last}> with what GetCtrlSpr gave before")


def _is_in_scope(first: Event, second: Event) -> bool:
    """Whether the variable that one call constructs still lives at another."""
    depth = len(first.calls)
    if (
        second is first
        or second.calls[len(second.calls) - depth + 1 :] != first.calls[1:]
        or len(second.calls) < depth
    ):
        return False
    declared, later = first.calls[0], second.calls[-depth]
    return later.piece is declared.piece and declared.end <= later.start < closing_brace(
        declared.piece.text, declared.end
    )


_HANDLERS: dict[str, Callable[[Core, Event], Form | None]] = {
    **dict.fromkeys([*_PIPE_OF_KIND, "copy", "load", "fill"], Core._access),
    **dict.fromkeys(["unknown-order", BARRIER, "software-barrier", "matmul-registration"], Core._order_all),
    **dict.fromkeys(["queue-alloc", "enqueue", "dequeue", "queue-free", "queue-drain"], Core._queue_call),
    **dict.fromkeys(["event-fetch", "event-alloc"], Core._give_id),
    **dict.fromkeys(["lock", "unlock"], Core._mutex),
    **dict.fromkeys([SET, WAIT], Core._flag),
    **dict.fromkeys(["mutex-alloc", "control-read"], lambda core, event: None),
    "fill-global": Core._fill_global,
    "event-set": Core._set,
    "event-wait": Core._wait,
    "event-release": Core._release_id,
    "pipe-barrier": Core._barrier,
    "reservation": Core._reserve,
    "release": Core._release,
    "mode": Core._mode,
    "control-write": Core._control,
}
