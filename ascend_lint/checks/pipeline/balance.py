"""Tells the imbalances that the shape of a program shows from those that rest on unrelated conditions."""

from collections import Counter
from collections.abc import Hashable

from ascend_lint.checks.pipeline.faults import Fault
from ascend_lint.checks.pipeline.layout import Arm, Layout
from ascend_lint.semantics.trace import Event, Var, parts_of
from ascend_lint.semantics.values import Foreign

_DEEPEST_SHOWN = 8
_OF_EVENTS = {"event-set": 1, "event-wait": -1}
_OF_BUFFERS = {"queue-alloc": 1, "queue-free": -1}
_OF_QUEUED = {"enqueue": 1, "dequeue": -1}
_SIGNS = {
    "never-set": (_OF_EVENTS,),
    "double-set": (_OF_EVENTS,),
    "left-set": (_OF_EVENTS,),
    "empty": (_OF_QUEUED,),
    **dict.fromkeys(("exhausted", "growing", "held", "double-free"), (_OF_BUFFERS, _OF_QUEUED)),
}
SKIPPED_CLEANUP = frozenset({"double-set", "left-set", "exhausted", "growing", "held", "left-on"})
"""The cases that a jump can cause by itself. One past what provides is mostly matched by another."""


def may_even_out(fault: Fault, calls: set[Event], layout: Layout) -> bool:
    """Whether several arms give or take, so that the balance hangs on how their conditions are tied."""
    if fault.case == "double-set" and fault.other and _is_straight(fault.other, fault.event, calls, layout):
        return False
    if fault.case == "never-set" and _is_guarded(fault.event, calls, layout):
        return True
    if fault.case == "never-set" and _is_never_primed(calls, layout):
        return False
    if fault.case == "after-free" and fault.other:
        return _ends_a_group(fault.other, fault.event, layout)
    if fault.case == "used":
        return any(_may_reserve(each, fault, layout) for each in layout.events if each.kind == "reservation")
    shared = set.intersection(*(set(layout.arms_to[each]) for each in calls))
    for signs in _SIGNS.get(fault.case, ()):
        totals: Counter[Hashable] = Counter()
        for call in calls:
            for arm in layout.arms_to[call][-1:]:
                totals[_test_of(arm)] += 0 if arm in shared else signs.get(call.kind, 0)
        uneven = [each for each in totals.values() if each]
        # A preload for the first round and a prefetch for the next both give, and so share one wait.
        if len(uneven) > 1 and (signs is _OF_EVENTS or min(uneven) < 0 < max(uneven)):
            return True
    return False


def _test_of(arm: Arm) -> Hashable:
    """Equal for the arms that test the same inputs alike, and that each path so takes together."""
    branch, side = arm
    parts = parts_of(branch.condition, set()) if branch.condition.depth < _DEEPEST_SHOWN else [Var("")]
    return arm if any(isinstance(each, Var) for each in parts) else (repr(branch.condition), side)


def _is_straight(first: Event, second: Event, calls: set[Event], layout: Layout) -> bool:
    """Whether one call leads to the other with no branch on the way that holds a third."""
    start, end = layout.events.index(first), layout.events.index(second)
    is_beside = start < end and layout.arms_to[first] == layout.arms_to[second]
    return is_beside and calls.isdisjoint(layout.events[start + 1 : end])


def _ends_a_group(free: Event, use: Event, layout: Layout) -> bool:
    """Whether it is freed under an `if` after the use, so that only a later round could come too late."""
    is_later = layout.events.index(use) < layout.events.index(free)
    return is_later and not set(layout.arms_to[free]) <= set(layout.arms_to[use])


def _is_guarded(wait: Event, calls: set[Event], layout: Layout) -> bool:
    """Whether it has an `if` to itself, by which the author has said when one of the sets was made."""
    return layout.is_alone_in_arm(wait) and any(each.kind == "event-set" for each in calls)


def _is_never_primed(calls: set[Event], layout: Layout) -> bool:
    """Whether no set can be the first call, since on the way to each lies a wait."""
    waits = [each for each in calls if each.kind == "event-wait"]
    sets = calls.difference(waits)
    return all(any(layout.leads_to(each, later) for each in waits) for later in sets)


def _may_reserve(reservation: Event, fault: Fault, layout: Layout) -> bool:
    """Whether it gives the buffer memory under a run-time condition that the use does not rule out."""
    buffer = reservation.fields.get("buffer")
    if buffer is None or (isinstance(buffer, Foreign) and buffer is not fault.facts["buffer"]):
        return False
    own, theirs = set(layout.arms_to[reservation]), set(layout.arms_to[fault.event])
    if own <= theirs and buffer is fault.facts["buffer"]:
        # Only an early return can have skipped it, and that is a run-time condition too.
        return layout.events.index(reservation) < layout.events.index(fault.event)
    is_possible = set(map(_test_of, theirs)).isdisjoint(_test_of((branch, not side)) for branch, side in own)
    is_at_run_time = own - theirs and not any(branch.condition.choice for branch, _ in own - theirs)
    # Where the other arm lays out memory too, both are taken, and only a test of its own spares the use.
    reserving = {arm for each in layout.events if each.kind == "reservation" for arm in layout.arms_to[each]}
    is_one_layout = theirs <= own and any((branch, not side) in reserving for branch, side in own - theirs)
    return is_possible and bool(is_at_run_time) and not is_one_layout
