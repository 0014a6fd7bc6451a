"""What one path did wrong, and what it shows to be right."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Hashable
from dataclasses import dataclass, field
from typing import Any, NamedTuple

from ascend_lint.semantics.trace import Event


class Fault(NamedTuple):
    rule: str
    case: str
    subject: Hashable
    """The event id, queue, mode or pair of calls that it is about."""
    event: Event
    other: Event | None
    facts: dict[str, Any]


@dataclass
class Record:
    faults: dict[Hashable, Fault] = field(default_factory=dict)
    """The first on each subject; the others are its echoes."""
    calls: defaultdict[Hashable, set[Event]] = field(default_factory=lambda: defaultdict(set))
    """Those made on each subject."""
    doubted: set[Hashable] = field(default_factory=set)
    """The subjects of which the path no longer knows the state."""
    _times: dict[Hashable, int] = field(default_factory=dict)
    now: int = 0

    def use(self, subject: Hashable, event: Event) -> None:
        self._times[subject] = self.now
        self.calls[subject].add(event)

    def fault(
        self,
        rule: str,
        case: str,
        subject: Hashable,
        event: Event,
        other: Event | None = None,
        /,
        **facts: Any,
    ) -> None:
        if subject not in self.faults and subject not in self.doubted:
            self.use(subject, event)
            self.faults[subject] = Fault(rule, case, subject, event, other, facts)

    def doubt_since(self, time: int) -> bool:
        """Return whether any subject was used since then."""
        used = [subject for subject, last in self._times.items() if last >= time]
        self.doubted.update(used)
        return bool(used)
