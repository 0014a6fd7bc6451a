"""The faults that the shape of the programs shows, whatever the inputs.

They are also found where the kernel cannot be run, or where no run that was tried comes to the call.
"""

from collections.abc import Iterator
from itertools import pairwise

from ascend_lint.checks.counters import AIC, AIVS, FFTS, IDS, INTRA, Counter, kind_of
from ascend_lint.checks.hits import Hit, blamed, cores_in_words, flag_in_words, hit, partner
from ascend_lint.checks.kernel import Kernel, Use
from ascend_lint.checks.protocol.parting import aiv1_turn, turn_in_words
from ascend_lint.results import Remark
from ascend_lint.semantics.trace import UNFOLLOWED
from ascend_lint.syntax.pieces import Span


def faults(kernel: Kernel) -> Iterator[tuple[Use, Hit]]:
    """Yield each finding with the call that it is about."""
    if not kernel.trace.is_garbled:
        yield from _waits_before_own_sets(kernel)
        yield from _skipped_by_one_aiv(kernel)


def _own_counters(use: Use) -> list[Counter]:
    return [each for each in use.counters if each.core == use.core]


def _waits_before_own_sets(kernel: Kernel) -> Iterator[tuple[Use, Hit]]:
    """In modes 0 and 1 a core's own set is among those that its wait needs."""
    is_unsure = kernel.trace.is_open or bool(kernel.of_kind(UNFOLLOWED))
    for core in kernel.cores:
        own = [each for each in kernel.uses if each.core == core and not each.is_dropped]
        for wait, answer in pairwise(own):
            is_swapped = answer.is_set and not wait.is_set and wait.visit.is_beside(answer.visit)
            if not (is_swapped and wait.counters and wait.counters == _own_counters(answer)):
                continue
            # Where a wait holds only its pipe, a set on another goes ahead of it.
            is_held = not kernel.chip.flags_hold_one_pipe or wait.pipe in ("PIPE_S", answer.pipe)
            unlisted = list(_unlisted_sets(kernel, core))
            # A set in another mode would have this id only by a second mistake.
            modes = {each.mode for each in unlisted if any(map(each.may_have, wait.ids or ()))}
            if is_held and modes.isdisjoint((None, answer.mode)) and _is_empty_at(wait, kernel):
                what = f"flag {flag_in_words(wait.ids or (), wait.symbol)}"
                who = cores_in_words(each.core for each in kernel.uses if each.event is wait.event)
                found = hit("deadlock", "own-set", wait.event, "id", {"core": who, "what": what})
                found.related[:0] = partner(answer, "this set is among those that it waits for")
                found.story = [
                    Remark(found.site.location, f"{who} waits here for {what}"),
                    Remark(blamed(answer.event, "id").location, "it sets it here, but only after that wait"),
                ]
                found.is_pairing, found.is_unsure = True, is_unsure or bool(unlisted)
                yield wait, found


def _is_empty_at(wait: Use, kernel: Kernel) -> bool:
    """Whether all else that raises its counter is a barrier too, which takes back what it gives."""
    counters = set(wait.counters)
    by_library = (each for each in kernel.taken if each.visit.event.kind != "barrier")
    if any(each.id in (wait.ids or ()) for each in by_library):
        return False
    uses = [each for each in kernel.uses if not counters.isdisjoint(each.counters)]
    own = [each for each in uses if each.core == wait.core]
    is_from_outside = any(kind_of(each.core) != kind_of(wait.core) for each in uses)
    return (
        not is_from_outside
        and len(own) % 2 == 0
        and wait in own[::2]
        and all(
            first.is_set != second.is_set and first.visit.is_beside(second.visit)
            for first, second in zip(own[::2], own[1::2], strict=True)
        )
    )


def _unlisted_sets(kernel: Kernel, core: str) -> Iterator[Use]:
    """The sets that may raise any counter of the core, since their id or mode did not resolve."""
    return (each for each in kernel.uses if each.is_set and not each.counters and _may_reach(each, core))


def _may_reach(use: Use, core: str) -> bool:
    return use.mode is None or (use.bank == FFTS and any(each.core == core for each in use.counters_for(0)))


