"""Tensors: where each lies and what it holds, through casts, slices, branches and loops.

Only an evaluation whose SDK view `traces_tensors` makes any.
"""

from ascend_lint.semantics import fold, objects, types
from ascend_lint.semantics.builds import Keyed
from ascend_lint.semantics.run import Run
from ascend_lint.semantics.trace import UNSET, Const, Expr, Input, Memory, Op, Pick, Var
from ascend_lint.semantics.values import Basic, Cell, Either, Foreign, Scope, TypeChoice, Value

LOCAL, GLOBAL, POINTER = "LocalTensor", "GlobalTensor", "a pointer"
UNKNOWN = Input("a part of a tensor that is not known")
GM = Const(0)


class Tensor(Foreign):
    """Or a pointer to elements. Sizes and offsets count bytes."""

    address: Expr

    def __init__(
        self,
        declared: Basic,
        position: Expr,
        address: Expr,
        offset: Expr = UNKNOWN,
        size: Expr = UNKNOWN,
        buffer: str = "",
        root: Expr | None = None,
    ) -> None:
        """`offset` is a constant or unknown, and counts from the start of `buffer` or of the memory."""
        self.name, self.kind, self.want = declared.name, "unknown", None
        self.type, self.arguments = declared, []
        self.operands, self.depth = (address,), address.depth + 1
        self.position = position
        self.address = address
        self.root = root or address
        self.offset = offset
        self.size = size
        self.buffer = buffer

    def viewed_as(self, declared: Basic) -> Tensor:
        return Tensor(declared, self.position, self.address, self.offset, self.size, self.buffer, self.root)

    @property
    def is_global(self) -> bool:
        return self.type.name == GLOBAL or (type(self.position) is Const and self.position.value == GM.value)


def is_tensor_type(declared: Value | None) -> bool:
    return type(declared) is Basic and declared.name in (LOCAL, GLOBAL)


def tensor_type(name: str, element: Value, scope: Scope) -> Basic:
    return Basic(name, True, ([], scope.run.root), [element])


def placed(declared: Basic, position: Expr, offset: Expr, size: Expr = UNKNOWN) -> Tensor:
    """A tensor that its author has put at an offset in one of the memories."""
    address = fold.binary("+", Memory(position), offset)
    return Tensor(declared, position, address, offset if isinstance(offset, Const) else UNKNOWN, size)


def _trait(declared: Basic) -> list[Value]:
    """The element type, and with a TensorTrait the position too."""
    first = types.arguments_of(declared)[:1]
    if first and isinstance(first[0], Basic) and first[0].name == "TensorTrait":
        return types.arguments_of(first[0])
    return first


def element_of(declared: Basic) -> Value:
    found = _trait(declared)
    return found[0] if found else types.SOME_TYPE


def type_code(element: Value, run: Run) -> Expr:
    """An element type as its DT_ number, which is how template keys give it."""
    if isinstance(element, TypeChoice):
        return fold.pick(element.selector, [type_code(each, run) for each in element.options])
    if isinstance(element, Basic):
        name = run.sdk.tables["element_aliases"].get(element.name, element.name)
        return Const(run.sdk.code_of_type[name]) if name in run.sdk.code_of_type else UNKNOWN
    return element if isinstance(element, Keyed) else UNKNOWN


