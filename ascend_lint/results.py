"""What a run produces. It knows nothing of syntax or of output formats."""

from typing import Literal

from msgspec import Struct

Level = Literal["error", "warning"]


class Location(Struct, frozen=True, order=True):
    """A range in a file. The path is absolute; lines and columns count characters from 1.

    The end column is the first one after the range.
    """

    path: str
    line: int
    column: int
    end_line: int
    end_column: int


class Remark(Struct, frozen=True, order=True):
    location: Location
    label: str


class Edit(Struct, frozen=True):
    """Text that replaces a range; an empty range inserts."""

    location: Location
    text: str


class Finding(Struct, frozen=True, kw_only=True):
    rule: str
    level: Level
    message: str
    """One line that stands alone and names the chips that it holds for."""
    location: Location
    label: str = ""
    related: tuple[Remark, ...] = ()
    story: tuple[Remark, ...] = ()
    """The steps of a run that shows the mistake, in order."""
    help: str = ""
    chips: tuple[str, ...] = ()
    fix: Edit | None = None
    """Present only where the repair is certain and changes no other caller."""
    strict_only: bool = False
    between_calls: bool = False
    """A broken pairing, which an edit to any file of the kernel can cause."""


class Notice(Struct, frozen=True, order=True):
    """Something that was not checked, with the cause and the remedy.

    `unreadable` is a file that could not be read; `incomplete` a kernel or file cut short.
    """

    kind: Literal["unreadable", "incomplete"]
    path: str
    message: str
    line: int = 0


class SyncCall(Struct, frozen=True, order=True):
    """One cross-core call in the source, with what it comes to over all its callers."""

    location: Location
    unresolved: str
    """Why its mode, core or id is not known; empty when it is resolved."""


class FlagUse(Struct, frozen=True, order=True):
    location: Location
    """Where the author wrote the call: at the caller when a wrapper was handed the id."""
    cores: tuple[str, ...]
    pipe: str
    mode: int | None
    ids: tuple[int, ...]
    """The ids as written, so with 16 added where the AIC addresses AIV1."""


class FlagRow(Struct, frozen=True):
    """One counter, or with no id, the calls whose id did not resolve."""

    bank: str
    id: int | None
    names: tuple[str, ...]
    sets: tuple[FlagUse, ...]
    waits: tuple[FlagUse, ...]
    libraries: tuple[str, ...]
    """The SDK calls that take this id."""


class DrawnCall(Struct, frozen=True):
    core: str
    verb: Literal["set", "wait", "barrier"]
    ids: str
    name: str
    mode: int | None
    pipe: str
    places: tuple[Location, ...]
    """Where the author chose the id, and then the SDK call if that lies in a wrapper."""
    loops: tuple[int, ...]
    """The numbers of the loops around it, the outermost first."""


class Diagram(Struct, frozen=True):
    cores: tuple[str, ...]
    calls: tuple[DrawnCall, ...]
    """Core by core, in source order."""
    loops: tuple[Location, ...]
    arrows: tuple[tuple[int, int], ...]
    """The numbers of a set and of a wait that it answers."""


class MemoryUse(Struct, frozen=True):
    """What a kernel takes of one on-chip memory, in bytes."""

    memory: str
    known: int
    capacity: int
    run_time_sizes: int
    """How many of its allocations are left out of `known`."""


class FlagTable(Struct, frozen=True):
    """The flags of one kernel, or of code that no entry reaches."""

    kernel: str
    location: Location
    chips: tuple[str, ...]
    builds: tuple[str, ...]
    """The tiling keys and data types that share this table; empty when there is only one build."""
    kernel_type: str
    rows: tuple[FlagRow, ...]
    free: dict[str, tuple[int, ...]]
    """The unused ids of each bank."""
    memories: tuple[MemoryUse, ...] = ()
    """A table with these has no flags, since the two are traced apart."""
    diagram: Diagram | None = None


class ChipChoice(Struct, frozen=True, order=True):
    """How the chips of some files were chosen."""

    evidence: str
    chips: tuple[str, ...]
    files: int


class Report(Struct, kw_only=True):
    findings: list[Finding]
    """Sorted by place. Holds strict-only findings only in a strict run."""
    strict_findings: list[Finding]
    """What a strict run would add; empty in a strict run."""
    notices: list[Notice]
    files: list[str]
    """The source files that were asked for."""
    kernels: int
    sync_calls: list[SyncCall]
    chip_choices: list[ChipChoice]
    tables: list[FlagTable]
