"""Finds the literals in a file that spell out a chip's memory capacity."""

import re
from collections.abc import Iterable, Iterator
from math import prod
from typing import NamedTuple

from ascend_lint.arithmetic import integer_literal
from ascend_lint.catalog.hardware import Chip
from ascend_lint.syntax.source import Directive, Site, SourceFile, closing_brace

_NUMBER = r"(?:0[xX][0-9a-fA-F]+|\d[\d']*)[uUlL]*\b"
_KILOBYTE = r"(?:[A-Z_]{0,20}_)?(?:KB?|kb|KIB|KILO\w*|[A-Z_]{0,20}1024)(?:_\w+)?\b"
_FACTOR = rf"(?:{_NUMBER}|{_KILOBYTE})"
_PRODUCT = re.compile(rf"(?=\d)(?<![\w.]){_NUMBER}(?:\s*(?:\*|<<)\s*{_FACTOR})*")
_DEFINED = re.compile(r"(?<!\w)(\w+)\s*(?:\]?\s*[={(]|(?<=\s))[\s(]*(?:static_cast<\w+>\(|\(\w+\))?\s*$")
_MEMORY_IN_NAME = re.compile(
    r"(?<![a-z])(ub|l1|l2|l0_?[abc]|l0|bt)(?![a-z0-9])|(ub|l1|l0[abc])(?=size|buf|max|len)"
)
_MATRIX_FIRST = re.compile(r"^([abc])_l0(?![a-z0-9]|_[abc]\b)")
_PART_OF = re.compile(r"offset|addr|start|half|ping|pong|tile|block|reserv|thres|limit|per_")
_CHIP_TEST = re.compile(r"ARCH|AICORE|__DAV_|SOC|ASCEND_?\d|KIRIN", re.IGNORECASE)
_TABLE = re.compile(r"^\w*(Hardware|Arch|Chip|Soc)(Info|Spec|Traits|Config|Limits)?\b")
_OWNER = re.compile(r"\b(?:struct|class|namespace)\s+([^;{]{0,300})\{")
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
    match = _MEMORY_IN_NAME.search(_MATRIX_FIRST.sub(r"l0\1", words))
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
        # Each begins with a fixed text, which the regex engine finds many times faster than a choice.
        self._hints = [
            re.compile(rf"\*(?:\s*(?:1024|{_KILOBYTE})|(?<=1024\*)|(?<=1024 \*))"),
            re.compile(r"<<\s*[12]0\b"),
            re.compile(rf"0(?i:x0*(?:{'|'.join(f'{size:x}' for size in self.values)})(?![0-9a-f]))"),
            *(re.compile(str(size)) for size in sorted(self.values) if size < 1 << 20),
        ]

    def _suspect_lines(self, text: str) -> list[tuple[int, int]]:
        starts = {
            text.rfind("\n", 0, each.start()) + 1 for hint in self._hints for each in hint.finditer(text)
        }
        return [(start, text.find("\n", start) % (len(text) + 1)) for start in sorted(starts)]

    def _products(self, text: str) -> Iterator[tuple[re.Match[str], int]]:
        for start, end in self._suspect_lines(text):
            for match in _PRODUCT.finditer(text, start, end):
                if (value := _value(match[0])) in self.values:
                    yield match, value

    def may_be_in(self, text: str) -> bool:
        """A quick test that does not know comments and strings from code."""
        return any(self._products(text))

    def literals(self, file: SourceFile) -> list[Literal]:
        found = [
            each for match, value in self._products(file.code) if (each := self._literal(file, match, value))
        ]
        tied = tied_ranges(file) if found else []
        return [
            each._replace(is_tied=each.is_tied or any(start <= each.site.start < end for start, end in tied))
            for each in found
        ]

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
        return Literal(
            Site(file, start, match.end()), value, name, memory, bool(_CHIP_WORD.search(name.lower()))
        )


def _value(product: str) -> int:
    first, *shifts = (
        prod(
            integer_literal(factor.strip()) or (1024 if factor.strip()[0] > "9" else 0)
            for factor in part.split("*")
        )
        for part in product.split("<<")
    )
    return first << min(sum(shifts), 64)


def tied_ranges(file: SourceFile) -> list[tuple[int, int]]:
    """The `#if` blocks that test the chip, and the classes and namespaces that are named after one."""
    ranges = []
    opened: list[int | None] = []
    for part in (each for each in file.parts if isinstance(each, Directive)):
        condition = file.code[part.start : part.end].strip()
        start = part.start if condition != file.include_guard and _CHIP_TEST.search(condition) else None
        if part.keyword.startswith("if"):
            opened.append(start)
        elif part.keyword == "elif" and opened:
            opened[-1] = opened[-1] or start
        elif part.keyword == "endif" and opened and (first := opened.pop()):
            ranges.append((first, part.end))
    owners = (
        each
        for each in _OWNER.finditer(file.code)
        if _CHIP_WORD.search(each[1].lower()) or _TABLE.search(each[1])
    )
    return ranges + [(each.end(), closing_brace(file.code, each.end())) for each in owners]
