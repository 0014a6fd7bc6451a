"""One kernel's handshakes as SVG. Every text from a source file is escaped."""

import os
from collections.abc import Callable, Iterator, Sequence
from html import escape

from ascend_lint.report.lanes import CALL_HEIGHT, Box, Layout
from ascend_lint.report.wording import printable
from ascend_lint.results import Diagram, Finding, Location

_LANE_WIDTH, _LANE_GAP, _CALL_WIDTH, _INSET = 264, 84, 216, 4
_MOST_INSETS = 5
_LONGEST_LABEL = 31


def text(words: str) -> str:
    return escape(printable(words))


def _shortened(words: str, length: int = _LONGEST_LABEL) -> str:
    return text(words if len(words) <= length else words[: length - 1] + "…")


def calls_at(diagram: Diagram, places: Sequence[Location]) -> list[int]:
    return [number for number, each in enumerate(diagram.calls) if not set(places).isdisjoint(each.places)]


class Drawing:
    def __init__(
        self, diagram: Diagram, findings: Sequence[Finding], source: Callable[[Location], str]
    ) -> None:
        """`source` gives the id of the element that holds the text around a place."""
        self._diagram = diagram
        self._source = source
        self._faulty_calls: set[int] = set()
        self._faulty_arrows: dict[tuple[int, int], None] = {}
        for finding in findings:
            self._mark(finding)
        self._arrows = tuple(dict.fromkeys([*diagram.arrows, *self._faulty_arrows]))
        self._layout = Layout(Diagram(diagram.cores, diagram.calls, diagram.loops, self._arrows))

    def _mark(self, finding: Finding) -> None:
        """A wait that nothing answers gets the arrow that was meant. Otherwise the call's own turn red."""
        diagram, calls = self._diagram, self._diagram.calls
        blamed = calls_at(diagram, [finding.location])
        named = blamed + calls_at(diagram, [each.location for each in finding.related])
        answered = {taken for _, taken in diagram.arrows}
        meant = [
            (given, taken)
            for taken in named
            if calls[taken].verb == "wait" and taken not in answered
            for given in named
            if calls[given].verb == "set" and (calls[given].core == "AIC") != (calls[taken].core == "AIC")
        ]
        answering = {given for given, _ in diagram.arrows}
        meant = [each for each in meant if each[0] not in answering] or meant
        self._faulty_calls.update(blamed)
        own = [each for each in diagram.arrows if not set(each).isdisjoint(blamed)]
        self._faulty_arrows |= dict.fromkeys(meant or own)

    def svg(self) -> str:
        layout = self._layout
        width = len(layout.lanes) * (_LANE_WIDTH + _LANE_GAP) - _LANE_GAP
        parts = [
            f'<svg width="{width}" height="{layout.height}" role="img" aria-label="handshakes">',
            *map(self._lane, layout.lanes),
            *map(self._box, reversed(layout.boxes)),
            *(self._arrow(*each) for each in self._arrows),
            *self._calls(),
            "</svg>",
        ]
        return "\n".join(parts)

    def _left(self, core: str) -> int:
        return self._layout.lanes.index(core) * (_LANE_WIDTH + _LANE_GAP)

    def _lane(self, core: str) -> str:
        left = self._left(core)
        return (
            f'<g class="lane"><rect x="{left}" width="{_LANE_WIDTH}" height="{self._layout.height}" rx="8"/>'
            f'<text x="{left + _LANE_WIDTH // 2}" y="26">{text(core)}</text></g>'
        )

    def _box(self, box: Box) -> str:
        inset = _INSET * (1 + min(box.depth, _MOST_INSETS - 1))
        left, at = self._left(box.core) + inset, self._diagram.loops[box.loop]
        label = f"loop {_shortened(os.path.basename(at.path), 26)}:{at.line}"
        return (
            f'<g class="loop" data-source="{self._source(at)}">'
            f'<rect x="{left}" y="{box.top}" width="{_LANE_WIDTH - 2 * inset}" rx="5"'
            f' height="{box.bottom - box.top}"/>'
            f'<text x="{left + 6}" y="{box.top + 13}">{label}</text></g>'
        )

    def _calls(self) -> Iterator[str]:
        for number, call in enumerate(self._diagram.calls):
            left, top = self._left(call.core) + (_LANE_WIDTH - _CALL_WIDTH) // 2, self._layout.tops[number]
            title = call.name if call.verb == "barrier" else f"{call.verb} {call.ids} {call.name}"
            mode = "" if call.mode is None else f"mode {call.mode}"
            detail = " · ".join(filter(None, (mode, call.pipe, f"line {call.places[0].line}")))
            kinds = f"call {call.verb}" + " faulty" * (number in self._faulty_calls)
            yield (
                f'<g class="{kinds}" tabindex="0" data-call="{number}"'
                f' data-source="{self._source(call.places[0])}">'
                f'<rect x="{left}" y="{top}" width="{_CALL_WIDTH}" height="{CALL_HEIGHT}" rx="5"/>'
                f'<text x="{left + 8}" y="{top + 14}">{_shortened(title)}</text>'
                f'<text class="detail" x="{left + 8}" y="{top + 28}">{text(detail)}</text></g>'
            )

    def _arrow(self, given: int, taken: int) -> str:
        ends = [self._left(self._diagram.calls[each].core) + _LANE_WIDTH // 2 for each in (given, taken)]
        reach = _CALL_WIDTH // 2 if ends[0] < ends[1] else -_CALL_WIDTH // 2
        x1, x2 = ends[0] + reach, ends[1] - reach
        y1, y2 = (self._layout.tops[each] + CALL_HEIGHT // 2 for each in (given, taken))
        is_faulty = (given, taken) in self._faulty_arrows
        kinds = "arrow" + " later" * (y2 < y1) + " faulty" * is_faulty
        middle = (x1 + x2) // 2
        return (
            f'<path class="{kinds}" data-from="{given}" data-to="{taken}"'
            f' d="M{x1} {y1}C{middle} {y1} {middle} {y2} {x2} {y2}"/>'
        )
