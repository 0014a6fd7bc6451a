"""Decides which faults of a kernel's runs are findings, and how sure each is."""

from __future__ import annotations

import re
from collections.abc import Hashable, Iterable, Iterator
from itertools import chain
from typing import Any, NamedTuple

from ascend_lint.checks import collisions, pairing, single_flags
from ascend_lint.checks.counters import IDS, bank_of, barrier_actions
from ascend_lint.checks.hits import Hit, blamed, hit
from ascend_lint.checks.kernel import BARRIER, Kernel, Use
from ascend_lint.checks.protocol import shapes, stories
from ascend_lint.checks.protocol.faults import HANGS, UNBALANCED, Fault, Kind
from ascend_lint.checks.protocol.parting import Parting, Replay
from ascend_lint.checks.protocol.runner import Runner, obstacle, purpose
from ascend_lint.checks.protocol.search import Suspect, search
from ascend_lint.results import Remark
from ascend_lint.semantics.trace import Input, Overwritten

_CASES = {
    Kind.SKIPPED_SET: ("divergent-sync", "skipped-set"),
    Kind.CYCLE: ("deadlock", "cycle"),
    Kind.STARVED: ("deadlock", "starved"),
    Kind.SKIPPED_WAIT: ("divergent-sync", "skipped-wait"),
    Kind.OVERFLOW: ("flag-overflow", "sure"),
    Kind.BACKLOG: ("flag-overflow", "unchecked"),
    Kind.LEFTOVER: ("unmatched-set", "left-over"),
    Kind.OTHER_MODE: ("flag-reused", "other-mode"),
    Kind.OTHER_PURPOSE: ("flag-reused", "other-purpose"),
}
_HARMLESS_CASES = frozenset({"checklist", "zero", "differs"})
"""The Core rules' cases that leave a handshake working."""
_MOST_RELATED = 12
_MOST_UNUSUAL_INPUTS = 4
_FIELD_PATH = re.compile(r"[\w.\[\]]+")
_MACRO = re.compile(r"[A-Z][A-Z0-9_]{3,}")


class Judged(NamedTuple):
    suspect: Suspect
    is_sure: bool
    parting: Parting | None = None


def check(kernel: Kernel) -> Iterator[Hit]:
    visits = [*(each.visit for each in kernel.uses), *kernel.of_kind(BARRIER)]
    calls: set[Hashable] = {(each.core, each.event.place[:3]) for each in visits}
    shown = list(shapes.faults(kernel)) if kernel.uses else []
    explained = _explained(kernel, unknown=()) if shown else frozenset()
    if any(each.rule == "deadlock" for _, each in shown):
        yield from (each for _, each in shown if each.rule == "deadlock")
        return
    judged: list[Judged] = []
    if calls and not obstacle(kernel) and kernel.effort.admits(kernel.entry, calls):
        runner, judged = judge(kernel)
        kernel.was_run = True
        yield from (_hit(runner, each) for each in judged)
    told = explained | {each.suspect.fault.handshake for each in judged}
    is_hang = any(each.suspect.fault.kind in HANGS for each in judged)
    yield from (
        each for use, each in shown if not is_hang and told.isdisjoint(n % IDS for n in use.ids or ())
    )


def judge(kernel: Kernel) -> tuple[Runner, list[Judged]]:
    """Return one fault for each handshake that is broken in a way that no Core rule tells of."""
    runner = Runner(kernel)
    judged = list(_credible(runner))
    if judged and (explained := _explained(kernel)):
        runner = Runner(kernel, explained)
        judged = list(_credible(runner))
    first: dict[object, Judged] = {}
    for each in sorted(judged, key=_rank):
        is_apart = each.suspect.fault.kind in HANGS and each.suspect.is_inevitable
        first.setdefault((each.suspect.fault.handshake, is_apart), each)
    hangs = [each for each in first.values() if each.suspect.fault.kind in HANGS]
    # One slip in a ring of flags upsets each of them in turn. A hang that some inputs avoid is another slip.
    if hangs:
        return runner, list({each.suspect.is_inevitable: each for each in reversed(hangs)}.values())
    # The flags that are primed in a row and never drained are one mistake too.
    spare = {_event(each) for each in first.values() if each.suspect.fault.kind is Kind.LEFTOVER}
    return runner, [each for each in first.values() if not {_event(each) - 1, _event(each)} <= spare]


