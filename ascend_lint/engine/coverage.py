"""Says which calls in the text the evaluation reached, and which of them it resolved."""

import re

from ascend_lint.checks.counters import kind_of
from ascend_lint.checks.kernel import SET, WAIT, Kernel, Use
from ascend_lint.engine.jobs import Place
from ascend_lint.engine.needs import JUDGED_ALONE
from ascend_lint.syntax.source import Site

MOST_IDS = 4

_NAME = re.compile(r"(?:\w*\s*::\s*|[\w\[\]]+\s*(?:\.|->)\s*|template\s+)*")


def _place(site: Site) -> Place:
    qualifier = _NAME.match(site.file.code, site.start, site.end)
    return site.file.path, qualifier.end() if qualifier else site.start


class Coverage:
    def __init__(self) -> None:
        self._by_chip: dict[str, dict[Place, str]] = {}

    def calls(self, is_built_for_all: bool) -> dict[Place, str]:
        """Where the chip is a guess, a gap on one chip may only mean that the code is not for it."""
        reasons: dict[Place, list[str]] = {}
        for calls in self._by_chip.values():
            for place, reason in calls.items():
                reasons.setdefault(place, []).append(reason)
        return {place: (max if is_built_for_all else min)(each) for place, each in reasons.items()}

    def add_reached(self, kernel: Kernel) -> None:
        """Where tensors are traced, it only matters which calls need no evaluation of their own."""
        calls = self._by_chip.setdefault(kernel.chip.name, {})
        spans = {
            each.event.calls[0] for each in kernel.visits_of_every_core if each.event.kind in JUDGED_ALONE
        }
        calls.update((_place(each.site), "") for each in spans)

    def add(self, kernel: Kernel) -> None:
        calls = self._by_chip.setdefault(kernel.chip.name, {})
        by_event: dict[object, list[Use]] = {}
        for use in kernel.uses:
            by_event.setdefault(use.event.place, []).append(use)
        for visit in {each.event: each for each in kernel.visits}.values():
            uses = by_event.get(visit.event.place, [])
            if (
                uses
                or (visit.event.kind not in (SET, WAIT) and visit.event.kind != "unfollowed")
                or not kernel.chip.cores
            ):
                reason = _gap(uses, kernel)
                for at in visit.event.calls:
                    place = _place(at.site)
                    calls[place] = calls.get(place) or reason


def _gap(uses: list[Use], kernel: Kernel) -> str:
    if any(each.mode is None for each in uses):
        return "its mode is not known"
    if any(each.ids is None or each.symbol for each in uses):
        return "its id is not known"
    if any(len(each.ids or ()) > MOST_IDS for each in uses):
        return f"its id is one of more than {MOST_IDS}"
    if kernel.trace.is_open and len({kind_of(each.core) for each in uses}) > 1:
        return "no entry reaches it, and nothing else tells its core"
    return ""
