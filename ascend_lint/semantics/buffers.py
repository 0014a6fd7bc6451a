"""The calls on a TPipe, a queue or a buffer: the memory that they take, and the tensors that they give."""

from typing import Any

from ascend_lint.catalog.hardware import Call
from ascend_lint.semantics import events, expressions, fold, objects, operands, templates, tensors, types
from ascend_lint.semantics.run import Run
from ascend_lint.semantics.tensors import UNKNOWN, Tensor
from ascend_lint.semantics.trace import FALSE, TRUE, Const, Expr, Input, Pick, Var
from ascend_lint.semantics.values import VOID, Basic, Cell, Foreign, PointerType, Scope, TypeChoice, Value
from ascend_lint.syntax import nodes as n

_QUEUE_KINDS = frozenset({"queue-alloc", "enqueue", "dequeue", "queue-free", "queue-drain", "queue-question"})
KINDS = _QUEUE_KINDS | {"reservation", "release", "placement", "buffer-get"}
_BUFFERS = frozenset({"TQue", "TQueBind", "TBuf", "TSCM", "TBufPool"})
_POSITION_OF_HARDWARE = {"UB": "VECCALC", "L1": "A1", "L0A": "A2", "L0B": "B2", "L0C": "CO1", "BIAS": "C2"}


def record(
    call: Call, node: n.Call, name: n.Name, holder: Value | None, given: list[Value], scope: Scope
) -> Value | None:
    """Return the call's result, or None if it is a namesake on some other class."""
    kind, run = call.kind, scope.run
    if holder is None:
        return None
    if kind == "placement":
        if tensor := tensors.as_tensor(holder, run):
            placement = {"tensor": operands.tensor_record(tensor, run), "bytes": tensor.size}
            events.emit(kind, name.name, placement, node.at, scope)
        return VOID
    if kind in _QUEUE_KINDS:
        return _queue_call(kind, node, name, holder, given, scope)
    if kind == "buffer-get":
        return _from_buffer(name, holder, given, scope)
    declared = getattr(_class_of(holder), "name", "")
    if name.name == "Alloc":
        return _allocate(node, name, holder, given, scope) if declared == "LocalMemAllocator" else None
    owner = _object(holder, scope)
    is_pipe = declared == "TPipe" or getattr(owner, "name", "") == "GetTPipePtr()"
    if kind == "release" and not (is_pipe or declared == "TBufPool"):
        return None
    # A pool hands out what it has taken from the pipe before.
    fields: dict[str, Any] = {"is_pipe": is_pipe, "owner": owner, "is_own": isinstance(owner, Foreign)}
    if kind == "reservation":
        first, *numbers = given
        # A team's own pool hands memory to the buffer's own method.
        buffer = holder if name.name == "InitStartBufHandle" else first
        sizes = [expressions.as_number(objects.load(each, run), scope) for each in numbers]
        fields |= {
            "buffer": _object(buffer, scope),
            "position": _position(buffer, run) or UNKNOWN,
            "count": sizes[0] if len(sizes) == 2 else TRUE,
            "bytes": _constant(sizes[-1]),
        }
    events.emit(kind, name.name, fields, node.at, scope)
    return VOID


def _object(holder: Value, scope: Scope) -> Expr:
    """The value that stands for a queue, a buffer or a pipe."""
    return expressions.as_number(objects.load(objects.pointee(holder, scope.run), scope.run), scope)


def _constant(size: Expr) -> Expr:
    """Run-time arithmetic would only make the Trace longer."""
    pending = [size]
    for part in pending:
        is_symbol = isinstance(part, Input) and (part.choice or part.name.startswith(("ASC_", "GetUBSize")))
        if not (is_symbol or isinstance(part, Const) or (part.operands and not isinstance(part, Input))):
            return UNKNOWN
        pending += part.operands if len(pending) < 30 else [UNKNOWN]
    return size


def _class_of(holder: Value) -> Value:
    declared = holder.type if isinstance(holder, Cell) and holder.type else types.type_of(holder)
    return declared.target if isinstance(declared, PointerType) else declared


def _ends(holder: Value, run: Run) -> list[Expr]:
    """The positions that a queue or buffer is declared with; none if it is no such thing."""
    held = objects.load(objects.pointee(holder, run), run)
    while isinstance(held, Var) and held.first:
        held = held.first
    if isinstance(held, Pick):
        return _joined_ends(held.operands[0], [_ends(each, run) for each in held.operands[1:]])
    return _declared_ends(_class_of(held), run) or _declared_ends(_class_of(holder), run)