def _event(judged: Judged) -> int:
    return judged.suspect.fault.move.action.event


def _rank(judged: Judged) -> tuple[object, ...]:
    fault = judged.suspect.fault
    return not judged.is_sure, list(_CASES).index(fault.kind), judged.suspect.trial, _event(judged)


def _explained(kernel: Kernel, unknown: Iterable[int] = range(IDS)) -> frozenset[int]:
    """The ids on which a Core rule has a finding. One that did not resolve stands for those in `unknown`."""
    core_checks = (
        pairing.check,
        single_flags.wrong_pipes,
        single_flags.wrapping_ids,
        collisions.with_barrier,
    )
    hits = chain.from_iterable(check(kernel) for check in core_checks)
    places = {each.event.place for each in hits if each.event and each.case not in _HARMLESS_CASES}
    stated = kernel.trace.kernel_type
    lacks_peer = stated is not None and not (stated.aic and stated.aiv)
    found = {
        number % IDS
        for use in kernel.uses
        if use.event.place in places
        or use.mode not in kernel.chip.flag_modes
        or (lacks_peer and use.mode in (2, 4))
        for number in use.ids or unknown
    }
    for visit in kernel.of_kind(BARRIER):
        is_vector_only = bool(kernel.fact(visit, "vector_only"))
        if visit.event.place in places or (lacks_peer and not is_vector_only):
            found |= {each.id % IDS for each in barrier_actions("AIC", is_vector_only, kernel.chip, 1)} or {
                14
            }
    return frozenset(found)


def _is_given(value: Input) -> bool:
    """A launch argument or tiling field, and not some constant of the build that did not resolve."""
    is_named = _FIELD_PATH.fullmatch(value.name) and not _MACRO.fullmatch(value.name)
    return value.kind == "argument" and not value.operands and bool(is_named)


def _is_tiling(value: Input) -> bool:
    return "." in value.name


def _credible(runner: Runner) -> Iterator[Judged]:
    free = runner.inputs[1:]
    is_exhausted = len(free) <= 2 and all(map(_is_given, free)) and not runner.model.in_ids
    is_plain = is_exhausted and len(free) <= 1 and not (free and runner.kernel.host.passes_count)
    suspects, one_sided = search(runner).suspects, _one_sided(runner)
    is_vague = any(isinstance(each, Overwritten) for each in free)
    # Where signals and waits do not add up, a wait that holds a producer back may be what is missing.
    is_balanced = not any(each.is_inevitable and each.fault.kind in UNBALANCED for each in suspects)
    for suspect in suspects:
        fault, values = suspect.fault, suspect.trial.values
        # A host picks the number of blocks to fit its tiling, and launches nothing for no work.
        is_free = is_plain and not (any(map(_is_tiling, free)) and (values[0] > 1 or 0 in values))
        is_sure = is_exhausted and suspect.is_constant and values[0] == 1 and not fault.is_by_chance
        if fault.kind in (Kind.LEFTOVER, Kind.SKIPPED_WAIT) and not _ever_waits(runner.kernel, suspect):
            continue
        is_doubtful = is_vague or any(values[each] != 1 for each in one_sided)
        # Many fields that must be just so suggest a tie of the host's, such as a product of them.
        unusual = sum(value != 1 and _is_given(each) for each, value in zip(free, values[1:], strict=True))
        is_doubtful |= fault.kind is not Kind.SKIPPED_SET and unusual > _MOST_UNUSUAL_INPUTS
        if fault.kind in HANGS and not suspect.is_constant and is_doubtful:
            continue
        # The host never leaves the producer without work while the consumer has some.
        if (
            fault.has_idle_peer
            and not is_free
            and any(use.is_set for use in _on_handshake(runner.kernel, fault.handshake))
        ):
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


