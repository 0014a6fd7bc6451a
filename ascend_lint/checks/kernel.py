"""One Trace on one chip, as the checks see it."""

from collections.abc import Callable
from functools import cached_property
from typing import Any

from msgspec import Struct

from ascend_lint.catalog import formulas
from ascend_lint.catalog.hardware import Chip
from ascend_lint.catalog.sdk import Sdk
from ascend_lint.checks import counters
from ascend_lint.checks.counters import AIC, AIVS, IDS, Counter, kind_of
from ascend_lint.checks.cube import operands
from ascend_lint.checks.effort import Effort
from ascend_lint.checks.reach import Visit, visits
from ascend_lint.project.hosts import NO_HOST, Host
from ascend_lint.semantics.capacities import Literal
from ascend_lint.semantics.trace import UNFOLLOWED, Const, Event, Expr, Input, Op, Origin, Trace

SET, WAIT, BARRIER = "flag-set", "flag-wait", "barrier"
REGISTRATION = "matmul-registration"
_CUBE_PIPES = ("PIPE_M", "PIPE_MTE1", "PIPE_FIX")


class Use(Struct, eq=False):
    """A set or a wait on one core."""

    visit: Visit
    mode: int | None
    pipe: str | None
    ids: frozenset[int] | None
    symbol: str
    bank: str | None
    is_dropped: bool = False
    """It compiles to nothing, since the core lacks the pipe."""

    @property
    def event(self) -> Event:
        return self.visit.event

    @property
    def core(self) -> str:
        return self.visit.core

    @property
    def is_set(self) -> bool:
        return self.visit.event.kind == SET

    def may_have(self, number: int) -> bool:
        """An id that did not resolve is no less than the constant that it starts from."""
        if self.ids is not None:
            return number % IDS in {each % IDS for each in self.ids}
        return number % IDS >= _least(self.event.fields.get("id")) % IDS

    def may_wrap_to(self, number: int) -> bool:
        return self.ids is None and not self.may_have(number)

    def counters_for(self, number: int) -> list[Counter]:
        if self.bank is None or self.mode is None:
            return []
        if self.is_set:
            reached = counters.raised(self.core, self.mode, number, self.bank)
            return [Counter(core, self.bank, seen, self.symbol) for core, seen in reached]
        return [Counter(self.core, self.bank, number % counters.id_limit(self.core, self.bank), self.symbol)]

    @property
    def counters(self) -> list[Counter]:
        return [each for number in sorted(self.ids or ()) for each in self.counters_for(number)]


class Taken(Struct, frozen=True):
    """A counter that the SDK uses inside one of its calls."""

    visit: Visit
    core_kind: str
    bank: str
    id: int


