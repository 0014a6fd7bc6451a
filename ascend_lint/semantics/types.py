"""Comparing types and values, and finding the type and size of a value."""

from collections.abc import Iterable

from ascend_lint.semantics import fold, templates
from ascend_lint.semantics.builds import BuildInput, Keyed
from ascend_lint.semantics.run import Run
from ascend_lint.semantics.trace import FALSE, TRUE, Const, Expr, Fractional, Input
from ascend_lint.semantics.values import (
    Array,
    ArrayType,
    Basic,
    BitField,
    Cell,
    ClassTemplate,
    ClassType,
    Either,
    Foreign,
    Listed,
    Object,
    Pointer,
    PointerType,
    TypeChoice,
    Value,
)

SOME_NUMBER = Basic("a number", is_certain=False)
SOME_TYPE = Basic("some type", is_certain=False)
BYTE = Basic("uint8_t")
INTEGERS = {f"{sign}int{bits}_t": (bits, not sign) for sign in ("", "u") for bits in (8, 16, 32, 64)}
_FRACTIONAL = frozenset({"float", "double", "half", "bfloat16_t"})


def arguments_of(basic: Basic) -> list[Value]:
    if basic.arguments is None:
        basic.arguments = []
        if basic.written:
            with basic.written[1].run.declaring.of():
                basic.arguments = templates.arguments(*basic.written)
    return basic.arguments


def key(values: Iterable[Value]) -> tuple[object, ...]:
    """Return something hashable that is equal for equal template arguments."""
    return tuple(map(_key, values))


def _key(value: Value) -> object:
    if isinstance(value, Const):
        return value.value
    if isinstance(value, TypeChoice):
        return _key(value.selector), key(value.options)
    if isinstance(value, Basic):
        return (value.name, key(arguments_of(value))) if value.written else value.name
    if isinstance(value, PointerType):
        return "*", _key(value.target)
    if type(value) is BuildInput:
        return value.name, value.excluded
    return value.name if isinstance(value, Input) and not value.operands else value


def describe(value: Value, depth: int = 1) -> str:
    if isinstance(value, ClassType):
        inner = ", ".join(describe(each, depth - 1) for each in value.arguments) if depth else "..."
        return value.template.name + (f"<{inner}>" if value.arguments else "")
    return str(value.value) if isinstance(value, Const) else getattr(value, "name", "...")


def same(first: Value, second: Value, run: Run) -> Expr:
    """Return whether two types or two constants are equal, as an expression."""
    if first is second and first is not SOME_TYPE and first is not SOME_NUMBER:
        return TRUE
    for one, other in ((first, second), (second, first)):
        if isinstance(one, TypeChoice):
            return fold.pick(one.selector, [same(each, other, run) for each in one.options])
    if isinstance(first, Basic) and isinstance(second, Expr):
        first, second = second, first
    if isinstance(first, (Keyed, BuildInput)) and isinstance(second, Basic) and second.is_certain:
        code = next((code for code, name in run.sdk.type_of_code.items() if name == second.name), None)
        return FALSE if code is None else fold.binary("==", first, Const(code))
    if isinstance(first, Input) and isinstance(second, Input) and first.name == second.name:
        return TRUE
    if isinstance(first, Expr) and isinstance(second, Expr):
        return fold.binary("==", first, second)
    if isinstance(first, PointerType) and isinstance(second, PointerType):
        return same(first.target, second.target, run)
    if isinstance(first, ClassType) and isinstance(second, ClassType) and first.template is second.template:
        return _all_same(first.arguments, second.arguments, run)
    if (
        isinstance(first, Basic)
        and isinstance(second, Basic)
        and first.name == second.name
        and " " not in first.name
    ):
        return _all_same(arguments_of(first), arguments_of(second), run)
    if isinstance(first, (Keyed, BuildInput)) != isinstance(second, (Keyed, BuildInput)) and not (
        isinstance(first, Basic) or isinstance(second, Basic)
    ):
        return FALSE
    if _is_open(first) or _is_open(second) or isinstance(first, Object):
        return Input(f"{describe(first)} is {describe(second)}", "argument")
    return FALSE


