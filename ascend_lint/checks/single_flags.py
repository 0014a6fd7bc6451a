"""Flag calls that are wrong whatever their partner does: the pipe, or an id that wraps."""

from collections.abc import Iterator

from ascend_lint.checks.counters import IDS, INTRA, id_limit, kind_of
from ascend_lint.checks.hits import Hit, cores_in_words, flag_in_words, hit, partner
from ascend_lint.checks.kernel import Kernel, Use

_CHECKLIST_IDS = 11


def wrong_pipes(kernel: Kernel) -> Iterator[Hit]:
    if kernel.trace.is_garbled:
        return
    effective = {each for use in kernel.uses if use.is_set and not use.is_dropped for each in use.counters}
    for use in kernel.uses:
        reaching = kernel.cores_reaching(use.event)
        is_ignored = not use.is_set and not kernel.chip.flags_hold_one_pipe
        if is_ignored or any(kernel.has_pipe(core, use.pipe) for core in reaching):
            continue
        lost = set(use.counters) - effective if use.is_set and use.is_dropped else set()
        stranded = [each for each in kernel.uses if not each.is_set and lost.intersection(each.counters)]
        facts = {
            "pipe": use.pipe,
            "core": kind_of(use.core),
            "verb": "set" if use.is_set else "wait",
            "pipes": [each for each in kernel.chip.cores[kind_of(use.core)].pipes if each != "PIPE_S"],
        }
        case = "hangs" if stranded else "dropped" if use.is_dropped else "unchecked"
        found = hit("pipe-wrong-core", case, use.event, "pipe", facts, is_unsure=kernel.trace.is_open)
        found.related += (
            partner(stranded[0], f"{cores_in_words(w.core for w in stranded)} waits for it here")
            if stranded
            else []
        )
        yield found


def wrapping_ids(kernel: Kernel) -> Iterator[Hit]:
    for use in kernel.uses if not kernel.trace.is_garbled else ():
        if not use.ids or use.bank is None or (use.is_set and use.mode not in kernel.chip.flag_modes):
            continue
        is_core_known = not kernel.trace.is_open or len(kernel.cores_reaching(use.event)) == 1
        limit = id_limit(use.core if is_core_known else "AIC", use.bank)
        beyond = [each for each in use.ids if each >= limit or (each < 0 and not use.symbol)]
        if kernel.trace.is_open and len(beyond) < len(use.ids):
            # Unknown template arguments mix the ids of variants that never meet.
            continue
        facts = {
            "mode": use.mode,
            "limit": limit - 1,
            "core": kind_of(use.core),
            "is_intra": use.bank == INTRA,
        }
        if beyond and not _is_ported_wait(use, kernel):
            facts |= {
                "id": flag_in_words(beyond, use.symbol),
                "wrapped": flag_in_words((each % limit for each in beyond), use.symbol),
            }
            victim = _victim(use, {each % limit for each in beyond}, kernel)
            found = hit("flag-out-of-range", "collides" if victim else "wraps", use.event, "id", facts)
            found.is_unsure = kernel.trace.is_open
            found.related += partner(victim, "that id is in use here") if victim else []
            yield found
        elif use.bank == INTRA and (unlisted := [each for each in use.ids if each % IDS >= _CHECKLIST_IDS]):
            facts["id"] = flag_in_words(unlisted, use.symbol)
            yield hit("flag-out-of-range", "checklist", use.event, "id", facts)


def _is_ported_wait(use: Use, kernel: Kernel) -> bool:
    """A mode that the chip lacks is reported as such, and the ids that go with it are its echo."""
    return use.mode not in kernel.chip.flag_modes


def _victim(use: Use, wrapped: set[int], kernel: Kernel) -> Use | None:
    alike = (
        each
        for each in kernel.uses
        if (each.core, each.bank, each.is_set, each.symbol) == (use.core, use.bank, use.is_set, use.symbol)
    )
    return next(
        (each for each in alike if wrapped & (each.ids or set()) and not each.visit.excludes(use.visit)), None
    )
