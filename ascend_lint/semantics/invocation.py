"""Enters a function: binds its parameters, runs its body and takes its result."""

from ascend_lint.semantics import (
    construction,
    events,
    expressions,
    functions,
    lifetimes,
    objects,
    registers,
    skipping,
    stages,
    statements,
    types,
    views,
)
from ascend_lint.semantics.pruning import Kept
from ascend_lint.semantics.relevance import HOLDER
from ascend_lint.semantics.run import Run
from ascend_lint.semantics.trace import Const, Expr, Input, Op, Reach
from ascend_lint.semantics.values import (
    CONSTANT,
    MISSING,
    VOID,
    Basic,
    Bound,
    Cell,
    ClassType,
    Foreign,
    Frame,
    Function,
    Listed,
    Object,
    Scope,
    Source,
    Value,
    is_callable,
)
from ascend_lint.syntax import nodes as n
from ascend_lint.syntax import parser
from ascend_lint.syntax.pieces import Span

_MAX_RECURSION = 3


def invoke(
    bound: Bound,
    this: Value | None,
    given: list[Value],
    caller: Scope,
    at: Span | None,
    node: n.Call | None = None,
    is_root: bool = False,
) -> Value:
    function, run = bound.function, caller.run
    signature, chunk = function.signature, function.chunk
    name = signature.name.name
    if run.is_unevaluated and (declared := _declared_result(bound)) is not None:
        return declared
    is_constructor = function.owner is not None and name == function.owner.template.name
    involved = [*given, *(bound.scope.names.values() if function.template else ())]
    if function.owner:
        involved += (function.owner, this or function.owner)
    carries = skipping.is_handed_effect(involved, run)
    if carries and is_constructor and not run.context.capacities and skipping.is_handed_effect(given, run):
        run.wants.add(HOLDER + name)
    if run.sdk.traces_tensors and chunk and not is_root and registers.is_register_code(chunk):
        return registers.function_call(function, given, node, caller)
    follows = is_root or carries or skipping.must_follow(function, given, at, run)
    if not follows and not is_constructor:
        return skipping.skip([function], this, given, at, caller)
    body = function.body or (parser.body(chunk) if chunk and chunk.body else None)
    if (body is None and not is_constructor) or _recurses(function, caller.frame, [bound.scope, *given], run):
        may_sync = body is None or (chunk in run.relevance.reaching and "constexpr" not in chunk.head.split())
        if at and may_sync and not name.startswith("~"):
            events.unfollowed(name, at, caller, reach=Reach.QUEUES)
        return skipping.result_of(name, given, run)
    is_stage = at is not None and stages.is_dispatching(run) and stages.is_stage(bound, run)
    if is_stage and not stages.admits_stage(bound, this, given, caller):
        return skipping.result_of(name, given, run)
    if is_stage:
        run.is_in_stage, run.flow.joins_builds = True, run.sdk.traces_tensors
    run.descend(name)
    was_thorough = run.is_thorough
    run.is_thorough |= at in run.relevance.granted
    frame = Frame(function, this, None, caller.frame, node, at, [bound.scope, *given])
    scope = Scope(run, bound.scope, frame)
    _bind_parameters(function, given, scope, caller, at)
    if is_constructor and isinstance(this, Object) and function.owner:
        construction.run_initialisers(this, function.owner, signature.initialisers, scope)
    result: Value | None = VOID
    if body is not None and follows:
        if chunk:
            events.entered(chunk, run)
            is_whole = run.is_constant or (carries and skipping.is_handed_effect(given, run))
            if not is_whole and (kept := run.relevance.kept_statements(chunk, carries)):
                _leave_out(kept, frame, scope)
        is_exact = chunk in run.relevance.reaching or chunk not in run.relevance.effectful or run.is_constant
        frame.target = run.flow.open(0, is_exact)
        result = run.flow.close(frame.target, VOID if statements.execute(body, scope) else None)
        if type(result) is Object and result.birth >= frame.target.start:
            lifetimes.last_for_statement(result, caller)
    # Events keep their frames, and these would lead back to the events.
    frame.target = None
    frame.given.clear()
    run.depth -= 1
    run.is_thorough = was_thorough
    if is_stage:
        run.is_in_stage = run.flow.joins_builds = False
    if carries and isinstance(result, Object) and _holds_function(result):
        run.wants.add(HOLDER + result.type.template.name)
    return VOID if result is None else result


