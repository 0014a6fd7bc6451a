"""Weighs what the builds and chips of one root file gave, so that one mistake is one finding."""

from msgspec import Struct
from msgspec.structs import replace

from ascend_lint.checks.hits import Hit
from ascend_lint.checks.kernel import Kernel
from ascend_lint.engine.merging import merged
from ascend_lint.results import Finding
from ascend_lint.semantics.trace import UNFOLLOWED, Event

_Chips = tuple[str, ...]
_Guesses = frozenset[tuple[str, int]]
_NEEDS_PARTNER = frozenset({"kernel-type-mismatch", "unmatched-wait", "unmatched-set"})
_COMPARED = ("mmad", "fixpipe", "load", "fill", "reservation", "placement", "raw-array")
LACKS_FEATURE = frozenset({"mode-unsupported", "unsupported-api"})


class _Sighting(Struct):
    finding: Finding
    call: object
    inner: object
    """The call without its callers."""
    guesses: set[_Guesses] = set()
    is_conditional: bool = True
    is_up_to_key: bool = True
    is_unexcused: bool = False
    is_about_types: bool = False
    joins_types: bool = False
    """It rests on several calls, each of which a data type may choose."""


class Verdicts:
    def __init__(self, is_built_for_all: bool, is_asked_for: bool) -> None:
        """`is_asked_for` says that the user named the chips, and the operator did not merely list them."""
        self._is_asked_for = is_asked_for
        self._sound_on: dict[object, set[_Chips]] = {}
        self._sound_when_run: dict[object, set[_Chips]] = {}
        self._paired_on: dict[object, set[_Chips]] = {}
        self._is_built_for_all = is_built_for_all
        self._seen: dict[tuple[object, _Chips], _Sighting] = {}
        self._reached: dict[object, dict[_Chips, set[_Guesses]]] = {}
        self._plain: list[Finding] = []
        self._lacking: set[_Chips] = set()

    def add_plain(self, finding: Finding, chips: _Chips) -> None:
        self._plain.append(replace(finding, chips=chips))

    def add(self, kernel: Kernel, chips: _Chips, found: list[tuple[Hit, Finding]]) -> None:
        lacks_flags = kernel.uses_absent_mode or (not kernel.chip.cores and kernel.has_flags)
        if lacks_flags or any(_suggests_other_chip(*each) for each in found):
            self._lacking.add(chips)
        guesses = frozenset(kernel.trace.guesses.items())
        shown = [(_inner(hit.event), each.rule) for hit, each in found if hit.event and not each.strict_only]
        lone = set() if kernel.trace.has_tensors else _without_partner(kernel)
        lone.update(call for call, rule in shown if rule in _NEEDS_PARTNER)
        faulty = lone.union(call for call, _ in shown)
        is_blind = bool(kernel.of_kind(UNFOLLOWED))
        always = {visit.event for visit in kernel.visits if not visit.is_conditional}
        # Most calls on tensors are never the place of a finding, and telling places costs time.
        blamed = {hit.event for hit, _ in found}
        for visit in kernel.visits_of_every_core if kernel.trace.has_tensors else kernel.visits:
            if kernel.trace.has_tensors and visit.event not in blamed and visit.event.kind not in _COMPARED:
                continue
            self._reached.setdefault(visit.event.place, {}).setdefault(chips, set()).add(guesses)
            if is_blind or (inner := _inner(visit.event)) in lone:
                continue
            self._paired_on.setdefault(inner, set()).add(chips)
            if inner not in faulty:
                self._sound_on.setdefault(inner, set()).add(chips)
                if kernel.was_run:
                    self._sound_when_run.setdefault(inner, set()).add(chips)
        for hit, finding in found:
            if hit.is_about_types and guesses and kernel.trace.is_garbled:
                # A lost brace may have moved the call into the arm of another type.
                continue
            finding = replace(finding, chips=chips)
            if hit.event is None:
                self._plain.append(finding)
                continue
            key = (
                (finding.rule, finding.location, finding.level, finding.strict_only, hit.event.place),
                chips,
            )
            sighting = self._seen.setdefault(key, _Sighting(finding, hit.event.place, _inner(hit.event)))
            sighting.guesses.add(guesses)
            sighting.is_about_types |= hit.is_about_types
            sighting.joins_types |= hit.is_pairing and kernel.trace.has_tensors
            sighting.is_unexcused |= hit.is_unexcused
            sighting.is_conditional &= hit.event not in always and not hit.is_unexcused
            sighting.is_up_to_key &= bool(kernel.trace.builds)
            if finding.fix != sighting.finding.fix:
                sighting.finding = replace(sighting.finding, fix=None)

    def findings(self) -> list[Finding]:
        sightings = list(self._seen.values())
        if not self._is_built_for_all:
            sightings = self._wrong_wherever_it_builds(sightings)
        return merged([*self._plain, *map(self._weighed, sightings)])

    def _weighed(self, sighting: _Sighting) -> Finding:
        """An error needs a build that is made and a path that is taken. The host may rule out either."""
        finding = sighting.finding
        reaching = self._reached[sighting.call][finding.chips]
        # A build that was not run says nothing against a fault that only a run shows.
        sound = self._paired_on if finding.rule in _NEEDS_PARTNER else self._sound_on
        sound_on = (self._sound_when_run if finding.story else sound).get(sighting.inner, set())
        is_sound_elsewhere = finding.chips in sound_on
        # Guessed data types may be a combination that the operator does not list.
        may_rest_on_guess = finding.rule == "mmad-operands" or (
            sighting.is_conditional and finding.rule in _NEEDS_PARTNER
        )
        is_mixed = all(len({value for _, value in each}) > 1 for each in sighting.guesses)
        may_rest_on_guess |= sighting.joins_types and is_mixed
        is_built = (sighting.guesses == reaching and not (is_sound_elsewhere or may_rest_on_guess)) or any(
            len(each) <= 1 and all(value >= 0 for _, value in each) for each in sighting.guesses
        )
        is_for_other_chip = bool(sound_on - {finding.chips}) and not self._is_asked_for
        hedged = replace(
            finding, level="warning", message=f"{finding.message}, unless the host never chooses this path"
        )
        has_sound_types = is_for_other_chip or sighting.guesses != reaching
        if sighting.is_about_types and all(sighting.guesses) and (is_mixed or has_sound_types):
            return replace(hedged, strict_only=True)
        if is_sound_elsewhere and not sighting.is_unexcused and _is_for_other_builds(sighting, is_built):
            return replace(hedged, strict_only=True)
        may_be_avoided = (sighting.is_conditional or sighting.is_up_to_key) and is_for_other_chip
        may_be_avoided |= sighting.is_conditional and finding.rule == "kernel-type-mismatch"
        return hedged if finding.level == "error" and (may_be_avoided or not is_built) else finding

    def _wrong_wherever_it_builds(self, sightings: list[_Sighting]) -> list[_Sighting]:
        """Where the chip is a guess, leave out those that lack a feature, and what the others accept."""
        every = {chips for by_chips in self._reached.values() for chips in by_chips}
        able = every - self._lacking or every
        wrong_on: dict[object, set[_Chips]] = {}
        for each in sightings:
            if not each.finding.strict_only:
                wrong_on.setdefault((each.finding.rule, each.call), set()).add(each.finding.chips)
        return [
            each
            for each in sightings
            if each.finding.chips in able
            and (
                each.finding.strict_only
                or able & self._reached[each.call].keys() <= wrong_on[each.finding.rule, each.call]
            )
        ]


