"""Chooses the inputs to try on one kernel: first to reach its calls, then to clear each fault."""

from collections.abc import Iterator
from itertools import product
from random import Random

from msgspec import Struct

from ascend_lint.checks.counters import CAPACITY, IDS, bank_of, id_limit
from ascend_lint.checks.protocol.evidence import Evidence, Run, Suspect, calls_by_handshake, identity
from ascend_lint.checks.protocol.faults import HANGS, UNBALANCED, Kind, verdict
from ascend_lint.checks.protocol.inputs import Hints
from ascend_lint.checks.protocol.machine import Core
from ascend_lint.checks.protocol.runner import Model, Runner, Trial
from ascend_lint.checks.protocol.script import Log

_FIRST_STEPS, _DOUBT_STEPS = 10_000, 40_000
"""The loop rounds and calls to spend on every kernel, and then on one with a fault."""
_FIRST_TRIALS, _DOUBT_TRIALS = 60, 400
_DOUBT_ROUNDS = 8
_SKIPS = (Kind.SKIPPED_SET, Kind.SKIPPED_WAIT)


class Findings(Struct):
    suspects: list[Suspect] = []
    sample: Trial | None = None
    """The run that shows the most of the kernel, and of those the shortest."""
    is_run_to_end: bool = False
    calls: int = 0
    """How many events took part in a run."""


def search(runner: Runner) -> Findings:
    """Builds with equal models share one search."""
    model, effort = runner.model, runner.kernel.effort
    effort.spend(runner.kernel.entry, sum(text.count("\n") for _, text in model.texts))
    if model not in effort.searched:
        searching = _Search(model, Hints(runner))
        effort.searched[model] = searching.findings()
        effort.spend(runner.kernel.entry, searching.spent)
    return effort.searched[model]


