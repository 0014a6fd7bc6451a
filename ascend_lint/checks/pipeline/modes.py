"""The settings of a core that outlive the kernel: atomic stores, HF32, and the control register."""

from ascend_lint.checks.pipeline.faults import Record
from ascend_lint.semantics.trace import Event

RULE = "mode-not-restored"


class Modes:
    def __init__(self, record: Record) -> None:
        self._record = record
        self._changed: dict[str, tuple[Event, str]] = {}

    def change(self, name: str, call: Event, reset: str) -> None:
        self._record.use(name, call)
        self._changed.setdefault(name, (call, reset))

    def restore(self, name: str, call: Event) -> None:
        self._record.use(name, call)
        self._changed.pop(name, None)

    def finish(self) -> None:
        for name, (call, reset) in self._changed.items():
            self._record.fault(RULE, "left-on", name, call, name=name, reset=reset)