def _suggests_other_chip(hit: Hit, finding: Finding) -> bool:
    is_past_last_id = finding.rule == "event-id-misuse" and not (hit.is_pairing or finding.strict_only)
    return finding.rule in LACKS_FEATURE or is_past_last_id


def _is_for_other_builds(sighting: _Sighting, is_built: bool) -> bool:
    """Shared code that only other tiling keys or other types bring into play is how operators are written."""
    if sighting.finding.rule in _NEEDS_PARTNER:
        return sighting.is_conditional or all(map(_mixes_types, sighting.guesses))
    is_usual = not sighting.finding.story and any(map(_has_one_type, sighting.guesses))
    return sighting.is_conditional and not (is_built or is_usual)


def _types_in(guesses: _Guesses) -> set[int]:
    return {value for name, value in guesses if name.startswith("ORIG_DTYPE_")}


def _mixes_types(guesses: _Guesses) -> bool:
    return len(_types_in(guesses)) > 1


def _has_one_type(guesses: _Guesses) -> bool:
    """A type that the source names, for every operand that matters, is nearly always listed."""
    return len(types := _types_in(guesses)) == 1 and min(types) >= 0


def _without_partner(kernel: Kernel) -> set[object]:
    """Silence about these shows only that something unknown might be their partner."""
    raised = {counter for use in kernel.uses if use.is_set for counter in use.counters}
    taken = {counter for use in kernel.uses if not use.is_set for counter in use.counters}
    both = raised & taken
    paired = {_inner(use.event) for use in kernel.uses if not both.isdisjoint(use.counters)}
    return {_inner(use.event) for use in kernel.uses if use.counters} - paired


def _inner(event: Event) -> object:
    return event.place[0], tuple(each.call[:2] for each in event.arguments.values())
