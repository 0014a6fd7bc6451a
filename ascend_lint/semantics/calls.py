"""Finds what a call means: a function, a method, a type, an object or an event."""

from functools import partial

from ascend_lint.semantics import (
    builtins,
    construction,
    events,
    expressions,
    fold,
    functions,
    invocation,
    lifetimes,
    names,
    objects,
    skipping,
    templates,
    tensors,
    touches,
    types,
    views,
)
from ascend_lint.semantics.run import Run
from ascend_lint.semantics.trace import TRUE, Const, Expr, Input, Reach
from ascend_lint.semantics.values import (
    MISSING,
    VOID,
    Basic,
    ClassTemplate,
    ClassType,
    Either,
    EnumType,
    Field,
    Foreign,
    Function,
    Object,
    Overloads,
    Pointer,
    PointerType,
    Scope,
    Value,
)
from ascend_lint.syntax import nodes as n
from ascend_lint.syntax.outline import operator_name
from ascend_lint.syntax.pieces import Span

_WITH_DEFAULT = frozenset(map(operator_name, ("=", "++", "--")))
"""The caller has a meaning for these too where the class defines none that fits."""


def call(node: n.Call, scope: Scope) -> Value:
    callee, run = node.callee, scope.run
    if type(callee) is n.Member:
        return _call_method(node, callee, scope)
    if type(callee) is n.Binary and callee.symbol == ",":
        return _call_method_pointer(node, callee, scope)
    if type(callee) is not n.Name:
        return _call_value(expressions.place(callee, scope), node, scope)
    name = callee.name
    if name.startswith("__lint_"):
        return builtins.call(node, callee, scope)
    is_described = _is_described(name, run)
    found = None if is_described else names.resolve(callee, scope)
    if found is MISSING and run.is_unevaluated:
        return MISSING
    # A template parameter that was given a type which only the build defines.
    is_conversion = isinstance(found, Input) and found.kind == "argument" and len(node.arguments) == 1
    if is_conversion or (found is not None and not isinstance(found, (Overloads, Input))):
        return _call_value(expressions.place(callee, scope), node, scope)
    given = expressions.listed(node.arguments, scope, expressions.place)
    candidates = found.functions if isinstance(found, Overloads) else []
    is_free = callee.scope is None and not is_described and not (candidates and candidates[0].owner)
    if is_free and (more := functions.by_argument_types(name, given)):
        candidates = list(dict.fromkeys(candidates + more))
    this = scope.frame.this if scope.frame else None
    result = _call_overloads(candidates, callee, this, given, node, scope) if candidates else None
    if result is None and found is not MISSING and not isinstance(found, Input):
        result = events.described_call(node, callee, None, given, scope)
    if result is None:
        result = skipping.not_followed(
            name, None, given, skipping.is_harmless_function(callee, found, given, run), node, scope
        )
    return result


def _is_described(name: str, run: Run) -> bool:
    """Whether a team's rule file says what this call does, so that its body is left aside."""
    return name in run.sdk.declared_by_user and any(
        each.kind in run.context.kinds for each in run.sdk.calls[name]
    )


def _call_method(node: n.Call, callee: n.Member, scope: Scope) -> Value:
    run, name = scope.run, callee.member.name
    holder = expressions.place(callee.owner, scope)
    owner = objects.load(objects.pointee(holder, run), run)
    found = None if _is_described(name, run) else expressions.member_of(owner, callee, scope)
    if isinstance(found, Field):
        return _call_value(objects.field(owner, found, run), node, scope)
    given = expressions.listed(node.arguments, scope, expressions.place)
    result = None
    if isinstance(found, Overloads):
        result = _call_overloads(found.functions, callee.member, owner, given, node, scope)
        if result is None and not any(functions.takes(each, len(given)) for each in found.functions):
            # It would not compile: this build discards its arm, or a stale test was meant to set things up.
            if run.sdk.traces_tensors:
                events.unfollowed(name, node.at, scope, reach=Reach.QUEUES)
            return skipping.result_of(name, given, run)
    if result is None:
        result = events.described_call(node, callee.member, owner, given, scope, holder)
    if result is None:
        if isinstance(owner, Input) and owner.want and run.relevance.has_effect(name):
            run.wants.add(owner.want)
        is_known = skipping.is_harmless_method(name, types.type_of(owner), types.type_of(holder), run)
        result = skipping.not_followed(name, owner, given, is_known, node, scope)
        if not is_known and not run.is_open:
            objects.forget(owner, name, run)
    return result


def _call_value(callee: Value, node: n.Call, scope: Scope) -> Value:
    """Call a type, a lambda or an object."""
    run = scope.run
    given = expressions.listed(node.arguments, scope, expressions.place)
    is_type = isinstance(callee, (Basic, ClassType, ClassTemplate, EnumType, PointerType))
    if is_type or (isinstance(callee, Expr) and not isinstance(callee, Foreign) and len(given) == 1):
        if (
            isinstance(callee, Basic)
            and not callee.is_certain
            and isinstance(node.callee, n.Name)
            and node.callee.name == callee.name
        ):
            return skipping.not_followed(callee.name, None, given, False, node, scope)
        made = construction.create(callee, "", given, run.flow.clock, scope, node.at)
        return objects.load(lifetimes.last_for_statement(made, scope), run)
    target = objects.load(callee, run)
    found = call_operator(n.CALL_OPERATOR, target, given, scope, node)
    if found is not None:
        return found
    return _call_pointer(target, _written_name(node.callee), given, node, scope)


