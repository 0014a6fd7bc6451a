"""Ids that the kernel shares with Matmul or with SyncAll."""

from collections.abc import Callable, Iterator

from ascend_lint.checks.counters import IDS, Counter, kind_of
from ascend_lint.checks.hits import Hit, blamed, flag_in_words, hit
from ascend_lint.checks.kernel import BARRIER, REGISTRATION, Kernel, Taken, Use
from ascend_lint.checks.reach import Visit
from ascend_lint.results import Remark

_CHECKLIST = {REGISTRATION: range(8), BARRIER: range(11, 15)}


def with_matmul(kernel: Kernel) -> Iterator[Hit]:
    return _collisions(kernel, "flag-collides-matmul", REGISTRATION, lambda *_: False)


def with_barrier(kernel: Kernel) -> Iterator[Hit]:
    return _collisions(kernel, "flag-collides-syncall", BARRIER, _is_drained)


def _collisions(
    kernel: Kernel, rule: str, kind: str, is_harmless: Callable[[list[Use], list[Visit]], bool]
) -> Iterator[Hit]:
    holders = kernel.of_kind(kind)
    if not holders or kernel.trace.is_garbled:
        return
    by_counter: dict[Counter, list[Use]] = {}
    for use in sorted(kernel.uses, key=lambda each: not each.is_set):
        for counter in use.counters if not use.symbol else ():
            by_counter.setdefault(Counter(kind_of(counter.core), counter.bank, counter.id % IDS), []).append(
                use
            )
    for counter, uses in by_counter.items():
        if kernel.lacks_peer and not uses[0].is_set:
            # Its set is on a core that is not started, which is the mistake to name.
            continue
        takers = [
            each.visit for each in kernel.taken if each.visit.event.kind == kind and _takes(each, counter)
        ]
        takers = [
            each
            for each in takers
            if not all(each.excludes(use.visit) for use in uses if use.core == each.core)
        ] or [each for each in takers if all(use.core != each.core for use in uses)]
        is_real = bool(takers) and not is_harmless(uses, takers)
        if is_real or counter.id in _CHECKLIST[kind]:
            holder = (takers or holders)[0]
            taken = {each.id for each in kernel.taken if each.bank == counter.bank}
            used = {each.id for each in by_counter if each.bank == counter.bank}
            free = [each for each in range(IDS) if each not in taken | used]
            own = sorted(
                {each.id for each in kernel.taken if each.visit is holder and each.bank == counter.bank}
            )
            facts = kernel.facts(holder) | {"id": counter.id, "taken": own, "free": flag_in_words(free[:3])}
            found = hit(
                rule, "shared" if is_real else "checklist", uses[0].event, "id", facts, is_pairing=True
            )
            found.related.insert(
                0, Remark(blamed(holder.event).location, f"{holder.event.name} is called here")
            )
            yield found


def _takes(taken: Taken, counter: Counter) -> bool:
    return (taken.core_kind, taken.bank, taken.id) == counter[:3]


def _is_drained(uses: list[Use], barriers: list[Visit]) -> bool:
    """Whether each stretch between barriers that sets the flag also waits for it."""

    def stretches(is_set: bool) -> set[int]:
        return {
            len({each.event for each in barriers if each.core == use.core and each.order < use.visit.order})
            for use in uses
            if use.is_set == is_set
        }

    return stretches(True) == stretches(False)
