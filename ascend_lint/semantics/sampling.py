"""Spares most builds of an entry that has very many.

Such builds instantiate a few classes over and over, with other types and switches. A stage is a call from
the entry's dispatch into the kernel proper. Once a root file has had its share of steps, a build is
evaluated only if one of its stages has a trait that none before had: a new function, or a new value of one
template argument. So each value is tried, and not their product. When that has long led to no new call,
only new functions count.
"""

from collections import Counter
from collections.abc import Iterable, Iterator
from typing import NamedTuple

from ascend_lint.semantics.builds import Keyed
from ascend_lint.semantics.trace import Const
from ascend_lint.semantics.values import ClassType, Listed, Value

STEPS_IN_FULL = 2000
LAUNCHES_IN_FULL = 6
"""Further instances that a host launches are evaluated only if they have a new trait."""
_STEPS_FOR_VALUES, _BARREN_STEPS = 60_000, 6000
_PATIENCE = 2
_DEEPEST_ARGUMENT = 3


class Trait(NamedTuple):
    subject: object
    """A function, or the place of one of its template arguments."""
    value: object = None


class Novel(Exception):
    """A build must be evaluated again, since it proved new after one of its stages was skipped."""


class InFocus(Exception):
    """A build must be evaluated again, since it came to the asked headers after a stage was left out."""


class Sampler:
    def __init__(self) -> None:
        self.steps = self._sampled_steps = 0
        self._barren_steps = 0
        """Those spent on sampled builds since one made a new call."""
        self._seen: set[Trait] = set()
        self._barren: Counter[object] = Counter()
        """How often a new value of an argument has led to no new call."""
        self._current: set[Trait] = set()
        self.is_admitted = self._has_skipped = False
        self.is_in_focus = self._has_left_out = False
        self.has_narrowed = False
        """Whether any build was left out for having nothing to do with the asked headers."""

    @property
    def has_skipped(self) -> bool:
        return self._has_skipped or self._has_left_out

    @property
    def is_sparing(self) -> bool:
        return self.steps > STEPS_IN_FULL

    @property
    def has_room(self) -> bool:
        return self._sampled_steps < _STEPS_FOR_VALUES and self._barren_steps < _BARREN_STEPS

    def spend(self, steps: int, is_sampled: bool) -> None:
        self.steps += steps
        if is_sampled:
            self._sampled_steps += steps
            self._barren_steps += steps

    def start(self, is_admitted: bool, is_in_focus: bool) -> None:
        self._current = set()
        self.is_admitted, self._has_skipped = is_admitted or not self.is_sparing, False
        self.is_in_focus, self._has_left_out = is_in_focus, False

    def focuses(self, is_concerned: bool) -> bool:
        if is_concerned and self._has_left_out:
            raise InFocus
        self.is_in_focus, self._has_left_out = is_concerned, not is_concerned
        self.has_narrowed |= not is_concerned
        return is_concerned

    def admits(self, traits: Iterable[Trait]) -> bool:
        new = [each for each in traits if each not in self._seen]
        self._current.update(new)
        if not self.is_admitted and any(map(self._is_promising, new)):
            if self._has_skipped:
                raise Novel
            self.is_admitted = True
        self._has_skipped = not self.is_admitted
        return self.is_admitted

    def _is_promising(self, trait: Trait) -> bool:
        return trait.value is None or (self._barren[trait.subject] < _PATIENCE and self.has_room)

    def finish(self, is_fruitful: bool) -> None:
        self._seen |= self._current
        if is_fruitful:
            self._barren_steps = 0
        else:
            self._barren.update({each.subject for each in self._current})


def traits_of(subject: object, arguments: Iterable[Value], depth: int = _DEEPEST_ARGUMENT) -> Iterator[Trait]:
    for index, value in enumerate(arguments):
        place = (subject, index)
        if isinstance(value, ClassType):
            yield Trait((subject, value.template.name), True if depth < _DEEPEST_ARGUMENT else None)
            yield from traits_of(place, value.arguments if depth else (), depth - 1)
        elif isinstance(value, Listed):
            yield from traits_of(place, value.items, depth)
        elif isinstance(value, Keyed):
            yield from (Trait(place, each) for each in value.rows_by_value)
        else:
            yield Trait(place, value.value if isinstance(value, Const) else getattr(value, "name", ""))


def covering_rows(rows: int, tables: Iterable[Iterable[int]]) -> list[int]:
    """A few groups of rows that between them hold each value of each table."""
    groups: list[int] = []
    for table in tables:
        for wanted in (each & rows for each in table):
            if wanted and not any(each & wanted == each for each in groups):
                index = next((at for at, each in enumerate(groups) if each & wanted), len(groups))
                groups[index : index + 1] = [groups[index] & wanted if index < len(groups) else wanted]
    return groups or [rows]
