"""Evaluates expressions. `place` leaves a variable as a variable; `value` reads it."""

from collections.abc import Callable, Iterator
from typing import Any

from ascend_lint.arithmetic import BOOLEAN, UNARY_AS_BINARY
from ascend_lint.semantics import (
    addresses,
    assignments,
    builtins,
    calls,
    construction,
    fold,
    kernels,
    lifetimes,
    names,
    objects,
    templates,
    tensors,
    type_expressions,
    types,
    unsigned,
    views,
)
from ascend_lint.semantics.trace import FALSE, TRUE, Const, Expr, Input, Origin
from ascend_lint.semantics.values import (
    CONSTANT,
    INTEGER_TYPES,
    MISSING,
    VOID,
    Array,
    ArrayType,
    Basic,
    Cell,
    ClassTemplate,
    ClassType,
    Either,
    Field,
    Formula,
    Function,
    Listed,
    Object,
    Overloads,
    Pointer,
    PointerType,
    Scope,
    Value,
)
from ascend_lint.syntax import nodes as n
from ascend_lint.syntax.outline import operator_name

Evaluate = Callable[[n.Node, Scope], Value]
_SEQUENCED = frozenset({",", "&&", "||"})
_INDEX_OPERATOR = operator_name("[]")


def place(node: n.Node, scope: Scope) -> Value:
    return _PLACES[type(node)](node, scope)


def value(node: n.Node, scope: Scope) -> Value:
    found = _PLACES[type(node)](node, scope)
    if type(found) is Cell:
        return scope.run.flow.read(found)
    return objects.load(found, scope.run) if type(found) is Either else found


def number(node: n.Node, scope: Scope) -> Expr:
    found = _PLACES[type(node)](node, scope)
    return found if isinstance(found, Expr) else as_number(objects.load(found, scope.run), scope)


def as_number(found: Value, scope: Scope) -> Expr:
    if isinstance(found, Expr):
        return found
    if isinstance(found, Either) and not isinstance(types.type_of(found), ClassType):
        return fold.pick(found.selector, [as_number(each, scope) for each in found.options])
    if isinstance(found, (Object, Either)):
        found = objects.load(calls.call_operator("operator_cast", found, [], scope) or found, scope.run)
    elif isinstance(found, Listed) and len(found.items) == 1:
        found = objects.load(found.items[0], scope.run)
    if isinstance(found, (Pointer, Array, Function, Overloads)):
        source = getattr(getattr(found, "target", found), "source", None)
        return TRUE if source is None else source.part(" is given").input()
    if isinstance(found, Object) and found.source:
        return found.source.input()
    return found if isinstance(found, Expr) else Input(getattr(found, "name", "an object"))


def listed(nodes: list[n.Node], scope: Scope, evaluate: Evaluate) -> list[Value]:
    values: list[Value] = []
    for node in nodes:
        if type(node) is n.Expansion and not node.symbol:
            values += [evaluate(node.pattern, each) for each in _expand(node, scope)]
        else:
            values.append(evaluate(node, scope))
    return values


def _expand(node: n.Expansion, scope: Scope) -> Iterator[Scope]:
    """Yield a scope for each element of the pattern's packs."""
    found = ((name, names.lookup(scope, name)) for name in sorted(node.names))
    packs = {name: pack.items for name, pack in found if isinstance(pack, Listed)}
    if not packs:
        yield scope
    for index in range(min(map(len, packs.values()), default=0)):
        inner = scope.child()
        inner.names = {name: items[index] for name, items in packs.items()}
        yield inner


def type_value(node: n.Node, scope: Scope) -> Value:
    """Evaluate something written where a type or a namespace must stand."""
    if type(node) is not n.Name:
        return place(node, scope)
    found = INTEGER_TYPES.get(node.name) or names.resolve(node, scope)
    if found is None and node.name.startswith("__lint_"):
        return builtins.call(n.Call(node, [], node.at), node, scope)
    if found is None:
        found = Basic(node.name, is_certain=False, is_toolkit=names.is_in_toolkit(node, scope.run))
    return found if node.arguments is None else templates.instantiate(found, node.arguments, scope)


