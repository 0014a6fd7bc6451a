"""Comparing pointers, and moving them."""

from ascend_lint.semantics import (
    fold,
    objects,
)
from ascend_lint.semantics.trace import FALSE, Const, Expr, Input
from ascend_lint.semantics.values import (
    Array,
    Cell,
    Either,
    Object,
    Pointer,
    Scope,
    Value,
)


def is_address(found: Value) -> bool:
    return any(map(is_address, found.options)) if type(found) is Either else type(found) in (Pointer, Array)


def compared(symbol: str, first: Value, second: Value) -> Expr:
    """Compare the addresses of two places."""
    if type(first) is Either:
        return fold.pick(first.selector, [compared(symbol, each, second) for each in first.options])
    if type(second) is Either:
        return fold.pick(second.selector, [compared(symbol, first, each) for each in second.options])
    is_told = all(
        type(each) is Cell or (type(each) is Object and not each.source) for each in (first, second)
    )
    if first is second or (is_told and symbol in ("==", "!=")):
        return fold.binary(symbol, FALSE, Const(first is not second))
    return Input("a comparison of addresses")


def moved(pointer: Value, symbol: str, step: Value, scope: Scope) -> Value:
    if symbol == "+" and (rest := objects.elements_from(pointer, step, scope.run)):
        return rest
    objects.forget(getattr(pointer, "target", pointer), "pointer arithmetic", scope.run)
    return Input("a computed address")