def bytes_of(count: Expr, declared: Basic, run: Run) -> Expr:
    element = element_of(declared)
    if type(element) is not Basic or element.name not in run.sdk.type_bits:
        return fold.binary("*", count, types.size_of(element, run))
    bits = run.sdk.element_bits(element.name)
    return (
        fold.binary("*", count, Const(bits // 8)) if bits >= 8 else fold.binary("/", count, Const(8 // bits))
    )


def constant_bytes(count: Value, declared: Basic, run: Run) -> Expr:
    size = bytes_of(count, declared, run) if isinstance(count, Const) else UNKNOWN
    return size if isinstance(size, (Const, Keyed)) else UNKNOWN


def as_tensor(value: Value, run: Run) -> Tensor | None:
    if type(value) is Cell:
        held = run.flow.read(value)
        if type(held) is Tensor:
            return held
        value = converted(held, value.type, run) if is_tensor_type(value.type) else held
    if type(value) is Tensor:
        return value
    if type(value) is Foreign:
        return _constructed(value, run)
    if type(value) is Pick:
        return _joined(value, run)
    if type(value) is Var:
        first = as_tensor(value.first, run) if value.first else None
        return first and Tensor(first.type, first.position, value, buffer=first.buffer)
    loaded = objects.load(value, run) if type(value) is Either else None
    return as_tensor(loaded, run) if isinstance(loaded, Expr) else None


def as_pointer(value: Value, run: Run) -> Tensor | None:
    """Adding to one counts elements."""
    found = as_tensor(value, run) if type(value) in (Tensor, Var) and run.sdk.traces_tensors else None
    return found if found and found.type.name == POINTER else None


def pointer_to(address: Value, element: Value, scope: Scope) -> Value:
    declared = tensor_type(POINTER, element, scope)
    if pointer := as_pointer(address, scope.run):
        return pointer.viewed_as(declared)
    is_given = isinstance(address, Input) and address.kind == "argument"
    if isinstance(address, (Input, Op, Pick, Var)):
        return Tensor(declared, GM if is_given else UNKNOWN, address)
    return address


def _constructed(made: Foreign, run: Run) -> Tensor | None:
    if not is_tensor_type(made.type):
        return None
    given = [each if isinstance(each, Expr) else UNKNOWN for each in made.arguments]
    if made.type.name == LOCAL and len(given) == 3:
        return placed(made.type, given[0], given[1], constant_bytes(given[2], made.type, run))
    return _somewhere(made.type, made, UNKNOWN if given else UNSET)


def _somewhere(declared: Basic, address: Expr, position: Expr = UNKNOWN) -> Tensor:
    """A tensor of which little but its type is known."""
    stated = _trait(declared)[1:2]
    if declared.name == GLOBAL:
        position = GM
    elif stated and isinstance(stated[0], Const):
        position = stated[0]
    return Tensor(declared, position, address)


def _joined(choice: Pick, run: Run) -> Tensor | None:
    if choice not in run.joined:
        run.joined[choice] = None
        selector, *values = choice.operands
        options = [as_tensor(each, run) for each in values]
        if first := next(filter(None, options), None):
            filled = [
                tensor or _somewhere(first.type, value, UNSET if value is UNSET else UNKNOWN)
                for tensor, value in zip(options, values, strict=True)
            ]
            position, offset, size = (
                picked(selector, [getattr(each, part) for each in filled])
                for part in ("position", "offset", "size")
            )
            buffer = first.buffer if len({each.buffer for each in filled}) == 1 else ""
            root = picked(selector, [each.root for each in filled])
            run.joined[choice] = Tensor(first.type, position, choice, offset, size, buffer, root)
    found = run.joined[choice]
    return found if isinstance(found, Tensor) else None


def picked(selector: Expr, options: list[Expr]) -> Expr:
    """No correct kernel uses a tensor that was never assigned, so that option does not count."""
    set_ones = [each for each in options if each is not UNSET] or options
    if len({each.value if isinstance(each, Const) else each for each in set_ones}) == 1:
        return set_ones[0]
    return fold.pick(selector, options)


def converted(value: Value, declared: Value | None, run: Run) -> Value:
    """What a variable of a tensor's type holds after it is given the value."""
    if not isinstance(declared, Basic) or not isinstance(value, Expr):
        return value
    tensor = as_tensor(value, run)
    if tensor is None:
        return _somewhere(declared, value, UNSET if value is UNSET else UNKNOWN)
    is_vague = tensor.type is not declared and element_of(tensor.type) is types.SOME_TYPE
    return tensor.viewed_as(declared) if is_vague and declared.written else tensor


def part_of(tensor: Tensor, index: Expr, run: Run) -> Tensor:
    step = bytes_of(index, tensor.type, run)
    offset: Expr = UNKNOWN
    size: Expr = UNKNOWN
    if isinstance(step, Const):
        offset = fold.binary("+", tensor.offset, step) if isinstance(tensor.offset, Const) else UNKNOWN
        size = fold.binary("-", tensor.size, step) if isinstance(tensor.size, Const) else UNKNOWN
    address = fold.binary("+", tensor.address, step)
    return Tensor(tensor.type, tensor.position, address, offset, size, tensor.buffer, tensor.root)


def loaded(element: Tensor) -> Input:
    """A kernel's inputs stay as they are, so loading one twice gives one value."""
    return Input("loaded()", "unknown", (element.address,))


def some_part(tensor: Tensor, run: Run) -> Tensor:
    return part_of(tensor, Input("an offset that is not computed"), run)


def indexed(owner: Value, index: Expr, run: Run) -> Tensor | None:
    tensor = as_tensor(owner, run)
    return tensor and part_of(tensor, index, run)
