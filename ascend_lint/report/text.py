"""Findings for people: `text` with source excerpts, and `concise` on one line each."""

from collections.abc import Iterator

from ascend_lint.report.sources import Sources
from ascend_lint.report.wording import as_text, place, printable, width
from ascend_lint.results import Finding, Location, Report

_STYLES = {"error": "1;31", "warning": "1;33", "frame": "1;34", "strong": "1"}
_MAX_EXCERPT_LINES = 4
_MAX_LINE_CHARACTERS = 200
_MAX_RELATED = 8


def render_concise(report: Report) -> str:
    return as_text(
        f"{place(f.location)}: {f.level}: {printable(f.message)} [{printable(f.rule)}]"
        for f in report.findings
    )


def render_text(report: Report, sources: Sources, colour: bool) -> str:
    return "".join(as_text([*_Block(finding, sources, colour).lines(), ""]) for finding in report.findings)


class _Block:
    """One finding, laid out as rustc does."""

    def __init__(self, finding: Finding, sources: Sources, colour: bool) -> None:
        self._finding = finding
        self._sources = sources
        self._colour = colour
        places = [finding.location, *(remark.location for remark in finding.related)]
        self._margin = " " * len(str(max(location.end_line for location in places)))

    def lines(self) -> Iterator[str]:
        finding = self._finding
        heading = self._paint(f"{finding.level}[{printable(finding.rule)}]", finding.level)
        yield heading + self._paint(f": {printable(finding.message)}", "strong")
        yield from self._excerpt(finding.location, finding.label, "^", finding.level)
        for remark in finding.related[:_MAX_RELATED]:
            yield from self._excerpt(remark.location, remark.label, "-", "frame")
        if len(finding.related) > _MAX_RELATED:
            yield self._note("note", f"--format json lists all {len(finding.related)} related places")
        if finding.story:
            yield self._note("run", "these steps show it")
            for number, step in enumerate(finding.story, 1):
                yield f"{self._margin}   {number:>2}. {place(step.location)}: {printable(step.label)}"
        if finding.help:
            yield self._note("help", printable(finding.help))

    def _excerpt(self, location: Location, label: str, mark: str, style: str) -> Iterator[str]:
        bar = self._paint(f"{self._margin} |", "frame")
        yield f"{self._margin}{self._paint('-->', 'frame')} {place(location)}"
        yield bar
        last = min(location.end_line, location.line + _MAX_EXCERPT_LINES - 1)
        for number in range(location.line, last + 1):
            line = self._sources.line(location.path, number).rstrip()
            start = location.column - 1 if number == location.line else len(line) - len(line.lstrip())
            end = location.end_column - 1 if number == location.end_line else len(line)
            before, marked, after = _visible_parts(line, start, end)
            gutter = self._paint(f"{number:>{len(self._margin)}} |", "frame")
            yield f"{gutter} {printable(before + marked + after)}".rstrip()
            marks = mark * max(1, width(printable(marked)))
            caption = f"{marks} {printable(label)}".rstrip() if number == last else marks
            yield f"{bar} {' ' * width(printable(before))}{self._paint(caption, style)}"

    def _note(self, kind: str, text: str) -> str:
        return f"{self._margin} {self._paint('=', 'frame')} {self._paint(kind, 'strong')}: {text}"

    def _paint(self, text: str, style: str) -> str:
        return f"\x1b[{_STYLES[style]}m{text}\x1b[0m" if self._colour else text


def _visible_parts(line: str, start: int, end: int) -> list[str]:
    """Split a line around its marked part, cutting a very long one down to the surroundings."""
    before, marked, after = line[:start], line[start:end], line[end:]
    if len(line) > _MAX_LINE_CHARACTERS:
        side = _MAX_LINE_CHARACTERS // 4
        if len(marked) > 2 * side:
            marked, after = marked[: 2 * side], "..."
        before = before if len(before) <= side else f"...{before[-side:]}"
        after = after if len(after) <= side else f"{after[:side]}..."
    return [part.replace("\t", "    ") for part in (before, marked, after)]
