"""Weighs the faults of some runs against the runs that went well.

The host ties tiling fields together in ways that the kernel does not show, so a run that goes wrong proves
little. A fault counts when some call never takes part in a sound run, however hard one is looked for.
"""

from collections import Counter as Tally
from collections import defaultdict
from collections.abc import Collection, Iterable, Mapping
from functools import cached_property
from typing import NamedTuple

from ascend_lint.checks.counters import BARRIER_MODES, IDS, Action
from ascend_lint.checks.protocol.faults import HANGS, UNBALANCED, Fault, Kind
from ascend_lint.checks.protocol.runner import Model, Trial

_CROWDED = (Kind.OVERFLOW, Kind.BACKLOG)
_FAILURES_FOR_A_CALL, _FAILURES_FOR_AN_ORDER = 2, 3
"""How many even trials must go wrong. A new order of calls that are each seen to work is weak evidence."""

Call = tuple[int, int, int]
"""An event, the id of its handshake, and the event on that handshake that its core made before."""


class Run(NamedTuple):
    faults: list[Fault]
    calls: set[Call]
    by_handshake: dict[int, set[Call]]
    length: int
    backlog: int
    """The most signals that one counter held."""
    held: frozenset[int]
    """The ids whose producer had to wait for its consumer at some point."""
    uneven: frozenset[int]
    """The ids whose signals and waits do not add up."""
    hangs: bool
    miscounted: frozenset[int]
    """As `uneven`, but with the calls that a hang keeps from being made."""
    unmade: int
    """How many those are."""


class Suspect(NamedTuple):
    fault: Fault
    trial: Trial
    is_inevitable: bool
    """Some call took part in no run that was free of such a fault."""
    is_constant: bool
    """Every run that made a call of the handshake went wrong."""
    is_miscounted: bool
    """Its own signals and waits add up in none of them, so that it is no echo of another flag's fault."""


def calls_by_handshake(sequences: Iterable[list[Action]]) -> dict[int, set[Call]]:
    found: defaultdict[int, set[Call]] = defaultdict(set)
    for actions in sequences:
        latest = [-1] * IDS
        for each in actions:
            handshake = each.id % IDS
            found[handshake].add((each.event, handshake, latest[handshake]))
            latest[handshake] = each.event
    return dict(found)


def events_of(calls: Iterable[Call]) -> set[int]:
    return {each[0] for each in calls}


def identity(fault: Fault) -> tuple[Kind, int, bool]:
    """What makes the faults of two runs the same one."""
    return fault.kind, fault.move.action.event, fault.has_idle_peer


def _kind_of_failure(fault: Fault) -> tuple[int, bool, bool]:
    return fault.handshake, fault.kind in HANGS, fault.has_idle_peer


class _Sound(NamedTuple):
    """What the runs without one kind of fault on one handshake have done."""

    calls: set[Call]
    """On that handshake."""
    events: set[int]
    """On any."""


class Evidence:
    def __init__(self, model: Model, runs: Mapping[Trial, Run], even: Collection[Trial]) -> None:
        """The `even` trials are those that keep most of the host's ties."""
        self._model = model
        self._runs = runs
        self._even = even
        self._ended = list({id(run): run for run in runs.values() if not run.hangs}.values())
        self._sound: dict[tuple[int, bool], _Sound] = {}
        self._failures = Tally(
            kind
            for trial in set(even)
            if trial in runs and trial.values[0] == 1
            for kind in {_kind_of_failure(each) for each in runs[trial].faults if each.kind in UNBALANCED}
        )

    def suspects(self) -> list[Suspect]:
        found: dict[object, Suspect] = {}
        for trial, run in sorted(
            self._runs.items(), key=lambda each: (0 in each[0].values, each[0].values[0], each[1].length)
        ):
            for fault in run.faults:
                key, is_inevitable = identity(fault), self._is_inevitable(fault, trial, run)
                if key not in found or is_inevitable > found[key].is_inevitable:
                    is_constant = not self._without(fault).calls
                    found[key] = Suspect(
                        fault, trial, is_inevitable, is_constant, fault.handshake not in self._counted
                    )
        return list(found.values())

    def _without(self, fault: Fault) -> _Sound:
        handshake, is_hang = key = fault.handshake, fault.kind in HANGS
        if key not in self._sound:
            runs = [each for each in self._ended if is_hang or handshake not in each.uneven]
            self._sound[key] = _Sound(
                set().union(*(each.by_handshake.get(handshake, ()) for each in runs)),
                events_of(set().union(*(each.calls for each in runs))),
            )
        return self._sound[key]

    def _is_inevitable(self, fault: Fault, trial: Trial, run: Run) -> bool:
        if fault.kind in _CROWDED:
            return not any(fault.handshake in each.held for each in self._ended)
        is_even = trial in self._even
        if fault.kind not in UNBALANCED:
            # A signal that only uneven inputs leave over is bound to meet some later wait.
            return is_even or fault.handshake not in run.uneven
        sound, calls = self._without(fault), run.by_handshake[fault.handshake]
        failures = self._failures[_kind_of_failure(fault)]
        # What is missing from an arm shows only by the arm's other calls, whichever flag they are on.
        if is_even and failures >= _FAILURES_FOR_A_CALL and not events_of(run.calls) <= sound.events:
            return True
        if self._model.is_untied and run.miscounted == {fault.handshake} and 0 not in trial.values:
            return True
        if calls <= sound.calls:
            return False
        if not sound.calls and fault.kind in HANGS and set(trial.values) == {1}:
            return True
        has_new_call = not events_of(calls) <= events_of(sound.calls)
        # Within a barrier of one kind of core there is no tie between two programs to break.
        is_plausible = 0 not in trial.values or (has_new_call and fault.kind in HANGS)
        if fault.handshake in self._barriers and trial.values[0] == 1 and is_plausible:
            return True
        fewest = _FAILURES_FOR_A_CALL * (fault.kind in HANGS) if has_new_call else _FAILURES_FOR_AN_ORDER
        # A call that only uneven inputs reach may need a tie that the search did not hit on.
        return (is_even or not sound.calls) and failures >= fewest

    @cached_property
    def _counted(self) -> set[int]:
        return {each for run in self._runs.values() for each in run.by_handshake.keys() - run.miscounted}

    @cached_property
    def _barriers(self) -> set[int]:
        """The handshakes whose sets all stay within one kind of core."""
        actions = (each for core in self._model.actions for event in core for each in event)
        modes = {(each.event, each.mode in BARRIER_MODES) for each in actions if each.is_set}
        calls = set().union(*(each.calls for each in self._runs.values()))
        within, across = ({each[1] for each in calls if (each[0], stays) in modes} for stays in (True, False))
        return within - across
