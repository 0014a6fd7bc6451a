"""Turns the calls that the SDK files describe into events."""

import re
from collections.abc import Mapping
from functools import cache
from itertools import islice
from typing import Any

from ascend_lint.catalog.hardware import Call
from ascend_lint.semantics import (
    blame,
    buffers,
    expressions,
    objects,
    operands,
    registers,
    stages,
    templates,
    tensor_methods,
    tensors,
    touches,
    types,
)
from ascend_lint.semantics.builds import Keyed, Undecided
from ascend_lint.semantics.run import Run
from ascend_lint.semantics.trace import UNFOLLOWED, Argument, Const, Event, Expr, Input, Reach, Var, parts_of
from ascend_lint.semantics.values import VOID, Cell, ClassType, Foreign, Scope, Value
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
    arguments: Mapping[str, Argument] | None = None,
) -> Event | None:
    run = scope.run
    if kind not in run.context.kinds or run.is_constant or run.is_host:
        return None
    if stages.is_dispatching(run):
        stages.note_event(at, run)
    event = Event(
        kind, name, fields, blame.call_stack(at, scope.frame), {} if arguments is None else arguments
    )
    run.flow.emit(event)
    return event


def result_of(event: Event | None) -> Expr:
    """A value that a run gives each time that it makes the call."""
    if event is None:
        return Input("the result of a call")
    event.result = Var(event.name)
    return event.result


def unfollowed(
    name: str, at: Span, scope: Scope, owner: Value | None = None, reach: Reach = Reach.ALL
) -> None:
    run = scope.run
    if not run.is_constant and not run.is_host:
        fields: dict[str, Expr] = {"owner": owner} if isinstance(owner, Input) else {}
        fields = {"reach": Const(reach)} if run.sdk.traces_tensors else fields
        run.flow.steps.append(Event(UNFOLLOWED, name, fields, blame.call_stack(at, scope.frame)))
        if run.sdk.traces_tensors:
            emit(touches.UNKNOWN_ORDER, name, {}, at, scope)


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
        holder = made if scope.run.sdk.traces_tensors else None
        described_call(n.Call(name, [], at), name, None, made.arguments, scope, holder)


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
            if call.kind in buffers.KINDS:
                if (result := buffers.record(call, node, name, holder, given, scope)) is not None:
                    return result
                continue
            if call.kind in registers.KINDS:
                return registers.indirect_call(call.kind, node, name, given, scope)
            event = _record(call, node, name, given, scope) if call.kind in run.context.kinds else None
            if call.writes:
                objects.store(given[call.arguments.index(call.writes)], Input(QUERY_ANSWER + name.name), run)
            if call.has_result:
                return result_of(event)
            return Input(f"{name.name}()") if call.kind in run.sdk.on_demand else VOID
    if run.sdk.traces_tensors and owner is not None and holder is not None:
        return tensor_methods.call(node, name, holder, given, scope)
    return None


def _record(call: Call, node: n.Call, name: n.Name, given: list[Value], scope: Scope) -> Event | None:
    run = scope.run
    values: dict[str, Value] = {}
    if call.template and name.arguments:
        stated = templates.arguments(name.arguments[: len(call.template)], scope)
        values.update(zip(call.template[: len(name.arguments)], stated, strict=False))
    has_operands = call.kind in run.sdk.tensor_kinds
    if has_operands:
        given = [tensors.as_tensor(each, run) or each for each in given]
    for field, value in zip(call.arguments, given, strict=False):
        values[field] = objects.load(value, run)
    if call.defaults or call.computed:
        _complete(call, values, run)
    if has_operands:
        fields = operands.fields(call, values, scope)
        operands.note_names(call, fields, node)
    else:
        fields = {field: _recorded(value, scope) for field, value in values.items()}
    if call.kind in _EXACT_KINDS and not run.sdk.traces_tensors:
        for each in fields.values():
            _settle(each)
    event = emit(call.kind, name.name, fields, node.at, scope, blame.Arguments(call, node, name, scope.frame))
    if event and has_operands and call.stores is not None:
        event.touches = touches.of_call(call, node, given, values, run)
    if call.may_order:
        emit(touches.UNKNOWN_ORDER, name.name, {}, node.at, scope)
    return event


def _complete(call: Call, values: dict[str, Value], run: Run) -> None:
    """Add the fields that the caller leaves out, and those that are computed."""
    known = Scope(run, run.prelude)
    known.names = dict(values)
    for field, formula in (*call.defaults.items(), *call.computed.items()):
        if field in call.computed or field not in values:
            values[field] = expressions.value(_formula(str(formula)), known)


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
