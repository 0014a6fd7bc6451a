"""Calls: finding the callee, then following it, skipping it or recording it as an event."""

from __future__ import annotations

from ascend_lint.semantics import (
    builtins,
    construction,
    events,
    expressions,
    functions,
    names,
    objects,
    statements,
    templates,
    types,
)
from ascend_lint.semantics.functions import Bound
from ascend_lint.semantics.run import Run
from ascend_lint.semantics.trace import UNSET, Const, Expr, Input
from ascend_lint.semantics.values import (
    CONSTANT,
    MISSING,
    VOID,
    Array,
    Basic,
    Cell,
    ClassTemplate,
    ClassType,
    Either,
    EnumType,
    Field,
    Foreign,
    Frame,
    Function,
    Listed,
    Object,
    Overloads,
    Pointer,
    PointerType,
    Scope,
    Source,
    Value,
)
from ascend_lint.syntax import nodes as n
from ascend_lint.syntax import parser
from ascend_lint.syntax.pieces import Span

_MAX_RECURSION = 3


def call(node: n.Call, scope: Scope) -> Value:
    callee, run = node.callee, scope.run
    if isinstance(callee, n.Member):
        return _call_method(node, callee, scope)
    if not isinstance(callee, n.Name):
        return _call_value(expressions.place(callee, scope), node, scope)
    name = callee.name
    if name.startswith("__lint_"):
        return builtins.call(node, callee, scope)
    found = None if name in run.sdk.declared_by_user else names.resolve(callee, scope)
    if found is MISSING and run.is_unevaluated:
        return MISSING
    if found is not None and not isinstance(found, Overloads | Input):
        return _call_value(expressions.place(callee, scope), node, scope)
    given = expressions.listed(node.arguments, scope, expressions.place)
    candidates = found.functions if isinstance(found, Overloads) else []
    if callee.scope is None and name not in run.sdk.declared_by_user:
        candidates = list(dict.fromkeys(candidates + functions.by_argument_types(name, given)))
    this = scope.frame.this if scope.frame else None
    result = _call_overloads(candidates, callee, this, given, node, scope) if candidates else None
    if result is None and found is not MISSING and not isinstance(found, Input):
        result = events.described_call(node, callee, None, given, scope)
    if result is None:
        is_sdk = run.sdk.is_function(name) or getattr(callee.scope, "name", "") in run.sdk.namespaces
        is_known = is_sdk or (found is None and name.islower() and not run.context.lacks_headers)
        result = _not_followed(name, None, given, is_known and not isinstance(found, Input), node, scope)
    return result


def _call_method(node: n.Call, callee: n.Member, scope: Scope) -> Value:
    run, name = scope.run, callee.member.name
    holder = expressions.place(callee.owner, scope)
    owner = objects.load(objects.pointee(holder, run), run)
    found = None if name in run.sdk.declared_by_user else expressions.member_of(owner, callee, scope)
    if isinstance(found, Field):
        return _call_value(objects.field(owner, found, run), node, scope)
    given = expressions.listed(node.arguments, scope, expressions.place)
    result = None
    if isinstance(found, Overloads):
        result = _call_overloads(found.functions, callee.member, owner, given, node, scope)
    if result is None:
        result = events.described_call(node, callee.member, owner, given, scope)
    if result is None:
        is_known = _is_harmless_method(name, types.type_of(owner), types.type_of(holder), run)
        result = _not_followed(name, owner, given, is_known, node, scope)
    return result


def _is_harmless_method(name: str, actual: Value, declared: Value, run: Run) -> bool:
    for each in (actual, declared):
        if isinstance(each, Basic) and each.name in run.sdk.types:
            return True
        if isinstance(each, Basic) and " " not in each.name and each.name not in run.sdk.type_bits:
            return False
    if name in run.relevance.reaching_names:
        return False
    return run.sdk.is_function(name) or not run.context.lacks_headers or name[0].islower()