class Kernel:
    def __init__(
        self,
        trace: Trace,
        chip: Chip,
        sdk: Sdk,
        literal_at: Callable[[Origin], Literal | None],
        host: Host = NO_HOST,
        effort: Effort | None = None,
    ) -> None:
        self.literal_at = literal_at
        self.host = host
        self.effort = effort or Effort()
        self.entry = (trace.name.partition("<")[0], chip.name)
        """What the builds of one kernel have in common."""
        self.was_run = False
        self.trace = trace
        self.chip = chip
        self.sdk = sdk
        if trace not in self.effort.visits:
            aivs = AIVS[:1] if trace.has_tensors else AIVS
            self.effort.visits[trace] = {
                core: visits(program, core, trace.row)
                for kind, program in sorted(trace.programs.items())
                for core in (aivs if kind == "AIV" else [kind])
            }
        self._by_core = self.effort.visits[trace]
        self.cores = self._started_cores()
        self.aivs = [core for core in self.cores if core in AIVS]
        if trace.has_tensors and self.aivs:
            # No rule on tensors tells the two apart, so only the first is walked.
            self.aivs = list(AIVS[: trace.kernel_type.aiv if trace.kernel_type else None])
        self.visits = [each for core in self.cores for each in self._by_core[core]]

    @cached_property
    def visits_of_every_core(self) -> list[Visit]:
        """Also those of the cores that are not known to be started."""
        return [each for visits in self._by_core.values() for each in visits]

    def _started_cores(self) -> list[str]:
        present, stated = list(self._by_core), self.trace.kernel_type
        if not self.chip.cores or self.trace.is_open:
            return present
        if stated:
            return [core for core in [AIC] * stated.aic + list(AIVS[: stated.aiv]) if core in present]
        # With no type stated, the compiler starts the kinds of core that have work.
        cube, vector = (self._sync_places(core) for core in (AIC, AIVS[0]))
        if cube != vector and cube and vector:
            return present
        every = [each for core in present for each in self._by_core[core]]
        crosses = any(
            each.single(each.event.fields.get("mode")) in (2, 4)
            or each.single(each.event.fields.get("vector_only")) == 0
            or each.event.kind == REGISTRATION
            for each in every
        )
        if crosses or cube != vector:
            return present
        is_cube = any(self.fact(each, "pipe") in _CUBE_PIPES for each in every)
        return [core for core in present if (core == AIC) == is_cube]

    def _sync_places(self, core: str) -> set[object]:
        return {each.event.place for each in self._by_core.get(core, ()) if each.event.kind != UNFOLLOWED}

    @property
    def lacks_peer(self) -> bool:
        """Whether its stated type starts only one kind of core."""
        stated = self.trace.kernel_type
        return stated is not None and not (stated.aic and stated.aiv)

    @property
    def has_flags(self) -> bool:
        return any(each.event.kind in (SET, WAIT) for each in self.visits_of_every_core)

    def of_kind(self, kind: str) -> list[Visit]:
        return [each for each in self.visits if each.event.kind == kind]

    def fact(self, visit: Visit, name: str, fields: dict[str, Any] | None = None) -> Any:
        """A field's value if it has exactly one: a number, a member's name, or a record of those."""
        value = (visit.event.fields if fields is None else fields).get(name)
        if isinstance(value, dict):
            record = {each: self.fact(visit, each, value) for each in value}
            return operands.described(record, visit, self.trace, self.chip, self.sdk)
        if not isinstance(value, Expr):
            return value
        number, members = visit.single(value), self.sdk.members_of_field.get(name)
        if members is None or number is None:
            return number
        return (members[number] or None) if 0 <= number < len(members) else None

    def facts(self, visit: Visit) -> dict[str, Any]:
        """What a rule file's formulas can read of one call."""
        event = visit.event
        cores = self.cores_reaching(event)
        is_sure = not self.trace.is_garbled and (not self.trace.is_open or len(cores) == 1)
        return {name: self.fact(visit, name) for name in event.fields} | {
            "call": event.name,
            "core": kind_of(visit.core) if is_sure else None,
            "cores": sorted(cores) if is_sure else None,
            "aivs": len(self.aivs),
            "chip": self.chip,
            "tables": self.sdk.tables,
            "kernel": None if self.trace.is_garbled or self.trace.problems else self.trace.kernel_type,
            "written": {name: not each.is_defaulted for name, each in event.arguments.items()},
        }

    @cached_property
    def _reaching(self) -> dict[object, set[str]]:
        found: dict[object, set[str]] = {}
        for each in self.visits:
            found.setdefault(each.event.place, set()).add(kind_of(each.core))
        return found

    @cached_property
    def _busy_kinds(self) -> set[str]:
        return {kind_of(core) for core in self.cores if self._by_core[core]}

    def cores_reaching(self, event: Event) -> set[str]:
        return self._reaching[event.place] if len(self._busy_kinds) > 1 else self._busy_kinds

    def has_pipe(self, core: str, pipe: str | None) -> bool:
        described = self.chip.cores.get(kind_of(core))
        return described is None or pipe is None or pipe == "PIPE_ALL" or pipe in described.pipes

    def lacks_peer_for(self, use: Use) -> bool:
        return self.lacks_peer and use.mode in (2, 4)

    def lacks_mode_of(self, use: Use) -> bool:
        return use.is_set and use.mode not in (None, *self.chip.flag_modes)

    @property
    def uses_absent_mode(self) -> bool:
        modes = (self.fact(each, "mode") for each in self.of_kind(SET) if self.chip.cores)
        return any(each not in (None, *self.chip.flag_modes) for each in modes)

    @cached_property
    def uses(self) -> list[Use]:
        """The sets and waits that take effect, and those that no core reaching them can perform."""
        found = []
        for visit in self.visits if self.chip.cores else ():
            if visit.event.kind not in (SET, WAIT):
                continue
            use = self._use(visit)
            if not self.has_pipe(use.core, use.pipe):
                is_shared = any(self.has_pipe(core, use.pipe) for core in self.cores_reaching(use.event))
                if is_shared and (self.chip.flags_hold_one_pipe or self.trace.is_open):
                    continue
                use.is_dropped = self.chip.flags_hold_one_pipe
            found.append(use)
        return found

    def _use(self, visit: Visit) -> Use:
        fields = visit.event.fields
        mode, symbol = self.fact(visit, "mode"), ""
        ids = visit.values(fields.get("id"))
        if ids is None and self.trace.is_open and "id" in fields:
            symbol, ids = _based(fields["id"], visit)
        # Where there is only one bank, a wait's mode does not matter.
        is_one_bank = counters.INTRA_MODE not in self.chip.flag_modes and visit.event.kind == WAIT
        bank = counters.bank_of(mode or 0, self.chip) if mode is not None or is_one_bank else None
        return Use(
            visit, 0 if mode is None and is_one_bank else mode, self.fact(visit, "pipe"), ids, symbol, bank
        )

    @cached_property
    def taken(self) -> list[Taken]:
        found: list[Taken] = []
        for visit in self.visits if self.chip.cores else ():
            entries = [each for each in self.sdk.taken_ids if each.call == visit.event.kind]
            facts = self.facts(visit) | {"core": kind_of(visit.core)} if entries else {}
            for entry in entries:
                if formulas.evaluate(entry.when, facts):
                    numbers = formulas.evaluate(entry.ids, facts) or ()
                    found += (
                        Taken(visit, core, entry.bank, each) for core in entry.cores for each in numbers
                    )
        return found


def _least(value: object) -> int:
    if isinstance(value, Op) and value.symbol == "+":
        return max(0, sum(map(_least, value.operands)))
    return value.value if isinstance(value, Const) else 0


def _based(value: Expr, visit: Visit) -> tuple[str, frozenset[int] | None]:
    """Split an id into a symbol and the numbers that are added to it."""
    if isinstance(value, Op) and value.symbol == "+":
        for base, added in (value.operands, value.operands[::-1]):
            offsets = visit.values(added)
            symbol, numbers = _based(base, visit) if offsets and not isinstance(base, Const) else ("", None)
            if offsets and numbers:
                return symbol, frozenset(a + b for a in numbers for b in offsets)
    return (value.name, frozenset({0})) if isinstance(value, Input) and not value.operands else ("", None)
