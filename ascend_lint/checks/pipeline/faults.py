"""What one path did wrong, and what it shows to be right."""

from collections import defaultdict
from collections.abc import Hashable
from typing import Any, NamedTuple

from msgspec import Struct, field

from ascend_lint.semantics.trace import Event


class Fault(NamedTuple):
    rule: str
    case: str
    subject: Hashable
    """The event id, queue, mode or pair of calls that it is about."""
    event: Event
    other: Event | None
    facts: dict[str, Any]


class Record(Struct):
    faults: dict[Hashable, Fault] = {}
    """The first on each subject; the others are its echoes."""
    calls: defaultdict[Hashable, set[Event]] = field(default_factory=lambda: defaultdict(set))
    """Those made on each subject."""
    doubted: set[Hashable] = set()
    """The subjects of which the path no longer knows the state."""
    _times: dict[Hashable, int] = {}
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
