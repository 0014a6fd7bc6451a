"""Tells the faults that real launches can meet from those that need inputs which the host rules out."""

import re
from collections.abc import Iterator
from typing import NamedTuple

from ascend_lint.checks.counters import BARRIER_MODES, CAPACITY, IDS, INTRA, bank_of
from ascend_lint.checks.kernel import Kernel, Use
from ascend_lint.checks.protocol.evidence import Suspect
from ascend_lint.checks.protocol.faults import HANGS, UNBALANCED, Fault, Kind
from ascend_lint.checks.protocol.parting import Parting, Replay
from ascend_lint.checks.protocol.runner import Runner
from ascend_lint.checks.protocol.search import search
from ascend_lint.semantics.trace import Input, Overwritten, steps_in

_MOST_UNUSUAL_INPUTS = 4
"""More fields that must be just so suggest that one is the product of the others."""
_FIELD_PATH = re.compile(r"[\w.\[\]]+")
_MACRO = re.compile(r"[A-Z][A-Z0-9_]{3,}")


class Judged(NamedTuple):
    suspect: Suspect
    is_sure: bool
    parting: Parting | None = None


def _is_given(value: Input) -> bool:
    """A launch argument or tiling field, and not some constant of the build that did not resolve."""
    is_named = _FIELD_PATH.fullmatch(value.name) and not _MACRO.fullmatch(value.name)
    return value.kind == "argument" and not value.operands and bool(is_named)


def _is_tiling(value: Input) -> bool:
    return "." in value.name


def credible(runner: Runner) -> Iterator[Judged]:
    free = runner.inputs[1:]
    is_exhausted = len(free) <= 2 and all(map(_is_given, free)) and not runner.model.in_ids
    is_plain = is_exhausted and len(free) <= 1 and not (free and runner.kernel.host.passes_count)
    suspects = search(runner).suspects
    # Where signals and waits do not add up, a wait that holds a producer back may be what is missing.
    is_balanced = not any(each.is_inevitable and each.fault.kind in UNBALANCED for each in suspects)
    for suspect in suspects:
        fault, values = suspect.fault, suspect.trial.values
        # A host picks the number of blocks to fit its tiling, and launches nothing for no work.
        is_free = is_plain and not (any(map(_is_tiling, free)) and (values[0] > 1 or 0 in values))
        is_sure = is_exhausted and suspect.is_constant and values[0] == 1 and not fault.is_by_chance
        if fault.kind in (Kind.LEFTOVER, Kind.SKIPPED_WAIT) and not _ever_waits(runner.kernel, suspect):
            continue
        if fault.kind in HANGS and not suspect.is_constant and _needs_odd_inputs(runner, suspect):
            continue
        # The host never leaves the producer without work while the consumer has some.
        sets = (use for use in on_handshake(runner.kernel, fault.handshake) if use.is_set)
        if fault.has_idle_peer and any(use.mode not in BARRIER_MODES for use in sets) and not is_free:
            continue
        # A missing wait shows within a few rounds. So many signals mean that two counts do not fit.
        if fault.kind is Kind.LEFTOVER and fault.amount > CAPACITY and not (suspect.is_constant or is_free):
            continue
        if fault.kind in (Kind.SKIPPED_SET, Kind.SKIPPED_WAIT) and fault.absent:
            parting = Replay(runner, suspect.trial).parting(
                fault.move.core, fault.absent, fault.move.action.event
            )
            if _is_divergent(runner.kernel, suspect, parting):
                yield Judged(
                    suspect,
                    is_sure and fault.kind in HANGS and not (parting and parting.is_by_block),
                    parting,
                )
        elif fault.kind in (Kind.OVERFLOW, Kind.BACKLOG):
            if is_free or (suspect.is_inevitable and is_balanced and 0 not in values):
                yield Judged(suspect, fault.kind is Kind.OVERFLOW and not free and values[0] == 1)
        elif is_free or (suspect.is_inevitable and values[0] == 1):
            yield Judged(suspect, is_sure and fault.kind in HANGS)


def _needs_odd_inputs(runner: Runner, suspect: Suspect) -> bool:
    """Whether the run rests on a value that is only unknown to us, or on a tie of the host's being broken."""
    unusual = [number for number, value in enumerate(suspect.trial.values) if number and value != 1]
    fields = sum(_is_given(runner.inputs[each]) for each in unusual)
    return (
        any(isinstance(each, Overwritten) for each in runner.inputs)
        or any(_is_one_sided(runner, each) for each in unusual)
        or (fields > _MOST_UNUSUAL_INPUTS and suspect.fault.kind is not Kind.SKIPPED_SET)
    )


def _is_one_sided(runner: Runner, number: int) -> bool:
    """Whether an unknown call's result is read by one kind of core, where the other may know the value."""
    value = runner.inputs[number]
    is_result = value.kind == "unknown" and "()." in value.name
    return is_result and not all(number in each.reads for each in runner.scripts.values())


def _ever_waits(kernel: Kernel, suspect: Suspect) -> bool:
    """A signal that no wait is written for is the Core rules' matter."""
    fault = suspect.fault
    bank = bank_of(fault.move.action.mode, kernel.chip)
    return any(
        fault.absent and (use.core, use.bank) == (fault.absent.name, bank)
        for use in on_handshake(kernel, fault.handshake)
        if not use.is_set
    )


def on_handshake(kernel: Kernel, handshake: int) -> list[Use]:
    return [use for use in kernel.uses if use.may_have(handshake)]


def _is_divergent(kernel: Kernel, suspect: Suspect, parting: Parting | None) -> bool:
    if suspect.fault.kind is Kind.SKIPPED_WAIT and not (suspect.fault.amount or (parting and parting.inputs)):
        # The kernel means the signal for one AIV alone.
        return False
    if parting and any(isinstance(each, Overwritten) for each in parting.inputs):
        return False
    if bank_of(suspect.fault.move.action.mode, kernel.chip) == INTRA:
        return suspect.is_inevitable or bool(parting and _leaves_out_twin(kernel, suspect.fault, parting))
    if parting is None or not parting.is_by_block:
        # The two AIVs of a block get the same inputs, so nothing that the host ties can even them out.
        return suspect.is_inevitable or bool(
            parting
            and parting.is_by_sub_block
            and (parting.inputs or _has_no_set_of_its_own(kernel, suspect.fault))
        )
    host = kernel.host
    if not host.is_known or host.is_single or len(parting.inputs) > 1:
        return False
    if not parting.inputs:
        return True
    bound = parting.inputs[0]
    if _is_tiling(bound):
        return _is_given(bound) and host.may_launch_more_than(bound.name)
    return _is_given(bound) and not host.passes_count


def _leaves_out_twin(kernel: Kernel, fault: Fault, parting: Parting) -> bool:
    """Whether the AIC has a call for each AIV, and one AIV's arm has none to answer it."""
    uses = on_handshake(kernel, fault.handshake)
    is_by_turns = any(len({each // IDS for each in use.ids or ()}) > 1 for use in uses)
    in_arm = set(steps_in(parting.arm))
    is_answered = any(use.event in in_arm and use.is_set == fault.move.action.is_set for use in uses)
    return parting.is_by_sub_block and not (is_by_turns or is_answered)


def _has_no_set_of_its_own(kernel: Kernel, fault: Fault) -> bool:
    """Whether the AIV that falls short could make up for it nowhere."""
    sets = [use for use in on_handshake(kernel, fault.handshake) if use.is_set]
    short, other = (
        {use.event for use in sets if core and use.core == core.name}
        for core in (fault.absent, fault.move.core)
    )
    return fault.kind is Kind.SKIPPED_SET and short <= other
