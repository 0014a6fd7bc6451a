"""Initialisation: constructors, aggregates and copies."""

from ascend_lint.semantics import (
    events,
    expressions,
    functions,
    invocation,
    lifetimes,
    names,
    objects,
    operands,
    templates,
    tensors,
    types,
)
from ascend_lint.semantics.run import Run
from ascend_lint.semantics.trace import FALSE, UNSET, Const, Expr, Input, Pick
from ascend_lint.semantics.values import (
    INTEGER_TYPES,
    Array,
    ArrayType,
    Basic,
    Bound,
    Cell,
    ClassTemplate,
    ClassType,
    Either,
    Field,
    Foreign,
    Formula,
    Frame,
    Function,
    Listed,
    Object,
    Pointer,
    PointerType,
    Scope,
    Source,
    Value,
)
from ascend_lint.syntax import nodes as n
from ascend_lint.syntax.pieces import Span


def create(
    declared: Value | None, name: str, given: list[Value] | None, birth: int, scope: Scope, at: Span | None
) -> Value:
    """Make a variable. A `declared` of None is `auto`; a `given` of None is no initialiser."""
    run = scope.run
    designators: list[str] = []
    if given and len(given) == 1:
        only = given[0]
        if type(only) is Listed:
            given, designators = only.items, only.fields
        elif type(declared) is Basic and declared.name in INTEGER_TYPES:
            number = run.flow.read(only) if type(only) is Cell else only
            if isinstance(number, Expr) and number is not UNSET:
                return Cell(name, types.convert(number, declared), birth, declared)
        elif type(declared) is PointerType and type(declared.target) is Basic and type(only) is Cell:
            return Cell(name, run.flow.read(only), birth, declared)
    if type(declared) is ClassTemplate or type(declared) is Formula:
        declared = templates.apply(declared, [])
    if declared is None and given:
        source = types.type_of(given[0])
        declared = source if type(source) is ClassType else INTEGER_TYPES.get(getattr(source, "name", ""))
    if type(declared) is ClassType:
        return _create_object(declared, given, designators, birth, scope, at)
    if type(declared) is ArrayType:
        given = given and _in_elements(declared.element, given, run)
        length = declared.length if declared.length is not None or given is None else len(given)
        array = Array(name, declared.element, length, birth, is_zeroed=given is not None)
        for index, each in enumerate(given or ()):
            array.items[index] = create(declared.element, name, [each], birth, scope, at)
        if birth and _holds_carriers(declared, run):
            for index in range(len(array.items), min(length or 0, objects.MAX_INDEXED_ELEMENTS)):
                array.items[index] = create(declared.element, name, given and [], birth, scope, at)
        return array
    is_class = isinstance(declared, Basic) and declared.name.partition(" or ")[0] not in run.sdk.type_bits
    if isinstance(declared, Basic) and is_class and (not given or len(given) > 1):
        foreign = Foreign(
            f"{name} ({declared.name})", declared, [objects.load(each, run) for each in given or ()]
        )
        events.constructed(foreign, scope, at)
        return Cell(name, foreign, birth, declared)
    value = objects.load(given[0], run) if given else UNSET if given is None else FALSE
    if not is_class and isinstance(declared, Basic) and isinstance(value, (Object, Either)):
        value = expressions.as_number(value, scope)
    if isinstance(value, Expr):
        value = convert_scalar(value, declared, run)
    return Cell(name, value, birth, declared)


def _in_elements(element: Value, given: list[Value], run: Run) -> list[Value]:
    """Put back the inner braces of `int ids[2][2] = {1, 2, 3, 4}`."""
    if not all(type(objects.load(each, run)) is Const for each in given):
        return given
    if type(element) is ClassType and not functions.special_members(element, ""):
        width: int | None = len(objects.all_fields(element))
    else:
        width = element.length if type(element) is ArrayType else None
    return [Listed(given[at : at + width]) for at in range(0, len(given), width)] if width else given


def convert_scalar(value: Expr, declared: Value | None, run: Run) -> Value:
    if type(declared) is PointerType and type(declared.target) is ClassType and isinstance(value, Input):
        return value if value is UNSET else Pointer(objects.viewed_as(value, declared.target, run))
    if run.sdk.traces_tensors and tensors.is_tensor_type(declared):
        return tensors.converted(value, declared, run)
    return value if value is UNSET else types.convert(value, declared)


