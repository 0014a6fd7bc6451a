"""The shape of the files that describe the chips and the SDK."""

from typing import Any

from msgspec import Struct


class Core(Struct, frozen=True, forbid_unknown_fields=True):
    macros: tuple[str, ...] = ()
    pipes: tuple[str, ...] = ()


class Chip(Struct, frozen=True, eq=False, forbid_unknown_fields=True, kw_only=True):
    name: str
    title: str
    arch: int
    spellings: tuple[str, ...]
    folders: tuple[str, ...] = ()
    tags: tuple[str, ...] = ()
    macros: tuple[str, ...]
    cores: dict[str, Core] = {}
    """Empty where a kernel is compiled once, for a core that does both kinds of work."""
    flag_modes: tuple[int, ...] = ()
    flags_hold_one_pipe: bool = False
    """A wait holds only its pipe, and a flag call on a pipe that the core lacks compiles to nothing."""
    memories: dict[str, int]
    """In KB."""
    withheld: dict[str, int] = {}
    """Bytes that the host query keeps back."""
    core_counts: tuple[int, ...] = ()
    """How many AICs or AIVs its models have."""


class Call(Struct, frozen=True, eq=False, forbid_unknown_fields=True, kw_only=True):
    """One overload of a call that becomes an event. Its parameters' names are the event's fields."""

    names: tuple[str, ...]
    kind: str
    method: bool = False
    template: tuple[str, ...] = ()
    arguments: tuple[str, ...] = ()
    defaults: dict[str, str | int] = {}
    """C++ expressions for what the caller leaves out."""
    computed: dict[str, str | int] = {}
    """C++ expressions over the other fields."""
    writes: str = ""
    """The argument that receives an answer."""
    more: bool = False
    """Further arguments may follow."""
    namespace: str = ""
    """A qualifier that the call must be written with."""
    takes: dict[str, tuple[str, ...]] = {}
    """The classes that an argument must be of."""
    stores: tuple[str, ...] | None = None
    """The operands that it writes. It reads each other tensor that it is handed. None if it touches none."""
    unaligned: tuple[str, ...] = ()
    """The operands that need not start on a 32-byte block."""
    may_order: bool = False
    """It synchronises pipes inside, in ways that are not described."""
    has_result: bool = False

    @property
    def fields(self) -> tuple[str, ...]:
        return (*self.template, *self.arguments, *self.defaults, *self.computed)


class TakenIds(Struct, frozen=True, forbid_unknown_fields=True):
    call: str
    when: str
    bank: str
    ids: str
    cores: tuple[str, ...]


class Enumeration(Struct, frozen=True, forbid_unknown_fields=True):
    members: str
    scoped: bool = False
    fields: tuple[str, ...] = ()


class CallFile(Struct, frozen=True, forbid_unknown_fields=True):
    calls: tuple[Call, ...] = ()
    taken_ids: tuple[TakenIds, ...] = ()
    on_demand: bool = False
    """Only an evaluation that records one of its kinds knows its calls, its prelude and its enumerations."""
    needs_tensors: bool = False
    """Its calls are recorded together, by the evaluation that traces tensors."""
    prelude: str = ""
    enumerations: dict[str, Enumeration] = {}
    signs: dict[str, tuple[str, ...]] = {}
    tables: dict[str, Any] = {}


class KernelType(Struct, frozen=True, forbid_unknown_fields=True):
    name: str
    code: int
    aic: int
    aiv: int
    modes: tuple[int, ...]
    attribute: str


class Language(Struct, frozen=True, forbid_unknown_fields=True):
    enumerations: dict[str, Enumeration]
    data_types: dict[str, tuple[int, str, int]]
    build_inputs: dict[str, int]
    kernel_types: tuple[KernelType, ...]


class Names(Struct, frozen=True, forbid_unknown_fields=True):
    provided_headers: str
    toolkit_headers: str
    toolkit_markers: tuple[str, ...]
    toolkit_folders: tuple[str, ...]
    namespaces: str
    function_pattern: str
    writers: str
    types: str
    functions: str
