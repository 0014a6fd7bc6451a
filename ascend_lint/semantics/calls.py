"""Calls: finding the callee, then following it, skipping it or recording it as an event."""

from __future__ import annotations

import re
from functools import partial

from ascend_lint.semantics import (
    builtins,
    construction,
    events,
    expressions,
    fold,
    functions,
    names,
    objects,
    operands,
    statements,
    templates,
    tensors,
    types,
)
from ascend_lint.semantics.functions import Bound
from ascend_lint.semantics.relevance import HOLDER
from ascend_lint.semantics.run import Run
from ascend_lint.semantics.trace import TRUE, UNSET, Const, Expr, Input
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
from ascend_lint.syntax.outline import Chunk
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
    found = None if _is_described(name, run) else names.resolve(callee, scope)
    if found is MISSING and run.is_unevaluated:
        return MISSING
    if found is not None and not isinstance(found, (Overloads, Input)):
        return _call_value(expressions.place(callee, scope), node, scope)
    given = expressions.listed(node.arguments, scope, expressions.place)
    candidates = found.functions if isinstance(found, Overloads) else []
    if callee.scope is None and not _is_described(name, run):
        candidates = list(dict.fromkeys(candidates + functions.by_argument_types(name, given)))
    this = scope.frame.this if scope.frame else None
    result = _call_overloads(candidates, callee, this, given, node, scope) if candidates else None
    if result is None and found is not MISSING and not isinstance(found, Input):
        result = events.described_call(node, callee, None, given, scope)
    if result is None:
        result = _not_followed(
            name, None, given, _is_harmless_function(callee, found, given, run), node, scope
        )
    return result


def _is_described(name: str, run: Run) -> bool:
    """Whether a team's rule file says what this call does, so that its body is left aside."""
    return name in run.sdk.declared_by_user and any(
        each.kind in run.context.kinds for each in run.sdk.calls[name]
    )


def _is_harmless_function(callee: n.Name, found: Value | None, given: list[Value], run: Run) -> bool:
    """Whether a call that was not resolved is surely not a set or a wait in disguise."""
    name = callee.name
    if names.is_in_toolkit(callee, run):
        return True
    if name in run.relevance.reaching_names:
        return False
    if run.sdk.is_function(name) or isinstance(found, Overloads):
        return True
    if run.context.lacks_headers:
        return False
    # With every header at hand, what the project does not declare is the toolkit's, if it looks so.
    takes_tensor = any(isinstance(getattr(each, "value", each), Foreign) for each in given)
    is_toolkit = found is None and (name.islower() or name.isupper() or takes_tensor)
    return is_toolkit or name in run.context.unit.declared_names


def _call_method(node: n.Call, callee: n.Member, scope: Scope) -> Value:
    run, name = scope.run, callee.member.name
    holder = expressions.place(callee.owner, scope)
    owner = objects.load(objects.pointee(holder, run), run)
    if name == "data" and run.sdk.traces_tensors and (tensor := operands.wrapped(owner, run)):
        return tensor
    found = None if _is_described(name, run) else expressions.member_of(owner, callee, scope)
    if isinstance(found, Field):
        return _call_value(objects.field(owner, found, run), node, scope)
    given = expressions.listed(node.arguments, scope, expressions.place)
    result = None
    if isinstance(found, Overloads):
        result = _call_overloads(found.functions, callee.member, owner, given, node, scope)
    if result is None:
        result = events.described_call(node, callee.member, owner, given, scope, holder)
    if result is None:
        if isinstance(owner, Input) and owner.want and run.relevance.has_effect(name):
            run.wants.add(owner.want)
        is_known = _is_harmless_method(name, types.type_of(owner), types.type_of(holder), run)
        result = _not_followed(name, owner, given, is_known, node, scope)
        if not is_known and not run.is_open:
            objects.forget(owner, name, run)
    return result


