"""Places: making variables, reaching their parts, reading and writing them."""

from contextlib import nullcontext

from msgspec.structs import replace

from ascend_lint.semantics import (
    construction,
    events,
    expressions,
    fold,
    lifetimes,
    names,
    operands,
    reservations,
    templates,
    tensors,
    types,
)
from ascend_lint.semantics.run import Run
from ascend_lint.semantics.trace import FALSE, TRUE, UNSET, Const, Expr, Input, Op, Overwritten, Want
from ascend_lint.semantics.values import (
    CONSTANT,
    INTEGER_TYPES,
    Array,
    ArrayType,
    Basic,
    Cell,
    ClassType,
    Either,
    EnumType,
    Field,
    Foreign,
    Listed,
    Object,
    Pointer,
    PointerType,
    Scope,
    Source,
    Value,
    join,
)
from ascend_lint.syntax import nodes as n
from ascend_lint.syntax import parser

MAX_INDEXED_ELEMENTS = 64
_MAX_INDEXED_OBJECTS = 8


def load(value: Value, run: Run) -> Value:
    if type(value) is Cell:
        return run.flow.read(value)
    if type(value) is Either and any(isinstance(each, (Cell, Either)) for each in value.options):
        return join(value.selector, [load(each, run) for each in value.options])
    return value


def declare(variable: n.Variable, scope: Scope, birth: int) -> Value:
    run = scope.run
    if variable.is_const and variable.is_static and not run.is_constant:
        return names.define(variable, scope)
    given = [variable.value] if variable.value else variable.arguments
    values = None if given is None else expressions.listed(given, scope, expressions.place)
    if variable.is_reference and not variable.is_const and values and type(values[0]) is Listed:
        values = values[0].items
    if variable.is_reference and values and not isinstance(values[0], (Expr, Listed)):
        if lifetimes.take_over(values[0], scope):
            lifetimes.last_for_block(values[0], scope)
        return values[0]
    declared = expressions.declared_type(variable.type, scope)
    made = construction.create(declared, variable.name, values, birth, scope, variable.at)
    if run.sdk.traces_tensors:
        reservations.declared(variable, made, scope)
        operands.name_fields(variable, made)
    if type(made) is Cell:
        if variable.is_const:
            made.seen = CONSTANT
            if isinstance(made.value, Const):
                made.value = names.named_constant(made.value, variable.name, variable.at)
        elif birth == 0:
            made.value = FALSE if made.value is UNSET else made.value
            _check_stale(made, variable.name, run)
    elif isinstance(made, Array) and variable.is_const:
        for item in made.items.values():
            if isinstance(item, Cell) and isinstance(item.value, Expr):
                item.seen, item.value = CONSTANT, names.named_constant(item.value, variable.name, variable.at)
    elif birth:
        lifetimes.last_for_block(made, scope)
    return made


def unknown(declared: Value | None, name: str, source: Source, birth: int) -> Value:
    """Make a variable whose contents come from outside."""
    if isinstance(declared, ClassType):
        return Object(declared, birth, source)
    if isinstance(declared, ArrayType):
        return Array(name, declared.element, declared.length, birth, source)
    value: Value = source.input()
    if isinstance(declared, PointerType) and isinstance(declared.target, ClassType):
        value = Pointer(Object(declared.target, birth, replace(source, keeps_defaults=False)))
    elif isinstance(declared, Basic) and declared.written:
        value = Foreign(source.name, declared, [value])
    return Cell(name, value, birth, declared)


def viewed_as(value: Input, declared: ClassType, run: Run) -> Value:
    """Return the object of a known class that an unknown value stands for."""
    if value.want:
        return Object(declared, 0, Source.of(value))
    key = f"{value.name} as {id(declared)}"
    if key not in run.outside:
        run.outside[key] = Object(declared, 0, Source.of(value))
    return run.outside[key]


def _holds_numbers(place: Value, run: Run) -> bool:
    if type(place) is not Array:
        return type(place) is Cell and isinstance(place.value, Expr)
    element = types.innermost(place.element)
    return type(element) is EnumType or getattr(element, "name", "") in run.sdk.type_bits


def _check_stale(place: Value, name: str, run: Run) -> None:
    if isinstance(place, Cell) and isinstance(place.value, Foreign):
        return
    is_sketched = run.is_sketch and not run.is_constant
    if not (_holds_numbers(place, run) if is_sketched else run.relevance.is_stale(name)):
        return
    if isinstance(place, Cell):
        place.is_stale, place.value = True, Input(name, want=name)
    elif isinstance(place, Object):
        place.source, place.fields = Source(name, "unknown", want=name), {}
    elif isinstance(place, Array):
        place.source, place.items = Source(name, "unknown", want=name), {}