def declared_type(node: n.Node, scope: Scope) -> Value | None:
    """Return a variable's type, or None where the initialiser decides it."""
    if type(node) is n.Name:
        return INTEGER_TYPES.get(node.name) or (
            None if node.name in ("auto", "") else type_value(node, scope)
        )
    if type(node) is n.PointerTo:
        return type_expressions.pointer_to(node, scope)
    return None if type(node) is n.Unknown else _PLACES[type(node)](node, scope)


def _unknown(node: n.Node, scope: Scope) -> Value:
    return Input("a value that is not modelled")


def _number(node: n.Number, scope: Scope) -> Value:
    if node.value in scope.run.context.capacities:
        return Const(node.value, (Origin("", node.at, node.value, True),))
    if node.value < 2 and node.at.piece.text[node.at.start] in "tf":
        return TRUE if node.value else FALSE
    return Const(node.value)


def _name(node: n.Name, scope: Scope) -> Value:
    found = names.lookup(scope, node.name) if node.scope is None else names.resolve(node, scope)
    if type(found) is Cell or type(found) is Const:
        return found
    if found is None:
        if node.arguments is not None:
            return Basic(
                node.name,
                False,
                (node.arguments, scope.captured()),
                None,
                names.is_in_toolkit(node, scope.run),
            )
        return Input(node.name, "unknown" if scope.run.is_open else "argument")
    if type(found) is Field:
        this = scope.frame.this if scope.frame else None
        return objects.field(this or Input("this"), found, scope.run)
    if node.arguments is None:
        return found
    if isinstance(found, Overloads):
        return Overloads(found.name, found.functions, templates.arguments(node.arguments, scope))
    if isinstance(found, (ClassTemplate, ClassType, Formula, Basic)):
        return templates.instantiate(found, node.arguments, scope)
    return found


def _this(node: n.This, scope: Scope) -> Value:
    return Pointer(scope.frame.this) if scope.frame and scope.frame.this else Input("this")


def member_of(owner: Value, node: n.Member, scope: Scope) -> Value | None:
    name = node.member
    actual = owner.type if type(owner) is Object else types.type_of(owner) if type(owner) is Either else None
    if type(actual) is not ClassType:
        return None
    if name.scope is not None:
        return names.resolve(name, scope)
    function = scope.frame.function if scope.frame else None
    # In a base class's method, `this` does not see what a derived class adds.
    if type(node.owner) is n.This and function and function.owner:
        return names.member(function.owner, name.name) or names.member(actual, name.name)
    found = names.member(actual, name.name)
    if templates.bases(actual) and len(templates.namesakes(actual, name.name)) > 1:
        return names.member(views.seen_as(node.owner, actual, scope), name.name) or found
    return found


def _member(node: n.Member, scope: Scope) -> Value:
    run = scope.run
    owner = scope.frame.this if type(node.owner) is n.This and scope.frame else place(node.owner, scope)
    if type(owner) is not Object:
        owner = objects.load(objects.pointee(owner or Input("this"), run), run)
    found = member_of(owner, node, scope)
    if type(found) is Field:
        return objects.field(owner, found, run)
    if found is None and isinstance(owner, Object):
        owner = owner.source.input() if owner.source else Input(owner.type.template.name)
    return objects.foreign_part(owner, node.member.name, run) if found is None else found


def _index(node: n.Index, scope: Scope) -> Value:
    return _indexed(value(node.owner, scope), number(node.position, scope), scope)


def _indexed(owner: Value, position: Expr, scope: Scope) -> Value:
    if isinstance(owner, (Basic, ClassType)):
        return ArrayType(owner, position.value if isinstance(position, Const) else None)
    return calls.call_operator(_INDEX_OPERATOR, owner, [position], scope) or objects.element(
        owner, position, scope.run
    )