def _one_sided(runner: Runner) -> list[int]:
    """The results of unknown calls that one kind of core reads, where the other may know the same value."""
    reads = [{left for _, left, _, _ in each.operations} for each in runner.scripts.values()]
    return [
        number
        for number, each in enumerate(runner.inputs)
        if each.kind == "unknown"
        and "()." in each.name
        and not all(f"inputs[{number}]" in read for read in reads)
    ]


def _ever_waits(kernel: Kernel, suspect: Suspect) -> bool:
    """A signal that no wait is written for is the Core rules' matter."""
    fault = suspect.fault
    bank = bank_of(fault.move.action.mode, kernel.chip)
    return any(
        fault.absent and (use.core, use.bank) == (fault.absent.name, bank)
        for use in _on_handshake(kernel, fault.handshake)
        if not use.is_set
    )


def _on_handshake(kernel: Kernel, handshake: int) -> list[Use]:
    return [use for use in kernel.uses if use.ids is None or handshake in {each % IDS for each in use.ids}]


def _is_divergent(kernel: Kernel, suspect: Suspect, parting: Parting | None) -> bool:
    if suspect.fault.kind is Kind.SKIPPED_WAIT and not (suspect.fault.amount or (parting and parting.inputs)):
        # The kernel means the signal for one AIV alone.
        return False
    if parting and any(isinstance(each, Overwritten) for each in parting.inputs):
        return False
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


def _has_no_set_of_its_own(kernel: Kernel, fault: Fault) -> bool:
    """Whether the AIV that falls short could make up for it nowhere."""
    sets = [use for use in _on_handshake(kernel, fault.handshake) if use.is_set]
    short, other = (
        {use.event for use in sets if core and use.core == core.name}
        for core in (fault.absent, fault.move.core)
    )
    return fault.kind is Kind.SKIPPED_SET and short <= other


def _hit(runner: Runner, judged: Judged) -> Hit:
    fault, trial = judged.suspect.fault, judged.suspect.trial
    kernel, event = runner.kernel, runner.events[fault.move.action.event]
    rule, case = _CASES[fault.kind]
    if fault.kind is Kind.OVERFLOW and not judged.is_sure:
        case = "unchecked"
    if fault.kind is Kind.SKIPPED_SET and (event.kind == BARRIER or fault.move.action.mode in (0, 1)):
        case = "skipped-barrier"
    given = stories.condition_in_words(
        runner, trial, names_inputs=not (judged.is_sure and len(runner.inputs) > 2)
    )
    other = fault.others[0].action if fault.others else fault.move.action
    facts: dict[str, Any] = {
        "given": f"{given}, " if given else "",
        "core": stories.core_in_words(fault.move.core, trial),
        "absent": stories.core_in_words(fault.absent, trial) if fault.absent else "",
        "what": event.name if event.kind == BARRIER else f"flag {fault.move.action.id}",
        "id": fault.move.action.id,
        "amount": fault.amount,
        "mode": fault.move.action.mode,
        "other_mode": other.mode,
        "name": min(purpose(event), default=""),
        "other_name": min(purpose(runner.events[other.event]), default=""),
    }
    found = hit(rule, case, event, "id", facts, is_pairing=True, is_unsure=not judged.is_sure)
    found.story = stories.story(runner, fault, trial, judged.parting)
    fellows = (use for use in _on_handshake(kernel, fault.handshake) if use.ids)
    places = {blamed(use.event, "id").location: use.is_set for use in fellows}
    verbs = {True: "set", False: "waited for"}
    found.related += [Remark(at, f"it is {verbs[is_set]} here") for at, is_set in places.items()][
        :_MOST_RELATED
    ]
    return found
