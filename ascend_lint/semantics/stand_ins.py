"""Tells a literal that host code puts where the chip's own answer belongs.

Such a value mostly travels through members and other files, too far to follow. Its variable's name tells.
"""

from __future__ import annotations

import re

from ascend_lint.semantics.capacities import Literal
from ascend_lint.syntax.source import closing_brace

_STATEMENT = re.compile(r"\s*(?:(?:const\s+)?(?:u?int\w*|size_t|auto)\s+)?((?:\w+(?:\.|->))*)(\w+)\s*=\s*")
_END = re.compile(r"[uUlL]*\s*;")
_BRACES = re.compile(r"[{}]")
_FUNCTION = re.compile(r"(\w+)\s*\([^;{}]*\)\s*(?:const|override|noexcept|\s)*$")
_CONTROL = frozenset({"if", "for", "while", "switch", "catch"})
_BOUND = re.compile(r"(?i)default|limit|thres|min|used|need|per")
_LONGEST_HEAD = 600


def is_stand_in(literal: Literal) -> bool:
    """Whether a function always gives it to a variable that is then read, and that no query overwrites."""
    site, code = literal.site, literal.site.file.code
    start = max(code.rfind(each, 0, site.start) for each in ";{}") + 1
    statement = _STATEMENT.match(code, start)
    end = _END.match(code, site.end)
    if not (statement and end) or statement.end() < site.start:
        return False
    owner, name = statement.groups()
    if name.isupper() or _BOUND.search(name) or not _is_unconditional(code, start):
        return False
    # A local variable is known only from here on, and a field throughout the file.
    is_field = bool(owner) or name.endswith("_")
    others = (
        code[:start] + code[end.end() :] if is_field else code[end.end() : closing_brace(code, end.end())]
    )
    is_overwritten = re.search(
        rf"\b{name}\s*=(?!=)(?!\s*0[uUlL]*\s*;)|&\s*{name}\b|\b(?:Get|Query)\w*\([^;()]*\b{name}\s*[,)]",
        others,
    )
    # A statement that is half typed may be the query.
    is_whole = others.count("(") == others.count(")") and literal.site.file.has_balanced_braces
    return is_whole and not is_overwritten and (is_field or re.search(rf"\b{name}\b", others) is not None)


def _is_unconditional(code: str, offset: int) -> bool:
    """Whether the innermost braces around a place are a function's."""
    depth = 0
    for brace in reversed(list(_BRACES.finditer(code, 0, offset))):
        depth += 1 if brace[0] == "}" else -1
        if depth < 0:
            head = code[max(0, brace.start() - _LONGEST_HEAD) : brace.start()]
            function = _FUNCTION.search(re.split("[;{}]", head)[-1])
            return function is not None and function[1] not in _CONTROL
    return False