def _joined_ends(selector: Expr, options: list[list[Expr]]) -> list[Expr]:
    return [tensors.picked(selector, list(each)) for each in zip(*options, strict=False)]


def _declared_ends(declared: Value, run: Run) -> list[Expr]:
    if isinstance(declared, TypeChoice):
        return _joined_ends(declared.selector, [_declared_ends(each, run) for each in declared.options])
    if not isinstance(declared, Basic) or declared.name not in _BUFFERS:
        return []
    given = types.arguments_of(declared)[: 1 + (declared.name == "TQueBind")]
    if declared.name == "TSCM" or not given:
        return [Const(run.sdk.members["TPosition"].index("TSCM" if declared.name == "TSCM" else "VECCALC"))]
    return [each if isinstance(each, Expr) else UNKNOWN for each in given]


def _lies_at(ends: list[Expr], run: Run) -> Expr:
    last, positions = ends[-1], run.sdk.members["TPosition"]
    leaves_the_core = isinstance(last, Const) and last.value in (
        positions.index("GM"),
        positions.index("CO2"),
    )
    return ends[0] if leaves_the_core else last


def _position(holder: Value, run: Run) -> Expr | None:
    ends = _ends(holder, run)
    return _lies_at(ends, run) if ends else None


def _local_type(written: list[Value], scope: Scope) -> Basic:
    element = next((each for each in written if type(each) is not Const), types.SOME_TYPE)
    return tensors.tensor_type(tensors.LOCAL, element, scope)


def _from_buffer(name: n.Name, holder: Value, given: list[Value], scope: Scope) -> Tensor | None:
    run = scope.run
    position = _position(holder, run)
    if position is None and name.name == "Get":
        return None
    declared = _local_type(templates.arguments(name.arguments or [], scope), scope)
    numbers = [expressions.as_number(objects.load(each, run), scope) for each in given]
    offset = numbers[1] if len(numbers) == 2 else FALSE
    size = tensors.constant_bytes(numbers[0], declared, run) if numbers else UNKNOWN
    address = fold.binary("+", _object(holder, scope), offset)
    known = offset if isinstance(offset, Const) else UNKNOWN
    return Tensor(declared, position or UNKNOWN, address, known, size, getattr(holder, "name", ""))


def _queue_call(
    kind: str, node: n.Call, name: n.Name, holder: Value, given: list[Value], scope: Scope
) -> Value | None:
    run = scope.run
    if getattr(_class_of(holder), "name", "") == "TBuf":
        # A plain buffer has these methods too, and one place behind all of them.
        return _from_buffer(name, holder, [], scope)
    written = templates.arguments(name.arguments or [], scope)
    own = _ends(holder, run)
    stated = [each for each in written if type(each) is Const]
    ends: list[Expr] = [*stated] if len(stated) == 2 else own
    fields: dict[str, Any] = dict(zip(("position", "destination"), ends, strict=False))
    fields["queue"] = _object(holder, scope)
    if given and kind != "queue-alloc":
        handed = tensors.as_tensor(given[0], run)
        fields["tensor"] = handed.address if handed else Input("a handle of a buffer")
    event = events.emit(kind, name.name, fields, node.at, scope)
    if kind == "queue-question":
        return events.result_of(event)
    if kind not in ("queue-alloc", "dequeue") or (given and kind == "dequeue"):
        return VOID
    position = _lies_at(own, run) if own else UNKNOWN
    buffer = getattr(holder, "name", "")
    tensor = Tensor(_local_type(written, scope), position, events.result_of(event), FALSE, buffer=buffer)
    if given:
        objects.store(given[0], tensor, run)
    return tensor


def _allocate(node: n.Call, name: n.Name, holder: Value, given: list[Value], scope: Scope) -> Tensor:
    """`Alloc<position, T, count>()`, where the position may be left out and the count be an argument."""
    run, allocator = scope.run, _class_of(holder)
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
    declared = _local_type(written[:1], scope)
    size = tensors.constant_bytes(written[1], declared, run) if len(written) > 1 else UNKNOWN
    fields = {"position": position, "count": TRUE, "bytes": size, "allocator": _object(holder, scope)}
    address = events.result_of(events.emit("reservation", name.name, fields, node.at, scope))
    return Tensor(declared, position, address, size=size)