def _leave_out(kept: Kept, frame: Frame, scope: Scope) -> None:
    frame.kept, frame.changed = kept.statements, kept.changed
    for name in kept.changed.intersection(scope.names):
        objects.distrust(scope.names[name], scope.run)
    for name in kept.undeclared:
        # It must not be taken for a constant that it hides.
        scope.names.setdefault(name, Input(name, "argument"))


def _holds_function(made: Object) -> bool:
    return any(is_callable(each.value) for each in made.fields.values() if isinstance(each, Cell))


def _recurses(function: Function, frame: Frame | None, given: list[Value], run: Run) -> bool:
    """Whether this is recursion that makes no progress, or that only run-time values would end."""
    count = 0
    # `Steps<N - 1>` with an unknown N is another class each time.
    is_endless = function.owner is not None and Op in map(type, function.owner.arguments)
    while frame:
        if frame.function is function or (
            is_endless and frame.function and frame.function.chunk is function.chunk
        ):
            count += frame.target is not None and frame.target.depth < run.flow.depth
            if count >= _MAX_RECURSION or _progress(frame.given) == _progress(given):
                return True
        frame = frame.caller
    return False


def _progress(given: list[Value]) -> tuple[object, ...]:
    bound, *arguments = given
    known = [
        *getattr(bound, "names", {}).values(),
        *(getattr(each, "value", each) if isinstance(each, Cell) else each for each in arguments),
    ]
    flat = [item for each in known for item in (each.items if isinstance(each, Listed) else [each])]
    return types.key(each if isinstance(each, (Const, ClassType)) else types.type_of(each) for each in flat)


def _declared_result(bound: Bound) -> Value | None:
    written = bound.function.signature.returns
    declared = expressions.declared_type(written, bound.scope) if written else None
    if declared is None or declared is MISSING:
        return declared
    return objects.unknown(declared, "", Source("a result", "unknown"), CONSTANT)


def _bind_parameters(
    function: Function, given: list[Value], scope: Scope, caller: Scope, at: Span | None
) -> None:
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
        if parameter.name:
            scope.names[parameter.name] = _argument(parameter, value, scope, caller, at)
            views.note(parameter, scope)


def _argument(parameter: n.Variable, value: Value, scope: Scope, caller: Scope, at: Span | None) -> Value:
    run = scope.run
    is_referred_to = parameter.is_reference and not isinstance(value, (Expr, Listed))
    if is_referred_to and not _holds_untyped_unknown(value):
        return value
    declared = expressions.declared_type(parameter.type, scope)
    if is_referred_to:
        loaded = objects.load(value, run)
        if isinstance(declared, ClassType) and isinstance(loaded, Input):
            return objects.viewed_as(loaded, declared, run)
        return value
    made = construction.create(declared, parameter.name, [value], run.flow.clock, scope, at)
    if type(made) is Object:
        lifetimes.last_for_call(made, value, caller)
    return made


def _holds_untyped_unknown(place: Value) -> bool:
    held = place.value if type(place) is Cell and place.type is None else None
    return isinstance(held, Input) and not isinstance(held, Foreign)


def returned(node: n.Node, scope: Scope) -> Value:
    """Evaluate the operand of a `return`."""
    run, function = scope.run, scope.frame.function if scope.frame else None
    value = expressions.place(node, scope)
    if function is None or function.signature.returns_reference:
        return value
    if (
        isinstance(value, Object)
        and scope.frame
        and scope.frame.target
        and value.birth >= scope.frame.target.start
    ):
        if value in scope.frame.owned:
            scope.frame.owned.remove(value)
        lifetimes.take_over(value, scope)
        return value
    written = function.signature.returns
    is_plain = isinstance(loaded := objects.load(value, run), Expr) and not isinstance(loaded, (Const, Input))
    declared = expressions.declared_type(written, scope) if written and not is_plain else None
    if isinstance(declared, Basic) and declared.name == "void":
        return VOID
    return objects.load(construction.create(declared, "", [value], run.flow.clock, scope, None), run)
