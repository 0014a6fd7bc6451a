"""What the fields of a call mean on one kind of core of one chip."""

from functools import cache, lru_cache
from typing import NamedTuple

from ascend_lint.catalog.sdk import Sdk
from ascend_lint.checks.kernel import Kernel
from ascend_lint.checks.pipeline.clocks import FIX, MTE1, MTE2, MTE3, NUMBER, M, S, V
from ascend_lint.checks.pipeline.events import Route
from ascend_lint.checks.pipeline.forms import Form
from ascend_lint.checks.pipeline.queues import Pipes

PIPE_OF_KIND = {"vector": V, "register-code": V, "simt-call": V, "scalar": S, "mmad": M, "fixpipe": FIX}
_PIPE_OF_FILL = {"L1": MTE2, "L0A": MTE1, "L0B": MTE1}


class Traits(NamedTuple):
    """All that a walk knows of the chip. Chips that agree in them share their walks."""

    pipes: frozenset[int]
    is_automatic: bool
    is_primed: bool
    most_held: int
    flags_hold_one_pipe: bool
    memories: tuple[str | None, ...]
    """By the number of their position."""

    @staticmethod
    def of(kernel: Kernel, kind: str) -> Traits:
        chip, sdk, tables = kernel.chip, kernel.sdk, kernel.sdk.tables
        event_ids = tables["event_ids"].get(chip.arch, tables["most_event_ids"])
        return Traits(
            frozenset(number for name, number in NUMBER.items() if kernel.has_pipe(kind, f"PIPE_{name}")),
            kind != "AIC" and chip.name not in kernel.host.manual_sync_chips,
            kind != "AIV" and chip.arch in tables["primed_by_pipe"],
            tables["most_buffers"] if chip.arch in tables["queues_without_events"] else event_ids,
            chip.flags_hold_one_pipe,
            tuple(sdk.memory_of(each, chip.arch) for each in sdk.members_of_field["position"]),
        )


class Unit:
    def __init__(self, sdk: Sdk, kind: str, traits: Traits) -> None:
        self.kind = kind
        self.traits = traits
        self.tables = sdk.tables
        self.pipes = traits.pipes
        self._sdk = sdk
        self.pipe = cache(self._pipe)
        self.member = cache(self._member)
        self.route = cache(self._route)
        self.pipe_of = cache(self._pipe_of)
        self.queue_ends = cache(self._queue_ends)

    def _member(self, value: Form, field: str) -> str | None:
        members = self._sdk.members_of_field[field]
        return members[value[1]] if not value[0] and 0 <= value[1] < len(members) else None

    def _pipe(self, value: Form) -> int | None:
        """None for all of them, or for one that is not known."""
        return NUMBER.get((self.member(value, "pipe") or "").removeprefix("PIPE_"))

    def memory(self, position: Form) -> str | None:
        return self.traits.memories[position[1]] if self.member(position, "position") else None

    def has(self, memory: str | None) -> bool:
        """The SDK skips the calls on a memory that this kind of core lacks."""
        return memory in (None, "GM") or self.kind == "CORE" or (memory == "UB") == (self.kind == "AIV")

    def _route(self, first: Form, second: Form | None) -> Route | None:
        """From a HardEvent, or from two pipes."""
        if second is None:
            name = self.member(first, "event") or ""
        else:
            name = "_".join(
                (self.member(each, "pipe") or "").removeprefix("PIPE_") for each in (first, second)
            )
        source, _, target = name.partition("_")
        return Route(name, NUMBER[source], NUMBER[target]) if source in NUMBER and target in NUMBER else None

    def _pipe_of(self, kind: str, memories: tuple[str | None, ...]) -> int | None:
        """None where the call is skipped or not modelled. The memory that it writes comes last."""
        source, target = memories[0], memories[-1]
        if kind in PIPE_OF_KIND:
            pipe: int | None = PIPE_OF_KIND[kind]
        elif kind == "fill":
            pipe = _PIPE_OF_FILL.get(target or "")
        elif source == "GM" != target:
            pipe = MTE2
        elif source is None and target == "GM" and self.kind == "AIV":
            pipe = MTE3
        else:
            pipe = NUMBER.get(self.tables["copy_pipes"].get(source, {}).get(target))
        # Where one core does both kinds of work, the SDK routes the cube's copies through UB.
        if self.kind == "CORE" and not set(memories) <= {"GM", "UB", None}:
            return None
        is_skipped = pipe in (MTE2, MTE3) and not any(self.has(each) for each in memories if each != "GM")
        return None if is_skipped or pipe not in self.pipes or (pipe == S and self.kind == "AIC") else pipe

    def _queue_ends(self, first: Form, second: Form | None) -> tuple[str | None, Pipes | None]:
        """The memory of a queue with these positions, and its pipes if they are modelled."""
        source, target = self.tables["queue_ends"].get(self.member(first, "position"), (None, None))
        if second is not None:
            source, target = self.memory(first), self.memory(second)
        memory = source if target in ("GM", None) else target
        names = self.tables["queue_pipes"].get(source, {}).get(target)
        if second is not None:
            named = self.tables["queue_pipes_by_position"].get(self.member(first, "position"), {})
            names = named.get(self.member(second, "position"), names)
        is_modelled = names and (self.kind != "CORE" or memory == "UB")
        return memory, (NUMBER[names[0]], NUMBER[names[1]]) if is_modelled else None


shared_unit = lru_cache(maxsize=64)(Unit)
"""Kernels share what it has worked out."""
