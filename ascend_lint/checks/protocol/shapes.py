"""The faults that the shape of the programs shows, whatever the inputs.

They are also found where the kernel cannot be run, or where no run that was tried comes to the call.
"""

from __future__ import annotations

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
            unlisted = {each.mode for each in _unlisted_sets(kernel, core)}
            # A set in another mode would have this id only by a second mistake.
            if is_held and unlisted.isdisjoint((None, answer.mode)) and _is_empty_at(wait, kernel):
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
        is_needed = is_subset and (is_also_made or _is_of_a_pair(use, second))
        turn = aiv1_turn(kernel.trace.programs["AIV"], use.event) if is_needed else None
        if turn and _is_for_both(use, kernel) and not _may_hide_call(turn, kernel):
            facts = {"given": "", "absent": AIVS[1], "core": AIVS[0], "what": "this flag"}
            facts |= {"what": f"flag {flag_in_words(use.ids, use.symbol)}"} if use.ids else {}
            case = "skipped-twin" if use.bank == INTRA else "skipped-set" if use.is_set else "skipped-wait"
            found = hit("divergent-sync", case, use.event, "id", facts, is_pairing=True, is_unsure=True)
            found.story = [
                turn_in_words(turn),
                Remark(found.site.location, "AIV0 makes this call, and AIV1 does not"),
            ]
            yield use, found
            # What follows an early return is the same mistake.
            return


def _is_of_a_pair(use: Use, by_aiv1: list[Use]) -> bool:
    """A signal may be for one AIV alone, but a set in modes 0 to 2 needs both, as a barrier's wait does."""
    own = {each._replace(core=AIVS[1]) for each in use.counters}
    is_barrier = any(each.is_set and not own.isdisjoint(each.counters) for each in by_aiv1)
    return use.bank == FFTS and (use.is_set or is_barrier)


def _may_hide_call(turn: Span, kernel: Kernel) -> bool:
    """Whether the arms of a test hold a call that was not followed."""
    calls = (at.site for each in kernel.of_kind(UNFOLLOWED) for at in each.event.calls)
    return any(
        each.file is turn.site.file and turn.site.start <= each.start < turn.site.end for each in calls
    )


def _is_alike(use: Use, other: Use) -> bool:
    shares_id = use.ids is None or other.ids is None or not use.ids.isdisjoint(other.ids)
    return (use.is_set, use.bank) == (other.is_set, other.bank) and shares_id


def _is_for_both(use: Use, kernel: Kernel) -> bool:
    """In mode 4 the AIC may treat the two differently."""
    if use.bank == FFTS or not use.ids:
        return use.bank == FFTS
    answers = [
        each for each in kernel.uses if (each.core, each.bank) == (AIC, INTRA) and each.is_set != use.is_set
    ]
    low, high = (
        [
            (each.visit.guard, each.visit.loops)
            for each in answers
            if min(use.ids) + offset in (each.ids or ()) and (each.visit.loops or not use.visit.loops)
        ]
        for offset in (0, IDS)
    )
    return bool(low) and low == high
