"""Plays the sets and waits of every core on the counters, until all are done or none can go on.

What a core does never depends on when a signal arrives, and taking a step never disables another core's.
So every interleaving ends in the same state, and one is enough. The exception is a counter that two
pipes of one core wait on, since either may get a signal first.

Each kind of core runs as far as it can before the other has its turn, which is also the order that lets
signals pile up most.
"""

from collections import Counter as Tally
from collections import defaultdict, deque
from collections.abc import Mapping, Sequence
from itertools import cycle
from typing import NamedTuple

from msgspec import Struct

from ascend_lint.catalog.hardware import Chip
from ascend_lint.checks import counters
from ascend_lint.checks.counters import CAPACITY, Action, kind_of


class Core(NamedTuple):
    block: int
    name: str


class Move(Struct, frozen=True, order=True, gc=False):
    """An action at its place in one core's sequence."""

    core: Core
    place: int
    action: Action


class Slot(Struct, eq=False):
    """One counter of one core."""

    core: Core
    bank: str
    id: int
    signals: list[Signal] = []
    """All that have arrived. The nth wait takes the nth."""
    waits: list[Move] = []
    """Those that have returned."""
    backlog: list[int] = []
    """For each signal, how many were still there when it arrived."""

    @property
    def count(self) -> int:
        return len(self.signals) - len(self.waits)


class Gate(Struct, eq=False):
    """Raises its slots each time that all of its senders have made one more set."""

    number: int
    slots: list[Slot]
    pending: dict[Core, deque[Move]]


class Signal(Struct, frozen=True, gc=False):
    gate: int
    """Its number, which unlike the gate itself makes no cycle."""
    sets: tuple[Move, ...]


Sequences = Mapping[Core, Sequence[Action]]


class Machine:
    def __init__(
        self, sequences: Sequences, chip: Chip, by_pipe: bool = False, is_bounded: bool = False
    ) -> None:
        """With `by_pipe` a wait holds only its pipe. With `is_bounded` a set waits for room."""
        self.sequences = sequences
        self.slots: dict[tuple[Core, str, int], Slot] = {}
        self.gates: dict[tuple[tuple[Core, ...], int, int], Gate] = {}
        self.order: list[Move] = []
        """The moves that were made."""
        self._chip = chip
        self._is_bounded = is_bounded
        self._targets: dict[tuple[Core, Action], Gate | Slot] = {}
        self.stuck = self._play(by_pipe)
        """The moves that can never be made, and that are next on their core or pipe."""

    @property
    def is_contested(self) -> bool:
        """Whether two pipes compete for a counter's signals or room, so that the timing matters."""
        pipes = {
            ((core, self.target(core, each)), each.pipe)
            for core, actions in self.sequences.items()
            for each in set(actions)
            if self._is_bounded or not each.is_set
        }
        return len(pipes) > len(dict(pipes))

    def surplus(self) -> dict[Slot, int]:
        """For each counter, its signals less its waits if every core came to its end."""
        made: defaultdict[Gate | Slot, Tally[Core]] = defaultdict(Tally)
        for core, actions in self.sequences.items():
            for action, count in Tally(actions).items():
                made[self.target(core, action)][core] += count
        found = {slot: -made[slot].total() for slot in self.slots.values()}
        for gate in self.gates.values():
            for slot in gate.slots:
                found[slot] += min(made[gate][core] for core in gate.pending)
        return found

    def target(self, core: Core, action: Action) -> Gate | Slot:
        """The gate that a set goes through, or the slot that a wait takes from."""
        found = self._targets.get((core, action))
        if found is None:
            bank = counters.bank_of(action.mode, self._chip)
            number = action.id % counters.id_limit(core.name, bank)
            found = self._targets[core, action] = (
                self._gate(core, action.mode, bank, number)
                if action.is_set
                else self._slot(core, bank, number)
            )
        return found

    def _slot(self, core: Core, bank: str, number: int) -> Slot:
        if (core, bank, number) not in self.slots:
            self.slots[core, bank, number] = Slot(core, bank, number)
        return self.slots[core, bank, number]

    def _gate(self, core: Core, mode: int, bank: str, number: int) -> Gate:
        is_global = counters.spans_blocks(mode, bank)
        near = [each for each in self.sequences if is_global or each.block == core.block]
        senders = tuple(each for each in near if each.name in counters.senders(core.name, bank))
        if (senders, mode, number) not in self.gates:
            reached = dict(counters.raised(core.name, mode, number, bank))
            slots = [self._slot(each, bank, reached[each.name]) for each in near if each.name in reached]
            pending: dict[Core, deque[Move]] = {each: deque() for each in senders}
            self.gates[senders, mode, number] = Gate(len(self.gates), slots, pending)
        return self.gates[senders, mode, number]

    def gates_to(self, slot: Slot) -> list[Gate]:
        return [each for each in self.gates.values() if slot in each.slots]

    def _play(self, by_pipe: bool) -> list[Move]:
        issued = dict.fromkeys(self.sequences, 0)
        queues: dict[tuple[Core, str], deque[Move]] = {}
        kinds = dict.fromkeys(kind_of(each.name) for each in self.sequences)
        teams = [[each for each in self.sequences if kind_of(each.name) == kind] for kind in kinds]

        targets = {
            core: {each: self.target(core, each) for each in dict.fromkeys(actions)}
            for core, actions in self.sequences.items()
        }

        def advance(team: list[Core]) -> bool:
            made, is_issued = len(self.order), False
            for core in team:
                actions, place, own = self.sequences[core], issued[core], targets[core]
                while place < len(actions):
                    action = actions[place]
                    if by_pipe and action.pipe:
                        queues.setdefault((core, action.pipe), deque()).append(Move(core, place, action))
                        is_issued = True
                    elif not self._make(Move(core, place, action), own[action]):
                        break
                    place += 1
                issued[core] = place
            for (core, _), queue in queues.items():
                while queue and self._make(queue[0], targets[core][queue[0].action]):
                    queue.popleft()
            return is_issued or len(self.order) > made

        idle = 0
        for team in cycle(teams):
            idle += 1
            while advance(team):
                idle = 1
            if idle >= len(teams):
                break
        held = [
            Move(core, place, self.sequences[core][place])
            for core, place in issued.items()
            if place < len(self.sequences[core])
        ]
        return sorted([*held, *(queue[0] for queue in queues.values() if queue)])

    def _make(self, move: Move, target: Gate | Slot) -> bool:
        if isinstance(target, Slot):
            if len(target.signals) == len(target.waits):
                return False
            target.waits.append(move)
        else:
            own = target.pending[move.core]
            if self._is_bounded and any(len(own) + slot.count >= CAPACITY for slot in target.slots):
                return False
            own.append(move)
            if all(target.pending.values()):
                signal = Signal(target.number, tuple([each.popleft() for each in target.pending.values()]))
                for slot in target.slots:
                    slot.backlog.append(len(slot.signals) - len(slot.waits))
                    slot.signals.append(signal)
        self.order.append(move)
        return True