def _braces(node: n.Braces, scope: Scope) -> Value:
    items = Listed(listed(node.items, scope, place), node.fields)
    if node.type is None:
        return items
    declared = type_value(node.type, scope)
    run = scope.run
    if declared is MISSING:
        return MISSING
    made = construction.create(declared, "", [items], run.flow.clock, scope, node.at)
    return objects.load(lifetimes.last_for_statement(made, scope), run)


def _unary(node: n.Unary, scope: Scope) -> Value:
    if node.symbol in UNARY_AS_BINARY:
        symbol, right = UNARY_AS_BINARY[node.symbol]
        return fold.binary(symbol, number(node.operand, scope), Const(right))
    if node.symbol == "&" and type(node.operand) is n.Index:
        owner, position = value(node.operand.owner, scope), number(node.operand.position, scope)
        if rest := objects.elements_from(owner, position, scope.run):
            return rest
        operand = _indexed(owner, position, scope)
    else:
        operand = place(node.operand, scope)
    if node.symbol == "...":
        return Const(len(operand.items)) if isinstance(operand, Listed) else Input("a pack's size")
    if node.symbol == "&":
        is_foreign = isinstance(operand, Cell) and operand.birth == 0 and operand.type is None
        return (
            objects.load(operand, scope.run) if is_foreign or isinstance(operand, Expr) else Pointer(operand)
        )
    return objects.dereferenced(operand, scope.run)


def _binary(node: n.Binary, scope: Scope) -> Value:
    symbol = node.symbol
    if symbol in _SEQUENCED:
        if symbol != ",":
            return _logical(symbol, number(node.left, scope), node.right, scope)
        first, second = place(node.left, scope), place(node.right, scope)
        return MISSING if first is MISSING else second
    left, right = value(node.left, scope), value(node.right, scope)
    if not isinstance(left, Expr) or not isinstance(right, Expr):
        if (overloaded := calls.call_operator(operator_name(symbol), left, [right], scope)) is not None:
            return overloaded
        if isinstance(left, (Pointer, Array)) and symbol in "+-":
            return addresses.moved(left, symbol, right, scope)
        if symbol in BOOLEAN and addresses.is_address(left) and addresses.is_address(right):
            return addresses.compared(symbol, *(objects.pointee(each, scope.run) for each in (left, right)))
        left, right = as_number(left, scope), as_number(right, scope)
    if symbol == "+" and (pointer := tensors.as_pointer(left, scope.run)):
        return tensors.part_of(pointer, right, scope.run)
    if symbol in unsigned.SEES_SIGN:
        return unsigned.binary(node, left, right, scope)
    result = fold.binary(symbol, left, right)
    if type(result) is Const and symbol == "*" and result.value in scope.run.context.capacities:
        return Const(result.value, (Origin("", node.at, result.value, True), *result.origins))
    return result


def _logical(symbol: str, left: Expr, written: n.Node, scope: Scope) -> Expr:
    decisive = symbol == "||"
    if isinstance(left, Const):
        if bool(left.value) == decisive:
            return TRUE if decisive else FALSE
        return fold.truth(number(written, scope))
    right: list[Expr] = []

    def evaluate_right() -> Value:
        right.append(number(written, scope))
        return VOID

    scope.run.flow.branch(fold.negation(left) if decisive else left, evaluate_right, lambda: VOID, None)
    return fold.binary(symbol, left, right[0]) if right else Const(decisive)


def _conditional(node: n.Conditional, scope: Scope) -> Value:
    def arm(written: n.Node) -> Value:
        found = place(written, scope)
        is_variable = isinstance(written, (n.Name, n.Member, n.Index)) and not scope.run.is_constant
        is_constant = isinstance(found, Cell) and found.seen == CONSTANT
        return found if is_variable and not is_constant else objects.load(found, scope.run)

    condition = number(node.condition, scope)
    return scope.run.flow.branch(condition, lambda: arm(node.then), lambda: arm(node.otherwise), None) or VOID


