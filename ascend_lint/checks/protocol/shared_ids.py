"""The checklist's rule that each id has one purpose, whether or not the uses overlap."""

from collections.abc import Iterator

from ascend_lint.checks.hits import Hit, blamed, hit
from ascend_lint.checks.kernel import Kernel, Use
from ascend_lint.checks.protocol.runner import purpose
from ascend_lint.results import Remark


def check(kernel: Kernel) -> Iterator[Hit]:
    earlier: dict[object, Use] = {}
    for use in kernel.uses if not kernel.trace.is_garbled else ():
        for counter in use.counters if use.is_set and len(use.ids or ()) == 1 else ():
            first = earlier.setdefault(counter, use)
            names, other_names = purpose(use.event), purpose(first.event)
            differs = first.mode != use.mode or (names and other_names and names.isdisjoint(other_names))
            if differs and not first.visit.excludes(use.visit):
                found = hit("flag-reused", "checklist", use.event, "id", {"id": counter.id}, is_pairing=True)
                found.related.insert(0, Remark(blamed(first.event, "id").location, "its first use is here"))
                yield found
