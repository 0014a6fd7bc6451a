"""Includes, conditionals and macros. Each step is remembered by the macros that it read."""

import re
from collections.abc import Callable, Mapping
from functools import partial
from typing import Protocol

from msgspec import Struct

from ascend_lint.errors import LimitExceeded
from ascend_lint.syntax.conditions import Condition, ConditionParser, evaluate
from ascend_lint.syntax.macros import Expander, Macro, tokens
from ascend_lint.syntax.pieces import Piece, Run
from ascend_lint.syntax.source import Directive, Segment, Site, SourceFile

MAX_INCLUDE_DEPTH = 100
MAX_INCLUDES = 50_000

_HEADER_NAME = re.compile(r'[ \t]*(?:/\*.*?\*/[ \t]*)?(?:"([^"\n]+)"|<([^>\n]+)>)')
_HAS_INCLUDE = re.compile(r'__has_include\s*\(\s*["<]([^">\n]+)[">]\s*\)')
type _Remembered[Result] = list[tuple[dict[str, Macro | None], Result]]


class Headers(Protocol):
    def include(self, name: str, includer: SourceFile, root: SourceFile) -> SourceFile | None: ...

    def is_provided(self, name: str) -> bool:
        """Whether the toolkit or the system has this header."""

    def is_defined_by_build(self, name: str, lookup: Callable[[str], Macro | None]) -> bool:
        """Whether a build input has a value in this unit."""


class Branch(Struct):
    """An `#if` or `#elif` that read build inputs."""

    place: tuple[SourceFile, int]
    condition: Condition
    taken: bool
    reached_when: tuple[tuple[Condition, bool], ...]
    has_later_arm: bool = False


class Preprocessed(Struct):
    pieces: list[Piece] = []
    files: dict[SourceFile, None] = {}
    macros: dict[str, Macro] = {}
    missing: dict[str, Site] = {}
    problems: dict[str, Site] = {}
    branches: list[Branch] = []
    refused: bool = False
    """An `#error` was reached, so nobody builds this combination."""
    skipped: list[tuple[Segment, Directive]] = []
    """Inactive code, each with the test that opens its arm, or with the last before its `#else`."""
    consulted: set[str] = set()


class _Conditional(Struct):
    active: bool
    settled: bool
    earlier_constraints: int
    test: Directive | None = None
    last_branch: Branch | None = None


class Preprocessor:
    def __init__(self, headers: Headers, is_input: Callable[[str], bool]) -> None:
        self.headers = headers
        self.is_input = is_input
        self.definitions: dict[tuple[SourceFile, int], Macro | None] = {}
        self.conditions: dict[tuple[SourceFile, int], _Remembered[Condition]] = {}
        self.runs: dict[tuple[tuple[Segment, ...], frozenset[str]], _Remembered[Run]] = {}
        self.pieces: dict[tuple[Run, ...], Piece] = {}
        self.ever_defined: set[str] = set()
        self._macro_names: dict[tuple[Segment, ...], tuple[int, set[str]]] = {}

    def macro_names_in(self, segments: tuple[Segment, ...]) -> set[str]:
        """The few names that are a macro in any unit so far."""
        count, names = self._macro_names.get(segments, (-1, set()))
        if count != len(self.ever_defined):
            names = set().union(*[self.ever_defined & each.names for each in segments])
            self._macro_names[segments] = len(self.ever_defined), names
        return names

    def run(
        self, root: SourceFile, macros: Mapping[str, Macro], input_value: Callable[[str], int]
    ) -> Preprocessed:
        self.ever_defined.update(macros)
        reader = _Reader(self, root, input_value, Preprocessed(macros=dict(macros)))
        reader.read_piece(root)
        return reader.result