def field(owner: Value, declared: Field, run: Run) -> Value:
    if type(owner) is not Object:
        if isinstance(owner, Either):
            return join(owner.selector, [field(each, declared, run) for each in owner.options])
        return foreign_part(owner, declared.variable.name, run)
    found = owner.fields.get(declared)
    if found is None:
        variable = declared.variable
        if declared.is_in_union:
            wanted = expressions.declared_type(variable.type, declared.owner)
            return unknown(wanted, variable.name, Source("a member of a union", "unknown"), run.flow.clock)
        integer = INTEGER_TYPES.get(getattr(variable.type, "name", ""))
        if integer and owner.source and not owner.source.keeps_defaults:
            found = Cell(variable.name, owner.source.part("." + variable.name).input(), owner.birth, integer)
        elif integer and not owner.source and not variable.value:
            found = Cell(variable.name, UNSET, owner.birth, integer)
        else:
            with run.declaring.of() if owner.is_constant else nullcontext(), run.aside(owner.is_constant):
                found = _first_touch(owner, declared, run)
        adopt(owner, declared, found, run)
    return found


def _first_touch(owner: Object, declared: Field, run: Run) -> Value:
    variable, source = declared.variable, owner.source
    if source is None or (
        source.keeps_defaults and variable.value and not run.relevance.is_assigned(variable.name)
    ):
        return construction.initialise_field(owner, declared)
    wanted = expressions.declared_type(variable.type, declared.owner)
    return unknown(wanted, variable.name, source.part("." + variable.name), owner.birth)


def adopt(owner: Object, declared: Field, place: Value, run: Run) -> None:
    if declared.is_in_union:
        return
    owner.fields[declared] = place
    # Tiling data is what the host wrote, whichever function of the kernel assigns a field of that name.
    is_fixed = owner.is_constant or (owner.source is not None and owner.source.kind == "argument")
    is_fixed = is_fixed or run.sdk.traces_tensors
    if not is_fixed and not declared.variable.is_const and not declared.variable.is_reference:
        _check_stale(place, declared.variable.name, run)
    if type(place) is Cell:
        place.is_field, place.is_tiling = True, events.is_tiling_name(owner.type.template.name)


def foreign_part(owner: Value, name: str, run: Run) -> Value:
    """Return a field of an object whose class is not known."""
    if not isinstance(owner, Input):
        return Input(f"a field {name}")
    path = f"{owner.name}.{name}"
    if owner.operands or owner.want:
        return owner.part("." + name)
    if path not in run.outside:
        cell = run.outside[path] = Cell(name, Input(path, owner.kind), 0)
        cell.is_tiling = events.is_tiling_name(owner.name)
    return run.outside[path]


def pointee(value: Value, run: Run) -> Value:
    """Follow a pointer, so that `a->b` and `a.b` are alike."""
    value = load(value, run)
    if type(value) is Pointer:
        return value.target
    if type(value) is Either and any(isinstance(each, (Pointer, Either)) for each in value.options):
        things = [each for each in value.options if not isinstance(each, Const)] or value.options
        options = [things[0] if isinstance(each, Const) else each for each in value.options]
        return join(value.selector, [pointee(each, run) for each in options])
    return element(value, FALSE, run) if type(value) is Array else value


def dereferenced(value: Value, run: Run) -> Value:
    """`*pointer`. At an address that is computed lies some number, and not that address."""
    found = pointee(value, run)
    pointer = tensors.as_pointer(found, run)
    if pointer and getattr(tensors.element_of(pointer.type), "name", "") in run.sdk.type_bits:
        return tensors.loaded(pointer)
    base, offsets = found, []
    while type(base) is Op and base.symbol == "+":
        base, offset = base.operands
        offsets.append(offset)
    return base.part("[]", *offsets) if offsets and isinstance(base, Input) else found


def element(owner: Value, position: Expr, run: Run) -> Value:
    if isinstance(owner, Either):
        return join(owner.selector, [element(each, position, run) for each in owner.options])
    if isinstance(owner, Pointer):
        if isinstance(owner.target, Array):
            return element(owner.target, position, run)
        return owner.target if isinstance(position, Const) and not position.value else Input("an element")
    if run.sdk.traces_tensors and (part := tensors.indexed(owner, position, run)):
        return part
    if isinstance(owner, Foreign):
        return owner
    if not isinstance(owner, Array):
        return owner.part("[]", position) if isinstance(owner, Input) else Input("an element")
    if isinstance(position, Const):
        return _item(owner, position.value, run)
    most = _MAX_INDEXED_OBJECTS if isinstance(owner.element, ClassType) else MAX_INDEXED_ELEMENTS
    is_untouched_input = owner.source is not None and owner.source.kind == "argument" and not owner.items
    if owner.length is None or not 0 < owner.length <= most or is_untouched_input:
        # It may be written through this element, so from here on none is known.
        owner.source, owner.items = owner.source or Source(owner.name, "unknown"), {}
        return owner.source.input().part("[]", position)
    return Either(position, [_item(owner, index, run) for index in range(owner.length)])