def _call_value(callee: Value, node: n.Call, scope: Scope) -> Value:
    """Call a type, a lambda or an object."""
    run = scope.run
    given = expressions.listed(node.arguments, scope, expressions.place)
    is_type = isinstance(callee, Basic | ClassType | ClassTemplate | EnumType | PointerType)
    if is_type or (isinstance(callee, Expr) and not isinstance(callee, Foreign) and len(given) == 1):
        if isinstance(callee, Basic) and not callee.is_certain and isinstance(node.callee, n.Name) and node.callee.name == callee.name:
            return _not_followed(callee.name, None, given, False, node, scope)
        return objects.load(construction.create(callee, "", given, run.flow.clock, scope, node.at), run)
    target = objects.load(callee, run)
    found = call_operator(n.CALL_OPERATOR, target, given, scope, node)
    if found is not None:
        return found
    if isinstance(target, Pointer):
        target = target.target
    if isinstance(target, Function | Overloads):
        candidates = [target] if isinstance(target, Function) else target.functions
        outer = candidates[0].scope.frame
        name = n.Name("", node.at)
        if (result := _call_overloads(candidates, name, outer.this if outer else None, given, node, scope)) is not None:
            return result
    is_known = isinstance(target, Foreign) and target.type.name in run.sdk.types
    return _not_followed(getattr(callee, "name", "an object"), None, given, is_known, node, scope)


def call_operator(name: str, owner: Value, given: list[Value], scope: Scope, node: n.Call | None = None) -> Value | None:
    actual = types.type_of(owner) if isinstance(owner, Object | Either) else None
    found = names.member(actual, name) if isinstance(actual, ClassType) else None
    if not isinstance(found, Overloads) or not (bound := functions.choose(found.functions, None, given)):
        return None
    return invoke(bound, owner, given, scope, node.at if node else None, node)


def _call_overloads(
    candidates: list[Function], name: n.Name, this: Value | None, given: list[Value], node: n.Call, scope: Scope
) -> Value | None:
    run = scope.run
    is_contested = name.name in run.sdk.calls
    if not is_contested and not any(_must_follow(each, given, run) for each in candidates):
        # Which overload is meant does not matter, and choosing might split the build.
        fitting = [each for each in candidates if functions.takes(each, len(given))]
        if fitting and not run.is_unevaluated:
            return _skip(fitting, given, node.at, scope)
    explicit = None if name.arguments is None else templates.arguments(name.arguments, scope)
    bound = functions.choose(candidates, explicit, given, is_contested)
    return invoke(bound, this, given, scope, node.at, node) if bound else None


def _must_follow(function: Function, given: list[Value], run: Run) -> bool:
    chunk = function.chunk
    return (
        chunk is None
        or run.is_constant
        or chunk in run.relevance.followed
        or chunk.body is None
        or chunk.name.startswith("operator_") and chunk.name != n.CALL_OPERATOR
        or chunk.at.piece.file.path == builtins.PRELUDE_PATH
        or any(isinstance(getattr(each, "value", each), Function) for each in given)
    )


def _skip(candidates: list[Function], given: list[Value], at: Span | None, scope: Scope) -> Value:
    run, name = scope.run, candidates[0].signature.name.name
    for function in candidates:
        if run.context.lacks_headers and function.chunk in run.relevance.calling_undefined and at:
            events.unfollowed(name, at, scope)
        for parameter, value in zip(function.signature.parameters, given, strict=False):
            is_pointer = isinstance(parameter.type, n.PointerTo)
            if not parameter.is_const and (parameter.is_reference or is_pointer):
                target = getattr(objects.load(value, run), "target", value) if is_pointer else value
                if isinstance(target, Array) or not (isinstance(types.type_of(target), ClassType) or is_pointer and target is value):
                    objects.forget(target, name, run)
    return _result_of(name, None, given, run)


def _result_of(name: str, owner: Value | None, given: list[Value], run: Run) -> Input:
    loaded = (each.value if isinstance(each, Cell) and each.seen == CONSTANT else objects.load(each, run) for each in given)
    prefix = f"{owner.name}." if isinstance(owner, Input) else ""
    return Input(f"{prefix}{name}()", "unknown", tuple(each for each in loaded if isinstance(each, Expr)))


def _not_followed(
    name: str, owner: Value | None, given: list[Value], is_harmless: bool, node: n.Call, scope: Scope
) -> Value:
    run = scope.run
    if not is_harmless:
        events.unfollowed(name, node.at, scope)
    result = _result_of(name, owner, given, run)
    for each in given:
        if isinstance(each, Pointer):
            objects.forget(each.target, name, run)
        elif isinstance(each, Cell) and not name.isupper() and (each.value is UNSET or not (is_harmless or run.is_open)):
            objects.forget(each, name, run)
    return result


