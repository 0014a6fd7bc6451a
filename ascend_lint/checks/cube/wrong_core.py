"""Cube calls that only AIVs reach, and vector calls that only the AIC does."""

from collections.abc import Iterator

from ascend_lint.checks.counters import kind_of
from ascend_lint.checks.hits import Hit, hit
from ascend_lint.checks.kernel import Kernel

RULE = "wrong-core-call"
_CORE_OF_KIND = {"mmad": "AIC", "fixpipe": "AIC", "load": "AIC", "vector": "AIV"}


def check(kernel: Kernel) -> Iterator[Hit]:
    trace = kernel.trace
    if not kernel.chip.cores or trace.is_open or trace.is_garbled or trace.problems:
        return
    # With no type stated, the compiler starts whichever kind of core has work.
    every = kernel.visits if trace.kernel_type else kernel.visits_of_every_core
    visits = [each for each in every if each.event.kind in _CORE_OF_KIND]
    # One body may be called for both kinds of core, and leave it to the SDK to skip the other's calls.
    served = [each.event for each in visits if kind_of(each.core) == _CORE_OF_KIND[each.event.kind]]
    sites = {each.place[0] for each in served}
    # A helper may spell one call in two ways under `#if`, of which the other core compiles the second.
    helpers = {(each.name, each.place[1:]): each.calls[0].piece for each in served if each.place[1:]}
    for visit in visits:
        event = visit.event
        is_respelled = helpers.get((event.name, event.place[1:])) not in (None, event.calls[0].piece)
        if event.place[0] not in sites and not is_respelled:
            yield hit(RULE, "vector" if event.kind == "vector" else "cube", event, "", {"call": event.name})
