"""One entry compiles to many kernels. They are told apart only when an event depends on the difference.

A value that the build decides carries a `Choice`. Where such a value must be known, the evaluator raises
`Undecided` and starts again with each narrower build.
"""

from functools import cached_property
from typing import Protocol

from msgspec import Struct
from msgspec.structs import replace

from ascend_lint.semantics.trace import FALSE, Const, Expr, Input

TILING_KEY = "TILING_KEY_VAR"
CORE_TYPE = "g_coreType"


class Build(Struct, frozen=True):
    rows: int = 1
    """A bit for each row of the template keys that is still possible."""
    values: dict[str, int] = {}
    excluded: dict[str, frozenset[int]] = {}
    refuted: frozenset[object] = frozenset()
    """The dispatch conditions that a wider build already found false."""
    is_admitted: bool = False
    """It is evaluated whether or not its stages are new."""
    is_in_focus: bool = False
    """One of its stages has to do with the asked headers."""
    is_sibling: bool = False
    """It differs from another in something that only the inside of a stage reads."""

    def says(self, name: str, core: str) -> object:
        """All that decides the value of a build input, or of the core's type."""
        return core if name == CORE_TYPE else (self.values.get(name), self.excluded.get(name))


class Choice(Protocol):
    def split(self, build: Build) -> list[Build]: ...


class Undecided(Exception):
    def __init__(self, choice: Choice, place: object = None) -> None:
        self.choice = choice
        self.place = place


class _Deciding(Input):
    """A value that is its own choice."""

    @property
    def choice(self) -> Choice:  # type: ignore[override]
        return self

    def split(self, build: Build) -> list[Build]:
        raise NotImplementedError


class Keyed(_Deciding):
    """A constant that differs between rows of the template keys; maps each value to its rows."""

    def __init__(self, rows_by_value: dict[int, int]) -> None:
        self.kind, self.want = "argument", None
        self.rows_by_value = rows_by_value

    @cached_property
    def name(self) -> str:  # type: ignore[override]
        return f"key#{hash(frozenset(self.rows_by_value.items())):x}"

    def split(self, build: Build) -> list[Build]:
        return [replace(build, rows=rows) for rows in self.rows_by_value.values()]


class FewRows(Struct):
    """Settles every template key at once, with one row for each value of one key."""

    key: Keyed

    def split(self, build: Build) -> list[Build]:
        return [replace(build, rows=rows & -rows) for rows in self.key.rows_by_value.values()]


def keyed(rows_by_value: dict[int, int]) -> Expr:
    possible = {value: rows for value, rows in rows_by_value.items() if rows}
    return Keyed(possible) if len(possible) > 1 else Const(next(iter(possible), 0))


class BuildInput(Input):
    """A macro of the operator build whose value is still open."""

    def __init__(self, name: str, excluded: frozenset[int]) -> None:
        super().__init__(name, "argument")
        self.excluded = excluded

    def equals(self, value: int) -> Expr:
        return FALSE if value in self.excluded else Equals(self, value)


class Equals(_Deciding):
    def __init__(self, subject: BuildInput, value: int) -> None:
        super().__init__(f"{subject.name} == {value}", "argument")
        self.subject = subject
        self.is_tiling_key = subject.name == TILING_KEY
        self.value = value

    def split(self, build: Build) -> list[Build]:
        name = self.subject.name
        return [
            replace(build, values=build.values | {name: self.value}),
            replace(
                build, excluded=build.excluded | {name: build.excluded.get(name, frozenset()) | {self.value}}
            ),
        ]


def decided(condition: Expr) -> bool | None:
    """Return the truth of a compile-time condition, or None if no build would tell."""
    if isinstance(condition, Const):
        return bool(condition.value)
    if condition.choice:
        raise Undecided(condition.choice)
    return None
