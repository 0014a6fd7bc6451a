"""Which calls need not be entered, and what such a call leaves unknown."""

import re
from collections.abc import Container

from ascend_lint.semantics import (
    builtins,
    events,
    names,
    objects,
    operands,
    templates,
    touches,
    types,
)
from ascend_lint.semantics.run import Run
from ascend_lint.semantics.trace import UNSET, Expr, Input, Reach
from ascend_lint.semantics.values import (
    INTEGER_TYPES,
    Array,
    Basic,
    Cell,
    ClassType,
    Field,
    Foreign,
    Function,
    Object,
    Overloads,
    Pointer,
    Scope,
    Value,
    is_callable,
)
from ascend_lint.syntax import nodes as n
from ascend_lint.syntax.outline import Chunk
from ascend_lint.syntax.pieces import Span

_SYNC_WORD = re.compile("flag|sync|event|wait|notify|atomic|hf32|^set", re.IGNORECASE)
_COMPUTES = re.compile(r"(?i:get|make|ceil|align|round|min|max|calc|slice|size|is[A-Z_])|[a-z]{1,6}$")


def must_follow(function: Function, involved: list[Value], at: Span | None, run: Run) -> bool:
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
    if run.sdk.traces_tensors:
        return not _is_arithmetic(function, involved, run)
    # A write through the result would else be lost.
    if function.signature.returns_reference and "const" not in chunk.head.partition("(")[0].replace(
        "constexpr", ""
    ):
        return True
    return is_handed_effect([*involved, function.owner] if function.owner else involved, run)


def _gives_number(function: Function) -> bool:
    returns = getattr(function.signature.returns, "name", "")
    template = function.template.parameters if function.template else ()
    return returns in INTEGER_TYPES or any(each.name == returns for each in template)


def _is_arithmetic(function: Function, given: list[Value], run: Run) -> bool:
    """Whether a call only computes one number from inputs, so that a symbol will do for its result."""
    if function.owner or any(
        each.is_reference and not each.is_const for each in function.signature.parameters
    ):
        return False
    if not _gives_number(function) or getattr(function.signature.returns, "name", "") == "bool":
        return False
    values = [objects.load(each, run) for each in given]
    numbers = [each for each in values if isinstance(each, Expr) and not isinstance(each, Foreign)]
    return len(numbers) == len(values) and any(each.has_input and not each.choice for each in numbers)


def is_handed_effect(involved: list[Value], run: Run) -> bool:
    """Whether a call is handed something that may bring an event with it."""
    if run.context.capacities and any(events.holds_capacity(each) for each in involved):
        return True
    for each in involved:
        held = each.value if type(each) is Cell else each
        if not isinstance(held, Expr) and (is_callable(held) or types.carries(each, run)):
            return True
    return False


def skip(
    candidates: list[Function], this: Value | None, given: list[Value], at: Span | None, scope: Scope
) -> Value:
    run, name = scope.run, candidates[0].signature.name.name
    for function in candidates:
        if function.chunk in run.relevance.calling_undefined and at:
            events.unfollowed(name, at, scope)
        for parameter, value in zip(function.signature.parameters, given, strict=False):
            is_pointer = type(parameter.type) is n.PointerTo
            if (
                function.chunk
                and (is_pointer or parameter.is_reference)
                and parameter.name in function.chunk.cast_to_bytes
            ):
                objects.forget(objects.pointee(value, run), name, run)
            elif not parameter.is_const and (parameter.is_reference or is_pointer):
                target = getattr(objects.load(value, run), "target", value) if is_pointer else value
                if isinstance(target, Array) or not (is_pointer and target is value):
                    _forget_output(target, function, parameter.name, at, run)
    return result_of(name, [*given, *([this] if this and candidates[0].owner else ())], run, at)


def _forget_output(target: Value, function: Function, parameter: str, at: Span | None, run: Run) -> None:
    """Writes to fields go by the fields' names, so an object counts only if it is assigned whole."""
    name = function.signature.name.name
    is_pointer = type(target) is Cell and type(target.value) is Pointer
    is_object = is_pointer or isinstance(types.type_of(target), ClassType)
    if is_object and not run.relevance.outputs.assigns_whole(function.chunk, parameter):
        return
    if is_pointer:
        objects.store(target, Input(f"a pointer, set by {name}", want=at), run)
    else:
        objects.forget(target, name, run, at)


def result_of(name: str, given: list[Value], run: Run, want: Span | None = None) -> Input:
    parts = []
    for each in given:
        loaded = objects.load(each, run)
        if isinstance(loaded, Expr):
            parts.append(loaded)
        elif isinstance(loaded, Object) and loaded.source:
            parts.append(loaded.source.input())
    return Input(f"{name}()", "unknown", tuple(parts), want)


