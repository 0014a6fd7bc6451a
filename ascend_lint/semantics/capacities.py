"""Finds the literals in a file that spell out a chip's memory capacity."""

from __future__ import annotations

import re
from collections.abc import Iterable
from math import prod
from typing import NamedTuple

from ascend_lint.arithmetic import integer_literal
from ascend_lint.catalog.hardware import Chip
from ascend_lint.syntax.source import Directive, Site, SourceFile

_NUMBER = r"(?:0[xX][0-9a-fA-F]+|\d[\d']*)[uUlL]*\b"
_KILOBYTE = r"(?:\w*_)?(?:[kK][bB]?|KIB|KILO\w*|ONE_K\w*|\w*1024)(?:_\w+)?\b"
_FACTOR = rf"(?:{_NUMBER}|{_KILOBYTE})"
_PRODUCT = re.compile(rf"(?=\d)(?<![\w.]){_NUMBER}(?:\s*(?:\*|<<)\s*{_FACTOR})*")
_DEFINED = re.compile(r"(\w+)\s*(?:\]?\s*[={(]|(?<=\s))[\s(]*(?:static_cast<\w+>\(|\(\w+\))?\s*$")
_MEMORY_IN_NAME = re.compile(
    r"(?<![a-z])(ub|l1|l2|l0_?[abc]|l0|bt)(?![a-z0-9])|(ub|l1|l0[abc])(?=size|buf|max|len)"
)
_PART_OF = re.compile(r"offset|addr|start|half|ping|pong|tile|block|reserv|thres|limit|per_")
_CHIP_TEST = re.compile(r"ARCH|AICORE|__DAV_|SOC|ASCEND_?\d|KIRIN", re.IGNORECASE)
_OWNER = re.compile(r"\b(?:struct|class|namespace)\s+([^;{]*)\{")
_CHIP_WORD = re.compile(
    r"910|950|310|kirin|atlas|dav_?\d|arch_?\d|[a-z]220|2201|3510|(?<![a-z0-9])a[235](?![a-z0-9])"
)


class Literal(NamedTuple):
    site: Site
    value: int
    name: str
    memory: str
    is_tied: bool
    """An `#if`, or a name that says which chip, makes it one entry of a table."""


def memory_named(name: str) -> str:
    """The memory that a name such as `maxUbSize` or `L0C_BYTES` speaks of."""
    words = re.sub(r"(?<=[a-z])(?=[A-Z])|(?<=[A-Za-z0-9])(?=[A-Z][a-z])", "_", name).lower()
    match = _MEMORY_IN_NAME.search(words)
    return (match[1] or match[2]).replace("_", "").upper() if match else ""


class Capacities:
    def __init__(self, chips: Iterable[Chip]) -> None:
        self._sizes: dict[str, set[int]] = {}
        for chip in chips:
            # Half of one chip's memory is all of another's, so only the chips in wide use count.
            for memory, size in chip.memories.items() if chip.flag_modes else [("UB", chip.memories["UB"])]:
                if chip.flag_modes or size >= 192:
                    sizes = {size << 10, (size << 10) - chip.withheld.get(memory, 0)}
                    self._sizes.setdefault(memory, set()).update(sizes)
        self._sizes["L0"] = self._sizes["L0A"]
        self._sizes["L2"] = {size << 20 for size in (96, 112, 128, 168, 192)}
        self.values = frozenset(
            size for memory, sizes in self._sizes.items() for size in sizes if memory != "BT"
        )
        # A round power of two may be any size, so it needs a name that says which memory.
        self._telling = {size for size in self._sizes["UB"] if size & (size - 1)}
        kilobytes = "|".join(sorted({str(size >> 10) for size in self.values if size < 1 << 20}))
        whole = "|".join(f"{size}|0[xX]0*(?i:{size:x})" for size in sorted(self.values))
        self.hint = re.compile(
            rf"(?:{kilobytes})[uUlL]*\s*(?:\*\s*(?:1024|{_KILOBYTE})|<<\s*10)|1024[uUlL]*\s*\*\s*(?:{kilobytes})|{whole}"
        )
        """Finds, quickly and with false alarms, the texts that are worth reading."""

    def may_be_in(self, text: str) -> bool:
        return bool(self.hint.search(text))

    def literals(self, file: SourceFile) -> list[Literal]:
        code = file.code
        found = []
        lines = {code.rfind("\n", 0, each.start()) + 1 for each in self.hint.finditer(code)}
        for line in sorted(lines):
            end = code.find("\n", line) % (len(code) + 1)
            for match in _PRODUCT.finditer(code, line, end):
                value = _value(match[0])
                if value in self.values and (literal := self._literal(file, match, value)):
                    found.append(literal)
        return found

    def _literal(self, file: SourceFile, match: re.Match[str], value: int) -> Literal | None:
        code, start = file.code, match.start()
        before = code[max(0, start - 200) : start]
        defined = _DEFINED.search(before)
        name = defined[1] if defined else ""
        memory = memory_named(name) or ("UB" if value in self._telling else "")
        is_factor = before.rstrip().endswith("*") or code[match.end() : match.end() + 40].lstrip().startswith(
            "*"
        )
        if is_factor or value not in self._sizes.get(memory, ()):
            return None
        if value not in self._telling and _PART_OF.search(name.lower()):
            return None
        is_tied = _CHIP_WORD.search(" ".join([name, *_owners(code, start)]).lower()) or _is_guarded(
            file, start
        )
        return Literal(Site(file, start, match.end()), value, name, memory, bool(is_tied))


def _value(product: str) -> int:
    first, *shifts = (
        prod(
            integer_literal(factor.strip()) or (1024 if factor.strip()[0] > "9" else 0)
            for factor in part.split("*")
        )
        for part in product.split("<<")
    )
    return first << min(sum(shifts), 64)


def _owners(code: str, offset: int) -> list[str]:
    """The heads of the classes and namespaces that are open at an offset."""
    return [match[1] for match in _OWNER.finditer(code, 0, offset) if _stays_open(code, match.end(), offset)]


def _stays_open(code: str, start: int, end: int) -> bool:
    depth = 1
    for match in re.compile("[{}]").finditer(code, start, end):
        depth += 1 if match[0] == "{" else -1
        if not depth:
            return False
    return True


def _is_guarded(file: SourceFile, offset: int) -> bool:
    tests: list[bool] = []
    for part in file.parts:
        if part.end >= offset:
            break
        if isinstance(part, Directive):
            condition = file.code[part.start : part.end].strip()
            names_chip = condition != file.include_guard and bool(_CHIP_TEST.search(condition))
            if part.keyword.startswith("if"):
                tests.append(names_chip)
            elif part.keyword == "elif" and tests:
                tests[-1] |= names_chip
            elif part.keyword == "endif" and tests:
                tests.pop()
    return any(tests)
