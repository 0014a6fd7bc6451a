"""A source file split into directives and code, with every offset kept."""

import re
from bisect import bisect_right
from functools import cache, cached_property
from typing import NamedTuple

from ascend_lint.errors import LimitExceeded
from ascend_lint.results import Location

MAX_WORD = 1000
IDENTIFIER = re.compile(r"[A-Za-z_]\w*", re.ASCII)

# The second byte of a GBK character can be a backslash; after U+FFFD it continues no comment.
_NOT_CODE = re.compile(
    r"""//[^\n]*(?:(?<=[^\ufffd]\\)\n[^\n]*)*
      | /\*.*?(?:\*/|\Z)
      | "(?<=R")(\w{0,16})\(.*?(?:\)\1"|\Z)
      | "[^"\\\n]*(?:\\.[^"\\\n]*)*(?:"|(?=\n|\Z))
      | '(?<![0-9a-fA-F]')(?:[^'\\\n]|\\[^\n][^'\n]{0,8})'
      | \\[ \t]*\n""",
    re.DOTALL | re.VERBOSE,
)
_LONG_WORD = re.compile(rf"(?<!\w)\w{{{MAX_WORD + 1}}}")
_BRACE = re.compile("[{}]")
_DIRECTIVE = re.compile(r"#[ \t]*(\w*)[^\n]*")


def _character(written: str) -> int:
    if written[0] != "\\":
        return ord(written[0])
    if digits := re.fullmatch(r"\\(?:x([0-9a-fA-F]+)|([0-7]+))", written):
        return int(digits[1], 16) if digits[1] else int(digits[2], 8)
    return {"n": 10, "t": 9, "r": 13}.get(written[1], ord(written[1]))


def _blank(match: re.Match[str]) -> str:
    text = match[0]
    if text[0] == '"':
        return '"'.ljust(len(text) - 1) + '"' * (len(text) > 1)
    if text[0] == "'":
        return str(_character(text[1:-1]) % 256).ljust(len(text))
    return " " * len(text)


def closing_brace(code: str, start: int) -> int:
    """Where the block ends that is open at `start`."""
    depth = 1
    for match in _BRACE.finditer(code, start):
        depth += 1 if match[0] == "{" else -1
        if not depth:
            return match.start()
    return len(code)


class Segment:
    """The code between two directives."""

    def __init__(self, file: SourceFile, start: int, end: int) -> None:
        self.file = file
        self.start = start
        self.end = end

    @cached_property
    def names(self) -> frozenset[str]:
        return frozenset(IDENTIFIER.findall(self.file.code, self.start, self.end))

    @cached_property
    def opened_braces(self) -> int:
        code = self.file.code
        return code.count("{", self.start, self.end) - code.count("}", self.start, self.end)


class Directive(NamedTuple):
    keyword: str
    start: int
    """Where the operands begin."""
    end: int


class SourceFile:
    """`code` is `text` with comments, line splices and the insides of strings blanked."""

    def __init__(self, path: str, text: str) -> None:
        self.path = path
        self.text = text
        self.code = _NOT_CODE.sub(_blank, text).encode("ascii", "replace").decode()
        self.mentions = cache(self.code.__contains__)

    @cached_property
    def parts(self) -> list[Segment | Directive]:
        code, position = self.code, 0
        long_lines = (each for each in code.split("\n") if len(each) > MAX_WORD)
        if any(map(_LONG_WORD.search, long_lines)):
            raise LimitExceeded(f"{self.path} holds a name or number of more than {MAX_WORD} characters")
        parts: list[Segment | Directive] = []
        for match in _DIRECTIVE.finditer(code):
            start = match.start()
            if code[code.rfind("\n", 0, start) + 1 : start].strip():
                continue
            if code[position:start].strip():
                parts.append(Segment(self, position, start))
            parts.append(Directive(match[1], match.end(1), match.end()))
            position = match.end()
        if code[position:].strip():
            parts.append(Segment(self, position, len(code)))
        return parts

    @cached_property
    def include_guard(self) -> str:
        """The macro whose `#ifndef` encloses the whole file, if there is one."""
        first = self.parts[0] if self.parts else None
        if not isinstance(first, Directive) or first.keyword != "ifndef":
            return ""
        depth = 0
        for part in self.parts[:-1]:
            if isinstance(part, Directive):
                depth += part.keyword.startswith("if") - (part.keyword == "endif")
                if depth == 0 or (depth == 1 and part.keyword.startswith("el")):
                    return ""
        return self.code[first.start : first.end].strip()

    @cached_property
    def has_balanced_braces(self) -> bool:
        return self.code.count("{") == self.code.count("}")

    @cached_property
    def _line_starts(self) -> list[int]:
        return [0, *(match.end() for match in re.finditer("\n", self.text))]

    def line_and_column(self, offset: int) -> tuple[int, int]:
        line = bisect_right(self._line_starts, offset)
        return line, offset - self._line_starts[line - 1] + 1


class Site(NamedTuple):
    """A range in a file. Inside a macro's body, `via` is the invocation that brought it here."""

    file: SourceFile
    start: int
    end: int
    via: Site | None = None

    @property
    def text(self) -> str:
        return " ".join(self.file.code[self.start : self.end].split())

    @property
    def location(self) -> Location:
        file = self.file
        return Location(file.path, *file.line_and_column(self.start), *file.line_and_column(self.end))
