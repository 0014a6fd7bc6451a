"""Records how much on-chip memory a kernel takes, when it gives it back, and how many cores it starts."""

from __future__ import annotations

import re
from typing import Any

from ascend_lint.semantics import events, expressions, fold, names, objects, operands, tensors, types
from ascend_lint.semantics.run import Run
from ascend_lint.semantics.trace import TRUE, Const, Expr, Input
from ascend_lint.semantics.values import Array, Foreign, Overloads, PointerType, Scope, Value
from ascend_lint.syntax import nodes as n

KINDS = frozenset({"reservation", "release", "placement"})
_TAKES_AIC = re.compile(r"__cube__|__mix__\s*\(\s*1")
_SPACE = re.compile(r"(__(?:ubuf|cbuf|ca|cb|cc)__)[^;{}()]*$")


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
        return {
            "position": tensor.position,
            "count": TRUE,
            "bytes": tensor.size,
            "allocator": _identity(owner, run),
        }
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
    pipe = _identity(owner, run) if isinstance(owner, Foreign) else None
    return {"position": position, "count": _constant(count), "bytes": _constant(sizes[-1]), "object": pipe}


def _identity(owner: Value, run: Run) -> int:
    """The run keeps the object, so that no later one gets its number."""
    return id(run.outside.setdefault(f"object {id(owner)}", owner))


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
    """Note where an array lies. Record one in UB, and each pointer that is set a constant way into it."""
    run, at = scope.run, variable.at
    if isinstance(made, Array) and (
        space := _SPACE.search(at.piece.text, max(0, at.start - 100), at.start + 9)
    ):
        run.spaces[made] = Const(
            run.sdk.members["TPosition"].index(run.sdk.tables["address_spaces"][space[1]])
        )
    if "raw-array" not in run.context.kinds:
        return
    value, array = variable.value, made
    start: Expr = Const(0)
    if isinstance(value, n.Binary) and value.symbol == "+" and isinstance(value.left, n.Name):
        array, start = names.lookup(scope, value.left.name) or made, expressions.number(value.right, scope)
    if not isinstance(array, Array) or array.length is None or not isinstance(start, Const):
        return
    if array in run.spaces and run.spaces[array].value == run.sdk.members["TPosition"].index("VECCALC"):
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


def pointed_to(address: Value, scope: Scope) -> Value | None:
    """The tensor API's `MakeMemPtr(address)`, where the address space is that of the declaration."""
    declared, held = types.type_of(address), objects.load(address, scope.run)
    if isinstance(held, Array) and held in scope.run.spaces:
        return tensors.at_position(scope.run.spaces[held], held.element, scope)
    # On-chip pointers are local variables, and what the host passes is in GM.
    if isinstance(declared, PointerType) and getattr(held, "kind", "") == "argument":
        return tensors.at_position(tensors.GM, declared.target, scope)
    return None
