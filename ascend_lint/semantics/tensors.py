"""Tensors: where each lies and what it holds, through queues, buffers, casts and indexing.

Only an evaluation whose SDK view `traces_tensors` comes here.
"""

from __future__ import annotations

from ascend_lint.semantics import expressions, fold, objects, templates, types
from ascend_lint.semantics.builds import Keyed
from ascend_lint.semantics.run import Run
from ascend_lint.semantics.trace import FALSE, UNSET, Const, Expr, Input, Pick
from ascend_lint.semantics.values import (
    Basic,
    Cell,
    Foreign,
    PointerType,
    Scope,
    TypeChoice,
    Value,
)
from ascend_lint.syntax import nodes as n

LOCAL, GLOBAL = "LocalTensor", "GlobalTensor"
UNKNOWN = Input("a part of a tensor that is not known")
GM = Const(0)
_TAKES_FROM_BUFFER = frozenset({"AllocTensor", "DeQue", "Get", "GetWithOffset"})
_BUFFERS = frozenset({"TQue", "TBuf", "TSCM", "TBufPool"})
_POSITION_OF_HARDWARE = {"UB": "VECCALC", "L1": "A1", "L0A": "A2", "L0B": "B2", "L0C": "CO1", "BIAS": "C2"}


class Tensor(Foreign):
    def __init__(self, declared: Basic, position: Expr, offset: Expr, size: Expr, buffer: str = "") -> None:
        """`offset` and `size` count bytes. The offset is from the start of `buffer`, or of the memory."""
        super().__init__(declared.name, declared, [])
        self.position = position
        self.offset = offset
        self.size = size
        self.buffer = buffer

    def viewed_as(self, declared: Basic) -> Tensor:
        return Tensor(declared, self.position, self.offset, self.size, self.buffer)


def is_tensor_type(declared: Value | None) -> bool:
    return type(declared) is Basic and declared.name in (LOCAL, GLOBAL)


def _tensor_type(name: str, element: Value, scope: Scope) -> Basic:
    return Basic(name, True, ([], scope), [element])


def at_position(position: Expr, element: Value, scope: Scope) -> Tensor:
    return Tensor(_tensor_type(LOCAL, element, scope), position, UNKNOWN, UNKNOWN)


def _trait(declared: Basic) -> list[Value]:
    """The element type, and with a TensorTrait the position too."""
    first = types.arguments_of(declared)[:1]
    if first and isinstance(first[0], Basic) and first[0].name == "TensorTrait":
        return types.arguments_of(first[0])
    return first


def element_of(declared: Basic) -> Value:
    return next(iter(_trait(declared)), types.SOME_TYPE)


def type_code(element: Value, run: Run) -> Expr:
    """An element type as its DT_ number, which is how template keys give it."""
    if isinstance(element, TypeChoice):
        return fold.pick(element.selector, [type_code(each, run) for each in element.options])
    if isinstance(element, Basic):
        name = run.sdk.tables["element_aliases"].get(element.name, element.name)
        return Const(run.sdk.code_of_type[name]) if name in run.sdk.code_of_type else UNKNOWN
    return element if isinstance(element, Keyed) else UNKNOWN


def _bytes(count: Value, declared: Basic, run: Run) -> Expr:
    if not isinstance(count, Const):
        return UNKNOWN
    element = element_of(declared)
    if isinstance(element, Basic) and element.name in run.sdk.type_bits:
        bits = fold.binary("*", count, Const(run.sdk.element_bits(element.name)))
        return fold.binary("/", bits, Const(8))
    size = types.size_of(element, run)
    return fold.binary("*", count, size) if isinstance(element, Keyed) else UNKNOWN


def as_tensor(value: Value, run: Run) -> Tensor | None:
    if isinstance(value, Tensor):
        return value
    if isinstance(value, Cell):
        held = objects.load(value, run)
        return as_tensor(converted(held, value.type, run) if isinstance(held, Expr) else held, run)
    if isinstance(value, Foreign):
        return _constructed(value, run) if is_tensor_type(value.type) else None
    if isinstance(value, Pick):
        return _joined(value, run)
    loaded = objects.load(value, run)
    return None if loaded is value else as_tensor(loaded, run)


