"""The shape of a rule file."""

from typing import Literal

from msgspec import Struct

from ascend_lint.results import Level


class Example(Struct, frozen=True, forbid_unknown_fields=True):
    code: str
    platform: str = ""
    file: str = "kernel.asc"
    strict: bool = False


class Case(Struct, frozen=True, forbid_unknown_fields=True, kw_only=True):
    """One way to break a rule. With `call` it is declarative; without, a check names it by `id`."""

    id: str = ""
    call: str | tuple[str, ...] = ()
    when: str = "True"
    blame: str = ""
    """The argument whose author is pointed at."""
    level: Level | Literal["strict", ""] = ""
    message: str
    label: str = ""
    help: str = ""

    @property
    def calls(self) -> tuple[str, ...]:
        return (self.call,) if isinstance(self.call, str) else self.call


class Rule(Struct, frozen=True, forbid_unknown_fields=True, kw_only=True):
    name: str
    level: Level
    summary: str
    group: str = "custom"
    explanation: str = ""
    strict: str = ""
    """What `--strict` adds."""
    source: str = ""
    check: str = ""
    paths: tuple[str, ...] = ()
    """Gitignore-style patterns of the files in which it reports; none means all."""
    cases: tuple[Case, ...]
    bad: Example | None = None
    good: Example | None = None
