"""The Trace: what one kind of core does in one kernel, as a small program that needs no syntax.

Values are expressions over inputs. Each variable is assigned only where paths meet: at the head of a
loop, or where one of several exits is taken.
"""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field
from enum import IntEnum
from functools import cached_property
from typing import TYPE_CHECKING, Any, Literal, NamedTuple
from weakref import ref

from msgspec import Struct

from ascend_lint.catalog.hardware import KernelType
from ascend_lint.syntax.pieces import Span
from ascend_lint.syntax.source import Site

if TYPE_CHECKING:
    from ascend_lint.semantics.builds import Choice


class Reach(IntEnum):
    """What a call that was not followed may have done."""

    NOTHING, EVENTS, QUEUES, ALL = range(4)


class Origin(NamedTuple):
    """A named constant that a value came from, or a literal that equals some chip's capacity."""

    name: str
    at: Span
    value: int
    is_capacity: bool = False


class Expr:
    __slots__ = ()
    operands: tuple[Expr, ...] = ()
    depth: int = 0
    choice: Choice | None = None
    """Set where the build decides the value: a tiling key or a data type."""
    has_input: bool = False


class Const(Expr):
    __slots__ = ("origins", "value")

    def __init__(self, value: int, origins: tuple[Origin, ...] = ()) -> None:
        self.value = value
        self.origins = origins

    def __repr__(self) -> str:
        return str(self.value)


InputKind = Literal["argument", "core", "unknown"]
Want = str | Span
"""A field whose writers, or a call that, must be followed before a value can be known."""


class Input(Expr):
    """A value from outside. Equal names with equal operands are one value.

    An `argument` is a launch argument or tiling field, equal on all cores. A `core` input tells which
    core runs. An `unknown` one was loaded from memory or not followed.
    """

    has_input = True
    address: Expr | None = None
    """Where a tensor starts, in bytes. That is its value in a run."""

    def __init__(
        self,
        name: str,
        kind: InputKind = "unknown",
        operands: tuple[Expr, ...] = (),
        want: Want | None = None,
    ) -> None:
        self.name = name
        self.kind = kind
        self.want = want
        if operands:
            self.operands = operands
            self.depth = max(each.depth for each in operands) + 1

    def part(self, suffix: str, *operands: Expr) -> Input:
        return Input(self.name + suffix, self.kind, self.operands + operands, self.want)

    def __repr__(self) -> str:
        return self.name


class Memory(Input):
    """The address at which the on-chip memory of a position starts."""

    NAME = "a memory"

    def __init__(self, position: Expr) -> None:
        super().__init__(self.NAME, "argument", (position,))


class Overwritten(Input):
    """What a place holds after something that was not followed, and that may as well have left it alone."""


class Fractional(Input):
    """An integer, its only operand, converted to a floating type. Arithmetic on it is not followed."""


class Var(Expr):
    __slots__ = ("first", "name")

    def __init__(self, name: str, first: Expr | None = None) -> None:
        self.name = name
        self.first = first
        """What it starts as. A tensor is taken to keep that one's type and position."""

    def __repr__(self) -> str:
        return f"{self.name}'"


class Op(Expr):
    __slots__ = ("choice", "depth", "has_input", "operands", "symbol")

    def __init__(self, symbol: str, left: Expr, right: Expr, choice: Choice | None = None) -> None:
        self.symbol = symbol
        self.operands = (left, right)
        self.depth = (left.depth if left.depth > right.depth else right.depth) + 1
        self.choice = choice
        self.has_input = left.has_input or right.has_input

    def __repr__(self) -> str:
        return f"({self.operands[0]} {self.symbol} {self.operands[1]})" if self.depth < 8 else "..."


class Pick(Expr):
    """The first operand numbers which of the others is meant."""

    __slots__ = ("choice", "depth", "has_input", "operands")

    def __init__(self, selector: Expr, options: list[Expr]) -> None:
        self.operands = (selector, *options)
        choice, depth, has_input = selector.choice, selector.depth, False
        for each in options:
            choice = choice if choice and (type(each) is Const or each.choice) else None
            depth = each.depth if each.depth > depth else depth
            has_input = has_input or each.has_input
        self.choice, self.depth, self.has_input = choice, depth + 1, has_input

    def __repr__(self) -> str:
        return f"{list(self.operands[1:])}[{self.operands[0]}]" if self.depth < 8 else "..."


FALSE, TRUE = Const(0), Const(1)
UNSET = Input("an uninitialised value")
BLOCK = Input("block index", "core")
SUB_BLOCK = Input("sub-block index", "core")
BLOCKS = Input("block count", "argument")