def _create_object(
    declared: ClassType,
    given: list[Value] | None,
    designators: list[str],
    birth: int,
    scope: Scope,
    at: Span | None,
) -> Value:
    run = scope.run
    made = Object(declared, birth, is_constant=run.is_constant)
    if at and birth and (callback := run.relevance.callback_holders.get(declared.template.name)):
        events.unfollowed(f"the callback {callback}", at, scope)
    if given and len(given) == 1 and not designators:
        only = objects.load(given[0], run)
        actual = types.type_of(only)
        if isinstance(actual, ClassType) and actual.template is declared.template:
            if lifetimes.take_over(only, scope) or not (copying := _copy_constructor(actual)):
                return _copy(only, actual, birth, run)
            made.type = actual
            invocation.invoke(Bound(copying, copying.scope), made, [only], scope, at)
            return made
        constructors = functions.special_members(declared, "")
        may_convert = (
            any(functions.takes(each, 1) for each in constructors) or len(objects.all_fields(declared)) == 1
        )
        while isinstance(only, Pick):
            # One of several unknown objects is as unknown as the last of them.
            only = only.operands[-1]
        if isinstance(only, Input) and (only.want or not may_convert or operands.is_struct(declared)):
            made.source = Source.of(only)
            return made
    if not given and not run.is_constant and events.is_tiling_data(declared, run):
        # Kernels fill these by copying bytes, which no assignment shows.
        made.source = Source(declared.template.name, "argument")
        return made
    construct(made, declared, given or [], designators, scope, at)
    return made


def _copy_constructor(declared: ClassType) -> Function | None:
    """The one that the class defines, or else its move constructor."""
    name = declared.template.name
    fitting = [
        each
        for each in functions.special_members(declared, "")
        if [getattr(p.type, "name", "") for p in each.signature.parameters] == [name]
        and each.template is None
        and each.chunk
        and each.chunk.body
    ]
    return max(fitting, key=lambda each: each.signature.parameters[0].is_const, default=None)


def _copy(original: Value, declared: ClassType, birth: int, run: Run) -> Value:
    if isinstance(original, Object) and original.is_constant and run.is_constant and birth == 0:
        return original
    made = Object(declared, birth, getattr(original, "source", None), run.is_constant)
    is_input = isinstance(original, Object) and (original.source is not None or original.is_constant)
    for each in (
        list(original.fields) if isinstance(original, Object) and is_input else objects.all_fields(declared)
    ):
        if run.is_constant or not run.relevance.is_stale(each.variable.name):
            part = objects.field(original, each, run)
            is_shared = each.variable.is_reference
            objects.adopt(
                made, each, part if is_shared else copied(part, each.variable.name, birth, run), run
            )
    return made


def copied(part: Value, name: str, birth: int, run: Run) -> Value:
    actual = types.type_of(part)
    if isinstance(actual, ClassType) and not isinstance(part, Cell):
        return _copy(part, actual, birth, run)
    if isinstance(actual, ArrayType):
        array = Array(name, actual.element, actual.length, birth, getattr(part, "source", None))
        if array.source is None:
            items = objects.parts(part, run)
            array.items = {index: copied(each, name, birth, run) for index, each in enumerate(items)}
            array.source = None if items else Source(name, "unknown")
        return array
    return Cell(name, objects.load(part, run), birth, getattr(part, "type", None))


def construct(
    made: Object,
    declared: ClassType,
    given: list[Value],
    designators: list[str],
    scope: Scope,
    at: Span | None,
) -> None:
    """Run the constructor of `declared`, which is the object's class or one of its bases."""
    run = scope.run
    run.descend(declared.template.name)
    constructors = functions.special_members(declared, "")
    bound = functions.choose(constructors, None, given) if not designators else None
    if bound:
        invocation.invoke(bound, made, given, scope, at)
    elif given and (any(each.signature.parameters for each in constructors) or not declared.definition):
        made.source = Source(declared.template.name, "unknown")
    else:
        own = objects.fields_of(declared)
        inherits = bool(given) and bool(templates.bases(declared)) and not designators
        if own and not designators and not inherits:
            given = _with_elided_braces(own, given)
        by_name = dict(zip(designators or [each.variable.name for each in own], given, strict=False))
        values = {name: [value] for name, value in by_name.items()} if not inherits else {}
        _initialise_parts(made, declared, values, given if inherits else None, scope, at)
    run.depth -= 1


