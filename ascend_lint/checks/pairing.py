"""Sets against waits: each wait needs a set that raises its counter, and each set a wait."""

from collections.abc import Iterator, Sequence
from typing import Any

from msgspec.structs import replace

from ascend_lint.checks import fixes
from ascend_lint.checks.counters import AIC, AIVS, FFTS, IDS, INTRA, Counter, kind_of
from ascend_lint.checks.hits import Hit, blamed, cores_in_words, flag_in_words, hit, partner
from ascend_lint.checks.kernel import BARRIER, Kernel, Use
from ascend_lint.checks.protocol.parting import aiv1_turn, turn_in_words
from ascend_lint.results import Remark
from ascend_lint.semantics.trace import UNFOLLOWED, Const, Expr, Op

_Handshake = tuple[str, int]


def check(kernel: Kernel) -> Iterator[Hit]:
    if kernel.chip.cores and not kernel.trace.is_garbled:
        found = list(Pairing(kernel, kernel.trace.is_open).hits())
        yield from found
        if kernel.trace.is_open and not found and _has_both_halves(kernel):
            yield from (replace(each, is_unsure=True) for each in Pairing(kernel, is_open=False).hits())


def _has_both_halves(kernel: Kernel) -> bool:
    """Whether open code has calls of its own for each kind of core, and so holds their partners too."""
    cube, vector = (
        {each.event.place for each in kernel.uses if each.core == core} for core in (AIC, AIVS[0])
    )
    is_in_doubt = kernel.trace.problems or kernel.trace.is_loose
    is_apart = bool(cube and vector) and cube.isdisjoint(vector)
    return is_apart and not is_in_doubt and not any(each.symbol for each in kernel.uses)


def _handshake(counter: Counter) -> _Handshake:
    return counter.symbol, counter.id % IDS


