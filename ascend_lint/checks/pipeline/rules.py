"""Turns what the paths of each core show into findings."""

from collections.abc import Hashable, Iterator

from ascend_lint.checks.counters import AIVS, kind_of
from ascend_lint.checks.hits import Hit, blamed, hit
from ascend_lint.checks.kernel import Kernel
from ascend_lint.checks.pipeline import lone_waits, modes, races
from ascend_lint.checks.pipeline.accesses import HAZARD, MISALIGNED
from ascend_lint.checks.pipeline.events import ID_MISUSE, UNPAIRED
from ascend_lint.checks.pipeline.exploration import Exploration, Suspect
from ascend_lint.checks.pipeline.faults import Fault
from ascend_lint.checks.pipeline.forms import Forms
from ascend_lint.checks.pipeline.unit import Traits, shared_unit
from ascend_lint.results import Remark
from ascend_lint.semantics.blame import written_site
from ascend_lint.semantics.trace import UNFOLLOWED, Event, Reach, steps_in

_REDUNDANT_SHARE = 0.3
_CUBE_KINDS = ("mmad", "load", "fixpipe")
_OTHER_CALL = {
    "double-set": "it was set here",
    "other-event": "the id is allocated here",
    "exhausted": "a buffer stays here",
    "growing": "a buffer stays here",
    "double-free": "it was freed here",
    "after-free": "it was freed here",
    "two-pipes": "the first is made here",
    "apart": "the other tensor is used here",
}
_HIDDEN_BY = {
    **dict.fromkeys(("never-set", "left-set", "left-on"), Reach.EVENTS),
    **dict.fromkeys(("empty", "held", "used"), Reach.QUEUES),
    "double-set": Reach.ALL,
}
"""The cases that code which is not seen could put right, with how far it would have to reach."""


def check(kernel: Kernel) -> Iterator[Hit]:
    kinds = tuple((kind, Traits.of(kernel, kind)) for kind in _kinds(kernel))
    key, found = (kernel.trace, kinds), kernel.effort.path_hits
    if key not in found:
        found[key] = list(_hits(kernel, kinds))
    return iter(found[key])


def _hits(kernel: Kernel, kinds: tuple[tuple[str, Traits], ...]) -> Iterator[Hit]:
    trace, entry = kernel.trace, (kernel.entry[0], Traits.of(kernel, AIVS[0]))
    spans = {(each.core, each.event.calls[0]) for each in kernel.visits_of_every_core}
    calls: set[Hashable] = {(core, at.site[:2]) for core, at in spans}
    if trace.is_garbled or trace.problems or not kernel.effort.admits(entry, calls):
        return
    forms = Forms()
    explorations = [Exploration(kernel, shared_unit(kernel.sdk, *each), entry, forms) for each in kinds]
    for each in explorations:
        unseen = [event.fields["reach"].value for event in each.layout.events if event.kind == UNFOLLOWED]
        reach = Reach.ALL if trace.is_open else max(unseen, default=Reach.NOTHING)
        unset, lone = set(), set()
        told: set[object] = set()
        for suspect in each.suspects:
            fault = suspect.fault
            is_hidden = fault.case in _HIDDEN_BY and reach >= _HIDDEN_BY[fault.case]
            identity = _identity(suspect)
            if not is_hidden and identity not in told:
                told.add(identity)
                unset.add(fault.facts.get("event"))
                yield _hit(suspect, each, explorations, trace.is_open or bool(unseen))
        for wait, route in lone_waits.find(kernel, each.unit, reach >= Reach.EVENTS):
            if route not in unset:
                lone.add(route)
                yield hit(UNPAIRED, "lone-wait", wait.event, "id", {"event": route}, is_pairing=True)
        for wait, earlier, route in lone_waits.repeated(kernel, each.unit):
            if route not in unset | lone:
                found = hit(UNPAIRED, "second-wait", wait.event, "id", {"event": route}, is_pairing=True)
                found.related.append(
                    Remark(blamed(earlier.event, "id").location, "the last set is taken here")
                )
                yield found
    if not trace.is_open:
        yield from races.check(explorations)
        yield from _redundant_barriers(kernel, explorations)


