"""Compares the unit flag of each Fixpipe with that of the Mmads whose result it copies."""

from collections.abc import Iterator
from itertools import groupby, pairwise

from ascend_lint.checks.hits import Hit, blamed, hit
from ascend_lint.checks.kernel import Kernel
from ascend_lint.checks.possible import chain
from ascend_lint.checks.reach import Visit
from ascend_lint.results import Remark
from ascend_lint.semantics.trace import Expr, Pick, Var, parts_of

RULE = "unit-flag-mismatch"
_States = frozenset[bool] | None
_ON, _OFF = frozenset({True}), frozenset({False})
_ACCUMULATING, _FINAL = 2, 3


def check(kernel: Kernel) -> Iterator[Hit]:
    cube = (each for each in kernel.visits if each.core == "AIC")
    calls = [each for each in cube if each.event.kind in ("mmad", "fixpipe") or _flag(each) is not None]
    runs = [list(run) for _, run in groupby(calls, key=lambda each: each.event.kind == "mmad")]
    for mmads, fixpipes in pairwise(runs):
        if mmads[0].event.kind == "mmad":
            yield from _compare(kernel, mmads, fixpipes)


def _compare(kernel: Kernel, mmads: list[Visit], fixpipes: list[Visit]) -> Iterator[Hit]:
    for fixpipe in fixpipes:
        feeding = [each for each in mmads if _may_feed(kernel, each, fixpipe)]
        # Which of several copies takes which result may hang on conditions that cannot be compared.
        rivals = [each for each in fixpipes if any(_may_feed(kernel, mmad, each) for mmad in feeding)]
        written, read = _states(feeding, fixpipe), _states(rivals, fixpipe)
        if not written or not read:
            continue
        own = _states([fixpipe], fixpipe)
        if own == _ON and _is_never_final(feeding):
            found = hit(RULE, "never-final", fixpipe.event, "params", {})
            found.related.append(Remark(blamed(feeding[-1].event).location, "this has it 2 at most"))
            yield found
            continue
        if written == read:
            continue
        is_certain = len(written) == len(read)
        is_odd_one = written == _ON and own == _OFF
        varying = feeding if len(written) > 1 else rivals
        if not (is_certain or is_odd_one) and not any(_is_switched(each, fixpipe) for each in varying):
            continue
        is_on = min(read) if len(read) == 1 else not min(written)
        other = next(each for each in reversed(feeding) if (not is_on) in (_states([each], fixpipe) or ()))
        if is_on in (own or ()):
            found = hit(RULE, "always" if is_certain else "sometimes", fixpipe.event, "params", {"on": is_on})
            label = (
                f"this {other.event.name} {'has' if is_certain else 'may have'} it {'off' if is_on else 'on'}"
            )
            found.related.append(Remark(blamed(other.event).location, label))
            yield found


def _is_never_final(mmads: list[Visit]) -> bool:
    values = {value for each in mmads for value in each.values(_flag(each)) or ()}
    return _ACCUMULATING in values and _FINAL not in values


def _flag(visit: Visit) -> object:
    params = visit.event.fields.get("params")
    return params.get("unitFlag") if isinstance(params, dict) else None


def _states(visits: list[Visit], under: Visit) -> _States:
    """Whether the flag can be on, off or both, on the paths that come to a Fixpipe."""
    found: set[bool] = set()
    for visit in visits:
        values = visit.values(_flag(visit))
        if not values:
            return None
        found.update(map(bool, values & (under.values(_flag(visit)) or values)))
    return frozenset(found)


def _is_switched(visit: Visit, fixpipe: Visit) -> bool:
    """Whether one call's flag is on or off by a choice that neither a round nor the way to the copy makes."""
    flag = _flag(visit)
    if not isinstance(flag, Pick) or len(_states([visit], fixpipe) or ()) != 2:
        return False
    arms = [visit.values(each) for each in flag.operands[1:]]
    is_decisive = all(each and len(set(map(bool, each))) == 1 for each in arms)
    tested = _names(flag.operands[0])
    guards = {*chain(fixpipe.guard), *chain(visit.guard)} if fixpipe.guard or visit.guard else set()
    is_free = all(tested.isdisjoint(_names(each.condition)) for each in guards)
    return (
        is_decisive
        and is_free
        and not any(isinstance(each, Var) for each in parts_of(flag.operands[0], set()))
    )


def _names(value: Expr) -> set[str]:
    return {
        name for each in parts_of(value, set()) if not each.operands and (name := getattr(each, "name", ""))
    }


def _may_feed(kernel: Kernel, mmad: Visit, fixpipe: Visit) -> bool:
    mine = {(each.condition, each.holds) for each in chain(mmad.guard)}
    if any((each.condition, not each.holds) in mine for each in chain(fixpipe.guard)):
        return False
    result, source = kernel.fact(mmad, "dst"), kernel.fact(fixpipe, "src")
    buffers = {each.get("buffer") for each in (result, source) if isinstance(each, dict)} - {"", None}
    return len(buffers) < 2
