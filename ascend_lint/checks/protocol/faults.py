"""Says what went wrong in one run: the cause, and not the cores that hang because of it."""

from collections import Counter as Tally
from collections.abc import Iterator
from enum import StrEnum
from typing import NamedTuple

from ascend_lint.checks.counters import AIC, AIVS, CAPACITY, IDS, INTRA, INTRA_MODE, Action, kind_of
from ascend_lint.checks.protocol.machine import Core, Gate, Machine, Move, Sequences, Slot
from ascend_lint.checks.protocol.runner import Model


class Kind(StrEnum):
    CYCLE = "the cores wait for each other"
    STARVED = "a core waits more often than it is signalled"
    SKIPPED_SET = "a core makes a set less often than its fellows"
    SKIPPED_WAIT = "one AIV takes fewer of the signals that reach both"
    OVERFLOW = "a counter passes its capacity in every order"
    BACKLOG = "a counter passes its capacity in some order"
    LEFTOVER = "signals are left at exit"
    OTHER_MODE = "signals of two modes meet in a counter"
    OTHER_PURPOSE = "a wait takes a signal that was meant for another"


HANGS = frozenset({Kind.CYCLE, Kind.STARVED, Kind.SKIPPED_SET})
UNBALANCED = HANGS | {Kind.LEFTOVER, Kind.SKIPPED_WAIT}


class Fault(NamedTuple):
    kind: Kind
    move: Move
    """The call to point at."""
    others: tuple[Move, ...] = ()
    """The calls that take part."""
    absent: Core | None = None
    """The core that fails to do its share."""
    amount: int = 0
    """The signals that are left over, or else the waits that did return."""
    is_by_chance: bool = False
    """With other timing the same inputs may run to the end."""
    has_idle_peer: bool = False
    """The other kind of core makes no call at all."""

    @property
    def handshake(self) -> int:
        return self.move.action.id % IDS


class Verdict(NamedTuple):
    faults: list[Fault]
    machine: Machine


def verdict(sequences: Sequences, model: Model) -> Verdict:
    machine = Machine(sequences, model.chip)
    if not machine.stuck:
        # Calls that are left out may be the ones that hold a producer back.
        crowding = [] if model.muted else [*_overflows(machine, model), *_reuses(machine, model)]
        return Verdict([*_leftovers(machine), *crowding], machine)
    if model.chip.flags_hold_one_pipe:
        machine = Machine(sequences, model.chip, by_pipe=True)
    if not machine.stuck:
        return Verdict(list(_leftovers(machine)), machine)
    cause = _cause(machine)
    return Verdict([cause._replace(is_by_chance=cause.kind is Kind.CYCLE and machine.is_contested)], machine)


def _through(machine: Machine, core: Core, target: Gate | Slot) -> list[Move]:
    """All of a core's calls on a gate or slot, made or not."""
    actions = machine.sequences[core]
    fitting = {each for each in set(actions) if machine.target(core, each) is target}
    return [Move(core, place, each) for place, each in enumerate(actions) if each in fitting]


def _extra(more: list[Move], fewer: list[Move]) -> Move:
    """A call that one core makes more often than another."""
    surplus = Tally(each.action.event for each in more) - Tally(each.action.event for each in fewer)
    return next(each for each in more if each.action.event in surplus)


def _cause(machine: Machine) -> Fault:
    """Follow who waits for whom, until a core has nothing more to give or the chain closes."""
    chain = [machine.stuck[0]]
    while True:
        wait = chain[-1]
        slot = machine.target(wait.core, wait.action)
        assert isinstance(slot, Slot)
        to_come: list[Move] = []
        peers = (
            calls
            for core, calls in machine.sequences.items()
            if kind_of(core.name) != kind_of(wait.core.name)
        )
        shortage = Fault(Kind.STARVED, wait, amount=len(slot.signals), has_idle_peer=not any(peers))
        for gate in machine.gates_to(slot):
            sets = {core: _through(machine, core, gate) for core in gate.pending}
            fewest, most = (pick(sets, key=lambda core: len(sets[core])) for pick in (min, max))
            given = sum(each.gate == gate.number for each in slot.signals)
            if len(sets[fewest]) > given:
                to_come += (sets[core][given] for core, made in gate.pending.items() if not made)
            elif len(sets[most]) > given:
                shortage = Fault(Kind.SKIPPED_SET, _extra(sets[most], sets[fewest]), (wait,), fewest)
            elif shortage.kind is Kind.STARVED:
                shortage = shortage._replace(others=tuple(sets[fewest][-1:]), absent=fewest)
        if not to_come:
            return _skipped_twin(machine, wait) or shortage
        holder = _holder(machine, to_come[0])
        if holder in chain:
            cycle = chain[chain.index(holder) :]
            return Fault(Kind.CYCLE, cycle[0], (*cycle[1:], to_come[0]))
        chain.append(holder)


