"""Evaluates the forms that build a type or ask about one."""

from ascend_lint.arithmetic import BINARY
from ascend_lint.semantics import (
    expressions,
    types,
)
from ascend_lint.semantics.builds import Keyed
from ascend_lint.semantics.trace import Const
from ascend_lint.semantics.values import (
    INTEGER_TYPES,
    MISSING,
    ArrayType,
    Basic,
    BitField,
    PointerType,
    Scope,
    Value,
)
from ascend_lint.syntax import nodes as n

_INTEGER_POINTERS = {name: PointerType(each) for name, each in INTEGER_TYPES.items()}


def _unevaluated(node: n.Node, scope: Scope) -> Value:
    with scope.run.aside(is_constant=True, is_unevaluated=True):
        return expressions.place(node, scope)


def size_of(node: n.SizeOf, scope: Scope) -> Value:
    operand = _unevaluated(node.operand, scope)
    return MISSING if operand is MISSING else types.size_of(operand, scope.run)


def type_of(node: n.TypeOf, scope: Scope) -> Value:
    operand = _unevaluated(node.operand, scope)
    return MISSING if operand is MISSING else types.type_of(operand)


def pointer_to(node: n.PointerTo, scope: Scope) -> Value:
    if type(node.target) is n.Name and node.target.name in _INTEGER_POINTERS:
        return _INTEGER_POINTERS[node.target.name]
    target = expressions.type_value(node.target, scope)
    return MISSING if target is MISSING else PointerType(target)


def array_of(node: n.ArrayOf, scope: Scope) -> Value:
    with scope.run.aside():
        length = expressions.number(node.length, scope) if node.length else None
    if isinstance(length, Keyed):
        length = Const(max(length.rows_by_value))
    return ArrayType(
        expressions.type_value(node.element, scope), length.value if isinstance(length, Const) else None
    )


def bits_of(node: n.BitsOf, scope: Scope) -> Value:
    declared, width = expressions.type_value(node.type, scope), expressions.number(node.width, scope)
    if type(declared) is Basic and declared.name.startswith("uint") and type(width) is Const:
        return BitField(declared.name, mask=BINARY["<<"](1, width.value) - 1)
    return declared
