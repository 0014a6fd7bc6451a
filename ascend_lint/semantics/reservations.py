"""Records how much on-chip memory a kernel takes, when it gives it back, and how many cores it starts."""

from __future__ import annotations

import re
from typing import Any

from ascend_lint.semantics import events, expressions, fold, names, objects, operands, tensors, types
from ascend_lint.semantics.trace import TRUE, Const, Expr, Input
from ascend_lint.semantics.values import Array, Basic, Foreign, Overloads, Scope, Value
from ascend_lint.syntax import nodes as n

KINDS = frozenset({"reservation", "release", "placement"})
_TAKES_AIC = re.compile(r"__cube__|__mix__\s*\(\s*1")
_IN_UB = re.compile(r"__ubuf__[^;{}()]*$")


def record(
    kind: str, node: n.Call, name: n.Name, holder: Value | None, given: list[Value], scope: Scope
) -> None:
    fields = _fields(kind, name, holder, given, scope)
    if fields is not None:
        events.emit(kind, name.name, fields, node.at, scope)


def _fields(
    kind: str, name: n.Name, holder: Value | None, given: list[Value], scope: Scope
) -> dict[str, Any] | None:
    run = scope.run
    if holder is None:
        return {} if kind == "release" else None
    if kind == "placement":
        tensor = tensors.as_tensor(holder, run)
        return {"tensor": operands.tensor_record(tensor, run), "bytes": tensor.size} if tensor else None
    owner, declared = objects.load(holder, run), getattr(tensors.class_of(holder), "name", "")
    if declared == "LocalMemAllocator" and name.name == "Alloc":
        tensor = tensors.allocated(name, holder, given, scope)
        return {"position": tensor.position, "count": TRUE, "bytes": tensor.size, "allocator": id(owner)}
    # A pool hands out what it has taken from the pipe before.
    is_pipe = declared == "TPipe" or getattr(owner, "name", "") == "GetTPipePtr()"
    if not is_pipe or name.name == "Alloc":
        return None
    if kind == "release":
        return {}
    buffer, *numbers = given
    sizes = [expressions.as_number(objects.load(each, run), scope) for each in numbers]
    position = tensors.buffer_position(tensors.class_of(buffer), run) or tensors.UNKNOWN
    count = sizes[0] if len(sizes) == 2 else TRUE
    pipe = id(owner) if isinstance(owner, Foreign) else None
    return {"position": position, "count": _constant(count), "bytes": _constant(sizes[-1]), "object": pipe}


def _constant(size: Expr) -> Expr:
    """Run-time arithmetic would only make the Trace longer."""
    pending = [size]
    for part in pending:
        is_symbol = isinstance(part, Input) and (part.choice or part.name.startswith(("ASC_", "GetUBSize")))
        if not (is_symbol or isinstance(part, Const) or (part.operands and not isinstance(part, Input))):
            return tensors.UNKNOWN
        pending += part.operands if len(pending) < 30 else [tensors.UNKNOWN]
    return size


def declared(variable: n.Variable, made: Value, scope: Scope) -> None:
    """Record an array that is declared in UB, or a pointer that is set a constant way into one."""
    value, array = variable.value, made
    start: Expr = Const(0)
    if isinstance(value, n.Binary) and value.symbol == "+" and isinstance(value.left, n.Name):
        array, start = names.lookup(scope, value.left.name) or made, expressions.number(value.right, scope)
    if not isinstance(array, Array) or array.length is None or not isinstance(start, Const):
        return
    at = variable.at
    if isinstance(array.element, Basic) and _IN_UB.search(
        at.piece.text, max(0, at.start - 100), at.start + 9
    ):
        size = types.size_of(array.element, scope.run)
        fields = {
            "array": id(array),
            "offset": fold.binary("*", start, size),
            "bytes": fold.binary("*", Const(array.length), size),
        }
        events.emit("raw-array", variable.name, fields, at, scope)


def launched(node: n.Launch, kernel: Value | None, scope: Scope) -> None:
    """Record how many blocks `<<<...>>>` starts, and whether each of them takes an AIC."""
    chunks = [each.chunk for each in kernel.functions if each.chunk] if isinstance(kernel, Overloads) else []
    fields = {
        "blocks": expressions.number(node.configuration[0], scope),
        "takes_aic": bool(chunks) and all(_TAKES_AIC.search(each.head) for each in chunks),
    }
    events.emit("launch", "<<<>>>", fields, node.at, scope)
