"""Estimates from a file's text how many bytes it may reserve with sizes that are known at compile time.

Most kernels size their buffers from tiling data, and are then not worth evaluating for a budget.
"""

from __future__ import annotations

import re

from ascend_lint.catalog import formulas

_RESERVATION = re.compile(r"InitBuf(?:fer|Pool)\s*\([^,;]*,([^;]*)\)\s*;")
_SIZE_OF = re.compile(r"sizeof\s*\(([^()]*)\)")
_CAST = re.compile(r"static_cast<\w+>|\(u?int\d+_t\)|(?<=\d)[uUlL]+\b|\b(?:\w+::)+")
_NAME = re.compile(r"(?<![\w])[A-Za-z_][\w.]*(?:->\w+)*")
_CONSTANT_NAME = re.compile(r"[A-Z][A-Z0-9_]*|k[A-Z]\w*")
_SMALL = re.compile(r"BLOCK(?:_SIZE|_BYTES?)?$|BLK|ALIGN|(?:BUF|BUFFER|DB)_?(?:NUM|CNT)|DOUBLE|TWO")
_ANY_SIZE = 1 << 20
_DEEPEST = 6


def constant_bytes(text: str) -> int:
    if "InitBuf" not in text:
        return _ANY_SIZE * ("LocalMemAllocator" in text)
    estimator = _Estimator(text)
    sizes = (estimator.value(f"({each[1].replace(',', ') * (')})", 0) for each in _RESERVATION.finditer(text))
    return min(sum(each for each in sizes if each and each > 0), _ANY_SIZE << 8)


class _Estimator:
    """None stands for a value that is computed at run time."""

    def __init__(self, text: str) -> None:
        self._text = text
        self._known: dict[str, int | None] = {}

    def value(self, expression: str, depth: int) -> int | None:
        plain = _SIZE_OF.sub(
            lambda each: "4" if re.search("float|half|32|16|8", each[1]) else "8", expression
        )
        plain = _CAST.sub("", plain)
        facts = {}
        for name in _NAME.findall(plain):
            facts[name] = self._named(name, depth)
            if facts[name] is None:
                return None
        try:
            result = formulas.evaluate(plain.replace("/", "//"), facts)
        except formulas.FormulaError:
            return _ANY_SIZE
        return result if isinstance(result, int) else _ANY_SIZE

    def _named(self, name: str, depth: int) -> int | None:
        if name not in self._known:
            self._known[name] = None
            if name.isidentifier() and not name.endswith("_") and depth < _DEEPEST:
                self._known[name] = self._look_up(name, depth)
        return self._known[name]

    def _look_up(self, name: str, depth: int) -> int | None:
        pattern = rf"{name}(?<=[ \t]{name})(?:\s*=(?!=)([^;,]*);|(?<=define {name}) (.*))"
        values = [
            self.value(each[1] or each[2] or "0", depth + 1) for each in re.finditer(pattern, self._text)
        ]
        if known := [each for each in values if each is not None]:
            return max(known)
        if _CONSTANT_NAME.fullmatch(name) or re.search(rf"template\s*<[^;{{(]*\s{name}\s*[,>=]", self._text):
            return 32 if _SMALL.search(name) else _ANY_SIZE
        return None