class Argument(NamedTuple):
    """Where the author chose a field's value: the call, and the argument unless it was left out."""

    call: Site
    written: Site | None
    is_defaulted: bool = False


class Touch(Struct, frozen=True, gc=False):
    """The memory of one operand of a call."""

    address: Expr
    root: Expr
    """The address of the whole tensor that it is a slice of."""
    bytes: int
    """How many it surely covers."""
    is_write: bool
    is_global: bool
    name: str
    must_align: bool
    is_fixed: bool
    """Its offset in its buffer is a constant."""


@dataclass(eq=False)
class Event:
    """A call that the SDK files describe. Fields are expressions, or records of them."""

    kind: str
    name: str
    fields: dict[str, Any]
    calls: tuple[Span, ...]
    """The call itself, then its callers up to the entry."""
    arguments: Mapping[str, Argument] = field(default_factory=dict)
    touches: tuple[Touch, ...] = ()
    result: Var | None = None
    """What the call returns, which only a run can tell."""

    @property
    def values(self) -> list[Expr]:
        found = expressions_in(self.fields)
        for each in self.touches:
            found += (each.address, each.root)
        return found

    @property
    def constants(self) -> tuple[int, ...]:
        """The constant fields that a rule may judge, which leaves out those of a copy."""
        values = expressions_in(self.fields) if self.kind != "copy" else ()
        return tuple([each.value for each in values if isinstance(each, Const)])

    @cached_property
    def place(self) -> tuple[object, ...]:
        """Equal for the events that one chain of calls makes on different cores."""
        return tuple([at.piece.place(at) for at in self.calls])


UNFOLLOWED = "unfollowed"
"""The kind of event for a call or statement that may hide any other."""


@dataclass(eq=False, slots=True)
class Assign:
    """All values are computed before any is stored."""

    pairs: list[tuple[Var, Expr]]


@dataclass(eq=False, slots=True)
class Branch:
    condition: Expr
    then: list[Step]
    otherwise: list[Step]
    at: Span | None


@dataclass(eq=False)
class Region:
    """Steps that a `Leave` can end early. One that `repeats` ends in no other way."""

    body: list[Step]
    at: Span | None
    repeats: bool = False


class Leave:
    __slots__ = ("_region", "at")

    def __init__(self, region: Region, at: Span | None) -> None:
        # Weak, so that a program is freed without the collector.
        self._region = ref(region)
        self.at = at

    @property
    def region(self) -> Region:
        region = self._region()
        assert region is not None
        return region


Step = Event | Assign | Branch | Region | Leave


class Trace(Struct, eq=False):
    name: str
    at: Span
    programs: dict[str, list[Step]]
    """By kind of core: AIC and AIV, or CORE on chips that do not split."""
    kernel_type: KernelType | None = None
    builds: list[str] = []
    """The tiling keys and data types that it stands for, in words."""
    guesses: dict[str, int] = {}
    """The data types and formats that were assumed; -1 for none of those that the source names."""
    row: int = 1
    """The bit of the template keys' row that stands for this kernel."""
    has_tensors: bool = False
    is_open: bool = False
    """No entry reaches this code, so a partner may lie anywhere."""
    is_loose: bool = False
    """Its open code is no class that holds all the events of its file."""
    problems: list[tuple[str, Span]] = []
    """Why it is not whole."""
    garbled: Span | None = None
    """Where brackets do not match. What is declared, and which core runs what, is then in doubt."""

    @property
    def is_garbled(self) -> bool:
        return self.garbled is not None


def steps_in(steps: list[Step]) -> Iterator[Step]:
    pending = steps[::-1]
    while pending:
        step = pending.pop()
        yield step
        if isinstance(step, Branch):
            pending += reversed(step.then + step.otherwise)
        elif isinstance(step, Region):
            pending += reversed(step.body)


def expressions_in(fields: dict[str, Any]) -> list[Expr]:
    found: list[Expr] = []
    for value in fields.values():
        if isinstance(value, Expr):
            found.append(value)
        elif isinstance(value, dict):
            found += expressions_in(value)
    return found


def parts_of(expression: Expr, seen: set[Expr]) -> Iterator[Expr]:
    """Yield the expression and all below it, less what `seen` holds; adds them to `seen`."""
    pending = [expression]
    while pending:
        part = pending.pop()
        if part not in seen:
            seen.add(part)
            yield part
            pending += part.operands