def _constructed(made: Foreign, run: Run) -> Tensor:
    given = [each if isinstance(each, Expr) else UNKNOWN for each in made.arguments]
    if made.type.name == GLOBAL:
        return Tensor(made.type, GM, UNKNOWN, UNKNOWN)
    if len(given) == 3:
        return Tensor(made.type, given[0], given[1], _bytes(given[2], made.type, run))
    return _somewhere(made.type, given[0] if given else UNSET)


def _somewhere(declared: Basic, source: Expr) -> Tensor:
    """A tensor of which little but its type is known. It keeps what the source wants."""
    stated = _trait(declared)[1:2]
    position = source if source is UNSET or getattr(source, "want", None) else UNKNOWN
    if declared.name == GLOBAL:
        position = GM
    elif stated and isinstance(stated[0], Const):
        position = stated[0]
    return Tensor(declared, position, UNKNOWN, UNKNOWN)


def _joined(choice: Pick, run: Run) -> Tensor | None:
    options = [as_tensor(each, run) for each in choice.operands[1:]]
    known = [each for each in options if each]
    if not known:
        return None
    filled = [
        tensor or _somewhere(known[0].type, value)
        for tensor, value in zip(options, choice.operands[1:], strict=True)
    ]
    position, offset, size = (
        _picked(choice.operands[0], [getattr(each, part) for each in filled])
        for part in ("position", "offset", "size")
    )
    buffer = known[0].buffer if len({each.buffer for each in filled}) == 1 else ""
    return Tensor(known[0].type, position, offset, size, buffer)


def _picked(selector: Expr, options: list[Expr]) -> Expr:
    """No correct kernel uses a tensor that was never assigned, so that option does not count."""
    set_ones = [each for each in options if each is not UNSET] or options
    if len({each.value if isinstance(each, Const) else each for each in set_ones}) == 1:
        return set_ones[0]
    return fold.pick(selector, options)


def converted(value: Expr, declared: Value | None, run: Run) -> Expr:
    """What a variable of the declared type holds after it is given the value."""
    if not isinstance(declared, Basic) or not is_tensor_type(declared):
        return value
    tensor = as_tensor(value, run)
    if tensor is None:
        return _somewhere(declared, value)
    is_vague = tensor.type is not declared and type_code(element_of(tensor.type), run) is UNKNOWN
    return tensor.viewed_as(declared) if is_vague and declared.written else tensor


def mark_stale(cell: Cell, name: str, run: Run) -> None:
    """A member that a skipped statement may assign lies in a place that is wanted."""
    held = cell.value
    if isinstance(held, Foreign) and held.type.name == LOCAL and run.relevance.is_stale(name):
        cell.is_stale, cell.value = True, _somewhere(held.type, Input(name, want=name))


def indexed(owner: Value, index: Expr, run: Run) -> Tensor | None:
    tensor = as_tensor(owner, run) if isinstance(owner, (Foreign, Pick)) else None
    if tensor is None or tensor.type.name == GLOBAL:
        return tensor
    step = _bytes(index, tensor.type, run)
    offset, size = (
        fold.binary(symbol, part, step) if isinstance(part, Const) and isinstance(step, Const) else UNKNOWN
        for symbol, part in (("+", tensor.offset), ("-", tensor.size))
    )
    return Tensor(tensor.type, tensor.position, offset, size, tensor.buffer)


def class_of(holder: Value) -> Value:
    declared = holder.type if isinstance(holder, Cell) and holder.type else types.type_of(holder)
    return declared.target if isinstance(declared, PointerType) else declared