def _written_name(callee: n.Node) -> str:
    return getattr(getattr(callee, "member", callee), "name", "an object")


def _call_method_pointer(node: n.Call, callee: n.Binary, scope: Scope) -> Value:
    run = scope.run
    this = objects.load(objects.pointee(expressions.place(callee.left, scope), run), run)
    method = expressions.place(callee.right, scope)
    given = expressions.listed(node.arguments, scope, expressions.place)
    return _call_pointer(objects.load(method, run), _written_name(callee.right), given, node, scope, this)


def _call_pointer(
    target: Value, name: str, given: list[Value], node: n.Call, scope: Scope, this: Value | None = None
) -> Value:
    run = scope.run
    if isinstance(target, Either) and not isinstance(types.type_of(target), ClassType):
        first, *rest = target.options
        others = Either(fold.binary("-", target.selector, TRUE), rest) if len(rest) > 1 else rest[0]
        arms = (partial(_call_pointer, each, name, given, node, scope, this) for each in (others, first))
        return run.flow.branch(target.selector, next(arms), next(arms), None) or VOID
    if isinstance(target, Pointer):
        target = target.target
    if isinstance(target, Function):
        target = Overloads(name, [target])
    if isinstance(target, Overloads) and (
        bound := functions.choose(target.functions, target.explicit, given)
    ):
        outer = bound.function.scope.frame
        return invocation.invoke(bound, outer.this if outer else this, given, scope, node.at, node)
    if isinstance(target, Const):
        return VOID
    # One of the toolkit's calls was handed on by its name.
    if type(target) is Input and (
        result := events.described_call(node, n.Name(target.name, node.at), None, given, scope)
    ):
        return result
    if run.sdk.traces_tensors and (tensor := tensors.as_tensor(target, run)):
        is_element = len(given) == 1 and isinstance(objects.load(given[0], run), Expr)
        return touches.element(tensor, node, given, scope) if is_element else tensors.some_part(tensor, run)
    if isinstance(target, (Object, Either)) and skipping.is_plain_functor(target, given, run):
        return skipping.not_followed(name, target, given, True, node, scope)
    is_known = isinstance(target, Foreign) and (target.type.is_toolkit or target.type.name in run.sdk.types)
    is_known |= skipping.is_helper_object(name, scope)
    is_known |= isinstance(target, Input) and target.want is not None and not run.relevance.carriers
    is_known |= isinstance(target, Input) and isinstance(target.want, Span)
    return skipping.not_followed(
        name, target, given, is_known and not skipping.is_handed_effect(given, run), node, scope
    )


def call_operator(
    name: str, owner: Value, given: list[Value], scope: Scope, node: n.Call | None = None
) -> Value | None:
    actual = types.type_of(owner) if isinstance(owner, (Object, Either)) else None
    found = names.member(actual, name) if isinstance(actual, ClassType) else None
    if not isinstance(found, Overloads):
        return None
    has_default = name in _WITH_DEFAULT
    candidates = [each for each in found.functions if not has_default or (each.chunk and each.chunk.body)]
    if not (bound := functions.choose(candidates, None, given, is_contested=has_default)):
        return None
    # Without a call of its own there is nothing to want later, so an operator is followed at once.
    return invocation.invoke(
        bound, owner, given, scope, node.at if node else None, node, is_root=node is None
    )


def _call_overloads(
    candidates: list[Function],
    name: n.Name,
    this: Value | None,
    given: list[Value],
    node: n.Call,
    scope: Scope,
) -> Value | None:
    run = scope.run
    is_contested = name.name in run.sdk.calls
    involved = [*given, *([this] if this and candidates[0].owner else ())]
    if isinstance(this, Object) and name.scope is None and _may_be_overridden(candidates[0], this, scope):
        override = names.member(this.type, name.name)
        candidates = override.functions if isinstance(override, Overloads) else candidates
    if len(candidates) > 1 and len({each.signature.is_const for each in candidates}) > 1:
        is_const = views.is_const(getattr(node.callee, "owner", n.This()), scope)
        candidates = sorted(candidates, key=lambda each: each.signature.is_const != is_const)
    if name.arguments and not run.sdk.traces_tensors:
        named = (getattr(getattr(each, "operand", each), "name", "") for each in name.arguments)
        if run.relevance.carriers or not run.relevance.reaching_names.isdisjoint(named):
            involved += templates.arguments(name.arguments, scope)
    if not is_contested and not any(
        skipping.must_follow(each, involved, node.at, run) for each in candidates
    ):
        # Which overload is meant does not matter, and choosing might split the build.
        fitting = [each for each in candidates if functions.takes(each, len(given))]
        return skipping.skip(fitting or candidates, this, given, node.at, scope)
    explicit = None if name.arguments is None else templates.arguments(name.arguments, scope)
    bound = functions.choose(candidates, explicit, given, is_contested)
    return invocation.invoke(bound, this, given, scope, node.at, node) if bound else None


def _may_be_overridden(function: Function, this: Object, scope: Scope) -> bool:
    owner, caller = function.owner, scope.frame.function if scope.frame else None
    if owner is None or owner is this.type or not scope.run.context.unit.mentions("virtual"):
        return False
    if caller and caller.signature.name.name.lstrip("~") == owner.template.name:
        # While a base is constructed or destroyed, the object is of that class.
        return False
    namesakes = templates.namesakes(owner, function.signature.name.name)
    return any("virtual" in each.head.split() for each in namesakes)
