"""Values have no types, so `i - 1` is -1 at 0. It wraps where its sign matters and it is unsigned."""

import re

from ascend_lint.semantics import expressions, fold, types
from ascend_lint.semantics.trace import Const, Expr, Op
from ascend_lint.semantics.values import Cell, Scope
from ascend_lint.syntax import nodes as n

SEES_SIGN = frozenset({"%", "/", ">>", "<", "<=", ">", ">=", "==", "!="})

_SUFFIX = re.compile(r"(?i)(l*)u(l*)$")
_Width = tuple[int, bool]
"""The bits of a type after promotion, and whether it is unsigned. C converts to the greater of two."""
_INT: _Width = (32, False)
_ARITHMETIC = frozenset("+-*/%&|^")


def binary(node: n.Binary, left: Expr, right: Expr, scope: Scope) -> Expr:
    if type(right) is not Const:
        return fold.binary(node.symbol, left, right)
    if type(left) is Const and min(left.value, right.value) < 0:
        bits, is_unsigned = _width(node.left, scope) if node.symbol == ">>" else _common_width(node, scope)
        if is_unsigned:
            left, right = (Const(each.value % (1 << bits), each.origins) for each in (left, right))
    # Ping-pong code asks for the previous round's buffer also in the first.
    is_turn = node.symbol == "%" and type(left) is Op and left.symbol == "-" and right.value.bit_count() == 1
    if is_turn and _common_width(node, scope)[1]:
        return fold.binary("&", left, Const(right.value - 1))
    return fold.binary(node.symbol, left, right)


def _common_width(node: n.Binary, scope: Scope) -> _Width:
    return max(_width(node.left, scope), _width(node.right, scope))


def _width(node: n.Node, scope: Scope) -> _Width:
    if type(node) is n.Binary and node.symbol in _ARITHMETIC:
        return _common_width(node, scope)
    if type(node) is n.Unary and node.symbol in "~-":
        return _width(node.operand, scope)
    if type(node) is n.Number and (suffix := _SUFFIX.search(node.at.text)):
        return (64 if any(suffix.groups()) else 32), True
    if type(node) is n.Cast:
        return _promoted(node.type)
    found = expressions.place(node, scope) if _is_variable(node) else None
    return _promoted(found.type) if type(found) is Cell else _INT


def _promoted(declared: object) -> _Width:
    bits, is_signed = types.INTEGERS.get(getattr(declared, "name", ""), (0, True))
    return max(_INT, (bits, not is_signed))


def _is_variable(node: n.Node) -> bool:
    """Such an expression can be evaluated again without effect."""
    return _is_variable(node.owner) if type(node) is n.Member else type(node) in (n.Name, n.This)