class _Reader:
    """The state of one translation unit."""

    def __init__(
        self, shared: Preprocessor, root: SourceFile, input_value: Callable[[str], int], result: Preprocessed
    ) -> None:
        self.result = result
        self._shared = shared
        self._root = root
        self._input_value = input_value
        self._macros = result.macros
        self._once: set[SourceFile] = set()
        self._open: list[SourceFile] = []
        self._includes = 0
        self._constraints: list[tuple[Condition, bool]] = []

    def read_piece(self, file: SourceFile) -> None:
        runs: list[Run] = []
        self._read(file, runs, 0)
        if runs:
            key = tuple(runs)
            if key not in self._shared.pieces:
                self._shared.pieces[key] = Piece(file, runs)
            self.result.pieces.append(self._shared.pieces[key])

    def _read(self, file: SourceFile, runs: list[Run], open_braces: int) -> None:
        self.result.files[file] = None
        self._open.append(file)
        constraints = len(self._constraints)
        conditionals: list[_Conditional] = []
        segments: list[Segment] = []
        active = True
        for part in file.parts:
            if isinstance(part, Segment):
                if active:
                    segments.append(part)
                    open_braces += part.opened_braces
                elif test := next(each for each in conditionals if not each.active).test:
                    self.result.skipped.append((part, test))
            elif part.keyword.startswith(("if", "el", "endif")):
                self._conditional(file, part, conditionals, active)
                active = not conditionals or conditionals[-1].active
            elif active:
                if segments and part.keyword != "pragma":
                    runs.append(self._expand(tuple(segments)))
                    segments = []
                self._directive(file, part, runs, open_braces)
        if segments:
            runs.append(self._expand(tuple(segments)))
        if conditionals:
            self.result.problems.setdefault("an #if is never closed", Site(file, 0, 0))
        del self._constraints[constraints:]
        self._open.pop()

    def _conditional(
        self, file: SourceFile, part: Directive, stack: list[_Conditional], active: bool
    ) -> None:
        if part.keyword.startswith("if"):
            stack.append(_Conditional(False, not active, len(self._constraints)))
        elif not stack:
            self.result.problems.setdefault(f"#{part.keyword} without #if", Site(file, part.start, part.end))
            return
        elif part.keyword == "endif":
            del self._constraints[stack.pop().earlier_constraints :]
            return
        top = stack[-1]
        top.test = top.test if part.keyword == "else" else part
        if top.last_branch:
            top.last_branch.has_later_arm = True
        branches, count = self.result.branches, len(self.result.branches)
        top.active = not top.settled and (part.keyword == "else" or self._holds(file, part))
        top.last_branch = branches[-1] if len(branches) > count else None
        top.settled |= top.active

    def _holds(self, file: SourceFile, part: Directive) -> bool:
        if part.keyword.endswith("def"):
            name = "".join(file.code[part.start : part.end].split()[:1])
            self.result.consulted.add(name)
            return self._is_defined(name, self._macros.get) != part.keyword.endswith("ndef")
        place = (file, part.start)
        remembered = self._shared.conditions.setdefault(place, [])
        condition = self._recall(remembered, lambda expander: self._parse(file, part, expander))
        if isinstance(condition, int):
            return bool(condition)
        taken = bool(evaluate(condition, self._input_value))
        self.result.branches.append(Branch(place, condition, taken, tuple(self._constraints)))
        self._constraints.append((condition, taken))
        return taken

    def _parse(self, file: SourceFile, part: Directive, expander: Expander) -> Condition:
        written = list(tokens(file, part.start, part.end))
        headers = self._shared.headers
        for match in _HAS_INCLUDE.finditer(file.text, part.start, part.end):
            found = headers.is_provided(match[1]) or headers.include(match[1], file, file) is not None
            written = [
                token._replace(text=str(int(found))) if token.offset == match.start() else token
                for token in written
                if not match.start() < token.offset < match.end()
            ]
        words = [token.text for token in expander.expand(written)]
        is_defined = partial(self._is_defined, lookup=expander.lookup)
        return ConditionParser(words, is_defined, self._shared.is_input).parse()

    def _is_defined(self, name: str, lookup: Callable[[str], Macro | None]) -> bool:
        shared = self._shared
        return bool(lookup(name)) or (
            shared.is_input(name) and shared.headers.is_defined_by_build(name, lookup)
        )

    def _recall[Result](
        self, remembered: _Remembered[Result], compute: Callable[[Expander], Result]
    ) -> Result:
        get = self._macros.get
        for consulted, result in remembered:
            if list(map(get, consulted)) == list(consulted.values()):
                self.result.consulted.update(consulted)
                return result
        expander = Expander(self._macros)
        remembered.append((expander.consulted, compute(expander)))
        self.result.consulted.update(expander.consulted)
        return remembered[-1][1]

    def _expand(self, segments: tuple[Segment, ...]) -> Run:
        used = frozenset(filter(self._macros.__contains__, self._shared.macro_names_in(segments)))
        remembered = self._shared.runs.setdefault((segments, used), [])
        return self._recall(remembered, lambda expander: Run(segments, used, expander))

    def _directive(self, file: SourceFile, part: Directive, runs: list[Run], open_braces: int) -> None:
        if part.keyword == "define":
            definitions, place = self._shared.definitions, (file, part.start)
            if place not in definitions:
                definitions[place] = Macro.parse(file, part.start, part.end)
            if macro := definitions[place]:
                self._macros[macro.name] = macro
                self._shared.ever_defined.add(macro.name)
        elif part.keyword == "include":
            if header := self._find_header(file, part):
                if open_braces > 0:
                    self._read(header, runs, open_braces)
                else:
                    self.read_piece(header)
        elif part.keyword == "undef":
            self._macros.pop(file.code[part.start : part.end].strip(), None)
        elif part.keyword == "error":
            self.result.refused = True
        elif part.keyword == "pragma" and file.code[part.start : part.end].strip() == "once":
            self._once.add(file)

    def _find_header(self, file: SourceFile, part: Directive) -> SourceFile | None:
        site = Site(file, part.start, part.end)
        match = _HEADER_NAME.match(file.text, part.start)
        if not match:
            expanded = Expander(self._macros).expand(list(tokens(file, part.start, part.end)))
            match = _HEADER_NAME.match(expanded[0].file.text, expanded[0].offset) if expanded else None
        if not match:
            return None
        name = match[1] or match[2]
        header = self._shared.headers.include(name, file, self._root)
        if header is None:
            if not self._shared.headers.is_provided(name):
                self.result.missing.setdefault(name, site)
            return None
        if header in self._once or header.include_guard in self._macros:
            return None
        if self._open.count(header) > 1:
            self.result.problems.setdefault(f"include cycle through {name}: add an include guard", site)
            return None
        self._includes += 1
        if len(self._open) > MAX_INCLUDE_DEPTH or self._includes > MAX_INCLUDES:
            raise LimitExceeded(
                f"includes nest over {MAX_INCLUDE_DEPTH} deep or number over {MAX_INCLUDES:,}"
            )
        return header
