"""Runs one kernel: each core's program on given inputs, and then all of them on the counters."""

from dataclasses import dataclass
from typing import NamedTuple

from ascend_lint.catalog.hardware import Chip
from ascend_lint.checks import counters
from ascend_lint.checks.counters import AIC, AIVS, IDS, Action, kind_of
from ascend_lint.checks.hits import origins
from ascend_lint.checks.kernel import BARRIER, SET, WAIT, Kernel
from ascend_lint.checks.protocol.machine import Core, Machine
from ascend_lint.checks.protocol.script import Log, Numbering, Script, compiled
from ascend_lint.semantics.trace import BLOCKS, UNFOLLOWED, UNSET, Const, Event, Expr, Input, Pick, Var

MOST_ROUNDS = 1500
"""The loop rounds that one core may take in one run."""
_GIVEN_ID = -1
_MOST_IN_IDS = 2
_MOST_UNTIED = 6


class Trial(NamedTuple):
    """The inputs of one run. The first is the number of blocks."""

    values: tuple[int, ...]
    slope: int = 0
    """How much an element of a table, or a loaded value, grows with its index."""


@dataclass(frozen=True)
class Model:
    """All that a kernel's runs depend on. Builds with equal models share their verdicts."""

    chip: Chip
    texts: tuple[tuple[str, str], ...]
    """Each core of a block, with its script."""
    actions: tuple[tuple[tuple[Action, ...], ...], ...]
    """By core and event."""
    muted: frozenset[int]
    """The ids that are left out."""
    purposes: tuple[frozenset[str], ...]
    """By event, the names of the constants that its id is made of."""
    in_ids: frozenset[int] = frozenset()
    """The inputs that ids are computed from."""
    is_untied: bool = False
    """Both kinds of core work out their rounds from the same few inputs, so the host has none to tie."""

    def logs(self, trial: Trial, narrates: bool = False) -> tuple[dict[Core, Log] | None, int]:
        """Return what each core does, or None if one does not come to an end; and the steps spent."""
        logs: dict[Core, Log] = {}
        spent = 0
        for block in range(trial.values[0]):
            for name, text in self.texts:
                function = compiled(text, narrates)
                log = logs[Core(block, name)] = []
                sub_block = int(name == AIVS[1])
                left = (
                    function(trial.values, trial.slope, block, sub_block, MOST_ROUNDS, log)
                    if function
                    else -1
                )
                spent += MOST_ROUNDS - left + len(log) + 1
                if left < 0:
                    return None, spent
        return logs, spent

    def sequences(self, logs: dict[Core, Log]) -> dict[Core, list[Action]]:
        by_name = {name: each for (name, _), each in zip(self.texts, self.actions, strict=True)}
        found = {}
        for core, log in logs.items():
            made = {entry: self._made(by_name[core.name], *entry) for entry in set(log)}
            found[core] = [action for entry in log for action in made[entry]]
        return found

    def _made(self, actions: tuple[tuple[Action, ...], ...], event: int, flag: int) -> list[Action]:
        made = actions[event] if event >= 0 else ()
        given = [each._replace(id=flag) if each.id == _GIVEN_ID else each for each in made]
        return [each for each in given if each.id % IDS not in self.muted]

    def run(self, trial: Trial) -> Machine | None:
        logs, _ = self.logs(trial)
        return None if logs is None else Machine(self.sequences(logs), self.chip, by_pipe=True)