def invoke(
    bound: Bound, this: Value | None, given: list[Value], caller: Scope, at: Span | None, node: n.Call | None = None
) -> Value:
    function, run = bound.function, caller.run
    signature, chunk = function.signature, function.chunk
    name = signature.name.name
    if run.is_unevaluated and (declared := _declared_result(bound)) is not None:
        return declared
    is_constructor = function.owner is not None and name == function.owner.template.name
    follows = _must_follow(function, given, run)
    if not follows and not is_constructor:
        return _skip([function], given, at, caller)
    body = function.body or (parser.body(chunk) if chunk and chunk.body else None)
    if (body is None and not is_constructor) or _recurses(function, caller.frame, given, run):
        if at and not name.startswith("~"):
            events.unfollowed(name, at, caller)
        return _result_of(name, None, given, run)
    run.descend(name)
    frame = Frame(function, this, None, caller.frame, node, at)
    scope = Scope(run, bound.scope, frame)
    _bind_parameters(function, given, scope, at)
    if is_constructor and isinstance(this, Object) and function.owner:
        construction.run_initialisers(this, function.owner, signature.initialisers, scope)
    result: Value | None = VOID
    if body is not None and follows:
        if chunk:
            events.entered(chunk, run)
        is_exact = chunk in run.relevance.reaching or chunk not in run.relevance.effectful or run.is_constant
        frame.target = run.flow.open(0, is_exact)
        result = run.flow.close(frame.target, VOID if statements.execute(body, scope) else None)
    run.depth -= 1
    return VOID if result is None else result


def _recurses(function: Function, frame: Frame | None, given: list[Value], run: Run) -> bool:
    """Whether this is recursion that only run-time values would end."""
    count = 0
    while frame:
        is_conditional = frame.target is not None and frame.target.depth < run.flow.depth
        count += frame.function is function and is_conditional
        frame = frame.caller
    return count >= _MAX_RECURSION


def _declared_result(bound: Bound) -> Value | None:
    written = bound.function.signature.returns
    declared = expressions.declared_type(written, bound.scope) if written else None
    if declared is None or declared is MISSING:
        return declared
    return objects.unknown(declared, "", Source("a result", "unknown"), CONSTANT)


def _bind_parameters(function: Function, given: list[Value], scope: Scope, at: Span | None) -> None:
    run = scope.run
    for index, parameter in enumerate(function.signature.parameters):
        if parameter.is_pack:
            scope.names[parameter.name] = Listed(given[index:])
            break
        if index < len(given):
            value = given[index]
        elif default := functions.default_of(function, index):
            value = expressions.place(default, scope)
        else:
            value = Input(parameter.name)
        if not parameter.name:
            continue
        is_place = not isinstance(value, Expr | Listed)
        if parameter.is_reference and is_place and not (isinstance(value, Cell) and isinstance(value.value, Input) and not isinstance(value.value, Foreign) and value.type is None):
            scope.names[parameter.name] = value
            continue
        declared = expressions.declared_type(parameter.type, scope)
        loaded = objects.load(value, run)
        if parameter.is_reference and isinstance(declared, ClassType) and isinstance(loaded, Input) and is_place:
            scope.names[parameter.name] = objects.viewed_as(loaded, declared, run)
        elif parameter.is_reference and is_place:
            scope.names[parameter.name] = value
        else:
            scope.names[parameter.name] = construction.create(declared, parameter.name, [value], run.flow.clock, scope, at)


def returned(node: n.Node, scope: Scope) -> Value:
    """Evaluate the operand of a `return`."""
    run, function = scope.run, scope.frame.function if scope.frame else None
    value = expressions.place(node, scope)
    if function is None or function.signature.returns_reference:
        return value
    if isinstance(value, Object) and scope.frame and scope.frame.target and value.birth >= scope.frame.target.start:
        if value in scope.frame.owned:
            scope.frame.owned.remove(value)
        return value
    written = function.signature.returns
    is_plain = isinstance(loaded := objects.load(value, run), Expr) and not isinstance(loaded, Const | Input)
    declared = expressions.declared_type(written, scope) if written and not is_plain else None
    if isinstance(declared, Basic) and declared.name == "void":
        return VOID
    return objects.load(construction.create(declared, "", [value], run.flow.clock, scope, None), run)
