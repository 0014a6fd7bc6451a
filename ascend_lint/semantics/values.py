"""What an expression can stand for besides a number: a place, a type, a template or a function."""

from dataclasses import dataclass, field
from typing import TYPE_CHECKING

from msgspec import Struct

from ascend_lint.semantics import fold
from ascend_lint.semantics.trace import UNSET, Expr, Input, InputKind, Want
from ascend_lint.syntax import nodes as n
from ascend_lint.syntax.outline import Chunk
from ascend_lint.syntax.pieces import Span

if TYPE_CHECKING:
    from ascend_lint.semantics.flow import Target
    from ascend_lint.semantics.run import Run


class Thing:
    __slots__ = ()


Value = Expr | Thing

VOID = Input("void")
MISSING = Input("a member that does not exist")
"""A substitution failure. It spreads through whatever is built from it."""
CONSTANT = 1 << 62
"""As a cell's `seen`: no loop can change it."""


class Cell(Thing):
    """Holds a number or a pointer. `birth` and `seen` are times on the flow's clock."""

    __slots__ = ("birth", "is_field", "is_stale", "is_tiling", "name", "seen", "type", "value")

    def __init__(self, name: str, value: Value, birth: int, declared: Value | None = None) -> None:
        self.name = name
        self.value = value
        self.birth = self.seen = birth
        self.type = declared
        self.is_field = self.is_stale = self.is_tiling = False


class Source(Struct, frozen=True, gc=False):
    """Where the contents of an object come from when the code does not say."""

    name: str
    kind: InputKind
    keeps_defaults: bool = False
    """A field that nothing assigns still has its initial value."""
    want: Want | None = None

    @staticmethod
    def of(value: Input) -> Source:
        return Source(value.name, value.kind, False, value.want)

    def part(self, suffix: str) -> Source:
        return Source(self.name + suffix, self.kind, self.keeps_defaults, self.want)

    def input(self) -> Input:
        return Input(self.name, self.kind, (), self.want)


@dataclass(eq=False, slots=True)
class Object(Thing):
    """Its fields come into being when they are first touched."""

    type: ClassType
    birth: int
    source: Source | None = None
    is_constant: bool = False
    is_temporary: bool = False
    fields: dict[Field, Value] = field(default_factory=dict)


@dataclass(eq=False, slots=True)
class Array(Thing):
    name: str
    element: Value
    length: int | None
    birth: int
    source: Source | None = None
    is_zeroed: bool = False
    is_part: bool = False
    """It stands for the address of an element of another array."""
    items: dict[int, Value] = field(default_factory=dict)


@dataclass(eq=False, slots=True)
class Pointer(Thing):
    target: Value


@dataclass(eq=False, slots=True)
class Either(Thing):
    """One of several places or objects, as `buffers[task % 3]` is."""

    selector: Expr
    options: list[Value]


@dataclass(eq=False, slots=True)
class Listed(Thing):
    """A braced list that has no type yet, or a parameter pack."""

    items: list[Value]
    fields: list[str] = field(default_factory=list)


class Foreign(Input):
    """An object of a class from the toolkit or from an absent header."""

    def __init__(self, name: str, declared: Basic, arguments: list[Value]) -> None:
        super().__init__(name)
        self.type = declared
        self.arguments = arguments


@dataclass(eq=False, slots=True)
class Basic(Thing):
    """A type known only by its name. Its template arguments are evaluated when first needed."""

    name: str
    is_certain: bool = True
    """False where the name may be an alias of any other type."""
    written: tuple[list[n.Node], Scope] | None = None
    arguments: list[Value] | None = None
    is_toolkit: bool = False
    """It was named through one of the toolkit's namespaces."""


INTEGER_TYPES = {
    f"{sign}int{bits}_t": Basic(f"{sign}int{bits}_t") for sign in ("", "u") for bits in (8, 16, 32, 64)
}
INTEGER_TYPES |= {"bool": Basic("bool"), "int": INTEGER_TYPES["int32_t"], "size_t": INTEGER_TYPES["uint64_t"]}
"""Most variables have one of these, and no project redefines them, so they need no lookup."""


@dataclass(eq=False, slots=True)
class TypeChoice(Basic):
    """One of two types that have no members to follow, chosen by the build: `options[selector]`."""

    selector: Expr = UNSET
    options: tuple[Value, ...] = ()


@dataclass(eq=False, slots=True)
class BitField(Basic):
    """An unsigned one."""

    mask: int = 0


@dataclass(eq=False, slots=True)
class PointerType(Thing):
    target: Value


@dataclass(eq=False, slots=True)
class ArrayType(Thing):
    element: Value
    length: int | None


class Frame(Struct, eq=False):
    """A call in progress."""

    function: Function | None
    this: Value | None
    target: Target | None = None
    caller: Frame | None = None
    call: n.Call | None = None
    at: Span | None = None
    given: list[Value] = []
    kept: set[n.Node] | None = None
    """The statements to execute, if not all."""
    changed: frozenset[str] = frozenset()
    """The names that a sketch does not see every write to."""
    owned: list[Object] = []
    """The live locals that have destructors to run."""
    temporaries: dict[Object, int] = {}
    """The statement's temporaries that have destructors, each with the flow's depth at its making."""


