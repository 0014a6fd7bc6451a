"""Records which memory a call reads and writes."""

from msgspec.structs import replace

from ascend_lint.catalog.hardware import Call
from ascend_lint.semantics import events, expressions, objects, tensors
from ascend_lint.semantics.run import Run
from ascend_lint.semantics.tensors import Tensor
from ascend_lint.semantics.trace import Const, Event, Touch
from ascend_lint.semantics.values import VOID, Scope, Value
from ascend_lint.syntax import nodes as n
from ascend_lint.syntax.pieces import Span

UNKNOWN_ORDER, SCALAR = "unknown-order", "scalar"


def touch(tensor: Tensor, name: str, is_write: bool, covered: int = 1, must_align: bool = False) -> Touch:
    return Touch(
        tensor.address,
        tensor.root,
        covered,
        is_write,
        tensor.is_global,
        name,
        must_align,
        type(tensor.offset) is Const,
    )


def name_of(node: n.Node) -> str:
    """The variable that an operand is, or is a slice of."""
    while not isinstance(node, n.Name):
        if isinstance(node, n.Member):
            return node.member.name
        inner = getattr(node, "owner", None) or getattr(node, "operand", None)
        if isinstance(node, n.Call) and isinstance(node.callee, n.Member):
            inner = node.callee.owner
        if inner is None:
            return "a tensor"
        node = inner
    return node.name


def of_call(
    call: Call, node: n.Call, given: list[Value], values: dict[str, Value], run: Run
) -> tuple[Touch, ...]:
    """The reads come first, since a call may write what it reads."""
    count = values.get("count")
    reads: list[Touch] = []
    writes: list[Touch] = []
    for index, (tensor, written) in enumerate(zip(given, node.arguments, strict=False)):
        if type(tensor) is Tensor:
            field = call.arguments[index] if index < len(call.arguments) else ""
            size = tensors.constant_bytes(count, tensor.type, run) if count else None
            covered = max(1, size.value) if isinstance(size, Const) else 1
            is_write = field in (call.stores or ())
            must_align = bool(field) and field not in call.unaligned and tensor.type.name == tensors.LOCAL
            (writes if is_write else reads).append(
                touch(tensor, name_of(written), is_write, covered, must_align)
            )
    return (*reads, *writes)


def element(tensor: Tensor, node: n.Call, given: list[Value], scope: Scope) -> Value:
    """`GetValue(i)`, `tensor(i)`, or with a second argument `SetValue`."""
    run = scope.run
    part = tensors.part_of(tensor, expressions.as_number(objects.load(given[0], run), scope), run)
    is_write = len(given) > 1
    event = events.emit(SCALAR, "SetValue" if is_write else "GetValue", {}, node.at, scope)
    if event:
        is_method = isinstance(node.callee, n.Member) and node.callee.member.name.endswith("etValue")
        event.touches = (touch(part, name_of(node if is_method else node.callee), is_write),)
    if is_write:
        return VOID
    return tensors.loaded(part) if part.is_global else events.result_of(event)


def assigned(target: n.Call, run: Run) -> None:
    """`tensor(i) = value` has just been recorded as a read."""
    last = run.flow.steps[-1] if run.flow.steps else None
    if isinstance(last, Event) and last.kind == SCALAR and last.calls[0] == target.at:
        last.name, last.touches = "SetValue", (replace(last.touches[0], is_write=True),)


def unknown_call(name: str, given: list[Value], is_harmless: bool, at: Span, scope: Scope) -> None:
    """A call of the toolkit that is not described may have ordered anything, if it works on memory."""
    run = scope.run
    handed = [tensor for each in given if (tensor := tensors.as_tensor(each, run))] if is_harmless else []
    may_order = is_harmless and (handed or run.sdk.may_order(name))
    if may_order and (event := events.emit(UNKNOWN_ORDER, name, {}, at, scope)):
        event.touches = tuple(touch(each, "", False) for each in handed if each.buffer)
