"""The waits that no set can answer, on any path. The paths that are walked do not come to every call."""

from collections.abc import Hashable, Iterator

from ascend_lint.checks.counters import kind_of
from ascend_lint.checks.kernel import Kernel
from ascend_lint.checks.pipeline.clocks import NUMBER
from ascend_lint.checks.pipeline.events import PRIMED
from ascend_lint.checks.pipeline.unit import Unit
from ascend_lint.checks.reach import Visit
from ascend_lint.semantics.touches import UNKNOWN_ORDER
from ascend_lint.semantics.trace import Event, Expr, Op, Pick

_SET, _WAIT = "event-set", "event-wait"
_FROM_POOL = ("event-fetch", "event-alloc")


def find(kernel: Kernel, unit: Unit, is_blind: bool) -> Iterator[tuple[Visit, str]]:
    """Yield each with its HardEvent. Code that is not seen cannot have set an id just taken from the pool."""
    visits = _visits_of(kernel, unit)
    taken = {each.event.result: each.event for each in visits if each.event.kind in _FROM_POOL}
    for route, groups in _unanswered(kernel, visits).items():
        if route == PRIMED or not _is_modelled(route, unit):
            continue
        with_sets = {key: calls for key, calls in groups.items() if _has(calls, _SET)}
        for key, calls in groups.items():
            if not calls or key in with_sets:
                continue
            source = taken.get(key)  # type: ignore[call-overload]
            is_fresh = source is not None and _is_in_one_function(source, calls[0].event)
            may_answer = (
                not _differ(other, key)
                and not (source and (isinstance(other, int) or (other in taken and _has(theirs, _WAIT))))
                for other, theirs in with_sets.items()
            )
            if (is_fresh or not is_blind) and not any(may_answer):
                yield calls[0], route


def repeated(kernel: Kernel, unit: Unit) -> Iterator[tuple[Visit, Visit, str]]:
    """Yield each wait that surely follows another on its event and id, with that one and the HardEvent."""
    latest: dict[str, dict[Hashable, Visit]] = {}
    for visit in _visits_of(kernel, unit):
        kind = visit.event.kind
        route = kernel.fact(visit, "event") if kind in (_SET, _WAIT) else None
        if kind == UNKNOWN_ORDER or (kind == _SET and route is None):
            latest.clear()
        elif route is not None and _is_modelled(route, unit):
            key, waits = _id_of(visit), latest.setdefault(route, {})
            if kind == _SET:
                latest[route] = {other: each for other, each in waits.items() if _differ(key, other)}
                continue
            if key in waits and waits[key].leads_to(visit):
                yield visit, waits[key], route
            waits[key] = visit


def _visits_of(kernel: Kernel, unit: Unit) -> list[Visit]:
    return [each for each in kernel.visits_of_every_core if kind_of(each.core) == unit.kind]


def _is_modelled(route: str, unit: Unit) -> bool:
    return {NUMBER.get(each) for each in route.split("_")} <= unit.pipes


def _id_of(visit: Visit) -> Hashable:
    number = visit.single(visit.event.fields["id"])
    return _form(visit.event.fields["id"], 4) if number is None else number


def _differ(first: Hashable, second: Hashable) -> bool:
    return isinstance(first, int) and isinstance(second, int) and first != second


def _has(calls: list[Visit], kind: str) -> bool:
    return any(each.event.kind == kind for each in calls)


def _is_in_one_function(first: Event, second: Event) -> bool:
    return first.calls[1:] == second.calls[1:]


def _unanswered(kernel: Kernel, visits: list[Visit]) -> dict[str, dict[Hashable, list[Visit]]]:
    """The calls by HardEvent and id, less each set with the wait that takes it on the same path."""
    routes: dict[str, dict[Hashable, list[Visit]]] = {}
    for visit in (each for each in visits if each.event.kind in (_SET, _WAIT)):
        route = kernel.fact(visit, "event")
        if route is None:
            return {}
        calls = routes.setdefault(route, {}).setdefault(_id_of(visit), [])
        last = calls[-1] if calls else None
        if last and last.is_beside(visit) and (last.event.kind, visit.event.kind) == (_SET, _WAIT):
            calls.pop()
        else:
            calls.append(visit)
    return routes


def _form(value: Expr, depth: int) -> Hashable:
    """Equal for one expression that is written twice."""
    if isinstance(value, Op | Pick) and depth:
        return getattr(value, "symbol", ""), *(_form(each, depth - 1) for each in value.operands)
    return getattr(value, "value", value)
