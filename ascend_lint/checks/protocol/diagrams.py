"""Describes a kernel's handshakes for drawing: each core's calls in order, and who answers whom."""

from collections.abc import Iterator

from ascend_lint.checks.counters import Counter, kind_of
from ascend_lint.checks.hits import blamed, flag_in_words
from ascend_lint.checks.kernel import BARRIER, Kernel, Use
from ascend_lint.checks.protocol.runner import Runner, obstacle
from ascend_lint.checks.protocol.search import search
from ascend_lint.checks.tables import flag_name
from ascend_lint.results import Diagram, DrawnCall
from ascend_lint.semantics.blame import written_site
from ascend_lint.semantics.trace import Event, Region

_Node = tuple[str, Event]
_MOST_IDS = 4


def diagram(kernel: Kernel) -> Diagram:
    uses = {(use.core, use.event): use for use in kernel.uses}
    loops: dict[Region, int] = {}
    numbers: dict[_Node, int] = {}
    calls: list[DrawnCall] = []
    for visit in kernel.visits:
        event, use = visit.event, uses.get((visit.core, visit.event))
        if use or event.kind == BARRIER:
            numbers[visit.core, event] = len(calls)
            is_few = use and use.ids and len(use.ids) <= _MOST_IDS
            calls.append(
                DrawnCall(
                    visit.core,
                    "barrier" if use is None else "set" if use.is_set else "wait",
                    flag_in_words(use.ids or (), use.symbol) if use and is_few else "?",
                    flag_name(use) if use else event.name,
                    use.mode if use else None,
                    (use and use.pipe) or "",
                    tuple(dict.fromkeys(each.location for each in (blamed(event, "id"), blamed(event)))),
                    tuple(loops.setdefault(each, len(loops)) for each in visit.loops),
                )
            )
    pairs = list(dict.fromkeys(_pairs_in_a_run(kernel)))
    pairs += _pairs_by_id(kernel, {node for pair in pairs for node in pair})
    arrows = (
        (numbers[given], numbers[taken])
        for given, taken in pairs
        if given in uses and taken in uses and kind_of(given[0]) != kind_of(taken[0])
    )
    return Diagram(
        tuple(kernel.cores),
        tuple(calls),
        tuple(written_site(each.at or kernel.trace.at).location for each in loops),
        tuple(dict.fromkeys(arrows)),
    )


def _pairs_in_a_run(kernel: Kernel) -> Iterator[tuple[_Node, _Node]]:
    """Where an id has several sets and waits, only a run tells which belong together."""
    if obstacle(kernel):
        return
    runner = Runner(kernel)
    sample = search(runner).sample
    machine = runner.model.run(sample) if sample else None
    for slot in machine.slots.values() if machine else ():
        for signal, wait in zip(slot.signals, slot.waits, strict=False):
            taken = (wait.core.name, runner.events[wait.action.event])
            yield from (((each.core.name, runner.events[each.action.event]), taken) for each in signal.sets)


def _pairs_by_id(kernel: Kernel, paired: set[_Node]) -> Iterator[tuple[_Node, _Node]]:
    """Give each call that the run left alone the partner that holds the same rank on its counter."""
    sets: dict[Counter, dict[str, list[Use]]] = {}
    waits: dict[Counter, list[Use]] = {}
    for use in kernel.uses:
        for counter in use.counters:
            if use.is_set:
                sets.setdefault(counter, {}).setdefault(use.core, []).append(use)
            else:
                waits.setdefault(counter, []).append(use)
    for counter, takers in waits.items():
        for givers in sets.get(counter, {}).values():
            most = max(len(givers), len(takers))
            for rank in range(most):
                given, taken = (each[rank * len(each) // most] for each in (givers, takers))
                pair = (given.core, given.event), (taken.core, taken.event)
                if not paired.issuperset(pair):
                    yield pair
