"""Turns the calls that the SDK files describe into events."""

from __future__ import annotations

import re
from functools import cache
from itertools import islice
from typing import Any

from ascend_lint.catalog.hardware import Call
from ascend_lint.semantics import (
    blame,
    expressions,
    objects,
    operands,
    reservations,
    templates,
    tensors,
    types,
)
from ascend_lint.semantics.builds import Keyed, Undecided
from ascend_lint.semantics.run import Run
from ascend_lint.semantics.trace import UNFOLLOWED, Argument, Const, Event, Expr, Input, parts_of
from ascend_lint.semantics.values import CONSTANT, VOID, Cell, ClassType, Foreign, Scope, Value
from ascend_lint.syntax import nodes as n
from ascend_lint.syntax import parser
from ascend_lint.syntax.outline import Chunk
from ascend_lint.syntax.pieces import Piece, Span

QUERY_ANSWER = "the answer of "
_TILING = re.compile("tiling|compileinfo", re.IGNORECASE)
_EXACT_KINDS = ("flag-set", "flag-wait", "barrier")


@cache
def is_tiling_name(name: str) -> bool:
    return bool(_TILING.search(name))


def is_tiling_data(declared: ClassType, run: Run) -> bool:
    templates.settle(declared)
    members = declared.definition[1].members if declared.definition else []
    return is_tiling_name(declared.template.name) and not any(each.kind == "function" for each in members)


def emit(
    kind: str,
    name: str,
    fields: dict[str, Any],
    at: Span,
    scope: Scope,
    arguments: dict[str, Argument] | None = None,
) -> None:
    run = scope.run
    if kind in run.context.kinds and not run.is_constant and not run.is_host:
        run.flow.emit(Event(kind, name, fields, blame.call_stack(at, scope.frame), arguments or {}))


def unfollowed(name: str, at: Span, scope: Scope, owner: Value | None = None) -> None:
    run = scope.run
    # No rule on tensors reports that something is absent.
    if not run.is_constant and not run.is_host and not run.sdk.traces_tensors:
        run.flow.steps.append(
            Event(
                UNFOLLOWED,
                name,
                {"owner": owner} if isinstance(owner, Input) else {},
                blame.call_stack(at, scope.frame),
            )
        )


def damaged(at: Span, scope: Scope) -> None:
    unfollowed("a statement that does not parse", at, scope)
    scope.run.program.problems.append(
        ("goto is not followed" if at.text.startswith("goto") else "this statement does not parse", at)
    )


def entered(chunk: Chunk, run: Run) -> None:
    run.visited.add(chunk)


def holds_capacity(value: Value) -> bool:
    number = value.value if isinstance(value, Cell) else value
    parts = islice(parts_of(number, set()), 50) if isinstance(number, Expr) else ()
    return any(isinstance(part, Const) and any(each.is_capacity for each in part.origins) for part in parts)


def tiling_data(name: str, value: Expr, at: Span, scope: Scope) -> None:
    if scope.run.is_open:
        emit("tiling-data", name, {"value": value}, at, scope)


def constructed(made: Foreign, scope: Scope, at: Span | None) -> None:
    if at and made.type.name in scope.run.sdk.calls:
        name = n.Name(made.type.name, at)
        is_placed = scope.run.sdk.traces_tensors and tensors.is_tensor_type(made.type)
        described_call(n.Call(name, [], at), name, None, made.arguments, scope, made if is_placed else None)


def described_call(
    node: n.Call,
    name: n.Name,
    owner: Value | None,
    given: list[Value],
    scope: Scope,
    holder: Value | None = None,
) -> Value | None:
    """Record the call if the SDK files describe it. `holder` is the variable that a method is called on."""
    run = scope.run
    if owner is not None and name.name.startswith("set_") and len(given) == 1:
        tiling_data(name.name, expressions.as_number(objects.load(given[0], run), scope), node.at, scope)
        return VOID
    for call in run.sdk.calls.get(name.name, ()):
        is_placed = call.method == (owner is not None) or name.name in run.sdk.declared_by_user
        has_room = len(call.arguments) == len(given) or (call.more and len(call.arguments) < len(given))
        if is_placed and has_room and operands.fits(call, name, given, run):
            if call.kind in reservations.KINDS:
                reservations.record(call.kind, node, name, holder, given, scope)
                break
            if call.kind in run.context.kinds:
                _record(call, node, name, given[: len(call.arguments)], scope)
            if call.writes:
                objects.store(given[call.arguments.index(call.writes)], Input(QUERY_ANSWER + name.name), run)
            return Input(f"{name.name}()") if call.kind in run.sdk.on_demand else VOID
    if run.sdk.traces_tensors and owner is not None and holder is not None:
        return tensors.method(name, holder, owner, given, scope)
    return None


def _record(call: Call, node: n.Call, name: n.Name, given: list[Value], scope: Scope) -> None:
    run = scope.run
    written = dict(zip(call.template, name.arguments or (), strict=False))
    values = dict(zip(call.template, templates.arguments(list(written.values()), scope), strict=False))
    has_operands = call.kind in run.sdk.on_demand
    if has_operands:
        given = [tensors.as_tensor(each, run) or each for each in given]
    values |= {field: objects.load(each, run) for field, each in zip(call.arguments, given, strict=True)}
    written |= dict(zip(call.arguments, node.arguments, strict=False))
    known = Scope(run, run.prelude)
    known.names = {field: Cell(field, value, CONSTANT) for field, value in values.items()}
    for field, formula in (call.defaults | call.computed).items():
        if field in call.computed or field not in values:
            values[field] = expressions.value(_formula(str(formula)), known)
    if has_operands:
        fields = operands.fields(call.kind, values, scope)
    else:
        fields = {field: _recorded(value, scope) for field, value in values.items()}
    if call.kind in _EXACT_KINDS:
        for each in fields.values():
            _settle(each)
    arguments = {field: blame.argument(written.get(field), node.at, scope.frame) for field in values}
    for field in call.computed:
        source = next((each for each in written if each in str(call.computed[field])), None)
        arguments[field] = arguments[source] if source else arguments[field]._replace(is_defaulted=False)
    emit(call.kind, name.name, fields, node.at, scope, arguments)


@cache
def _formula(text: str) -> n.Node:
    return parser.expression(Span(Piece.of_text(text), 0, len(text)))


def _recorded(value: Value, scope: Scope) -> Any:
    if isinstance(value, Foreign) and value.type.name in scope.run.sdk.types:
        first = types.arguments_of(value.type)[:1]
        return {"position": first[0]} if first and isinstance(first[0], Expr) else {}
    return expressions.as_number(value, scope)


def _settle(value: Any) -> None:
    """Split the build where a data type decides a flag's mode, pipe or id."""
    if isinstance(value, Expr) and value.depth < 8:
        for part in parts_of(value, set()):
            if part.choice and not isinstance(part.choice, Keyed):
                raise Undecided(part.choice)