def _with_elided_braces(fields: list[Field], given: list[Value]) -> list[Value]:
    """`{1, 2}` fills an array at the end of a struct, as `std::array` has, like `{{1, 2}}`."""
    before, rest = given[: len(fields) - 1], given[len(fields) - 1 :]
    is_elided = rest and isinstance(fields[-1].variable.type, n.ArrayOf)
    return (
        [*before, Listed(rest)] if is_elided and (len(rest) > 1 or not isinstance(rest[0], Listed)) else given
    )


def run_initialisers(made: Object, declared: ClassType, written: list[n.Call], scope: Scope) -> None:
    """Do what a constructor does before its body."""
    values: dict[str, list[Value]] = {}
    base_arguments: dict[ClassType, list[Value]] = {}
    for each in written:
        if not isinstance(each.callee, n.Name):
            continue
        own = names.member(declared, each.callee.name) if each.callee.scope is None else None
        given = expressions.listed(each.arguments, scope, expressions.place)
        if isinstance(own, Field):
            # A later initialiser may read this field.
            objects.adopt(made, own, initialise_field(made, own, given, scope), scope.run)
            values[own.variable.name] = given
        elif isinstance(base := expressions.type_value(each.callee, scope), ClassType):
            base_arguments[base] = given
            construct(made, base, given, [], scope, each.at)
    if declared not in base_arguments:
        _initialise_parts(made, declared, {}, None, scope, None, done=set(base_arguments))


def _initialise_parts(
    made: Object,
    declared: ClassType,
    values: dict[str, list[Value]],
    for_base: list[Value] | None,
    scope: Scope,
    at: Span | None,
    done: set[ClassType] | None = None,
) -> None:
    run = scope.run
    for base in templates.bases(declared):
        if isinstance(base, ClassType) and base not in (done or ()):
            construct(made, base, for_base or [], [], scope, at)
            for_base = None
    is_eager = not run.is_constant and types.carries(declared, run)
    for each in objects.fields_of(declared) if values or is_eager else ():
        name = each.variable.name
        if name in values or (is_eager and each not in made.fields and not made.source and _is_carrier(each)):
            objects.adopt(made, each, initialise_field(made, each, values.get(name), scope), run)
    if declared.definition and not run.is_constant:
        for name in declared.definition[1].dependent_fields:
            # By its first use, the fields that it starts from may have changed.
            if type(dependent := names.member(declared, name)) is Field:
                objects.field(made, dependent, run)


def _is_carrier(declared: Field) -> bool:
    wanted = expressions.declared_type(declared.variable.type, declared.owner)
    return _holds_carriers(wanted, declared.owner.run)


def _holds_carriers(declared: Value | None, run: Run) -> bool:
    """Such objects must be constructed at once and in order, since that may have an effect."""
    declared = types.innermost(declared)
    return isinstance(declared, ClassType) and types.carries(declared, run)


def initialise_field(
    owner: Object, declared: Field, given: list[Value] | None = None, caller: Scope | None = None
) -> Value:
    variable = declared.variable
    outer = caller.frame if caller else None
    scope = Scope(declared.owner.run, declared.owner, Frame(None, owner, caller=outer, at=variable.at))
    if given is None and variable.value:
        given = [expressions.place(variable.value, scope)]
    if variable.is_reference and given:
        return given[0]
    wanted = expressions.declared_type(variable.type, scope)
    if caller and caller.frame and scope.frame:
        scope.frame.temporaries = caller.frame.temporaries
    made = create(wanted, variable.name, given, owner.birth, scope, variable.at)
    if isinstance(made, Cell) and variable.value and isinstance(made.value, Expr):
        made.value = names.named_constant(made.value, variable.name, variable.at)
    return made
