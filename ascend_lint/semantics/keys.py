"""Reads the rows of `ASCENDC_TPL_SEL`: the template arguments that an entry is built with."""

import re
from collections.abc import Callable, Iterable
from math import prod

from msgspec import Struct

from ascend_lint.errors import LimitExceeded
from ascend_lint.syntax.outline import Chunk
from ascend_lint.syntax.pieces import Span

MAX_ROWS = 200_000
KERNEL_TYPE = "kernel type"

_ITEM = re.compile(r"ASCENDC_TPL_(\w+?)_(SEL|DECL)\s*\((?:((?:[^()]|\([^()]*\))*)\))?")
_ROW = re.compile(r"ASCENDC_TPL_ARGS_SEL\b")
_WORD = re.compile(r"[^,]+")
_RANGE, _LIST = 0, 1
_Item = tuple[str, list[int]]
"""A key with the values that a row selects. Most rows repeat most of them."""


class Keys(Struct):
    names: list[str] = []
    """In the order of the entry's template parameters."""
    rows_by_value: dict[str, dict[int, int]] = {}
    count: int = 0


def read_keys(statements: Iterable[Chunk], evaluate: Callable[[Span, Chunk], int | None]) -> Keys | None:
    keys = Keys()
    known: dict[str, int | None] = {}
    items: dict[str, _Item] = {}

    def value_of(at: Span) -> int | None:
        text = at.text.strip()
        if text not in known:
            known[text] = evaluate(at, chunk)
        return known[text]

    for chunk in statements:
        text = chunk.at.text
        if text.startswith("ASCENDC_TPL_ARGS_DECL") and not keys.names:
            declared = _ITEM.finditer(text, text.index("(") + 1)
            keys.names = [(each[3] or "").partition(",")[0].strip() for each in declared]
        if re.search(r"ASCENDC_TPL_SEL\s*\(", text):
            starts = [each.end() for each in _ROW.finditer(text)]
            for start, end in zip(starts, [*starts[1:], len(text)], strict=False):
                # An `#if` may leave a row empty.
                if chosen := _selection(chunk.at, start, end, value_of, items):
                    _add_rows(keys, chosen)
    return keys if keys.count else None


def _selection(
    at: Span, start: int, end: int, value_of: Callable[[Span], int | None], known: dict[str, _Item]
) -> dict[str, list[int]]:
    chosen: dict[str, list[int]] = {}
    for item in _ITEM.finditer(at.piece.text, at.start + start, at.start + end):
        kind = item[1]
        if kind in ("ARGS", "TILING_STRUCT", "DETERMINISTIC") or item[3] is None:
            continue
        if item[0] not in known:
            words = [Span(at.piece, *each.span()) for each in _WORD.finditer(at.piece.text, *item.span(3))]
            name = KERNEL_TYPE if kind == "KERNEL_TYPE" or not words else words.pop(0).text.strip()
            values = [-1 if value is None else value for value in map(value_of, words)]
            known[item[0]] = name, _unsigned(values) if kind == "UINT" else values
        name, values = known[item[0]]
        chosen[name] = values
        if kind == "SHARED_KERNEL_TYPE":
            chosen["=" + name] = [0]
    return chosen


def _unsigned(values: list[int]) -> list[int]:
    """A list, or a count of ranges, the ranges, and then single values."""
    if len(values) < 2 or values[0] == _LIST:
        return values[1:]
    end = 2 + 2 * values[1]
    bounds = zip(values[2:end:2], values[3:end:2], strict=False)
    return [each for low, high in bounds for each in range(low, min(high, low + MAX_ROWS) + 1)] + values[end:]


def _add_rows(keys: Keys, chosen: dict[str, list[int]]) -> None:
    """Append the product of the lists, as one bit for each row."""
    total = prod(len(values) for values in chosen.values() if values)
    if keys.count + total > MAX_ROWS:
        raise LimitExceeded(f"the template keys select more than {MAX_ROWS:,} rows")
    period = total
    for name, values in chosen.items():
        if not values or name[0] == "=":
            continue
        width = period // len(values)
        repeated = ((1 << total) - 1) // ((1 << period) - 1) * ((1 << width) - 1)
        for column in (name, KERNEL_TYPE) if "=" + name in chosen else (name,):
            table = keys.rows_by_value.setdefault(column, {})
            for index, value in enumerate(values):
                table[value] = table.get(value, 0) | repeated << (index * width + keys.count)
        period = width
    keys.count += total