def not_followed(
    name: str, owner: Value | None, given: list[Value], is_harmless: bool, node: n.Call, scope: Scope
) -> Value:
    run = scope.run
    is_harmless = is_harmless or _only_computes(name, owner, given, node, run)
    if not is_harmless:
        events.unfollowed(name, node.at, scope, owner, _reach(name, owner, given, scope))
    if run.sdk.traces_tensors:
        touches.unknown_call(name, given, is_harmless, node.at, scope)
    result = result_of(name, [*given, owner] if owner else given, run)
    is_harmless = is_harmless and name not in run.sdk.writers
    for each in given:
        if isinstance(each, Pointer) or (isinstance(each, Array) and (each.is_part or not is_harmless)):
            objects.forget(getattr(each, "target", each), name, run)
        elif (
            isinstance(each, Cell)
            and not name.isupper()
            and (each.value is UNSET or not (is_harmless or run.is_open))
        ):
            objects.forget(each, name, run)
    return result


def _only_computes(name: str, owner: Value | None, given: list[Value], node: n.Call, run: Run) -> bool:
    """Whether an unknown call is made for its result and is named so, or is on a result of the toolkit."""
    if name in run.relevance.reaching_names or is_handed_effect(given, run):
        return False
    maker = getattr(owner, "name", "").partition("()")
    if maker[1] and run.sdk.is_function(maker[0]):
        return True
    return not node.is_statement and bool(_COMPUTES.match(name)) and not _SYNC_WORD.search(name)


def _reach(name: str, owner: Value | None, given: list[Value], scope: Scope) -> Reach:
    """A queue is out of reach of a call that is not handed it. Events are global, but names tell."""
    run = scope.run
    if not run.sdk.traces_tensors:
        return Reach.ALL
    if (
        isinstance(owner, Object)
        and not owner.type.definition
        and _is_outside(owner.type, run.relevance.syncing)
    ):
        return Reach.NOTHING
    this = scope.frame.this if scope.frame else None
    may_be_inherited = owner is None and isinstance(this, Object) and not templates.is_fully_known(this.type)
    handed = (objects.load(objects.pointee(each, run), run) for each in (*given, *filter(None, [owner])))
    if name in run.relevance.reaching_names and name not in run.sdk.calls:
        return Reach.ALL
    if may_be_inherited or any(map(_may_hold_queue, handed)):
        return Reach.QUEUES
    return Reach.EVENTS if _SYNC_WORD.search(name) or (owner and not _is_getter(name)) else Reach.NOTHING


def _may_hold_queue(value: Value) -> bool:
    if isinstance(value, Foreign):
        return value.type.name.startswith(("TQue", "TBuf", "TPipe"))
    return not isinstance(value, (Expr, Basic)) and not operands.is_struct(types.type_of(value))


def _is_getter(name: str) -> bool:
    return name.startswith("Get") or name.islower()


def is_harmless_function(callee: n.Name, found: Value | None, given: list[Value], run: Run) -> bool:
    """Whether a call that was not resolved is surely not a set or a wait in disguise."""
    name = callee.name
    if names.is_in_toolkit(callee, run):
        return True
    if name in run.relevance.reaching_names:
        return False
    if run.sdk.is_function(name.removesuffix("Impl")) or isinstance(found, Overloads):
        return True
    if run.context.lacks_headers:
        return False
    # With every header at hand, what the project does not declare is the toolkit's, if it looks so.
    takes_tensor = any(isinstance(getattr(each, "value", each), Foreign) for each in given)
    is_toolkit = found is None and (name.islower() or name.isupper() or takes_tensor)
    return is_toolkit or name in run.context.unit.declared_names


def is_harmless_method(name: str, actual: Value, declared: Value, run: Run) -> bool:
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


def is_helper_object(name: str, scope: Scope) -> bool:
    """Whether a functor of unknown type belongs to a class that was given nothing with events."""
    run, this = scope.run, scope.frame.this if scope.frame else None
    if not isinstance(this, Object) or not run.relevance.carriers or run.is_open:
        return False
    others = (each for each in run.relevance.carriers if each != this.type.template.name)
    is_holder = any(this.type.template.name in run.context.unit.types_mentioning(each) for each in others)
    is_pointer = isinstance(names.lookup(scope, name), Field) and not this.type.arguments
    return not (is_holder or is_pointer or any(types.carries(each, run) for each in this.type.arguments))


def is_plain_functor(target: Value, given: list[Value], run: Run) -> bool:
    """Whether no specialisation of an object's class has events, whichever one unknown arguments choose."""
    actual = types.type_of(target)
    if any(is_callable(objects.load(each, run)) for each in given):
        return False
    if isinstance(actual, ClassType) and not any(head.bases for head, _ in actual.template.declarations):
        return _is_outside(actual, run.relevance.reaching)
    return not types.carries(actual, run)


def _is_outside(owner: ClassType, functions: Container[Chunk]) -> bool:
    """Whether no specialisation of a class has one of the functions, or a base that might."""
    declarations = owner.template.declarations
    return not any(
        head.bases or any(each in functions for each in chunk.members) for head, chunk in declarations
    )