def _skipped_by_one_aiv(kernel: Kernel) -> Iterator[tuple[Use, Hit]]:
    """AIV1 leaves out one of AIV0's calls on a flag, and makes nothing in its place."""
    if len(kernel.aivs) < len(AIVS):
        return
    first, second = ([each for each in kernel.uses if each.core == core] for core in AIVS)
    made = {each.event for each in second}
    for use in (each for each in first if each.event not in made and not each.is_dropped):
        mine, theirs = ([each for each in uses if _is_alike(each, use)] for uses in (first, second))
        is_subset = {each.event for each in theirs} < {each.event for each in mine}
        is_also_made = any(not use.visit.excludes(each.visit) for each in theirs)
        case = _why_aiv1_is_needed(use, is_also_made, second, kernel) if is_subset else ""
        turn = aiv1_turn(kernel.trace.programs["AIV"], use.event) if case else None
        if turn and not _may_hide_call(turn, kernel):
            facts = {"given": "", "absent": AIVS[1], "core": AIVS[0], "what": "this flag"}
            facts |= {"what": f"flag {flag_in_words(use.ids, use.symbol)}"} if use.ids else {}
            found = hit("divergent-sync", case, use.event, "id", facts, is_pairing=True, is_unsure=True)
            found.is_unexcused = True
            found.story = [
                turn_in_words(turn),
                Remark(found.site.location, "AIV0 makes this call, and AIV1 does not"),
            ]
            yield use, found
            # What follows an early return is the same mistake.
            return


def _why_aiv1_is_needed(use: Use, is_also_made: bool, by_aiv1: list[Use], kernel: Kernel) -> str:
    """The rule's case; empty where the call may be meant for AIV0 alone."""
    if use.bank == INTRA:
        answers = _answers(use, kernel)
        if answers or not kernel.trace.is_open:
            return "skipped-twin" * _are_twins(answers, use)
        # Where AIV1 comes to this very call by another way, each way may have its own share of the work.
        places = {each.event.place[0] for each in by_aiv1 if each.bank == INTRA}
        return "skipped-among-twins" * (bool(places) and use.event.place[0] not in places)
    if use.bank != FFTS or use.is_set:
        return "skipped-set" * (use.bank == FFTS)
    own = {each._replace(core=AIVS[1]) for each in use.counters}
    if is_also_made or any(each.is_set and not own.isdisjoint(each.counters) for each in by_aiv1):
        return "skipped-wait"
    shared = {each.event for each in kernel.uses if each.core == AIVS[0]}
    raised = {
        counter for each in kernel.uses if each.is_set and each.core == AIC for counter in each.counters
    }
    waits = (each for each in by_aiv1 if not each.is_set and each.event in shared and each.ids != use.ids)
    return "never-waits" * any(not raised.isdisjoint(each.counters) for each in waits)


def _may_hide_call(turn: Span, kernel: Kernel) -> bool:
    """Whether the arms of a test hold a call that was not followed."""
    calls = (at.site for each in kernel.of_kind(UNFOLLOWED) for at in each.event.calls)
    return any(
        each.file is turn.site.file and turn.site.start <= each.start < turn.site.end for each in calls
    )


def _is_alike(use: Use, other: Use) -> bool:
    shares_id = use.ids is None or other.ids is None or not use.ids.isdisjoint(other.ids)
    return (use.is_set, use.bank) == (other.is_set, other.bank) and shares_id


def _answers(use: Use, kernel: Kernel) -> list[Use]:
    """The AIC's side of a handshake in mode 4, for either AIV."""
    ids = {each % IDS for each in use.ids or ()}
    return [
        each
        for each in kernel.uses
        if (each.core, each.bank, each.is_set) == (AIC, INTRA, not use.is_set)
        and not ids.isdisjoint(number % IDS for number in each.ids or ())
    ]


def _are_twins(answers: list[Use], use: Use) -> bool:
    """Whether the AIC treats the two AIVs alike."""
    low, high = (
        [
            (each.visit.guard, each.visit.loops)
            for each in answers
            if min(use.ids or ()) + offset in (each.ids or ()) and (each.visit.loops or not use.visit.loops)
        ]
        for offset in (0, IDS)
    )
    return bool(low) and low == high
