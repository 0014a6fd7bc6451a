"""Evaluates assignments, increments and their compound forms."""

from ascend_lint.semantics import (
    addresses,
    calls,
    events,
    expressions,
    fold,
    objects,
    operands,
    tensors,
    types,
)
from ascend_lint.semantics.relevance import HOLDER
from ascend_lint.semantics.trace import FALSE, Expr, Input
from ascend_lint.semantics.values import (
    Cell,
    ClassType,
    Either,
    Object,
    Scope,
    Value,
    is_callable,
)
from ascend_lint.syntax import nodes as n
from ascend_lint.syntax.outline import operator_name


def assign(node: n.Assign, scope: Scope) -> Value:
    run = scope.run
    new = expressions.value(node.value, scope)
    if type(node.target) is n.Cast:
        return _forgotten(expressions.place(node.target.operand, scope), scope)
    target = expressions.place(node.target, scope)
    if type(target) is Object and (node.is_increment or not node.symbol):
        symbol, given = (node.symbol * 2, [FALSE] * node.postfix) if node.symbol else ("=", [new])
        if (result := calls.call_operator(operator_name(symbol), target, [*given], scope)) is not None:
            return result
    old = objects.load(target, run) if node.symbol else None
    if old is not None:
        if isinstance(old, (Object, Either)):
            return calls.call_operator(operator_name(node.symbol + "="), old, [new], scope) or _forgotten(
                old, scope
            )
        step = expressions.as_number(new, scope)
        if node.symbol == "+" and (pointer := tensors.as_pointer(old, run)):
            new = tensors.part_of(pointer, step, run)
        elif isinstance(old, Expr):
            new = fold.binary(node.symbol, old, step)
        else:
            new = addresses.moved(old, node.symbol, step, scope)
    is_tiling = (
        target.is_tiling if isinstance(target, Cell) else events.is_tiling_name(getattr(target, "name", ""))
    )
    if is_tiling and isinstance(target, (Cell, Input)) and isinstance(new, Expr):
        events.tiling_data(target.name, new, node.at, scope)
    if not isinstance(new, Expr) and is_callable(new):
        _want_callback(node.target, target, scope)
    if isinstance(target, Input) and target.want:
        # The write would be lost, and with it perhaps the only change to a wanted field.
        run.wants.add(target.want)
    if run.sdk.traces_tensors:
        operands.assigned(node.target, new, scope)
    objects.store(target, new, run)
    return old if node.postfix and old is not None else target


def _want_callback(written: n.Node, target: Value, scope: Scope) -> None:
    """A function is stored, so code that never names it may call it."""
    run = scope.run
    if isinstance(target, Cell) and target.is_stale:
        run.wants.add(target.name)
    if getattr(target, "is_field", True):
        owner = expressions.place(written.owner if type(written) is n.Member else n.This(), scope)
        holder = types.type_of(objects.pointee(owner, run))
        run.wants.update([HOLDER + holder.template.name] if isinstance(holder, ClassType) else ())


def _forgotten(target: Value, scope: Scope) -> Value:
    objects.forget(target, "an operator", scope.run)
    return target