class Runner:
    """Ties a model's numbers to the events and inputs of one Trace."""

    def __init__(self, kernel: Kernel, muted: frozenset[int] = frozenset()) -> None:
        self.kernel = kernel
        # With no type stated and no work for an AIC, each AIV is launched as a block of its own.
        is_vector_launch = not kernel.trace.kernel_type and all(each.core != AIC for each in kernel.visits)
        numbering = Numbering(len(kernel.aivs) if is_vector_launch else 1)
        numbering.of_input(BLOCKS)
        wanted = {each.event for each in kernel.visits if each.event.kind in (SET, WAIT, BARRIER)}
        self.scripts = {
            kind: Script(kernel.trace.programs[kind], kernel.trace.row, wanted, numbering)
            for kind in dict.fromkeys(map(kind_of, kernel.cores))
        }
        self.inputs = numbering.input_values
        self.events = list(numbering.events)
        by_library = {each.id for each in kernel.taken if each.visit.event.kind != BARRIER}
        in_ids = {each.name for each in _inputs_in_ids(kernel)}
        reads = {frozenset(each.reads - {0}) for each in self.scripts.values()}
        self.model = Model(
            kernel.chip,
            tuple((core, self.scripts[kind_of(core)].text) for core in kernel.cores),
            tuple(self._actions(core, numbering.events) for core in kernel.cores),
            muted | by_library,
            tuple(map(purpose, self.events)),
            frozenset(number for number, each in enumerate(self.inputs) if each.name in in_ids),
            len(self.scripts) > len(reads) and len(self.inputs) <= _MOST_UNTIED,
        )

    def _actions(self, core: str, numbers: dict[Event, int]) -> tuple[tuple[Action, ...], ...]:
        kernel = self.kernel
        found: dict[Event, list[Action]] = {}
        for use in kernel.uses:
            if use.core == core and not use.is_dropped and use.mode is not None:
                is_queued = kernel.chip.flags_hold_one_pipe and use.pipe not in (None, "PIPE_S", "PIPE_ALL")
                found[use.event] = [
                    Action(use.is_set, use.mode, _GIVEN_ID, str(use.pipe) if is_queued else "")
                ]
        for visit in kernel.of_kind(BARRIER):
            if visit.core == core:
                is_vector_only = bool(kernel.fact(visit, "vector_only"))
                found[visit.event] = counters.barrier_actions(
                    core, is_vector_only, kernel.chip, len(kernel.aivs)
                )
        return tuple(
            tuple(each._replace(event=number) for each in found.get(event, ()))
            for event, number in numbers.items()
        )

    def trial(self, values: dict[str, int], blocks: int = 1, others: int = 1) -> Trial:
        return Trial((blocks, *(values.get(each.name, others) for each in self.inputs[1:])))


def purpose(event: Event) -> frozenset[str]:
    """A computed id has none: `PING + 1` is as much the flag PONG as PONG is."""
    value = event.fields.get("id")
    named = origins(value) if isinstance(value, Const) else []
    return frozenset(each.name for each in named if each.value != IDS) if len(named) == 1 else frozenset()


def obstacle(kernel: Kernel) -> str:
    """Why the kernel cannot be run; empty if it can."""
    trace = kernel.trace
    if trace.is_open or not kernel.chip.cores:
        return "no entry reaches it"
    if trace.is_garbled or trace.problems or kernel.of_kind(UNFOLLOWED):
        return "some of its code was not followed"
    in_ids = _inputs_in_ids(kernel)
    is_guessed = (
        any(each.kind == "unknown" for each in in_ids) or len({each.name for each in in_ids}) > _MOST_IN_IDS
    )
    if (
        is_guessed
        or any(use.mode is None for use in kernel.uses)
        or any(kernel.fact(each, "vector_only") is None for each in kernel.of_kind(BARRIER))
    ):
        return "an id or a mode did not resolve"
    return ""


def _inputs_in_ids(kernel: Kernel) -> list[Input]:
    """An id that a loop counts up has too many values to list, but each run knows it.

    One that an input adds to is right only for the values that the host gives.
    """
    found = []
    seen: set[Expr] = set()
    for use in (each for each in kernel.uses if each.ids is None):
        pending = [use.event.fields["id"]]
        for value in pending:
            if value not in seen:
                seen.add(value)
                if isinstance(value, Var):
                    pending += (each for each, _ in use.visit.possible.assignments.get(value, ()))
                elif isinstance(value, Input) and value.kind != "core" and not value.choice:
                    found.append(value)
                # What chooses among ids may take any value.
                pending += value.operands[isinstance(value, Pick) :]
    return [each for each in found if each is not UNSET]