def _is_harmless_method(name: str, actual: Value, declared: Value, run: Run) -> bool:
    for each in (actual, declared):
        if isinstance(each, Basic) and (each.is_toolkit or run.sdk.types.issuperset(each.name.split(" or "))):
            return True
        if isinstance(each, Basic) and " " not in each.name and each.name not in run.sdk.type_bits:
            return False
    if name in run.relevance.reaching_names and name not in run.sdk.calls:
        return False
    return (
        not run.context.lacks_headers or run.sdk.is_function(name) or name in run.context.unit.declared_names
    )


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
            return _not_followed(callee.name, None, given, False, node, scope)
        return objects.load(construction.create(callee, "", given, run.flow.clock, scope, node.at), run)
    target = objects.load(callee, run)
    found = call_operator(n.CALL_OPERATOR, target, given, scope, node)
    if found is not None:
        return found
    return _call_pointer(target, getattr(callee, "name", "an object"), given, node, scope)


def _call_pointer(target: Value, name: str, given: list[Value], node: n.Call, scope: Scope) -> Value:
    run = scope.run
    if isinstance(target, Either) and not isinstance(types.type_of(target), ClassType):
        first, *rest = target.options
        others = Either(fold.binary("-", target.selector, TRUE), rest) if len(rest) > 1 else rest[0]
        arms = (partial(_call_pointer, each, name, given, node, scope) for each in (others, first))
        return run.flow.branch(target.selector, next(arms), next(arms), None) or VOID
    if isinstance(target, Pointer):
        target = target.target
    if isinstance(target, Function):
        target = Overloads(name, [target])
    if isinstance(target, Overloads) and (
        bound := functions.choose(target.functions, target.explicit, given)
    ):
        outer = bound.function.scope.frame
        return invoke(bound, outer.this if outer else None, given, scope, node.at, node)
    if isinstance(target, Const):
        return VOID
    if run.sdk.traces_tensors and len(given) > 1 and (part := tensors.indexed(target, tensors.UNKNOWN, run)):
        return part
    is_known = isinstance(target, Foreign) and (target.type.is_toolkit or target.type.name in run.sdk.types)
    is_known |= _is_helper_object(name, scope)
    is_known |= isinstance(target, (Object, Either)) and not types.carries(target, run)
    is_known |= isinstance(target, Input) and target.want is not None and not run.relevance.carriers
    is_known |= isinstance(target, Input) and isinstance(target.want, Span)
    return _not_followed(name, target, given, is_known and not _carries(given, run), node, scope)


def _is_helper_object(name: str, scope: Scope) -> bool:
    """Whether a functor of unknown type belongs to a class that was given nothing with events."""
    run, this = scope.run, scope.frame.this if scope.frame else None
    if not isinstance(this, Object) or not run.relevance.carriers or run.is_open:
        return False
    others = (each for each in run.relevance.carriers if each != this.type.template.name)
    is_holder = any(this.type.template.name in run.context.unit.types_mentioning(each) for each in others)
    is_pointer = isinstance(names.lookup(scope, name), Field) and not this.type.arguments
    return not (is_holder or is_pointer or any(types.carries(each, run) for each in this.type.arguments))


def call_operator(
    name: str, owner: Value, given: list[Value], scope: Scope, node: n.Call | None = None
) -> Value | None:
    actual = types.type_of(owner) if isinstance(owner, (Object, Either)) else None
    found = names.member(actual, name) if isinstance(actual, ClassType) else None
    if not isinstance(found, Overloads) or not (bound := functions.choose(found.functions, None, given)):
        return None
    # Without a call of its own there is nothing to want later, so an operator is followed at once.
    return invoke(bound, owner, given, scope, node.at if node else None, node, is_root=node is None)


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
    if isinstance(this, Object) and name.scope is None and _is_virtual(candidates[0]):
        override = names.member(this.type, name.name)
        candidates = override.functions if isinstance(override, Overloads) else candidates
    names_effect = any(
        getattr(each, "name", "") in run.relevance.reaching_names for each in name.arguments or ()
    )
    if name.arguments and (run.relevance.carriers or names_effect):
        involved += templates.arguments(name.arguments, scope)
    if not is_contested and not any(_must_follow(each, involved, node.at, run) for each in candidates):
        # Which overload is meant does not matter, and choosing might split the build.
        fitting = [each for each in candidates if functions.takes(each, len(given))]
        return _skip(fitting or candidates, this, given, node.at, scope)
    explicit = None if name.arguments is None else templates.arguments(name.arguments, scope)
    bound = functions.choose(candidates, explicit, given, is_contested)
    return invoke(bound, this, given, scope, node.at, node) if bound else None