class Pairing:
    def __init__(self, kernel: Kernel, is_open: bool) -> None:
        self.kernel = kernel
        self.is_open = is_open
        self.sets: dict[Counter, list[Use]] = {}
        self.waits: dict[Counter, list[Use]] = {}
        for use in kernel.uses:
            for counter in use.counters:
                (self.sets if use.is_set else self.waits).setdefault(counter, []).append(use)
        self._by_library = {(each.core_kind, each.bank, each.id) for each in kernel.taken}
        self._unfollowed = kernel.of_kind(UNFOLLOWED)
        self._unresolved = [
            use for use in kernel.uses if use.ids is None or use.bank is None or use.mode is None
        ]
        self._explained = {
            (use.symbol, number % IDS)
            for use in kernel.uses
            if self._is_wrong_alone(use)
            for number in use.ids or ()
        }
        """The handshakes that already have a finding, of which any other would be an echo."""

    def _is_wrong_alone(self, use: Use) -> bool:
        return self.kernel.lacks_peer_for(use) or self.kernel.lacks_mode_of(use)

    def hits(self) -> Iterator[Hit]:
        if self.kernel.lacks_peer and any(map(self._is_wrong_alone, self.kernel.uses)):
            return
        yield from self._barriers()
        starved = [each for each in self.waits if not self._is_served(each)]
        starved = [each for each in starved if _handshake(each) not in self._explained]
        found = [each for counter in starved for each in self._explain_starved(counter, starved)]
        yield from found
        yield from self._bare_waits_on_unknown_ids()
        yield from self._written_modes()
        yield from self._uneven_twins()
        hung = {kind_of(each.core) for each in starved if any(not hit.is_unsure for hit in found)}
        yield from self._spare_sets(hung)

    def _may_hide(self, counter: Counter, is_set: bool, twins: Sequence[Use] = ()) -> bool:
        """Whether something unknown might be the missing set or wait, which would lie beside its twins."""
        rounds = {each.visit.loops for each in twins}
        is_blind = any(not twins or each.loops in rounds for each in self._unfollowed)
        if is_blind or (kind_of(counter.core), counter.bank, counter.id % IDS) in self._by_library:
            return True
        for use in self._unresolved:
            if use.is_set != is_set or (is_set and use.bank not in (None, counter.bank)):
                continue
            if twins and (use.visit.loops not in rounds or self._has_own_twin(use)):
                continue
            if not use.may_have(counter.id):
                continue
            reached = {each.core for number in (0, IDS) for each in use.counters_for(number)}
            if counter.core in (reached or ([counter.core] if is_set else [use.core])):
                return True
        return False

    def _has_own_twin(self, use: Use) -> bool:
        """Whether it is one of two calls whose ids are not known, but lie 16 apart."""
        own = use.event.fields["id"]
        fellows = (each for each in self._unresolved if (each.core, each.is_set) == (use.core, use.is_set))
        others = (each.event.fields["id"] for each in fellows if each.visit.guard is use.visit.guard)
        return any(_is_twin(own, each) or _is_twin(each, own) for each in others)

    def _absent_aivs(self, counter: Counter) -> list[str]:
        """In modes 0 to 2 a counter rises only when every AIV has set it."""
        setters = {each.core for each in self.sets.get(counter, ())}
        needs_all = counter.bank == FFTS and setters and AIC not in setters and not self.is_open
        return [core for core in self.kernel.aivs if core not in setters] if needs_all else []

    def _is_served(self, counter: Counter) -> bool:
        return counter in self.sets and not self._absent_aivs(counter)

    def _facts(self, counter: Counter, use: Use) -> dict[str, Any]:
        alike = [
            each.core
            for each in self.kernel.uses
            if each.event.place == use.event.place and each.is_set == use.is_set
        ]
        return {
            "id": flag_in_words([counter.id], counter.symbol),
            "twin": flag_in_words([counter.id % IDS + IDS], counter.symbol),
            "cores": cores_in_words(alike),
            "mode": use.mode,
            "pipe": use.pipe,
            "call": use.event.name,
        }

    def _explain_starved(self, counter: Counter, starved: list[Counter]) -> Iterator[Hit]:
        is_hidden = self._may_hide(counter, is_set=True)
        is_second = counter.core == AIVS[1] and counter.bank == INTRA
        twins = self.sets.get(counter._replace(core=AIVS[0]), []) if is_second else []
        for wait in self.waits[counter]:
            facts = self._facts(counter, wait)
            stray = None if counter in self.sets else self._stray_set(counter, wait)
            is_spare = stray is not None and not any(each in self.waits for each in stray.counters)
            # A set that has its own wait may belong to another handshake than one under an `if`.
            is_meant = not wait.visit.is_conditional or wait.event.arguments["mode"].is_defaulted
            # Of the ids that a wait may have, not each need occur.
            is_meant &= not any(map(self._is_served, wait.counters))
            if stray and (is_spare or is_meant):
                if is_spare or not (is_hidden or self.is_open):
                    self._explained.add(_handshake(counter))
                    yield self._mismatch(wait, stray, facts, is_unsure=is_hidden or self.is_open)
            elif (is_hidden or self.is_open) and (sibling := self._mode_4_beside(wait)):
                yield _among_mode_4(wait, sibling, facts)
            elif twins:
                if not self._may_hide(counter, True, twins):
                    yield from self._missing_second_set(counter, wait, facts)
            elif not (is_hidden or self.is_open):
                yield from self._unmatched_wait(counter, wait, facts, starved)

    def _bare_waits_on_unknown_ids(self) -> Iterator[Hit]:
        for wait in self._unresolved:
            if not wait.is_set and wait.ids is None and (sibling := self._mode_4_beside(wait)):
                yield _among_mode_4(wait, sibling, self._facts(Counter(wait.core, FFTS, 0), wait))

    def _mode_4_beside(self, wait: Use) -> Use | None:
        """Another call of the code, if the wait is bare and all the others are in mode 4."""
        others = [each for each in self.kernel.uses if each.event.place[0] != wait.event.place[0]]
        mode = wait.event.arguments.get("mode")
        is_odd = mode and mode.is_defaulted and all(each.mode == 4 and each.bank == INTRA for each in others)
        return others[0] if is_odd and others else None

    def _stray_set(self, counter: Counter, wait: Use) -> Use | None:
        """A set of the same id that would reach this wait in another mode."""
        fitting = [
            use
            for use in self.kernel.uses
            if use.is_set
            and use.mode is not None
            and (counter.symbol, counter.id % IDS) in {(use.symbol, each % IDS) for each in use.ids or ()}
            and (
                kind_of(use.core) != kind_of(wait.core)
                or (use.bank != wait.bank and use.bank == FFTS and use.mode != 2)
            )
            and (use.bank != wait.bank or (use.bank == FFTS and use.mode != 2 and not self.is_open))
        ]
        return min(fitting, key=lambda use: any(each in self.waits for each in use.counters), default=None)

    def _mismatch(self, wait: Use, stray: Use, facts: dict[str, Any], is_unsure: bool) -> Hit:
        setters = cores_in_words(
            each.core for each in self.kernel.uses if each.event.place == stray.event.place
        )
        facts |= {
            "wanted": 2 if wait.bank == FFTS else wait.mode,
            "set_mode": stray.mode,
            "setters": setters,
            "mode_name": fixes.mode_spelling(stray, wait),
        }
        if stray.bank == FFTS and stray.mode != 2 and kind_of(stray.core) != kind_of(wait.core):
            found = hit("mode-mismatch", "wrong-audience", stray.event, "mode", facts)
            found.related[:0] = partner(wait, f"{facts['cores']} waits for it here")
        else:
            is_bare = wait.event.arguments["mode"].is_defaulted
            found = hit(
                "default-template-wait" if is_bare else "mode-mismatch",
                "other-bank",
                wait.event,
                "mode",
                facts,
            )
            found.related[:0] = partner(
                stray, f"{setters} sets it in mode {stray.mode}, which counts separately", "mode"
            )
            found.fix = None if is_unsure else fixes.wait_mode(wait, stray, self.kernel)
        found.is_pairing, found.is_unsure = True, is_unsure
        return found

    def _missing_second_set(self, counter: Counter, wait: Use, facts: dict[str, Any]) -> Iterator[Hit]:
        first = self.sets[counter._replace(core=AIVS[0])][0]
        if self.is_open and any(len(self._roles(each)) > 1 for each in (first, wait)):
            return
        self._explained.add(_handshake(counter))
        is_unsure = wait.visit.is_doubtful or self.is_open or self._may_hide(counter, True)
        case = "maybe-never-set" if is_unsure else "never-set"
        found = hit("missing-aiv1-offset", case, first.event, "", facts, is_pairing=True)
        found.related[:0] = partner(wait, "AIV1 waits for it here") + self._callers(first)
        yield found

    def _roles(self, use: Use) -> set[str]:
        return {kind_of(each.core) for each in self.kernel.uses if each.event.place == use.event.place}

    @staticmethod
    def _callers(use: Use) -> list[Remark]:
        chosen = blamed(use.event, "id")
        return (
            [Remark(chosen.location, "the id is given here")] if chosen[:3] != blamed(use.event)[:3] else []
        )

    def _unmatched_wait(
        self, counter: Counter, wait: Use, facts: dict[str, Any], starved: list[Counter]
    ) -> Iterator[Hit]:
        self._explained.add(_handshake(counter))
        lacking = [each for each in wait.counters if each in starved]
        facts["id"] = flag_in_words(each.id for each in lacking)
        absent = self._absent_aivs(counter)
        case = "one-aiv" if absent else "never-set" if len(lacking) == len(wait.counters) else "some-ids"
        found = hit("unmatched-wait", case, wait.event, "id", facts | {"absent": absent}, is_pairing=True)
        found.is_unsure = wait.visit.is_doubtful and self._is_served(
            counter._replace(core=AIVS[counter.core == AIVS[0]])
        )
        found.is_unsure |= any(each.is_set and each.may_wrap_to(counter.id) for each in self._unresolved)
        if absent:
            # A build that is not meant to come here would lack the sets of both AIVs.
            found.is_unexcused = True
            skipped = self.sets[counter][0]
            turn = aiv1_turn(self.kernel.trace.programs["AIV"], skipped.event)
            found.related[:0] = partner(skipped, f"{absent[0]} never gets to this set")
            found.related += [turn_in_words(turn)] if turn and absent == [AIVS[1]] else []
        spare = (each for each in self.sets if each.core == counter.core and each not in self.waits)
        for each in [] if absent else list(spare)[:2]:
            found.related += partner(self.sets[each][0], f"this sets flag {each.id}, which nothing takes")
        yield found

    def _written_modes(self) -> Iterator[Hit]:
        for counter, waits in self.waits.items():
            sets = self.sets.get(counter, [])
            for wait in waits if sets and _handshake(counter) not in self._explained else ():
                mode = wait.event.arguments.get("mode")
                written = self.kernel.fact(wait.visit, "mode")
                is_written = mode and mode.written and not mode.is_defaulted and written is not None
                if (
                    is_written
                    and all(each.mode != written for each in sets)
                    and not self._may_hide(counter, True)
                ):
                    facts = self._facts(counter, wait) | {
                        "set_mode": sets[0].mode,
                        "mode_name": fixes.mode_spelling(sets[0], wait),
                    }
                    found = hit(
                        "mode-mismatch",
                        "differs" if written else "zero",
                        wait.event,
                        "mode",
                        facts,
                        is_pairing=True,
                    )
                    found.related[:0] = partner(sets[0], f"it is set in mode {sets[0].mode}", "mode")
                    yield found

    def _uneven_twins(self) -> Iterator[Hit]:
        """Where both AIVs do the same, each of the AIC's calls for AIV0 needs its twin for AIV1."""
        for is_set, own, theirs in ((True, self.sets, self.waits), (False, self.waits, self.sets)):
            for first, uses in own.items():
                if first.bank != INTRA or (first.core, first.id // IDS) != ((AIVS[0] if is_set else AIC), 0):
                    continue
                second = first._replace(core=AIVS[1]) if is_set else first._replace(id=first.id + IDS)
                partners = theirs.get(second, [])
                is_alike = {each.event for each in partners} == {each.event for each in theirs.get(first, ())}
                if (
                    not partners
                    or _handshake(first) in self._explained
                    or self._may_hide(second, is_set, uses)
                ):
                    continue
                if self.is_open and any(len(self._roles(each)) > 1 for each in (*uses, *partners)):
                    continue
                if (is_alike or second not in own) and (lone := _without_twin(uses, own.get(second, []))):
                    self._explained.add(_handshake(first))
                    case = "fewer-sets" if is_set else "fewer-waits" if second in own else "never-waited"
                    found = hit(
                        "missing-aiv1-offset", case, lone.event, "", self._facts(first, lone), is_pairing=True
                    )
                    found.is_unsure = self.is_open or any(each.visit.is_doubtful for each in partners)
                    found.is_unsure |= self._may_hide(second, is_set)
                    label = "AIV1 waits for it here" if is_set else "AIV1 sets it here"
                    found.related[:0] = partner(partners[0], label) + self._callers(lone)
                    yield found

    def _spare_sets(self, hung: set[str]) -> Iterator[Hit]:
        for counter, sets in self.sets.items() if not self.is_open else ():
            if (
                counter in self.waits
                or _handshake(counter) in self._explained
                or kind_of(counter.core) in hung
            ):
                continue
            # One signal in modes 0 to 2 reaches both AIVs, and it is enough that one takes it.
            is_taken = counter.bank == FFTS and any(
                counter._replace(core=core) in self.waits for core in AIVS if counter.core in AIVS
            )
            if is_taken or self._may_hide(counter, is_set=False):
                continue
            for use in sets:
                if not use.is_dropped and not any(each in self.waits for each in use.counters):
                    facts = self._facts(counter, use) | {"id": flag_in_words(use.ids or ())}
                    yield hit("unmatched-set", "never-taken", use.event, "id", facts, is_pairing=True)

    def _barriers(self) -> Iterator[Hit]:
        mixed = [each for each in self.kernel.of_kind(BARRIER) if self.kernel.fact(each, "vector_only") == 0]
        by_hand = any(each.id % IDS in (11, 12, 13) for each in (*self.sets, *self.waits))
        absent = [core for core in self.kernel.cores if all(each.core != core for each in mixed)]
        if mixed and absent and not (self.is_open or self._unfollowed or by_hand or self._unresolved):
            facts = {"cores": cores_in_words(each.core for each in mixed), "absent": cores_in_words(absent)}
            yield hit("unmatched-wait", "barrier", mixed[0].event, "", facts, is_pairing=True)


def _among_mode_4(wait: Use, sibling: Use, facts: dict[str, Any]) -> Hit:
    found = hit("default-template-wait", "among-mode-4", wait.event, "mode", facts)
    found.related[:0] = partner(sibling, "this one is in mode 4", "mode")
    found.is_pairing = found.is_unsure = True
    return found


def _is_twin(first: Expr, second: Expr) -> bool:
    if not isinstance(second, Op) or second.symbol != "+":
        return False
    base, added = second.operands
    return base is first and isinstance(added, Const) and added.value == IDS


def _without_twin(firsts: list[Use], seconds: list[Use]) -> Use | None:
    """A call for AIV0 that has no call for AIV1 on the same path, provided that none is left over."""
    unpaired = list(seconds)
    lone = []
    for use in reversed(firsts):
        twins = [each for each in unpaired if each.visit.is_beside(use.visit)]
        twin = min(twins, key=lambda each: abs(each.visit.order - use.visit.order - 0.25), default=None)
        if twin:
            unpaired.remove(twin)
        else:
            lone.append(use)
    return lone[0] if lone and not unpaired else None
