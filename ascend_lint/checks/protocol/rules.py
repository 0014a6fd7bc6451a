"""Makes one finding of each mistake that a kernel's runs show."""

from collections.abc import Hashable, Iterable, Iterator
from itertools import chain
from typing import Any

from ascend_lint.checks import collisions, pairing, single_flags
from ascend_lint.checks.counters import BARRIER_MODES, IDS, INTRA, bank_of, barrier_actions
from ascend_lint.checks.hits import Hit, blamed, hit
from ascend_lint.checks.kernel import BARRIER, Kernel
from ascend_lint.checks.protocol import shapes, stories
from ascend_lint.checks.protocol.credibility import Judged, credible, on_handshake
from ascend_lint.checks.protocol.faults import HANGS, Kind
from ascend_lint.checks.protocol.runner import Runner, obstacle, purpose
from ascend_lint.results import Remark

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
    judged = list(credible(runner))
    if judged and (explained := _explained(kernel)):
        runner = Runner(kernel, explained)
        judged = list(credible(runner))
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
    kind = list(_CASES).index(fault.kind)
    return not judged.is_sure, not judged.suspect.is_miscounted, kind, judged.suspect.trial, _event(judged)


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
    # A bare wait does not show that it is for the missing kind of core.
    has_wrong_type = any(map(kernel.lacks_peer_for, kernel.uses))
    found = {
        number % IDS
        for use in kernel.uses
        if use.event.place in places or use.mode not in kernel.chip.flag_modes or has_wrong_type
        for number in use.ids or unknown
    }
    for visit in kernel.of_kind(BARRIER):
        is_vector_only = bool(kernel.fact(visit, "vector_only"))
        if visit.event.place in places or (kernel.lacks_peer and not is_vector_only):
            found |= {each.id % IDS for each in barrier_actions("AIC", is_vector_only, kernel.chip, 1)} or {
                14
            }
    return frozenset(found)


def _hit(runner: Runner, judged: Judged) -> Hit:
    fault, trial = judged.suspect.fault, judged.suspect.trial
    kernel, event = runner.kernel, runner.events[fault.move.action.event]
    rule, case = _CASES[fault.kind]
    if fault.kind is Kind.OVERFLOW and not judged.is_sure:
        case = "unchecked"
    if fault.kind is Kind.SKIPPED_SET and (event.kind == BARRIER or fault.move.action.mode in BARRIER_MODES):
        case = "skipped-barrier"
    if fault.kind is Kind.SKIPPED_SET and bank_of(fault.move.action.mode, kernel.chip) == INTRA:
        case = "skipped-twin"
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
    found.is_unexcused = fault.kind is Kind.LEFTOVER and set(trial.values) == {1}
    found.story = stories.story(runner, fault, trial, judged.parting)
    fellows = (use for use in on_handshake(kernel, fault.handshake) if use.ids)
    places = {blamed(use.event, "id").location: use.is_set for use in fellows}
    verbs = {True: "set", False: "waited for"}
    found.related += [Remark(at, f"it is {verbs[is_set]} here") for at, is_set in places.items()][
        :_MOST_RELATED
    ]
    return found