def _is_virtual(function: Function) -> bool:
    chunk = (function.declaration or function).chunk
    return chunk is not None and chunk.head.startswith(
        ("virtual", "__aicore__ virtual", "__aicore__ inline virtual")
    )


def _must_follow(function: Function, involved: list[Value], at: Span | None, run: Run) -> bool:
    chunk, relevance = function.chunk, run.relevance
    if (
        chunk is None
        or run.is_constant
        or run.is_thorough
        or chunk in relevance.effectful
        or at in relevance.granted
    ):
        return True
    if chunk in relevance.constructors or chunk.at.piece.file.path == builtins.PRELUDE_PATH:
        return True
    if run.sdk.traces_tensors and "LocalTensor" in chunk.head.partition("(")[0]:
        return True
    # A write through the result would else be lost.
    if function.signature.returns_reference and "const" not in chunk.head.partition("(")[0].replace(
        "constexpr", ""
    ):
        return True
    return _carries([*involved, function.owner] if function.owner else involved, run)


def _carries(involved: list[Value], run: Run) -> bool:
    """Whether a call is handed something that may bring an event with it."""
    if run.context.capacities and any(events.holds_capacity(each) for each in involved):
        return True
    if run.relevance.carriers and any(types.carries(each, run) for each in involved):
        return True
    kinds = [type(each.value if type(each) is Cell else each) for each in involved]
    return Function in kinds or Overloads in kinds


def _skip(
    candidates: list[Function], this: Value | None, given: list[Value], at: Span | None, scope: Scope
) -> Value:
    run, name = scope.run, candidates[0].signature.name.name
    for function in candidates:
        if function.chunk in run.relevance.calling_undefined and at:
            events.unfollowed(name, at, scope)
        for parameter, value in zip(function.signature.parameters, given, strict=False):
            is_pointer = isinstance(parameter.type, n.PointerTo)
            if (
                function.chunk
                and (is_pointer or parameter.is_reference)
                and _is_cast_away(parameter.name, function.chunk)
            ):
                objects.forget(objects.pointee(value, run), name, run)
            elif not parameter.is_const and (parameter.is_reference or is_pointer):
                target = getattr(objects.load(value, run), "target", value) if is_pointer else value
                if isinstance(target, Array) or not (
                    isinstance(types.type_of(target), ClassType) or (is_pointer and target is value)
                ):
                    objects.forget(target, name, run, at)
    return _result_of(name, [*given, *([this] if this and candidates[0].owner else ())], run, at)


def _is_cast_away(parameter: str, chunk: Chunk) -> bool:
    """Whether a function may fill what it is handed byte by byte, as copies of tiling data do."""
    text = chunk.at.text
    is_suspect = parameter and ("_t *" in text or "_t*" in text or "memcpy" in text)
    return bool(
        is_suspect
        and re.search(
            rf"(?:(?<!__gm__ )(?<!const )u?int\d+_t\s*\*\s*[>)]|memcpy\w*)[\s(&]*{parameter}\b", text
        )
    )


def _result_of(name: str, given: list[Value], run: Run, want: Span | None = None) -> Input:
    parts = []
    for each in given:
        loaded = objects.load(each, run)
        if isinstance(loaded, Expr):
            parts.append(loaded)
        elif isinstance(loaded, Object) and loaded.source:
            parts.append(loaded.source.input())
    return Input(f"{name}()", "unknown", tuple(parts), want)


