"""Preprocessed text with the map back to where it was written."""

from bisect import bisect_right
from collections.abc import Container, Iterable, Iterator

from msgspec import Struct

from ascend_lint.syntax.macros import Expander, Token, tokens
from ascend_lint.syntax.source import Segment, Site, SourceFile

_Origin = tuple[SourceFile, int, Site | None]


class Run:
    """Consecutive active segments of one file, with their macros expanded."""

    def __init__(self, segments: tuple[Segment, ...], macros: Iterable[str], expander: Expander) -> None:
        self.parts: list[str] = []
        self.origins: list[_Origin] = []
        self._segments = segments
        self._position = 0
        file = segments[0].file
        for index, segment in enumerate(segments):
            self._position = max(self._position, segment.start)
            for offset, name in _occurrences(segment, macros):
                if offset < self._position:
                    continue
                self._copy(file, offset)
                self._position = offset + len(name)
                for token in expander.expand([Token(name, file, offset)], self._following(index)):
                    self.parts.append(token.text + " ")
                    self.origins.append((token.file, token.offset, token.via))
            self._copy(file, segment.end)

    def _copy(self, file: SourceFile, end: int) -> None:
        if end > self._position:
            self.parts.append(file.code[self._position : end])
            self.origins.append((file, self._position, None))

    def _following(self, first: int) -> Iterator[Token]:
        for segment in self._segments[first:]:
            for token in tokens(segment.file, max(self._position, segment.start), segment.end):
                self._position = token.offset + len(token.text)
                yield token


def _occurrences(segment: Segment, names: Iterable[str]) -> list[tuple[int, str]]:
    code = segment.file.code
    found = []
    for name in names:
        offset = code.find(name, segment.start, segment.end)
        while offset >= 0:
            end = offset + len(name)
            before, after = code[offset - 1 : offset], code[end : end + 1]
            if not (before.isalnum() or after.isalnum() or before == "_" or after == "_"):
                found.append((offset, name))
            offset = code.find(name, end, segment.end)
    return sorted(found)


class Piece:
    """One file as the compiler sees it, less the headers that it includes at the top level."""

    def __init__(self, file: SourceFile, runs: Iterable[Run]) -> None:
        self.file = file
        self._sites: dict[tuple[int, int], Site] = {}
        self._places: dict[tuple[int, int], object] = {}
        self._starts: list[int] = []
        self._origins: list[_Origin] = []
        parts: list[str] = []
        length = 0
        for run in runs:
            parts += run.parts
            self._origins += run.origins
            for part in run.parts:
                self._starts.append(length)
                length += len(part)
        self.text = "".join(parts)

    @staticmethod
    def of_text(text: str) -> Piece:
        file = SourceFile("", text)
        return Piece(file, [Run((Segment(file, 0, len(text)),), (), Expander({}))])

    def has_text_of(self, paths: Container[str]) -> bool:
        return any(file.path in paths for file, _, _ in self._origins)

    def _origin(self, offset: int) -> _Origin:
        index = bisect_right(self._starts, offset) - 1
        file, start, via = self._origins[index]
        return file, start + offset - self._starts[index], via

    def site(self, start: int, end: int) -> Site:
        """Map a range back. Ends from different expansions widen to the invocations that they share."""
        if (start, end) not in self._sites:
            self._sites[start, end] = self._site(start, end)
        return self._sites[start, end]

    def place(self, at: Span) -> object:
        """Equal for the ranges of different pieces that start at one place in the source."""
        key = at.start, at.end
        if key not in self._places:
            site = at.site
            self._places[key] = site.file, site.start, site.via and site.via.start
        return self._places[key]

    def _site(self, start: int, end: int) -> Site:
        firsts, lasts = (_with_invocations(*self._origin(each)) for each in (start, max(start, end - 1)))
        for first in firsts:
            for last in lasts:
                if first.via is last.via and first.file is last.file and first.start < last.end:
                    return Site(first.file, first.start, min(last.end, len(first.file.text)), first.via)
        return firsts[0]


def _with_invocations(file: SourceFile, offset: int, via: Site | None) -> list[Site]:
    sites = [Site(file, offset, offset + 1, via)]
    while via:
        sites.append(via)
        via = via.via
    return sites


class Span(Struct, frozen=True, gc=False):
    """A range of preprocessed text; cheap to make, and mapped back only when it is shown."""

    piece: Piece
    start: int
    end: int

    def part(self, start: int | None = None, end: int | None = None) -> Span:
        return Span(self.piece, self.start if start is None else start, self.end if end is None else end)

    @property
    def site(self) -> Site:
        return self.piece.site(self.start, self.end)

    @property
    def text(self) -> str:
        return self.piece.text[self.start : self.end]
