"""Adds up what a kernel takes of each on-chip memory."""

from collections.abc import Iterator
from itertools import pairwise

from msgspec import Struct

from ascend_lint.arithmetic import BINARY
from ascend_lint.checks.hits import Hit, blamed, definitions, hit, origins
from ascend_lint.checks.kernel import Kernel
from ascend_lint.checks.possible import chain
from ascend_lint.checks.reach import Visit
from ascend_lint.results import MemoryUse, Remark
from ascend_lint.semantics.capacities import tied_ranges
from ascend_lint.semantics.trace import Input, Op, Origin

RULE = "buffer-overflow"
MEMORIES = ("UB", "L1", "L0A", "L0B", "L0C")
_BLOCK = 32
_MOST_LISTED = 8


class _Share(Struct):
    visit: Visit
    bytes: int
    conditions: set[object]


class _Account(Struct):
    """One memory of one kind of core."""

    capacity: int
    peak: int = 0
    run_time: set[object] = set()
    held: dict[object, list[_Share]] = {}
    """By allocator, since each starts at the bottom of the memory."""


class Budget:
    def __init__(self, kernel: Kernel) -> None:
        self._kernel = kernel
        chip, every = kernel.chip, kernel.visits_of_every_core
        self._simt_calls = [each for each in every if each.event.kind == "simt-call"]
        self._has_simt = chip.arch in kernel.sdk.tables["ub_with_simt"] and bool(self._simt_calls)
        sizes = chip.memories | (
            {"UB": kernel.sdk.tables["ub_with_simt"][chip.arch]} if self._has_simt else {}
        )
        self._accounts = {name: _Account(sizes[name] << 10) for name in MEMORIES}
        self._constants = {
            f"ASC_{name}_SIZE": (size << 10) - chip.withheld.get(name, 0)
            for name, size in chip.memories.items()
        }
        self.hits: list[Hit] = []
        visits = kernel.visits if kernel.trace.kernel_type else every
        for core in dict.fromkeys(each.core for each in visits if each.core != "AIV1"):
            self._add_up([each for each in visits if each.core == core])

    def uses(self) -> tuple[MemoryUse, ...]:
        return tuple(
            MemoryUse(name, each.peak, each.capacity, len(each.run_time))
            for name, each in self._accounts.items()
            if each.peak or each.run_time
        )

    def _add_up(self, visits: list[Visit]) -> None:
        self._release()
        pipe = None
        arrays: dict[object, list[Visit]] = {}
        for visit in visits:
            kind, fields = visit.event.kind, visit.event.fields
            if kind in ("reservation", "release") and not fields.get("is_pipe", True):
                continue
            own = fields["owner"] if fields.get("is_own") else None
            if kind == "release" or (pipe and own not in (None, pipe)):
                self._release()
            pipe = own or pipe
            if kind == "reservation":
                self._reserve(visit)
            elif kind == "placement":
                self._place(visit)
            elif kind == "raw-array":
                arrays.setdefault(fields["array"], []).append(visit)
        for regions in arrays.values():
            self._carve(regions)

    def _release(self) -> None:
        for account in self._accounts.values():
            account.held.pop(None, None)

    def _memory(self, visit: Visit, position: str | None) -> str | None:
        """None for a memory that this kind of core does not have."""
        memory = self._kernel.sdk.memory_of(position, self._kernel.chip.arch)
        is_foreign = self._kernel.chip.cores and (memory == "UB") == (visit.core == "AIC")
        return memory if memory in MEMORIES and not is_foreign else None

    def _number(self, visit: Visit, value: object) -> int | None:
        if isinstance(value, Input) and value.name in self._constants:
            return self._constants[value.name]
        if isinstance(value, Op):
            left, right = (self._number(visit, each) for each in value.operands)
            return None if left is None or right is None else BINARY[value.symbol](left, right)
        return visit.single(value)

    def _reserve(self, visit: Visit) -> None:
        fields = visit.event.fields
        memory = self._memory(visit, self._kernel.fact(visit, "position"))
        if memory is None:
            return
        account = self._accounts[memory]
        count, size = (self._number(visit, fields[name]) for name in ("count", "bytes"))
        if count is None or size is None:
            account.run_time.add(visit.event.place)
            return
        share = _Share(
            visit,
            count * -(-size // _BLOCK) * _BLOCK,
            {(each.condition, each.holds) for each in chain(visit.guard)},
        )
        held = account.held.setdefault(fields.get("allocator"), [])
        # Only what has surely been taken on the way here counts.
        earlier = [each for each in held if each.conditions <= share.conditions]
        held.append(share)
        before = sum(each.bytes for each in earlier)
        if found := self._claim(
            visit, memory, before + share.bytes, "allocations", before <= account.capacity
        ):
            largest = sorted(earlier, key=lambda each: -each.bytes)[:_MOST_LISTED]
            for each in largest:
                found.related.append(Remark(blamed(each.visit.event).location, f"{_size(each.bytes)} here"))
            found.related += (r for each in largest for r in definitions(each.visit.event.fields["bytes"]))

    def _place(self, visit: Visit) -> None:
        tensor = self._kernel.fact(visit, "tensor")
        if memory := self._memory(visit, tensor["position"]):
            offset, size = tensor.get("offset"), self._number(visit, visit.event.fields["bytes"])
            if offset is None or size is None:
                self._accounts[memory].run_time.add(visit.event.place)
            else:
                self._claim(visit, memory, offset + size, "tensor")

    def _carve(self, regions: list[Visit]) -> None:
        """An array in UB, and the pointers that are set into it."""
        starts = {each.single(each.event.fields["offset"]) or 0: each for each in reversed(regions)}
        declared = regions[0].single(regions[0].event.fields["bytes"])
        if declared is None or not self._memory(regions[0], "VECCALC"):
            return
        last = max(starts)
        steps = {after - before for before, after in pairwise(sorted(starts))}
        runs_past = last >= declared and len(starts) > 2 and len(steps) == 1
        if not self._claim(regions[0], "UB", declared, "array") and runs_past:
            self._claim(starts[last], "UB", last + min(steps), "regions")

    def _claim(self, visit: Visit, memory: str, end: int, case: str, is_first: bool = True) -> Hit | None:
        account = self._accounts[memory]
        account.peak = max(account.peak, end)
        if end <= account.capacity or not is_first:
            return None
        facts = {
            "memory": memory,
            "taken": _size(end),
            "capacity": _size(account.capacity),
            "has_simt": self._has_simt and memory == "UB",
        }
        reserved = self._kernel.sdk.tables["ub_reserved"].get(self._kernel.chip.arch, 0) << 10
        may_be_freed = memory == "UB" and end <= account.capacity + reserved
        # Whether SIMT code takes its share on a path that does not run it is up to the launch.
        if facts["has_simt"] and end <= self._kernel.chip.memories["UB"] << 10:
            may_be_freed |= all(visit.excludes(each) for each in self._simt_calls if each.core == visit.core)
        blame = "offset" if case == "regions" else "bytes"
        self.hits.append(hit(RULE, case, visit.event, blame, facts, is_unsure=may_be_freed))
        if any(map(_is_for_one_chip, origins(visit.event.fields[blame]))):
            # The size was written for this chip, so it does not help that the others' sizes fit.
            self.hits[-1].event = None
        return self.hits[-1]


def _is_for_one_chip(constant: Origin) -> bool:
    site = constant.at.site
    return any(start <= site.start < end for start, end in tied_ranges(site.file))


def _size(count: int) -> str:
    return f"{count >> 10} KB" if count % 1024 == 0 else f"{count:,} bytes"


def check(kernel: Kernel) -> Iterator[Hit]:
    if any(
        each.event.kind in ("reservation", "placement", "raw-array") for each in kernel.visits_of_every_core
    ):
        yield from Budget(kernel).hits