def buffer_position(declared: Value, run: Run) -> Expr | None:
    """Where the memory of a queue or buffer of this type lies."""
    if isinstance(declared, TypeChoice):
        options = [buffer_position(each, run) or UNKNOWN for each in declared.options]
        return _picked(declared.selector, options)
    if not isinstance(declared, Basic) or not (declared.name in _BUFFERS or declared.name == "TQueBind"):
        return None
    given = [each if isinstance(each, Expr) else UNKNOWN for each in types.arguments_of(declared)[:2]]
    positions = run.sdk.members["TPosition"]
    if declared.name == "TSCM" or not given:
        return Const(positions.index("TSCM" if declared.name == "TSCM" else "VECCALC"))
    if declared.name == "TQueBind" and len(given) == 2:
        leaves = (positions.index("GM"), positions.index("CO2"))
        return given[0] if isinstance(given[1], Const) and given[1].value in leaves else given[1]
    return given[0]


def method(name: n.Name, holder: Value, owner: Value, given: list[Value], scope: Scope) -> Value | None:
    """The result of a method of the toolkit that gives a tensor."""
    run = scope.run
    if name.name == "with" and len(given) == 1:
        return objects.load(given[0], run)
    if name.name in _TAKES_FROM_BUFFER:
        return _from_buffer(name, holder, owner, given, scope)
    if name.name == "Alloc" and getattr(class_of(holder), "name", "") == "LocalMemAllocator":
        return allocated(name, holder, given, scope)
    if name.name not in ("ReinterpretCast", "Slice"):
        return None
    tensor = as_tensor(holder, run)
    if name.name == "Slice":
        return tensor and indexed(tensor, UNKNOWN, run)
    element = templates.arguments(name.arguments or [], scope)
    if not element:
        return None
    declared = _tensor_type(tensor.type.name if tensor else LOCAL, element[0], scope)
    return tensor.viewed_as(declared) if tensor else _somewhere(declared, expressions.as_number(owner, scope))


def _from_buffer(name: n.Name, holder: Value, owner: Value, given: list[Value], scope: Scope) -> Value | None:
    run = scope.run
    position = buffer_position(class_of(holder), run) or buffer_position(class_of(owner), run)
    if position is None and isinstance(owner, Pick):
        options = [buffer_position(class_of(each), run) or UNKNOWN for each in owner.operands[1:]]
        position = _picked(owner.operands[0], options)
    if position is None and name.name == "Get":
        return None
    source = owner if isinstance(owner, Input) and owner.want else UNKNOWN
    written = [each for each in templates.arguments(name.arguments or [], scope) if type(each) is not Const]
    declared = _tensor_type(LOCAL, written[0] if written else types.SOME_TYPE, scope)
    numbers = [objects.load(each, run) for each in given]
    offset = numbers[1] if len(numbers) == 2 and isinstance(numbers[1], Expr) else FALSE
    size = _bytes(numbers[0], declared, run) if numbers else UNKNOWN
    tensor = Tensor(declared, position or source, offset, size, getattr(holder, "name", ""))
    if given and name.name in ("AllocTensor", "DeQue"):
        objects.store(given[0], tensor, run)
    return tensor


def allocated(name: n.Name, holder: Value, given: list[Value], scope: Scope) -> Tensor:
    """`Alloc<position, T, count>()`, where the position may be left out and the count be an argument."""
    run, allocator = scope.run, class_of(holder)
    written = [
        *templates.arguments(name.arguments or [], scope),
        *(objects.load(each, run) for each in given),
    ]
    hardware = types.arguments_of(allocator)[:1] if isinstance(allocator, Basic) else []
    position: Expr = UNKNOWN
    if not hardware or isinstance(hardware[0], Const):
        memory = run.sdk.members["Hardware"][hardware[0].value] if hardware else "UB"  # type: ignore[union-attr]
        position = Const(run.sdk.members["TPosition"].index(_POSITION_OF_HARDWARE.get(memory, "MAX")))
    if written and isinstance(written[0], Const):
        position, written = written[0], written[1:]
    declared = _tensor_type(LOCAL, written[0] if written else types.SOME_TYPE, scope)
    size = _bytes(written[1], declared, run) if len(written) > 1 else UNKNOWN
    return Tensor(declared, position, UNKNOWN, size)
