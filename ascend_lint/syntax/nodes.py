"""The syntax that the evaluator reads. Types are expressions too: C++ cannot tell them apart by form."""

from msgspec import Struct

from ascend_lint.syntax.pieces import Span

CALL_OPERATOR = "operator__"
"""`operator()`, spelt as a plain name because the grammar fails on its specialisations."""


class Node(Struct, eq=False, gc=False):
    """Nodes form trees, so the collector need not visit them."""


class Unknown(Node):
    """A float, a string, or a form that is not modelled."""


class Number(Node):
    value: int
    at: Span
    factors: tuple[int, ...] = ()
    """The literals of a folded product such as `192 * 1024`."""


class Name(Node):
    """`scope::name<arguments>`. A scope of `Global` stands for a leading `::`."""

    name: str
    at: Span
    arguments: list[Node] | None = None
    scope: Node | None = None


class Global(Node):
    pass


class This(Node):
    pass


class Member(Node):
    owner: Node
    member: Name


class Index(Node):
    owner: Node
    position: Node


class Call(Node):
    callee: Node
    arguments: list[Node]
    at: Span
    is_statement: bool = False
    """Nothing takes its result."""


class Launch(Node):
    callee: Node
    configuration: list[Node]
    arguments: list[Node]
    at: Span


class Braces(Node):
    """`type{items}`, or a bare list. `fields` holds the designators."""

    type: Node | None
    items: list[Node]
    fields: list[str]
    at: Span


class Unary(Node):
    symbol: str
    operand: Node


class Binary(Node):
    symbol: str
    left: Node
    right: Node
    at: Span


class Assign(Node):
    """`symbol` is empty for `=`. An increment is `+= 1`, and `postfix` yields the old value."""

    symbol: str
    target: Node
    value: Node
    at: Span
    is_increment: bool = False
    postfix: bool = False


class Conditional(Node):
    condition: Node
    then: Node
    otherwise: Node


class Cast(Node):
    type: Node
    operand: Node


class SizeOf(Node):
    operand: Node


class TypeOf(Node):
    operand: Node


class PointerTo(Node):
    target: Node


class ArrayOf(Node):
    element: Node
    length: Node | None


class BitsOf(Node):
    """The type of a bit field."""

    type: Node
    width: Node


class Expansion(Node):
    """`pattern...`, or with a `symbol`, a fold."""

    pattern: Node
    names: frozenset[str]
    symbol: str = ""


class Variable(Node):
    """A variable, field or parameter. `arguments` are those of `T x(a, b)`."""

    name: str
    type: Node
    at: Span
    value: Node | None = None
    arguments: list[Node] | None = None
    is_reference: bool = False
    is_const: bool = False
    is_static: bool = False
    is_pack: bool = False
    template: Template | None = None


class TemplateParameter(Node):
    name: str
    type: Node | None
    """None for a type or a template."""
    default: Node | None
    is_pack: bool
    is_template: bool = False


class Template(Node):
    parameters: list[TemplateParameter]
    pattern: list[Node] | None = None
    """The arguments of a specialisation."""


class Alias(Node):
    name: str
    target: Node
    template: Template | None = None


class UsingNamespace(Node):
    target: Node


class Enum(Node):
    name: str
    scoped: bool
    members: dict[str, tuple[Node | None, Span]]


class Signature(Node):
    name: Name
    parameters: list[Variable]
    returns: Node | None
    returns_reference: bool = False
    templates: list[Template] = []
    """Outermost first: those of the enclosing classes, then the function's own."""
    initialisers: list[Call] = []
    is_static: bool = False
    is_const: bool = False
    open_ended: bool = False


class ClassHead(Node):
    name: str
    bases: list[Node]
    template: Template | None
    is_union: bool


class Lambda(Node):
    signature: Signature
    body: Block
    copied: tuple[str, ...]
    """The names that a `[=]` may capture."""
    captures: list[Variable]


class Block(Node):
    statements: list[Node]
    spans: list[Span]
    declares: bool = False

    def __post_init__(self) -> None:
        self.declares = any(type(each) is Declare for each in self.statements)


class Declare(Node):
    declarations: list[Node]


class Unpack(Node):
    names: list[str]
    value: Node
    is_reference: bool


class If(Node):
    condition: Node
    then: Block
    otherwise: Block | None
    at: Span
    is_constexpr: bool = False


class Loop(Node):
    condition: Node | None
    step: Node | None
    body: Node
    at: Span
    tests_first: bool = True
    head: tuple[Span, ...] = ()
    """Where the condition and the step are written."""


class RangeLoop(Node):
    variable: Node
    range: Node
    body: Node
    at: Span


class Switch(Node):
    subject: Node
    cases: list[tuple[Node | None, Block]]
    at: Span


class Return(Node):
    value: Node | None
    at: Span


class Break(Node):
    at: Span


class Continue(Node):
    at: Span


class Damaged(Node):
    """A statement that does not parse, with the statements inside it that do."""

    at: Span
    inner: list[Node]
