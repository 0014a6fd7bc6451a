"""Places each operand of a call in memory, and hands the access to whatever judges it."""

from typing import Any

from msgspec.structs import replace

from ascend_lint.checks.pipeline.accesses import Access, Accesses
from ascend_lint.checks.pipeline.clocks import FIX, MTE3, Clocks, M, S, V
from ascend_lint.checks.pipeline.dependences import Dependences
from ascend_lint.checks.pipeline.exchanges import Exchanges
from ascend_lint.checks.pipeline.faults import Record
from ascend_lint.checks.pipeline.forms import ZERO, Form
from ascend_lint.checks.pipeline.queues import Area, Queues
from ascend_lint.checks.pipeline.unit import Unit
from ascend_lint.checks.pipeline.walk import Walk
from ascend_lint.semantics.trace import TRUE, Event, Fractional, Memory

_SCRATCH = "the free end of UB"


class Traffic:
    def __init__(self, unit: Unit, walk: Walk, record: Record, clocks: Clocks, queues: Queues) -> None:
        self.accesses = Accesses(record, clocks)
        self.dependences = Dependences(clocks, unit.traits.is_automatic)
        self.exchanges = Exchanges(clocks)
        self._unit = unit
        self._walk = walk
        self._clocks = clocks
        self._queues = queues
        self._filled_with: Form | None = None

    def _whole_memory(self, total: int) -> Area | None:
        """The area of an address that its author has placed by hand."""
        forms = self._walk.forms
        for unknown, _ in forms.terms[total]:
            meaning: Any = forms.meanings.get(unknown)
            if type(meaning) is tuple and meaning[0] == Memory.NAME:
                memory = self._unit.memory(meaning[1][0])
                return self._queues.add_area(unknown, memory, memory or "")
        return None

    def access(self, event: Event) -> None:
        value, located, memories = self._walk.value, [], []
        for touch in event.touches:
            total, offset = value(touch.address)
            area = None if touch.is_global else self._queues.area_at(total) or self._whole_memory(total)
            located.append((touch, total, offset, area))
            memories.append(area.memory if area else "GM" if touch.is_global else None)
        pipe = self._unit.pipe_of(event.kind, tuple(memories)) if located else None
        if pipe is None:
            return
        time, is_flagged = self._clocks.tick(), False
        if pipe in (M, FIX):
            params = event.fields.get("params")
            is_flagged = not (isinstance(params, dict) and value(params.get("unitFlag", TRUE)) == ZERO)
        for touch, total, offset, area in located:
            self._touch(Access(event, touch, pipe, time, offset, is_flagged), total, area)

    def hand_over(self, event: Event) -> None:
        """What a call does with its tensors is not known, but each needs memory."""
        for touch in event.touches:
            if area := self._queues.area_at(self._walk.value(touch.address)[0]):
                self._queues.use(event, area)

    def _touch(self, access: Access, total: int, area: Area | None) -> None:
        touch, walk = access.touch, self._walk
        if area:
            self._queues.use(access.event, area)
            if touch.must_align and area.memory == "UB":
                self.accesses.check_alignment(total, total == area.number, access)
        self.dependences.add(area or walk.value(touch.root), access.pipe, touch.is_write)
        # Equal addresses in memories that are not known may lie apart, unless one name stands for both.
        is_unplaced = not area.memory and not area.lacks_memory if area else self._unit.kind != "AIV"
        name = touch.name if is_unplaced and not touch.is_global else ""
        # A buffer that is given memory again may lie elsewhere.
        self.accesses.add((total, area, name, walk.round if total in walk.forms.vague else 0), access)
        if walk.layout.has_flags and access.pipe != S and (touch.is_global or (area and not area.queue)):
            root = walk.value(touch.root)
            region = (area.name, area.memory, root[1]) if area else root
            if not touch.is_write:
                self.exchanges.read(region, access)
            elif not (area and self._unit.has(area.memory)):
                self.exchanges.write(region, access)

    def fill_global(self, event: Event) -> None:
        if self._unit.kind == "AIC" or not event.touches:
            return
        clocks, filled, given = self._clocks, event.touches[-1], event.fields.get("value")
        walk = self._walk
        value = walk.value(given.operands[0]) if isinstance(given, Fractional) else walk.field(event, "value")
        scratch = replace(filled, name="", bytes=1)
        # Filling the scratch buffer again with the same value does the copy before no harm.
        if self._filled_with not in (None, value) and not (value[0] or (self._filled_with or ZERO)[0]):
            self.accesses.add(_SCRATCH, Access(event, scratch, V, clocks.tick(), 0))
        self._filled_with = value
        clocks.order(V, MTE3)
        time = clocks.tick()
        self.accesses.add(_SCRATCH, Access(event, replace(scratch, is_write=False), MTE3, time, 0))
        total, offset = walk.value(filled.address)
        self._touch(Access(event, filled, MTE3, time, offset), total, None)
        self.dependences.need_recent()
