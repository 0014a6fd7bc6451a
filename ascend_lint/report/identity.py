"""Recognises a finding again after its file was edited or reformatted."""

import hashlib
import re
from bisect import bisect_left
from collections import Counter
from collections.abc import Sequence
from itertools import accumulate

from msgspec import Struct

from ascend_lint.report.sources import Sources
from ascend_lint.report.tokens import code_tokens
from ascend_lint.report.wording import relative
from ascend_lint.results import Finding, Level

_NEIGHBOUR_TOKENS = 16
_DIRECTIVE = re.compile(r"^[ \t]*#(?:\\\n|.)*", re.MULTILINE)
_NOT_A_FUNCTION = {"if", "for", "while", "switch", "else", "do", "catch", "="}


class Identity(Struct, frozen=True, order=True, forbid_unknown_fields=True):
    path: str
    rule: str
    scope: str
    """The classes and the function around the finding."""
    code: str
    """The code pointed at, without comments and layout."""
    level: Level
    near: str
    """A digest of the code on either side. It only tells twins apart, so it may change."""

    @property
    def key(self) -> tuple[str, str, str, str]:
        return self.path, self.rule, self.scope, self.code


def identify(findings: Sequence[Finding], sources: Sources, root: str) -> list[Identity]:
    """Return each finding's identity, with its path from `root`."""
    outlines = {path: _Outline(sources.lines(path)) for path in {f.location.path for f in findings}}
    identities = []
    for finding in findings:
        at = finding.location
        excerpt = sources.excerpt(at)
        words = [token[0] for token in code_tokens(excerpt)] or excerpt.split()
        scope, near = outlines[at.path].around(at.line, at.column, len(words))
        code = re.sub(r"(?<!\w) | (?!\w)", "", " ".join(words))
        identities.append(Identity(relative(at.path, root), finding.rule, scope, code, finding.level, near))
    return identities


def fingerprints(findings: Sequence[Finding], sources: Sources) -> list[str]:
    """Return a distinct, lasting digest for each finding."""
    seen: Counter[tuple[str, ...]] = Counter()
    digests = []
    for identity in identify(findings, sources, "."):
        seen[identity.key] += 1
        digests.append(_digest([*identity.key, str(seen[identity.key])], 32))
    return digests


def _digest(words: Sequence[str], length: int) -> str:
    return hashlib.sha256("\0".join(words).encode(errors="backslashreplace")).hexdigest()[:length]


class _Outline:
    """A file's tokens, each with the named blocks around it."""

    def __init__(self, lines: list[str]) -> None:
        self._line_starts = [0, *accumulate(len(line) + 1 for line in lines)]
        found = list(code_tokens(_DIRECTIVE.sub(lambda m: " " * len(m[0]), "\n".join(lines))))
        self._offsets = [token.start() for token in found]
        self._words = [token[0] for token in found]
        self._scopes: list[str] = []
        blocks = [("", False)]
        statement = 0
        for index, word in enumerate(self._words):
            scope, in_function = blocks[-1]
            self._scopes.append(scope)
            if word == "{":
                name, is_function = ("", True) if in_function else _block_name(self._words[statement:index])
                blocks.append(("::".join(filter(None, (scope, name))), is_function))
            elif word == "}" and len(blocks) > 1:
                blocks.pop()
            if word in ("{", "}", ";"):
                statement = index + 1

    def around(self, line: int, column: int, length: int) -> tuple[str, str]:
        """Return the scope at a place, and a digest of the tokens around the `length` that start there."""
        offset = self._line_starts[min(line, len(self._line_starts)) - 1] + column - 1
        index = bisect_left(self._offsets, offset)
        near = self._words[max(0, index - _NEIGHBOUR_TOKENS) : index + length + _NEIGHBOUR_TOKENS]
        return self._scopes[index] if index < len(self._scopes) else "", _digest(near, 8)


def _block_name(head: list[str]) -> tuple[str, bool]:
    """Return the name that the words before a brace declare, and whether the block holds statements."""
    if head and head[0] in _NOT_A_FUNCTION:
        return "", True
    name = ""
    depth = 0
    for before, word in zip(["", *head], head, strict=False):
        # `__mix__(1, 2)` and its like are attributes; the name comes later.
        if word == "(" and depth == 0 and before.isidentifier() and not before.endswith("__"):
            return before, True
        if depth == 0 and before in ("class", "struct", "union"):
            name = word
        depth = max(0, depth + (word in ("<", "(")) - (word in (">", ")")))
    return name, False