def elements_from(owner: Value, start: Value, run: Run) -> Array | None:
    """A pointer into a short array of numbers, as an array that shares its cells."""
    if type(owner) is not Array or type(start) is not Const or not owner.length or owner.source:
        return None
    is_short = 0 <= start.value < owner.length <= MAX_INDEXED_ELEMENTS
    if not is_short or getattr(owner.element, "name", "") not in run.sdk.type_bits:
        return None
    items = {index: _item(owner, start.value + index, run) for index in range(owner.length - start.value)}
    return Array(owner.name, owner.element, len(items), owner.birth, is_part=True, items=items)


def _item(owner: Array, index: int, run: Run) -> Value:
    if index not in owner.items:
        if owner.source:
            item = unknown(owner.element, owner.name, owner.source.part(f"[{index}]"), owner.birth)
        else:
            with run.aside(is_constant=False):
                given: list[Value] | None = [] if owner.is_zeroed else None
                item = construction.create(owner.element, owner.name, given, owner.birth, run.root, None)
        owner.items[index] = item
    return owner.items[index]


def fields_of(owner: ClassType) -> list[Field]:
    """The fields that the class itself declares, in order."""
    if owner.fields is None:
        templates.settle(owner)
        chunks = owner.definition[1].members if owner.definition else []
        declared = (
            names.member(owner, node.name)
            for chunk in chunks
            if chunk.kind != "function" and not chunk.at.text.startswith(("using", "static", "template"))
            for node in parser.declarations(chunk)
            if isinstance(node, n.Variable) and not node.is_static
        )
        owner.fields = [each for each in declared if isinstance(each, Field)]
    return owner.fields


def all_fields(owner: ClassType) -> list[Field]:
    return [each for ancestor in reversed(templates.ancestry(owner)) for each in fields_of(ancestor)]


def parts(value: Value, run: Run) -> list[Value]:
    """The elements of an array or the fields of an object."""
    value = load(value, run)
    if isinstance(value, Array) and value.length is not None and value.length <= MAX_INDEXED_ELEMENTS:
        return [_item(value, index, run) for index in range(value.length)]
    if isinstance(value, Object):
        return [field(value, each, run) for each in all_fields(value.type)]
    return value.items if isinstance(value, Listed) else []


def store(target: Value, value: Value, run: Run, guard: Expr = TRUE) -> None:
    """Assign where `guard` holds."""
    if isinstance(target, Cell):
        value = load(value, run)
        if type(value) is Listed:
            value = load(value.items[0], run) if value.items else FALSE
        if isinstance(value, Expr):
            value = construction.convert_scalar(value, target.type, run)
        run.flow.write(target, value if guard is TRUE else join(guard, [run.flow.read(target), value]))
    elif isinstance(target, Either):
        for index, option in enumerate(target.options):
            chosen = fold.binary("&&", guard, fold.binary("==", target.selector, Const(index)))
            store(option, value, run, chosen)
    elif isinstance(target, Object):
        value = load(value, run)
        if types.type_of(value) is not target.type or not isinstance(value, (Object, Either)):
            value = construction.create(target.type, "", [value], run.flow.clock, run.root, None)
        if (
            isinstance(value, Object)
            and value.source
            and not value.fields
            and not target.fields
            and not run.flow.depth
        ):
            target.source = value.source
            return
        for each in all_fields(target.type):
            if target.is_constant or not run.relevance.is_stale(each.variable.name):
                store(field(target, each, run), field(value, each, run), run, guard)
    elif isinstance(target, Array) and target.length is not None and target.length <= MAX_INDEXED_ELEMENTS:
        for index in range(target.length):
            store(_item(target, index, run), element(value, Const(index), run), run, guard)


def distrust(place: Value, run: Run) -> None:
    """A sketch leaves out a statement that may write this variable."""
    if type(place) is Cell and type(place.value) is Pointer:
        place = place.value.target
    place = place.value if type(place) is Cell and type(place.value) is Array else place
    if _holds_numbers(place, run):
        forget(place, "a statement that is left out", run)


def forget(place: Value, reason: str, run: Run, want: Want | None = None) -> None:
    """Something that was not followed may have written this place."""
    if isinstance(place, Cell):
        if isinstance(place.value, Expr) and not isinstance(place.value, Foreign) and place.seen != CONSTANT:
            run.flow.write(place, Overwritten(f"{place.name}, set by {reason}", want=want))
    elif isinstance(place, Either):
        for option in place.options:
            forget(option, reason, run, want)
    elif isinstance(place, Array):
        if any(isinstance(each, Cell) and each.seen == CONSTANT for each in place.items.values()):
            return
        place.source = place.source or Source(place.name, "unknown", want=want)
        for item in place.items.values():
            forget(item, reason, run, want)
    elif isinstance(place, Object) and not place.is_constant:
        place.source = place.source or Source(place.type.template.name, "unknown", want=want)
        for declared, part in place.fields.items():
            if not declared.variable.is_reference:
                forget(part, reason, run, want)
