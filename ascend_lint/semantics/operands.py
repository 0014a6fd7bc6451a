"""Records the tensors and parameter structs that a call is given, as they stand at the call."""

from typing import Any

from ascend_lint.catalog.hardware import Call
from ascend_lint.semantics import builtins, expressions, names, objects, tensors, touches, types
from ascend_lint.semantics.builds import Keyed
from ascend_lint.semantics.capacities import memory_named
from ascend_lint.semantics.run import Run
from ascend_lint.semantics.trace import UNSET, Const, Expr, Input, Pick, Var
from ascend_lint.semantics.values import Basic, Cell, ClassType, Object, Scope, Value
from ascend_lint.syntax import nodes as n

_SIZES = frozenset({"m", "n", "k", "mSize", "nSize", "dstStride"})
_MOST_PARTS = 60


def fits(call: Call, name: n.Name, given: list[Value], run: Run) -> bool:
    """Whether a call meets what its description demands besides a name and a number of arguments."""
    if call.namespace and getattr(name.scope, "name", "") != call.namespace:
        return False
    return all(
        _class_name(given[call.arguments.index(field)], run) in classes
        for field, classes in call.takes.items()
    )


def _class_name(value: Value, run: Run) -> str:
    actual = types.type_of(tensors.as_tensor(value, run) or value)
    return actual.template.name if isinstance(actual, ClassType) else getattr(actual, "name", "")


def is_struct(declared: Value) -> bool:
    """Whether a class is one of the prelude's, whose fields only the caller's own statements set."""
    if not isinstance(declared, ClassType):
        return False
    return declared.template.declarations[0][1].at.piece.file.path == builtins.PRELUDE_PATH


def fields(call: Call, values: dict[str, Value], scope: Scope) -> dict[str, Any]:
    if call.kind == "vector":
        return {}
    found = {name: _recorded(value, scope) for name, value in values.items() if not name.endswith("_type")}
    if call.kind == "copy" and not isinstance(found.get("count"), (Const, Keyed)):
        found.pop("count", None)
    for operand in ("dst", "src"):
        stated = values.get(f"{operand}_type")
        if stated and (code := tensors.type_code(stated, scope.run)) is not tensors.UNKNOWN:
            known = found[operand] if isinstance(found[operand], dict) else {}
            found[operand] = {"dtype": code} | known
    return found


def note_names(call: Call, found: dict[str, Any], node: n.Call) -> None:
    """Where a factor's position is not known, its name may still say what the author takes it for."""
    for operand, written in zip(call.arguments, node.arguments, strict=False) if call.kind == "mmad" else ():
        record = found[operand] if isinstance(found.get(operand), dict) else {}
        if operand in ("left", "right") and not isinstance(record.get("position"), Const):
            found[operand] = record | {"named": memory_named(touches.name_of(written))}


def _recorded(value: Value, scope: Scope) -> Any:
    run = scope.run
    if tensor := tensors.as_tensor(value, run):
        return tensor_record(tensor, run)
    actual = types.type_of(value)
    if isinstance(actual, ClassType) and is_struct(actual):
        record: dict[str, Any] = {"struct": actual.template.name}
        for each in objects.all_fields(actual):
            number = expressions.as_number(objects.load(objects.field(value, each, run), run), scope)
            is_dropped = each.variable.name in _SIZES and not _may_be_constant(number)
            record[each.variable.name] = tensors.UNKNOWN if is_dropped else number
        return record
    return expressions.as_number(value, scope)


def tensor_record(tensor: tensors.Tensor, run: Run) -> dict[str, Any]:
    record: dict[str, Any] = {"buffer": tensor.buffer, "is_local": tensor.type.name == tensors.LOCAL}
    code = tensors.type_code(tensors.element_of(tensor.type), run)
    if code is not tensors.UNKNOWN:
        record["dtype"] = code
    record["position"] = tensor.position
    if type(tensor.offset) is Const:
        record["offset"] = tensor.offset
    if type(tensor.size) is Const:
        record["size"] = tensor.size
    return record


def _may_be_constant(value: Expr) -> bool:
    """Few sizes are, and the others would only make the Trace longer."""
    pending = [value]
    for part in pending:
        if isinstance(part, Keyed) or part is UNSET:
            continue
        if isinstance(part, (Input, Var)) or len(pending) > _MOST_PARTS:
            return False
        pending += part.operands[isinstance(part, Pick) :]
    return True


def assigned(target: n.Node, value: Value, scope: Scope) -> None:
    """Libraries place a tensor by hand, with `tensor.address_.logicPos` and `bufferAddr`."""
    if type(target) is n.Call:
        touches.assigned(target, scope.run)
    if not (type(target) is n.Member and type(target.owner) is n.Member and isinstance(value, Expr)):
        return
    if target.member.name in ("logicPos", "bufferAddr"):
        holder = expressions.place(target.owner.owner, scope)
        if tensor := tensors.as_tensor(holder, scope.run):
            is_position = target.member.name == "logicPos"
            position, offset = (value, tensor.address) if is_position else (tensor.position, value)
            objects.store(holder, tensors.placed(tensor.type, position, offset), scope.run)


def name_fields(variable: n.Variable, made: Value) -> None:
    """Let a finding point at the definition of a constant configuration."""
    if variable.is_const and isinstance(made, Object) and is_struct(made.type):
        for part in made.fields.values():
            if isinstance(part, Cell) and isinstance(part.value, Expr):
                part.value = names.named_constant(part.value, f"{variable.name}.{part.name}", variable.at)


def member_type(owner: Basic, name: str) -> Value | None:
    return tensors.element_of(owner) if name == "PrimType" and tensors.is_tensor_type(owner) else None