class Scope(Thing):
    absent: set[str]
    """For a class or a namespace, the names that lookup from it does not find."""
    __slots__ = ("absent", "frame", "names", "parent", "run", "usings")

    def __init__(self, run: Run, parent: Scope | None, frame: Frame | None = None) -> None:
        self.run = run
        self.parent = parent
        self.frame = frame
        self.names: dict[str, Value] = {}
        self.usings: tuple[Namespace, ...] = ()

    def child(self) -> Scope:
        return Scope(self.run, self, self.frame)

    def declaring_local(self, name: str) -> Scope | None:
        """The scope in which a local or a parameter of this name stands."""
        inner: Scope | None = self
        while type(inner) is Scope:
            if name in inner.names:
                return inner
            inner = inner.parent
        return None

    def captured(self) -> Scope:
        """Note that a value will refer to it, which makes a cycle if the value is among its names."""
        run = self.run
        is_local = self.frame and not (run.is_constant or run.declaring)
        (run.local_scopes if is_local else run.captured).add(self)
        return self


class Home(Scope):
    """A scope that has members."""

    def __init__(self, run: Run, parent: Scope | None) -> None:
        super().__init__(run, parent)
        self.absent = set()
        self.members: dict[str, Value | None] = {}
        run.homes.append(self)


class Namespace(Home):
    def __init__(self, run: Run, parent: Namespace | None, path: tuple[str, ...], is_prelude: bool) -> None:
        super().__init__(run, parent)
        self.path = path
        self.is_prelude = is_prelude


class EnumType(Home):
    def __init__(self, parent: Scope, declaration: n.Enum) -> None:
        super().__init__(parent.run, parent)
        self.declaration = declaration


class ClassType(Home):
    """A class with its template arguments. Which definition it has is settled when first needed."""

    def __init__(self, template: ClassTemplate, arguments: list[Value]) -> None:
        super().__init__(template.scope.run, template.scope)
        self.template = template
        self.arguments = arguments
        self.is_settled = False
        self.definition: tuple[n.ClassHead, Chunk] | None = None
        self.bases: list[Value] | None = None
        self.fields: list[Field] | None = None
        self.lineage: list[Chunk] | None = None
        """Its definition, and those of all its bases."""


@dataclass(eq=False, slots=True)
class ClassTemplate(Thing):
    name: str
    declarations: list[tuple[n.ClassHead, Chunk]]
    scope: Scope
    parameters: list[n.TemplateParameter] | None
    instances: dict[object, Value] = field(default_factory=dict)


@dataclass(eq=False, slots=True)
class Formula(Thing):
    """An alias template, or a variable template with its specialisations."""

    declarations: list[n.Alias | n.Variable]
    scope: Scope
    instances: dict[object, Value] = field(default_factory=dict)


@dataclass(eq=False, slots=True)
class Field(Thing):
    variable: n.Variable
    owner: ClassType

    @property
    def is_in_union(self) -> bool:
        """A write to any member changes the others, so the value of none is kept."""
        return self.owner.definition is not None and self.owner.definition[0].is_union


@dataclass(eq=False, slots=True)
class Function(Thing):
    signature: n.Signature
    scope: Scope
    chunk: Chunk | None
    """None for a lambda."""
    owner: ClassType | None = None
    template: n.Template | None = None
    declaration: Function | None = None
    """An earlier declaration, which holds the default arguments."""
    body: n.Block | None = None


class Bound(Struct, eq=False):
    """A function, with its template parameters in `scope`."""

    function: Function
    scope: Scope
    rank: tuple[int, ...] = ()


@dataclass(eq=False, slots=True)
class Overloads(Thing):
    name: str
    functions: list[Function]
    explicit: list[Value] | None = None
    """The template arguments that it was named with, when its address was taken."""


def is_callable(value: Value) -> bool:
    """Whether it is a function or a lambda, a pointer to one, or a choice among those."""
    if type(value) is Either:
        return any(map(is_callable, value.options))
    return type(value.target if type(value) is Pointer else value) in (Function, Overloads)


def join(selector: Expr, values: list[Value]) -> Value:
    """Return the value that is `values[selector]`."""
    first = values[0]
    if values.count(first) == len(values):
        return first
    if len(values) == 2 and isinstance(first, Expr) and isinstance(second := values[1], Expr):
        return fold.either(selector, first, second)
    numbers = [each for each in values if isinstance(each, Expr)]
    if len(numbers) == len(values):
        return fold.pick(selector, numbers)
    things = [each for each in values if not isinstance(each, Expr)]
    if len(things) == 1 and all(each is UNSET for each in numbers):
        return things[0]
    return Either(selector, [things[0] if each is UNSET else each for each in values])
