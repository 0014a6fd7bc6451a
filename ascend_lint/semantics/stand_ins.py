"""Tells a literal that host code puts where the chip's own answer belongs.

Such a value mostly travels through members and other files, too far to follow. Its variable's name tells, or
the platform object that stands unasked beside it.
"""

import re

from ascend_lint.semantics.capacities import Literal
from ascend_lint.syntax.source import closing_brace

_STATEMENT = re.compile(r"\s*((?:const\s+)?(?:u?int\w*|size_t|auto)\s+)?(\*?(?:\w+(?:\.|->))*)(\w+)\s*=\s*")
_END = re.compile(r"[uUlL]*\s*;")
_BRACES = re.compile(r"[{}]")
_FUNCTION = re.compile(r"(\w+)\s*\([^;{}]*\)\s*(?:const|override|noexcept|\s)*$")
_CONTROL = frozenset({"if", "for", "while", "switch", "catch"})
_BOUND = re.compile(r"(?i)default|limit|thres|min|used|need|per")
_PLATFORM = re.compile(r"PlatformAscendC\w*\s*(?:\w+\s*)?(?:\(|::GetInstance)|GetCoreMemSize|GetCoreNum")
_LONGEST_HEAD = 600


def has_platform_at_hand(literal: Literal) -> bool:
    """Whether the block around it has made the object that answers queries, or asks it something else."""
    code, start = literal.site.file.code, literal.site.start
    opening = _opening_brace(code, start)
    return opening >= 0 and bool(_PLATFORM.search(code, opening, start))


def is_stand_in(literal: Literal) -> bool:
    """Whether it is no fallback, and goes to a variable that is then read and that no query overwrites."""
    site, code = literal.site, literal.site.file.code
    start = max(code.rfind(each, 0, site.start) for each in ";{}") + 1
    statement = _STATEMENT.match(code, start)
    end = _END.match(code, site.end)
    if not (statement and end) or statement.end() < site.start:
        return False
    declared, owner, name = statement.groups()
    opening, could_ask = _opening_brace(code, start), has_platform_at_hand(literal)
    if name.isupper() or _BOUND.search(name) or not (could_ask or _opens_function(code, opening)):
        return False
    rest = code[end.end() : closing_brace(code, end.end())]
    is_field = bool(owner) or name.endswith("_")
    # Where the chip cannot be asked yet, a field may get a start value that any other function replaces.
    is_start = is_field and not could_ask
    others = code[:start] + code[end.end() :] if is_start else rest
    place = rf"\b{name}" if is_start else rf"(?<![\w.>]){re.escape(owner + name)}"
    is_overwritten = re.search(
        rf"{place}\s*=(?!=)(?!\s*0[uUlL]*\s*;)|&\s*{place}\b|\b(?:Get|Query)\w*\([^;()]*{place}\s*[,)]",
        others,
    )
    # A statement that is half typed may be the query.
    is_whole = others.count("(") == others.count(")") and site.file.has_balanced_braces
    is_local = declared or re.search(rf"_t\s+{name}\b", code[opening:start])
    is_read = is_field or re.search(rf"\b{name}\b", rest) or (could_ask and not is_local)
    return is_whole and not is_overwritten and bool(is_read)


def _opening_brace(code: str, offset: int) -> int:
    """That of the innermost block around a place; -1 outside all."""
    depth = 0
    for brace in reversed(list(_BRACES.finditer(code, 0, offset))):
        depth += 1 if brace[0] == "}" else -1
        if depth < 0:
            return brace.start()
    return -1


def _opens_function(code: str, brace: int) -> bool:
    head = code[max(0, brace - _LONGEST_HEAD) : max(0, brace)]
    function = _FUNCTION.search(re.split("[;{}]", head)[-1])
    return function is not None and function[1] not in _CONTROL
