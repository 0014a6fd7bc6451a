"""Macro definitions and their expansion. Every token remembers where it was written."""

import re
from collections.abc import Iterator, Mapping
from functools import cached_property
from typing import NamedTuple

from ascend_lint.errors import LimitExceeded
from ascend_lint.syntax.source import Site, SourceFile

MAX_EXPANSION_TOKENS = 100_000
MAX_ARGUMENT_NESTING = 200

_TOKEN = re.compile(
    r"""[A-Za-z_]\w* | \.?\d(?:[eEpP][+-]|[\w.'])* | "[ ]*" | <<< | >>> | \.\.\. | <<= | >>= | ::
      | -> | \#\# | \+\+ | -- | << | >> | && | \|\| | [-+*/%&|^!=<>]= | \S""",
    re.VERBOSE,
)
_DEFINITION = re.compile(r"\s*([A-Za-z_]\w*)(?:\(([^()]*)\))?")
_NOTHING: frozenset[str] = frozenset()


class Token(NamedTuple):
    text: str
    file: SourceFile
    offset: int
    via: Site | None = None
    hidden: frozenset[str] = _NOTHING
    """The macros that must not expand this token again."""


def tokens(file: SourceFile, start: int, end: int) -> Iterator[Token]:
    for match in _TOKEN.finditer(file.code, start, end):
        yield Token(match[0], file, match.start())


class Macro:
    def __init__(self, name: str, parameters: str | None, body: Site) -> None:
        self.name = name
        self.body = body
        self.variadic = parameters is not None and "..." in parameters
        self.parameters: list[str] | None = None
        if parameters is not None:
            written = parameters.split(",") if parameters.strip() else []
            self.parameters = [each.replace("...", "").strip() or "__VA_ARGS__" for each in written]

    @staticmethod
    def parse(file: SourceFile, start: int, end: int) -> Macro | None:
        match = _DEFINITION.match(file.code, start, end)
        return match and Macro(match[1], match[2], Site(file, match.end(), end))

    @cached_property
    def replacement(self) -> list[Token]:
        return list(tokens(self.body.file, self.body.start, self.body.end))


class Expander:
    """Expands tokens, and records each name looked up so that the result can be reused."""

    def __init__(self, macros: Mapping[str, Macro]) -> None:
        self._macros = macros
        self._budget = MAX_EXPANSION_TOKENS
        self._nesting = 0
        self.consulted: dict[str, Macro | None] = {}

    def lookup(self, name: str) -> Macro | None:
        macro = self.consulted[name] = self._macros.get(name)
        return macro

    def expand(self, given: list[Token], following: Iterator[Token] | None = None) -> list[Token]:
        """Expand `given`. A call at its end takes its arguments from `following`."""
        pending = given[::-1]
        output: list[Token] = []
        while pending:
            token = pending.pop()
            name = token.text
            if name == "defined":
                output.append(token)
                while pending and (pending[-1].text == "(" or output[-1].text in ("defined", "(")):
                    output.append(pending.pop())
                continue
            macro = self.lookup(name) if name.isidentifier() else None
            if macro is None or name in token.hidden:
                output.append(token)
                continue
            arguments: list[list[Token]] = []
            last = token
            if macro.parameters is not None:
                call = self._take_call(pending, following)
                if call is None:
                    output.append(token)
                    continue
                arguments, last = _split_arguments(call, macro), call[-1]
            whole = last.file is token.file and last.via is token.via and last.offset >= token.offset
            end = last.offset + len(last.text) if whole else token.offset + len(name)
            site = Site(token.file, token.offset, end, token.via)
            replaced = self._substitute(macro, arguments, site, (token.hidden & last.hidden) | {name})
            self._budget -= len(replaced) + 1
            if self._budget < 0:
                raise LimitExceeded(f"macro {name} expands to more than {MAX_EXPANSION_TOKENS:,} tokens")
            pending += reversed(replaced)
        return output

    @staticmethod
    def _take_call(pending: list[Token], following: Iterator[Token] | None) -> list[Token] | None:
        call: list[Token] = []
        depth = 0
        while token := pending.pop() if pending else following and next(following, None):
            call.append(token)
            depth += (token.text == "(") - (token.text == ")")
            if depth <= 0:
                break
        if depth == 0 and call and call[0].text == "(":
            return call
        pending += reversed(call)
        return None

    def _substitute(
        self, macro: Macro, arguments: list[list[Token]], site: Site, hidden: frozenset[str]
    ) -> list[Token]:
        given = dict(zip(macro.parameters or (), arguments, strict=False))
        expanded: dict[str, list[Token]] = {}
        body = macro.replacement
        if macro.variadic and macro.parameters:
            body = _resolve_optional(body, bool(given[macro.parameters[-1]]))
        output: list[Token] = []
        left_is_empty = False
        for index, token in enumerate(body):
            text = token.text
            if text == "##" or (text == "#" and given):
                continue
            before = body[index - 1].text if index else ""
            if text not in given:
                part = [Token(text, token.file, token.offset, site, hidden)]
            elif before == "#":
                part = [Token('""', token.file, token.offset, site, hidden)]
            else:
                part = given[text]
                if before != "##" and (index + 1 == len(body) or body[index + 1].text != "##"):
                    if text not in expanded:
                        expanded[text] = self._expand_argument(part)
                    part = expanded[text]
                part = [Token(each[0], each[1], each[2], each[3], each[4] | hidden) for each in part]
            is_empty = not part
            if before == "##" and output and not left_is_empty:
                if output[-1].text == "," and macro.variadic:
                    output = output if part else output[:-1]
                elif part:
                    output[-1] = output[-1]._replace(text=output[-1].text + part[0].text, hidden=hidden)
                    self._budget -= len(output[-1].text)
                    part = part[1:]
            left_is_empty = is_empty and (left_is_empty or before != "##")
            output += part
            if len(output) > self._budget:
                break
        return output

    def _expand_argument(self, argument: list[Token]) -> list[Token]:
        self._nesting += 1
        if self._nesting > MAX_ARGUMENT_NESTING:
            raise LimitExceeded(f"macro calls nest more than {MAX_ARGUMENT_NESTING} deep")
        result = self.expand(argument)
        self._nesting -= 1
        return result


def _split_arguments(call: list[Token], macro: Macro) -> list[list[Token]]:
    count = len(macro.parameters or ())
    arguments: list[list[Token]] = [[]]
    depth = 0
    for token in call[1:-1]:
        depth += (token.text == "(") - (token.text == ")")
        if token.text == "," and not depth and not (macro.variadic and len(arguments) == count):
            arguments.append([])
        else:
            arguments[-1].append(token)
    return arguments + [[] for _ in range(count - len(arguments))]


def _resolve_optional(body: list[Token], keep: bool) -> list[Token]:
    """Replace each `__VA_OPT__(...)` by its contents, or by nothing."""
    output: list[Token] = []
    stream = iter(body)
    for token in stream:
        if token.text != "__VA_OPT__":
            output.append(token)
        elif (call := Expander._take_call([], stream)) and keep:
            output += call[1:-1]
    return output
