"""Records the tensors and parameter structs that a call is given, as they stand at the call."""

from __future__ import annotations

from typing import Any

from ascend_lint.catalog.hardware import Call
from ascend_lint.semantics import builtins, expressions, names, objects, tensors, types
from ascend_lint.semantics.builds import Keyed
from ascend_lint.semantics.frugal import FrugalRelevance
from ascend_lint.semantics.run import Run
from ascend_lint.semantics.trace import UNSET, Const, Expr, Input, Pick, Var, Want
from ascend_lint.semantics.values import Basic, Cell, ClassType, Object, Scope, Value
from ascend_lint.syntax import nodes as n

_SIZES = frozenset({"m", "n", "k", "mSize", "nSize", "dstStride"})
_OPERANDS = frozenset({"dst", "src", "left", "right", "bias", "params", "config"})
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


def fields(kind: str, values: dict[str, Value], scope: Scope) -> dict[str, Any]:
    if kind == "vector":
        return {}
    # The other arguments would only make the evaluation follow more.
    read = {name: value for name, value in values.items() if name in _OPERANDS or name in ("pipe", "blocks")}
    found = {name: _recorded(value, scope) for name, value in read.items()}
    for operand in ("dst", "src"):
        stated = values.get(f"{operand}_type")
        if stated and (code := tensors.type_code(stated, scope.run)) is not tensors.UNKNOWN:
            known = found[operand] if isinstance(found[operand], dict) else {}
            found[operand] = {"dtype": code} | known
    return found


def _recorded(value: Value, scope: Scope) -> Any:
    run = scope.run
    if tensor := tensors.as_tensor(value, run):
        return tensor_record(tensor, run)
    actual = types.type_of(value)
    if isinstance(actual, ClassType) and is_struct(actual):
        record: dict[str, Any] = {"struct": actual.template.name}
        for each in objects.all_fields(actual):
            number = expressions.as_number(objects.load(objects.field(value, each, run), run), scope)
            is_size = each.variable.name in _SIZES
            is_kept = _may_be_constant(number, run, is_size) or not is_size
            record[each.variable.name] = number if is_kept else tensors.UNKNOWN
        return record
    number = expressions.as_number(value, scope)
    _may_be_constant(number, run)
    return number


def tensor_record(tensor: tensors.Tensor, run: Run) -> dict[str, Any]:
    record: dict[str, Any] = {"buffer": tensor.buffer, "is_local": tensor.type.name == tensors.LOCAL}
    code = tensors.type_code(tensors.element_of(tensor.type), run)
    if code is not tensors.UNKNOWN:
        record["dtype"] = code
    record["position"] = tensor.position if _may_be_constant(tensor.position, run) else tensors.UNKNOWN
    if not run.is_sketch:
        parts = {"offset": tensor.offset, "size": tensor.size}
        record |= {name: part for name, part in parts.items() if isinstance(part, Const)}
    return record


def _may_be_constant(value: Expr, run: Run, is_size: bool = False) -> bool:
    """If so, ask for whatever was skipped on the way to it. Few sizes are constant, so those need a sign."""
    wants: set[Want] = set()
    pending = [value]
    for part in pending:
        if isinstance(part, Input) and part.want:
            if is_size and not _looks_constant(part, run):
                return False
            wants.add(part.want)
        elif isinstance(part, Keyed) or part is UNSET:
            continue
        elif isinstance(part, (Input, Var)) or len(pending) > _MOST_PARTS:
            return False
        else:
            pending += part.operands[isinstance(part, Pick) :]
    if isinstance(run.relevance, FrugalRelevance):
        run.relevance.asked.update(wants)
        run.wants.update(wants)
    return True


def _looks_constant(skipped: Input, run: Run) -> bool:
    """Whether it is a function of constants, or a field that is somewhere assigned one."""
    if isinstance(skipped.want, str):
        return isinstance(run.relevance, FrugalRelevance) and run.relevance.is_given_constant(skipped.want)
    is_free = skipped.want is not None and "." not in skipped.want.text
    return is_free and bool(skipped.operands) and all(isinstance(each, Const) for each in skipped.operands)


def assigned(target: n.Node, value: Value, scope: Scope) -> None:
    """Libraries place a tensor by hand, with `tensor.address_.logicPos = position`."""
    is_position = isinstance(target, n.Member) and target.member.name == "logicPos"
    address = getattr(target, "owner", None)
    if is_position and isinstance(address, n.Member) and isinstance(value, Expr):
        holder = expressions.place(address.owner, scope)
        if tensor := tensors.as_tensor(holder, scope.run):
            placed = tensors.Tensor(tensor.type, value, tensors.UNKNOWN, tensors.UNKNOWN)
            objects.store(holder, placed, scope.run)


def name_fields(variable: n.Variable, made: Value) -> None:
    """Let a finding point at the definition of a constant configuration."""
    if variable.is_const and isinstance(made, Object) and is_struct(made.type):
        for part in made.fields.values():
            if isinstance(part, Cell) and isinstance(part.value, Expr):
                part.value = names.named_constant(part.value, f"{variable.name}.{part.name}", variable.at)


def wrapped(owner: Value, run: Run) -> Value | None:
    """The `data()` of a library's tensor class, whose type names the SDK's tensor and its position."""
    actual = types.type_of(owner)
    if not isinstance(actual, ClassType) or not actual.arguments:
        return None
    inner, position = actual.arguments[0], names.member(actual, "position")
    if not isinstance(inner, Basic) or not tensors.is_tensor_type(inner) or not isinstance(position, Cell):
        return None
    where = objects.load(position, run)
    return (
        tensors.Tensor(inner, where, tensors.UNKNOWN, tensors.UNKNOWN) if isinstance(where, Const) else None
    )


def member_type(owner: Basic, name: str) -> Value | None:
    return tensors.element_of(owner) if name == "PrimType" and tensors.is_tensor_type(owner) else None