def _identity(suspect: Suspect) -> Hashable:
    """Equal for the faults that are one mistake."""
    fault = suspect.fault
    jumps = frozenset(each for each in suspect.unsound if not isinstance(each, Event))
    if jumps and fault.case in ("exhausted", "growing"):
        return fault.rule, jumps
    if fault.case == "left-set":
        # Events that are primed together and never drained.
        return fault.case, fault.event.calls[1:]
    if fault.case in ("after-free", "two-pipes") and fault.other:
        return fault.case, fault.other.calls[0]
    if fault.case == "other-event" and fault.other:
        return fault.case, fault.other.calls[0], fault.event.kind == "event-release"
    return fault.rule, fault.event.calls[0], fault.other and fault.other.calls[0]


def _kinds(kernel: Kernel) -> list[str]:
    """With no type stated, the compiler starts the kinds of core that have work."""
    programs = kernel.trace.programs
    if kernel.trace.kernel_type or not kernel.chip.cores:
        return list(dict.fromkeys(map(kind_of, kernel.cores)))
    has_cube_work = any(
        isinstance(each, Event) and each.kind in _CUBE_KINDS for each in steps_in(programs.get("AIC", []))
    )
    is_own = programs.get("AIC") is not programs.get("AIV") and kernel.has_flags
    return [kind for kind in sorted(programs) if kind != "AIC" or has_cube_work or is_own]


def _hit(suspect: Suspect, own: Exploration, explorations: list[Exploration], is_blind: bool) -> Hit:
    fault = suspect.fault
    if fault.rule == HAZARD and fault.other:
        return _hazard(fault, fault.other)
    case, calls = fault.case, own.calls_on(fault.subject)
    blame = "id" if fault.rule in (UNPAIRED, ID_MISUSE) else ""
    fellows = sorted({blamed(each, blame).location for each in calls})
    elsewhere = None
    if case == "never-set":
        others = (each for each in explorations if each is not own)
        faults = (each.fault for other in others for each in other.suspects)
        elsewhere = next(
            (each for each in faults if (each.subject, each.case) == (fault.subject, "left-set")), None
        )
        case = "other-core" if elsewhere else case
    elif fault.rule == modes.RULE and len({each.name for each in calls}) > 1:
        case = "some-exit"
    is_sure = not is_blind and own.is_certain(suspect)
    found = hit(fault.rule, case, fault.event, blame, fault.facts, is_pairing=True, is_unsure=not is_sure)
    found.is_about_types = fault.rule == MISALIGNED
    if fault.other:
        found.related.insert(0, Remark(blamed(fault.other, blame).location, _OTHER_CALL[fault.case]))
    if elsewhere:
        found.related.insert(
            0, Remark(blamed(elsewhere.event, blame).location, "the other core sets it here")
        )
    jumps = (each[0].at for each in suspect.unsound if not isinstance(each, Event))
    found.related += sorted(Remark(written_site(at).location, "the path turns here") for at in jumps if at)
    found.related += [Remark(each, "it is also used here") for each in fellows[:8]]
    return found


def _hazard(fault: Fault, earlier: Event) -> Hit:
    """Point at the function that leads to both accesses, since the event belongs there."""
    later = fault.event
    pairs = zip(reversed(earlier.calls), reversed(later.calls), strict=False)
    first, second = next((each for each in pairs if each[0] != each[1]), (earlier.calls[0], later.calls[0]))
    found = Hit(HAZARD, fault.case, written_site(second), fault.facts, event=later, is_pairing=True)
    facts = fault.facts
    verbs = {True: "writes", False: "reads"}
    found.related = [
        Remark(blamed(later).location, f"{later.name} {verbs[facts['writes']]} it here, on {facts['pipe']}"),
        Remark(
            blamed(earlier).location,
            f"{earlier.name} {verbs[facts['wrote']]} it here, on {facts['other_pipe']}",
        ),
        Remark(written_site(first).location, "the earlier access is made in this call"),
    ]
    return found


def _redundant_barriers(kernel: Kernel, explorations: list[Exploration]) -> Iterator[Hit]:
    paths = [path.traffic.dependences for each in explorations for path in each.paths]
    every = {blamed(event).location for path in paths for event in path.barriers}
    idle = every - {blamed(event).location for path in paths for event in path.needed}
    if idle and len(idle) >= _REDUNDANT_SHARE * len(every):
        facts = {"idle": len(idle), "every": len(every), "kernel": kernel.entry[0]}
        related = [Remark(each, "this barrier orders nothing") for each in sorted(idle)]
        yield Hit("redundant-barrier", "share", written_site(kernel.trace.at), facts, related)
