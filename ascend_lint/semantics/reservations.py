"""Arrays that the compiler places in an on-chip memory, and how many cores a launch starts."""

import re

from ascend_lint.semantics import events, expressions, fold, names, objects, tensors, types
from ascend_lint.semantics.trace import Const, Expr, Input
from ascend_lint.semantics.values import Array, Basic, Overloads, PointerType, Scope, Value
from ascend_lint.syntax import nodes as n

_TAKES_AIC = re.compile(r"__cube__|__mix__\s*\(\s*1")
_SPACE = re.compile(r"(__(?:ubuf|cbuf|ca|cb|cc)__)[^;{}()]*$")


def declared(variable: n.Variable, made: Value, scope: Scope) -> None:
    """Note where an array lies. Record one in UB, and each pointer that is set a constant way into it."""
    run, at = scope.run, variable.at
    if isinstance(made, Array) and (
        space := _SPACE.search(at.piece.text, max(0, at.start - 100), at.start + 9)
    ):
        run.spaces[made] = Const(
            run.sdk.members["TPosition"].index(run.sdk.tables["address_spaces"][space[1]])
        )
    if not run.spaces or "raw-array" not in run.context.kinds:
        return
    value, array, offset = variable.value, made, None
    if isinstance(value, n.Binary) and value.symbol == "+" and isinstance(value.left, n.Name):
        array, offset = names.lookup(scope, value.left.name) or made, value.right
    if not isinstance(array, Array) or array.length is None or array not in run.spaces:
        return
    start = expressions.number(offset, scope) if offset else Const(0)
    if isinstance(start, Const) and run.spaces[array].value == run.sdk.members["TPosition"].index("VECCALC"):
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
        local = tensors.tensor_type(tensors.LOCAL, held.element, scope)
        return tensors.Tensor(local, scope.run.spaces[held], Input(held.name))
    # On-chip pointers are local variables, and what the host passes is in GM.
    is_given = getattr(held, "kind", "") == "argument" or getattr(held, "is_global", False)
    if isinstance(declared, PointerType) and isinstance(held, Expr) and is_given:
        return tensors.Tensor(tensors.tensor_type(tensors.LOCAL, declared.target, scope), tensors.GM, held)
    return None


def with_element_of(address: Value, made: Value, scope: Scope) -> Value:
    """A pointer that was cast knows its element type, from which no template argument is deduced."""
    pointer, tensor = (tensors.as_tensor(each, scope.run) for each in (address, made))
    if not (pointer and tensor) or isinstance(tensors.element_of(tensor.type), Basic):
        return made
    return tensor.viewed_as(tensors.tensor_type(tensors.LOCAL, tensors.element_of(pointer.type), scope))
