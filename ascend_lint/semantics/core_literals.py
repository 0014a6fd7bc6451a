"""Finds the literals in a file that may stand for a number of cores."""

import re
from collections.abc import Collection

from ascend_lint.semantics.capacities import Literal
from ascend_lint.syntax.source import Site, SourceFile

COUNT, LAUNCHED, AIV_QUERY = "named as a core count", "launched with", "GetCoreNumAiv"
"""What stands in a literal's `memory`."""

_LAUNCH = re.compile(r"(?:SetBlockDim\s*\(|SetNumBlocks\s*\(|<<<)\s*(?:static_cast<\w+>\()?(\w+)\s*[,)]")
NAMES_CORES = re.compile(r"(?i)(?:core|aic|aiv)_?(?:num|count|cnt)|cores$|block_?dim|num_?blocks")
_NUMBER = re.compile(r"(\d+)[uUlL]*")
_GIVEN = re.compile(r"= *\d\d?[uUlL]* *;|#define +\w+ +\d\d?\b")
_DEFINITION = re.compile(r"(?:#define +(\w+) +|(\w+) *= *)(\d+)")


def _definitions(code: str) -> list[re.Match[str]]:
    lines = {(code.rfind("\n", 0, each.start()) + 1, each.end()) for each in _GIVEN.finditer(code)}
    found = (list(_DEFINITION.finditer(code, start, end))[-1:] for start, end in sorted(lines))
    return [each for last in found for each in last]


def may_size_launch(text: str, counts: Collection[int]) -> bool:
    """A quick test that does not know comments from code."""
    if not any(word in text for word in ("<<<", "SetBlockDim", "SetNumBlocks", "latform")):
        return False
    launched = {each[1] for each in _LAUNCH.finditer(text)}
    if any(each.isupper() or each[0].isdigit() for each in launched - {"1"}) or (
        AIV_QUERY in text and "<<<" in text
    ):
        return True
    named = ((each[1] or each[2], int(each[3])) for each in _definitions(text))
    return any(
        (name in launched and value > 1) or (value in counts and NAMES_CORES.search(name))
        for name, value in named
    )


def launched_names(file: SourceFile) -> set[str]:
    return {each[1] for each in _LAUNCH.finditer(file.code)}


def literals(file: SourceFile, launched: set[str]) -> list[Literal]:
    """The constants above 1 that a launch names, and those whose own name says that they count cores."""
    code, found = file.code, []
    for each in _LAUNCH.finditer(code):
        if number := _NUMBER.fullmatch(each[1]):
            found.append(Literal(Site(file, *each.span(1)), int(number[1]), "", LAUNCHED, False))
    for each in _definitions(code):
        name = each[1] or each[2]
        if name in launched or NAMES_CORES.search(name):
            role = COUNT if NAMES_CORES.search(name) else LAUNCHED
            found.append(
                Literal(
                    Site(file, each.start(2 if each[2] else 3), each.end()), int(each[3]), name, role, False
                )
            )
    return [each for each in found if each.value > 1]


def aiv_queries(file: SourceFile) -> list[Literal]:
    """They are followed forwards like literals, in a file that launches kernels itself."""
    calls = re.finditer(AIV_QUERY, file.code) if "<<<" in file.code else ()
    return [Literal(Site(file, *each.span()), 0, "", AIV_QUERY, False) for each in calls]
