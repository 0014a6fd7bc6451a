"""Reads what host code does with the chip's answers.

Nearly every tiling file asks for a capacity, and the mistakes lie within one function, so this reads the
text and spares the evaluation.
"""

import re
from collections.abc import Iterator
from typing import NamedTuple

from ascend_lint.semantics.capacities import memory_named
from ascend_lint.syntax.source import Site, SourceFile

_QUERY = re.compile(r"GetCoreMemSize\s*\(\s*(?:\w+::)*CoreMemType::(\w+)\s*,\s*([\w.>-]+)\s*\)")
_NEVER_RETURNED = re.compile(r"ASCEND910_93\b(?<=SocVersion::ASCEND910_93)")
_COMPARED = re.compile(r"[=!]=\s*[\w:]*$")
_ASSIGNED = re.compile(r"\s*=(?!=)([^;]*);")
_STORED = re.compile(r"(?:(\w+)\s*=|set_(\w+)\s*\()\s*(?:static_cast<\w+>\(|\(\w+\))?\s*$")
_PUNCTUATION = re.compile(r"[{}#]")
_MEMORIES = ("UB", "L1", "L2", "L0A", "L0B", "L0C")


class Misuse(NamedTuple):
    case: str
    site: Site
    facts: dict[str, str]
    other: Site | None = None


def may_hold_misuse(text: str) -> bool:
    if "GetCoreMemSize" not in text and "::ASCEND910_93" not in text:
        return False
    return any(misuses(SourceFile("", text)))


def misuses(file: SourceFile) -> Iterator[Misuse]:
    code = file.code
    is_whole = code.count("(") == code.count(")")
    for query in _QUERY.finditer(code) if is_whole else ():
        if found := _misuse(file, query):
            yield found
    for each in _NEVER_RETURNED.finditer(code):
        start, end = max(code.rfind(sign, 0, each.start()) for sign in ";{}") + 1, code.find(";", each.end())
        # Beside the value that A3 does answer, the test is idle and does no harm.
        is_covered = "ASCEND910B" in code[max(0, start - 400) : end + 400]
        if _COMPARED.search(code, start, each.start()) and "GetSocVersion" in code and not is_covered:
            yield Misuse("never-true", Site(file, *each.span()), {})


def _misuse(file: SourceFile, query: re.Match[str]) -> Misuse | None:
    code, site = file.code, Site(file, *query.span())
    asked, variable = query[1].replace("_", ""), query[2]
    facts = {"asked": asked, "variable": variable}
    named = memory_named(re.split(r"\W", variable)[-1])
    if _differ(asked, named):
        return Misuse("other-memory", site, facts | {"meant": named, "name": variable})
    end = _end_of_block(code, query.end())
    use = re.compile(rf"(?<![\w.>]){re.escape(variable)}\b").search(code, query.end(), end)
    if use is None:
        return (
            Misuse("discarded", site, facts) if _dies_with_block(code, variable, query.start(), end) else None
        )
    later = Site(file, *use.span())
    before = code[query.end() : use.start()]
    assigned = _ASSIGNED.match(code, use.end())
    is_certain = before.rstrip().endswith(";") and not _PUNCTUATION.search(before)
    # Other code can read a member at any call in between.
    is_unread = (variable.isalnum() and not named.endswith("_")) or "(" not in before
    if assigned and is_certain and is_unread and variable not in assigned[1]:
        return Misuse("overwritten", site, facts, later)
    stored = _STORED.search(before[-100:]) if code[use.end() : use.end() + 1] in ";)" else None
    if stored and _differ(asked, meant := memory_named(stored[1] or stored[2])):
        return Misuse("other-memory", site, facts | {"meant": meant, "name": stored[1] or stored[2]}, later)
    return None


def _differ(asked: str, meant: str) -> bool:
    """L0A and L0B are of one size on every chip."""
    return asked in _MEMORIES and meant in _MEMORIES and asked != meant and {asked, meant} != {"L0A", "L0B"}


def _end_of_block(code: str, start: int) -> int:
    depth = 0
    for each in _PUNCTUATION.finditer(code, start):
        depth += (each[0] == "{") - (each[0] == "}")
        if depth < 0:
            return each.start()
    return len(code)


def _dies_with_block(code: str, variable: str, query: int, end: int) -> bool:
    declared = [*re.finditer(rf"(?<!static )uint64_t\s+{re.escape(variable)}\s*[=;{{]", code[:query])]
    return bool(declared) and end < len(code) and _end_of_block(code, declared[-1].start()) == end
