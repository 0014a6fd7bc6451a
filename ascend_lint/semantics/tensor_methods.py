"""The methods of the toolkit's tensors."""

from ascend_lint.semantics import expressions, objects, skipping, templates, tensors, touches, types
from ascend_lint.semantics.tensors import Tensor
from ascend_lint.semantics.trace import Expr, Input
from ascend_lint.semantics.values import VOID, ClassType, Scope, Value
from ascend_lint.syntax import nodes as n


def call(node: n.Call, name: n.Name, holder: Value, given: list[Value], scope: Scope) -> Value | None:
    """None if it is no such method."""
    run = scope.run
    if name.name == "with" and len(given) == 1:
        return objects.load(given[0], run)
    tensor = tensors.as_tensor(holder, run)
    if name.name == "ReinterpretCast" and name.arguments:
        element = templates.arguments(name.arguments, scope)[0]
        declared = tensors.tensor_type(tensor.type.name if tensor else tensors.LOCAL, element, scope)
        unknown = expressions.as_number(objects.load(holder, run), scope)
        return tensor.viewed_as(declared) if tensor else Tensor(declared, tensors.UNKNOWN, unknown)
    if tensor is None:
        return None
    if name.name in ("GetValue", "SetValue") and given:
        return touches.element(tensor, node, given, scope)
    if name.name == "Slice":
        return tensors.some_part(tensor, run)
    if name.name == "GetPhyAddr":
        part = tensors.part_of(tensor, _number(given[0], scope), run) if given else tensor
        # That of a local tensor is a plain number of bytes.
        element = tensors.element_of(tensor.type) if tensor.is_global else types.BYTE
        return part.viewed_as(tensors.tensor_type(tensors.POINTER, element, scope))
    if moved := _moved(name.name, tensor, given, scope):
        objects.store(holder, moved, run)
        return VOID
    return skipping.result_of(name.name, [tensor.address, *given], run)


def _number(value: Value, scope: Scope) -> Expr:
    return expressions.as_number(objects.load(value, scope.run), scope)


def _moved(name: str, tensor: Tensor, given: list[Value], scope: Scope) -> Tensor | None:
    """Where a tensor lies after a call that points it elsewhere."""
    run = scope.run
    if name == "SetGlobalBuffer" and given:
        address = _number(given[0], scope)
        return Tensor(tensor.type, tensors.GM, getattr(address, "address", None) or address)
    if name == "SetAddrWithOffset" and len(given) == 2 and (source := tensors.as_tensor(given[0], run)):
        return tensors.part_of(source.viewed_as(tensor.type), _number(given[1], scope), run)
    if name == "SetAddr" and given and isinstance(declared := types.type_of(given[0]), ClassType):
        parts = {
            each.variable.name: objects.field(given[0], each, run) for each in objects.all_fields(declared)
        }
        if "logicPos" in parts and "bufferAddr" in parts:
            return tensors.placed(
                tensor.type, *(_number(parts[each], scope) for each in ("logicPos", "bufferAddr"))
            )
    if name in ("SetAddr", "SetAddrWithOffset", "InitBuffer"):
        return Tensor(tensor.type, tensor.position, Input("an address that is not computed"))
    return None