class _Search:
    def __init__(self, model: Model, hints: Hints) -> None:
        self._model = model
        self._hints = hints
        self._free = range(1, hints.count)
        self._pinned: dict[int, int] = {}
        self._random = Random(0)
        self.spent = 0
        self._runs: dict[Trial, Run | None] = {}
        self._by_logs: dict[object, Run | None] = {}
        self._seen: set[object] = set()
        self._fruitful: list[Trial] = []
        """The trials that showed something new."""

    def _pin_ids(self) -> None:
        """The host gives an input that ids are made of the one value that fits, so take the best fit."""

        def misfit(values: tuple[int, ...]) -> tuple[int, int, int]:
            self._pinned = dict(zip(numbers, values, strict=True))
            runs = [self._try(each) for each in (*self._even_trials(), *self._expected_trials())]
            faults = {each for run in runs if run for each in run.miscounted}
            unmade = sum(run.unmade for run in runs if run)
            return sum(run is None or run.hangs for run in runs), len(faults), unmade

        numbers = sorted(self._model.in_ids)
        best = min(product((2, 3, 4, 1), repeat=len(numbers)), key=misfit)
        self._pinned = dict(zip(numbers, best, strict=True))
        self._runs, self._seen, self._fruitful = {}, set(), []

    def _with_pins(self, trial: Trial) -> Trial:
        if not self._pinned:
            return trial
        return trial._replace(values=tuple(self._pinned.get(*each) for each in enumerate(trial.values)))

    def findings(self) -> Findings:
        if self._model.in_ids:
            self._pin_ids()
        limit = self.spent + _FIRST_STEPS
        self._open(limit)
        self._vary(self._fruitful, _FIRST_TRIALS, limit)
        self._stretch()
        limit = self.spent + _DOUBT_STEPS
        for _ in range(_DOUBT_ROUNDS):
            doubted = [each.trial for each in self._suspects() if each.is_inevitable]
            if not doubted:
                break
            self._open(limit)
            self._vary(doubted + self._fruitful, _DOUBT_TRIALS // _DOUBT_ROUNDS, limit)
        suspects = [self._simplest(each) for each in self._suspects()]
        ended = self._ended()
        sample = max(
            ended,
            key=lambda each: (not ended[each].hangs, len(ended[each].calls), -ended[each].length),
            default=None,
        )
        return Findings(
            suspects,
            sample,
            any(each.calls and not each.hangs for each in ended.values()),
            len({event for each in ended.values() for event, _, _ in each.calls}),
        )

    def _ended(self) -> dict[Trial, Run]:
        return {trial: run for trial, run in self._runs.items() if run}

    def _open(self, limit: int) -> None:
        for trial in self._openings():
            if self.spent < limit:
                self._try(trial)

    def _even_trials(self) -> list[Trial]:
        """Equal values, or equal numbers of tiles, keep most of the ties that the host makes."""
        hints = self._hints
        sizes = product((1, 2) if hints.is_by_block else (1,), (1, 2, 3, 4))
        trials = [Trial((blocks, *(size for _ in self._free)), int(size > 1)) for blocks, size in sizes]
        trials += (
            Trial((1, *(tiles * each for each in hints.units[1:])), int(tiles > 1)) for tiles in (1, 2, 3)
        )
        return list(map(self._with_pins, trials))

    def _expected_trials(self) -> list[Trial]:
        expected = self._hints.expected
        return [Trial((1, *(expected.get(each, size) for each in self._free)), size - 1) for size in (1, 2)]

    def _openings(self) -> Iterator[Trial]:
        hints = self._hints
        blocks = (1, 2, 3) if hints.is_by_block else (1,)
        yield from self._even_trials()
        yield from self._expected_trials()
        for size in (1, 3):
            for scale in (hints.units, [1] * hints.count):
                values = (
                    1 if each in hints.divisors else 0 if each in hints.starts else size * scale[each]
                    for each in self._free
                )
                yield Trial((1, *values), 1)
        if len(self._free) <= 2:
            yield from (Trial(each) for each in product(blocks, *map(hints.telling, self._free)))

    def _vary(self, parents: list[Trial], trials: int, limit: int) -> None:
        choose = self._random.choice
        for _ in range(trials if self._free else 0):
            if self.spent >= limit:
                return
            parent = choose(parents or list(self._runs))
            values = list(parent.values)
            for _ in range(choose((1, 1, 2, 3, 1 + len(values) // 4))):
                number = choose(self._free)
                values[number] = choose([*self._hints.telling(number), 1, 1, values[choose(self._free)] or 1])
                if number not in self._hints.divisors and not self._random.randrange(6):
                    values[number] = 0
            values[0] = choose((1, 1, 1, 2, 3)) if self._hints.is_by_block else 1
            self._try(Trial(tuple(values), choose((parent.slope,) * 3 + (0, 1))))

    def _stretch(self) -> None:
        """Make one input at a time large, to see whether anything holds a producer back."""
        sound = {trial: run for trial, run in self._ended().items() if not run.hangs and trial.values[0] == 1}
        base = max(
            sound,
            key=lambda each: (sound[each].backlog, len(sound[each].calls), -sound[each].length),
            default=None,
        )
        limit = self.spent + _FIRST_STEPS
        for number in self._free:
            if base and self.spent < limit and 1 < sound[base].backlog <= CAPACITY:
                self._try(_with(base, number, self._hints.large(number)))

    def _try(self, trial: Trial) -> Run | None:
        trial = self._with_pins(trial)
        if trial not in self._runs:
            logs, spent = self._model.logs(trial)
            self.spent += spent
            key = logs and tuple(map(tuple, logs.values()))
            if key not in self._by_logs:
                self._by_logs[key] = self._judged(logs) if logs else None
            run = self._runs[trial] = self._by_logs[key]
            signs = (
                {(run.hangs, each) for each in (*run.calls, min(run.backlog, 4), min(run.length, 1))}
                if run
                else set()
            )
            if not signs <= self._seen:
                self._seen |= signs
                self._fruitful.append(trial)
        return self._runs[trial]

    def _judged(self, logs: dict[Core, Log]) -> Run | None:
        sequences = self._model.sequences(logs)
        actions = {(core.name, action) for core, each in sequences.items() for action in set(each)}
        if any(
            not 0 <= each.id < id_limit(core, bank_of(each.mode, self._model.chip)) for core, each in actions
        ):
            # An id that is counted up wraps only for inputs beyond those that the kernel is made for.
            return None
        faults, machine = verdict(sequences, self._model)
        slots = [each for each in machine.slots.values() if each.signals]
        calls, length = calls_by_handshake(sequences.values()), sum(map(len, sequences.values()))
        return Run(
            faults,
            set().union(*calls.values()),
            calls,
            length,
            max((1 + max(each.backlog) for each in slots), default=0),
            frozenset(each.id % IDS for each in slots if each.backlog[-1] < len(each.signals) - 1),
            frozenset(each.handshake for each in faults if each.kind in UNBALANCED),
            any(each.kind in HANGS for each in faults),
            frozenset(slot.id % IDS for slot, count in machine.surplus().items() if count)
            if faults
            else frozenset(),
            length - len(machine.order),
        )

    def _suspects(self) -> list[Suspect]:
        return Evidence(self._model, self._ended(), self._even_trials()).suspects()

    def _simplest(self, suspect: Suspect) -> Suspect:
        """Bring each input back to 1 where the fault stays, so that the story names only what matters."""
        fault, trial = suspect.fault, suspect.trial
        if not (suspect.is_inevitable or fault.kind in _SKIPS or len(self._free) <= 1):
            return suspect
        limit = self.spent + _FIRST_STEPS
        for number, value in enumerate(trial.values):
            is_open = value != 1 and number not in self._pinned and self.spent < limit
            run = self._try(_with(trial, number, 1)) if is_open else None
            for each in run.faults if run else ():
                if identity(each) == identity(fault):
                    fault, trial = each, _with(trial, number, 1)
                    break
        return suspect._replace(fault=fault, trial=trial)


def _with(trial: Trial, number: int, value: int) -> Trial:
    return trial._replace(values=(*trial.values[:number], value, *trial.values[number + 1 :]))
