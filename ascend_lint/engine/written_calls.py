"""Finds calls in a file's text, so that those which no evaluation reaches can be told."""

import re
from collections.abc import Iterable

from ascend_lint.syntax.source import Site, SourceFile

# Matched against reversed text, so that each search starts at a bracket and not at every word.
_CALLED_BACKWARDS = re.compile(r"[<(]\s*(\w{3,})")
_BEFORE_DEFINITION = re.compile(r"(?:\bvoid|#\s*define)\s+(?:\w+(?:<[^<>]*>)?::)*$")


def calls_in(file: SourceFile, names: Iterable[str]) -> list[Site]:
    pattern, code = re.compile("|".join(sorted(names))), file.code
    found = [
        Site(file, *match.span())
        for name in (each[::-1] for each in set(_CALLED_BACKWARDS.findall(code[::-1])))
        if pattern.fullmatch(name)
        for match in re.finditer(rf"{name}(?<!\w{name})(?=\s*[<(])", code)
        if not _BEFORE_DEFINITION.search(code, max(0, match.start() - 60), match.start())
    ]
    return sorted(found, key=lambda each: each.start)