def _cast(node: n.Cast, scope: Scope) -> Value:
    run = scope.run
    declared = type_value(node.type, scope)
    if isinstance(declared, (Cell, Const, Field)) and isinstance(node.operand, n.Unary):
        # `(a) + b` has the form of a cast.
        return fold.binary(
            node.operand.symbol.replace("!", "+").replace("~", "+"),
            number(node.type, scope),
            number(node.operand.operand, scope),
        )
    operand = place(node.operand, scope)
    if isinstance(operand, Object) or (isinstance(declared, ClassType) and isinstance(operand, Either)):
        return (
            as_number(operand, scope)
            if isinstance(declared, Basic) and declared.name in run.sdk.type_bits
            else operand
        )
    found = objects.load(operand, run)
    if isinstance(found, Pointer) and isinstance(declared, PointerType) and isinstance(found.target, Object):
        if isinstance(declared.target, Basic) and declared.target.name in run.sdk.type_bits:
            objects.forget(found.target, "a byte copy", run)
        return found
    if isinstance(declared, ClassType):
        return construction.create(declared, "", [found], run.flow.clock, scope, None)
    if run.sdk.traces_tensors and isinstance(declared, PointerType) and type(declared.target) is Basic:
        # The tensor API deduces its element type from the pointer.
        return Cell("", tensors.pointer_to(found, declared.target, scope), CONSTANT, declared)
    return construction.convert_scalar(found, declared, run) if isinstance(found, Expr) else found


def _fold(node: n.Expansion, scope: Scope) -> Value:
    if node.symbol in ("&&", "||"):
        result: Expr = TRUE if node.symbol == "&&" else FALSE
        for inner in _expand(node, scope):
            result = _logical(node.symbol, result, node.pattern, inner)
        return result
    values = [value(node.pattern, each) for each in _expand(node, scope)]
    if node.symbol in ("", ","):
        return values[-1] if values else VOID
    result = as_number(values[0], scope) if values else Const(node.symbol == "*")
    for each in values[1:]:
        result = fold.binary(node.symbol, result, as_number(each, scope))
    return result


def _lambda(node: n.Lambda, scope: Scope) -> Value:
    captured = scope.captured().child()
    for name in node.copied:
        outer = scope.declaring_local(name)
        if outer and isinstance(local := outer.names[name], (Cell, Object, Array)):
            captured.names[name] = construction.copied(local, name, scope.run.flow.clock, scope.run)
    for variable in node.captures:
        captured.names[variable.name] = objects.declare(variable, scope, scope.run.flow.clock)
    template = node.signature.templates[0] if node.signature.templates else None
    return Function(node.signature, captured, None, None, template, None, node.body)


_PLACES: dict[type, Callable[[Any, Scope], Value]] = {
    **dict.fromkeys(n.Node.__subclasses__(), _unknown),
    n.Number: _number,
    n.Name: _name,
    n.This: _this,
    n.Member: _member,
    n.Index: _index,
    n.Call: lambda node, scope: calls.call(node, scope),
    n.Launch: lambda node, scope: kernels.launch(node, scope),
    n.Braces: _braces,
    n.Unary: _unary,
    n.Binary: _binary,
    n.Assign: lambda node, scope: assignments.assign(node, scope),
    n.Conditional: _conditional,
    n.Cast: _cast,
    n.SizeOf: lambda node, scope: type_expressions.size_of(node, scope),
    n.TypeOf: lambda node, scope: type_expressions.type_of(node, scope),
    n.PointerTo: lambda node, scope: type_expressions.pointer_to(node, scope),
    n.ArrayOf: lambda node, scope: type_expressions.array_of(node, scope),
    n.BitsOf: lambda node, scope: type_expressions.bits_of(node, scope),
    n.Expansion: _fold,
    n.Lambda: _lambda,
}