def _skipped_twin(machine: Machine, wait: Move) -> Fault | None:
    """In mode 4 the AIC waits for both AIVs equally often, and only one of them sets that often."""
    slot = machine.target(wait.core, wait.action)
    if not isinstance(slot, Slot) or (slot.core.name, slot.bank) != (AIC, INTRA):
        return None

    def calls(core: Core, is_set: bool, number: int) -> list[Move]:
        wanted = (is_set, INTRA_MODE, number)
        actions = enumerate(machine.sequences.get(core, ()))
        return [Move(core, place, each) for place, each in actions if each[:3] == wanted]

    short, other = (wait.core._replace(name=AIVS[each // IDS]) for each in (slot.id, slot.id ^ IDS))
    fewer, more = (calls(each, True, slot.id % IDS) for each in (short, other))
    counts = {len(calls(wait.core, False, each)) for each in (slot.id, slot.id ^ IDS)}
    is_skipped = counts == {len(more)} and len(fewer) < len(more)
    return Fault(Kind.SKIPPED_SET, _extra(more, fewer), (wait,), short) if is_skipped else None


def _holder(machine: Machine, unmade: Move) -> Move:
    """The wait that keeps a call from being made."""
    before = [each for each in machine.stuck if each.core == unmade.core and each.place < unmade.place]
    on_its_pipe = [each for each in before if each.action.pipe == unmade.action.pipe]
    return (on_its_pipe or before[::-1])[0]


def _leftovers(machine: Machine) -> Iterator[Fault]:
    for (core, bank, number), slot in machine.slots.items():
        if not slot.count:
            continue
        twin = None
        if core.name in AIVS:
            twin = machine.slots.get((core._replace(name=AIVS[core.name == AIVS[0]]), bank, number))
        if twin and len(twin.signals) == len(slot.signals) and twin.count < slot.count:
            skipped = _extra(twin.waits, slot.waits)
            yield Fault(Kind.SKIPPED_WAIT, skipped, slot.signals[-1].sets[:1], core, len(slot.waits))
        else:
            yield Fault(Kind.LEFTOVER, slot.signals[-1].sets[0], tuple(slot.waits[-1:]), core, slot.count)


def _overflows(machine: Machine, model: Model) -> Iterator[Fault]:
    crowded = [each for each in machine.slots.values() if CAPACITY in each.backlog]
    bounded = Machine(machine.sequences, model.chip, by_pipe=True, is_bounded=True) if crowded else None
    refused = [each for each in bounded.stuck if each.action.is_set] if bounded else []
    refused = [] if bounded and bounded.is_contested else refused
    for slot in crowded:
        move = slot.signals[slot.backlog.index(CAPACITY)].sets[-1]
        sure = [each for each in refused if machine.target(each.core, each.action) in machine.gates_to(slot)]
        # Where signals are left over, the inputs do not fit together or a wait is missing.
        if not slot.count:
            yield Fault(
                Kind.OVERFLOW if sure else Kind.BACKLOG, (*sure, move)[0], (slot.waits[0],), slot.core
            )


def _reuses(machine: Machine, model: Model) -> Iterator[Fault]:
    if len(raised := [slot for each in machine.gates.values() for slot in each.slots]) > len(set(raised)):
        backwards = Machine(dict(reversed(list(machine.sequences.items()))), model.chip)
        for slot in (*machine.slots.values(), *backwards.slots.values()):
            yield from _mixed_modes(slot)
    for slot in machine.slots.values():
        yield from _mixed_purposes(slot, model.purposes)


def _mixed_modes(slot: Slot) -> Iterator[Fault]:
    for earlier, signal, backlog in zip(slot.signals, slot.signals[1:], slot.backlog[1:], strict=False):
        if backlog and earlier.gate != signal.gate:
            yield Fault(Kind.OTHER_MODE, signal.sets[0], (earlier.sets[0],), slot.core)
            return


def _mixed_purposes(slot: Slot, purposes: tuple[frozenset[str], ...]) -> Iterator[Fault]:
    """Two names for an id are two purposes only where each has its own sets and its own waits."""

    def named(action: Action) -> frozenset[str]:
        return purposes[action.event]

    both = {named(each.action) for each in slot.waits} & {named(each.sets[0].action) for each in slot.signals}
    for wait, signal in zip(slot.waits, slot.signals, strict=False) if len(both) > 1 else ():
        wanted, given = named(wait.action), named(signal.sets[0].action)
        if wanted and given and wanted.isdisjoint(given) and {wanted, given} <= both:
            yield Fault(Kind.OTHER_PURPOSE, wait, signal.sets[:1], slot.core)
            return
