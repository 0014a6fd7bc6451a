"""Bounds the work on an entry that has hundreds of builds, most of them alike."""

from collections.abc import Hashable
from typing import TYPE_CHECKING

from msgspec import Struct

if TYPE_CHECKING:
    from ascend_lint.checks.hits import Hit
    from ascend_lint.checks.protocol.runner import Model
    from ascend_lint.checks.protocol.search import Findings
    from ascend_lint.checks.reach import Visit
    from ascend_lint.semantics.trace import Trace

_STEPS_FOR_AN_ENTRY = 30_000


class Effort(Struct):
    """One for each root file, so that no result depends on what was checked before it."""

    visits: dict[Trace, dict[str, list[Visit]]] = {}
    """By core. Chips that read the same code share them."""
    searched: dict[Model, Findings] = {}
    settled: dict[Hashable, bool] = {}
    """Whether a fault between two calls has stood up to doubt, so that other builds need not doubt it."""
    walked: set[Hashable] = set()
    """The arms that some build has taken."""
    path_hits: dict[Hashable, list[Hit]] = {}
    """What the walks of a Trace found, for each kind of chip."""
    passed: set[Hashable] = set()
    """The calls, with their fields, that break no declarative rule."""
    _spent: dict[Hashable, int] = {}
    _met: set[tuple[Hashable, Hashable]] = set()

    def admits(self, entry: Hashable, calls: set[Hashable]) -> bool:
        """Once an entry's steps are spent, only a build that makes some new call is run."""
        met = {(entry, each) for each in calls}
        is_new = not met <= self._met
        self._met |= met
        return is_new or not self.is_spent(entry)

    def is_spent(self, entry: Hashable) -> bool:
        return self._spent.get(entry, 0) > _STEPS_FOR_AN_ENTRY

    def spend(self, entry: Hashable, steps: int) -> None:
        self._spent[entry] = self._spent.get(entry, 0) + steps
