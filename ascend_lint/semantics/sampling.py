"""Spares most builds of an entry that has very many, where tensors are traced.

Such builds instantiate a few classes over and over, with other layouts and switches. After the first ones,
a build is evaluated only if it brings new element types, and later only if it brings a new class.
"""

from __future__ import annotations

from collections import Counter

from ascend_lint.semantics.keys import Keys
from ascend_lint.semantics.values import Basic, ClassType, Value

BUILDS_IN_FULL = 8
BUILDS_BY_TYPE = 16
ROWS_IN_FULL = 16


def sampled_rows(keys: Keys) -> int:
    """Evenly spaced rows of the template keys, and one more for each value that those leave out."""
    chosen = sum(1 << row for row in range(0, keys.count, max(1, -(-keys.count // ROWS_IN_FULL))))
    for table in keys.rows_by_value.values():
        for rows in table.values():
            chosen |= 0 if rows & chosen else rows & -rows
    return chosen


class Alike(Exception):
    """Ends the sketch of a build that one before it stands for."""


class Sampler:
    def __init__(self) -> None:
        self._seen: set[object] = set()
        self._finished: Counter[str] = Counter()
        self._current: tuple[str, str, frozenset[str]] | None = None

    def start(self) -> None:
        self._current = None

    def enter(self, owner: ClassType, chip: str) -> None:
        """The first method that leads to an event tells which kind of build this is."""
        if self._current is None:
            self._current = kind = chip, owner.template.name, frozenset(_type_names(owner, 2))
            done = self._finished[chip]
            if done >= BUILDS_IN_FULL and (kind if done < BUILDS_BY_TYPE else kind[:2]) in self._seen:
                raise Alike

    def finish(self) -> None:
        if self._current:
            self._finished[self._current[0]] += 1
            self._seen |= {self._current, self._current[:2]}


def _type_names(value: Value, depth: int) -> list[str]:
    if isinstance(value, ClassType):
        inner = (name for each in value.arguments if depth for name in _type_names(each, depth - 1))
        return [value.template.name, *inner]
    return [value.name] if type(value) is Basic else []