def _not_followed(
    name: str, owner: Value | None, given: list[Value], is_harmless: bool, node: n.Call, scope: Scope
) -> Value:
    run = scope.run
    if not is_harmless:
        events.unfollowed(name, node.at, scope, owner)
    result = _result_of(name, [*given, owner] if owner else given, run)
    for each in given:
        if isinstance(each, Pointer):
            objects.forget(each.target, name, run)
        elif (
            isinstance(each, Cell)
            and not name.isupper()
            and (each.value is UNSET or not (is_harmless or run.is_open))
        ):
            objects.forget(each, name, run)
    return result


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
    carries = _carries(involved, run)
    if carries and is_constructor and not run.context.capacities and _carries(given, run):
        run.wants.add(HOLDER + name)
    follows = is_root or carries or _must_follow(function, [], at, run)
    if not follows and not is_constructor:
        return _skip([function], this, given, at, caller)
    body = function.body or (parser.body(chunk) if chunk and chunk.body else None)
    if (body is None and not is_constructor) or _recurses(function, caller.frame, [bound.scope, *given], run):
        if at and not name.startswith("~") and (body is None or chunk in run.relevance.reaching):
            events.unfollowed(name, at, caller)
        return _result_of(name, given, run)
    sampler = run.context.sampler if run.is_sketch and chunk in run.relevance.reaching else None
    if sampler and function.owner and not run.instances:
        sampler.enter(function.owner, run.context.macros["__NPU_ARCH__"].body.text)
    run.descend(name)
    was_thorough = run.is_thorough
    run.is_thorough |= at in run.relevance.granted
    frame = Frame(function, this, None, caller.frame, node, at, [bound.scope, *given])
    scope = Scope(run, bound.scope, frame)
    _bind_parameters(function, given, scope, at)
    if is_constructor and isinstance(this, Object) and function.owner:
        construction.run_initialisers(this, function.owner, signature.initialisers, scope)
    result: Value | None = VOID
    if body is not None and follows:
        if chunk:
            events.entered(chunk, run)
            is_whole = run.is_constant or (carries and _carries(given, run))
            frame.kept = None if is_whole else run.relevance.kept_statements(chunk, carries)
        is_exact = chunk in run.relevance.reaching or chunk not in run.relevance.effectful or run.is_constant
        frame.target = run.flow.open(0, is_exact)
        result = run.flow.close(frame.target, VOID if statements.execute(body, scope) else None)
    run.depth -= 1
    run.is_thorough = was_thorough
    if carries and isinstance(result, Object) and _holds_function(result):
        run.wants.add(HOLDER + result.type.template.name)
    return VOID if result is None else result


def _holds_function(made: Object) -> bool:
    held = (each.value for each in made.fields.values() if isinstance(each, Cell))
    return any(isinstance(getattr(each, "target", each), (Function, Overloads)) for each in held)


def _recurses(function: Function, frame: Frame | None, given: list[Value], run: Run) -> bool:
    """Whether this is recursion that makes no progress, or that only run-time values would end."""
    count = 0
    while frame:
        if frame.function is function:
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
        is_place = not isinstance(value, (Expr, Listed))
        if (
            parameter.is_reference
            and is_place
            and not (
                isinstance(value, Cell)
                and isinstance(value.value, Input)
                and not isinstance(value.value, Foreign)
                and value.type is None
            )
        ):
            scope.names[parameter.name] = value
            continue
        declared = expressions.declared_type(parameter.type, scope)
        loaded = objects.load(value, run)
        if (
            parameter.is_reference
            and isinstance(declared, ClassType)
            and isinstance(loaded, Input)
            and is_place
        ):
            scope.names[parameter.name] = objects.viewed_as(loaded, declared, run)
        elif parameter.is_reference and is_place:
            scope.names[parameter.name] = value
        else:
            scope.names[parameter.name] = construction.create(
                declared, parameter.name, [value], run.flow.clock, scope, at
            )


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
        return value
    written = function.signature.returns
    is_plain = isinstance(loaded := objects.load(value, run), Expr) and not isinstance(loaded, (Const, Input))
    declared = expressions.declared_type(written, scope) if written and not is_plain else None
    if isinstance(declared, Basic) and declared.name == "void":
        return VOID
    return objects.load(construction.create(declared, "", [value], run.flow.clock, scope, None), run)