def _is_open(value: Value) -> bool:
    return isinstance(value, Expr) or (isinstance(value, Basic) and not value.is_certain)


def _all_same(firsts: list[Value], seconds: list[Value], run: Run) -> Expr:
    result: Expr = TRUE if len(firsts) == len(seconds) else Input("default arguments", "argument")
    for first, second in zip(firsts, seconds, strict=False):
        result = fold.binary("&&", result, same(first, second, run))
    return result


def type_of(value: Value) -> Value:
    if type(value) is Cell:
        held = value.value
        knows_better = type(held) is Pointer or type(held) is Object or isinstance(held, Foreign)
        return type_of(held) if knows_better or value.type is None or value.type is SOME_TYPE else value.type
    if type(value) is Object or isinstance(value, Foreign):
        return value.type
    if isinstance(value, Expr):
        return SOME_NUMBER if getattr(value, "kind", "core") == "core" else SOME_TYPE
    if isinstance(value, Pointer):
        return PointerType(type_of(value.target))
    if isinstance(value, Either):
        return type_of(next((each for each in value.options if not isinstance(each, Expr)), value.options[0]))
    return ArrayType(value.element, value.length) if isinstance(value, Array) else SOME_TYPE


def innermost(declared: Value | None) -> Value | None:
    """The type itself, or that of an array's elements in its last dimension."""
    while type(declared) is ArrayType:
        declared = declared.element
    return declared


def carries(value: Value, run: Run) -> bool:
    """Whether a type or an object can bring a constructor or an `operator()` with an effect into play."""
    carriers = run.relevance.carriers
    if not carriers:
        return False
    if isinstance(value, (Cell, Object, Either, Pointer)):
        value = type_of(value)
    if isinstance(value, PointerType):
        value = value.target
    if isinstance(value, ArrayType):
        value = value.element
    if isinstance(value, ClassTemplate):
        return value.name in carriers
    if not isinstance(value, ClassType):
        return False
    if value not in run.carriers:
        run.carriers[value] = value.template.name in carriers or any(
            carries(each, run) for each in value.arguments
        )
    return run.carriers[value]


def size_of(value: Value, run: Run) -> Expr:
    if isinstance(value, (Cell, Object, Array, Listed)):
        value = type_of(value)
    bits = run.sdk.type_bits
    if isinstance(value, TypeChoice):
        return fold.pick(value.selector, [size_of(each, run) for each in value.options])
    if isinstance(value, Basic) and value.name in bits:
        return Const(max(1, bits[value.name] // 8))
    if isinstance(value, Keyed):
        sizes: list[Expr] = [
            size_of(Basic(run.sdk.type_of_code.get(code, "void")), run)
            for code in range(min(max(value.rows_by_value), 64) + 1)
        ]
        return fold.pick(value, sizes)
    if isinstance(value, ArrayType) and value.length is not None:
        return fold.binary("*", size_of(value.element, run), Const(value.length))
    return Const(8) if isinstance(value, PointerType) else Input(f"sizeof({describe(value)})", "argument")


def convert(value: Expr, target: Value | None) -> Expr:
    """Apply a conversion between numbers."""
    if not isinstance(target, Basic):
        return value
    if type(target) is BitField:
        # The host's values fit their fields.
        return value if value.has_input else fold.binary("&", value, Const(target.mask))
    name = target.name
    if name == "bool":
        return fold.truth(value)
    if type(value) is Const and name in INTEGERS and not 0 <= value.value < 128:
        bits, signed = INTEGERS[name]
        half = 1 << (bits - 1) if signed else 0
        return Const((value.value + half) % (1 << bits) - half, value.origins)
    return Fractional(f"a {name}", "unknown", (value,)) if name in _FRACTIONAL else value
