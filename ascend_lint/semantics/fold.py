"""Builds expressions, folding what is known."""

from ascend_lint.arithmetic import BINARY, BOOLEAN
from ascend_lint.semantics.builds import BuildInput, Keyed, keyed
from ascend_lint.semantics.trace import (
    BLOCK,
    BLOCKS,
    FALSE,
    SUB_BLOCK,
    TRUE,
    UNSET,
    Const,
    Expr,
    Input,
    Op,
    Origin,
    Pick,
)

_MAX_ORIGINS = 6
_TWO = Const(2)
AIV_BLOCK = Op("+", Op("*", BLOCK, _TWO), SUB_BLOCK)
"""`GetBlockIdx()` on an AIV whose block has two."""
_PARTS_OF_AIV_BLOCK: dict[tuple[str, int], Expr] = {
    ("/", 2): BLOCK,
    (">>", 1): BLOCK,
    ("%", 2): SUB_BLOCK,
    ("&", 1): SUB_BLOCK,
}
_COMMUTATIVE = frozenset({"+", "*", "==", "!=", "&&", "||", "&", "|"})
_NEUTRAL = {"+": 0, "-": 0, "|": 0, "^": 0, "<<": 0, ">>": 0, "*": 1, "/": 1}


class Enumerator(Input):
    """A member of an enumeration that is declared in an absent header."""


def merged(first: tuple[Origin, ...], second: tuple[Origin, ...]) -> tuple[Origin, ...]:
    if not first or not second:
        return first or second
    origins = dict.fromkeys(first + second)
    return tuple(each for index, each in enumerate(origins) if index < _MAX_ORIGINS or each.is_capacity)


def binary(symbol: str, left: Expr, right: Expr) -> Expr:
    if type(right) is Const:
        if type(left) is Const:
            value = BINARY[symbol](left.value, right.value)
            if symbol in BOOLEAN:
                return TRUE if value else FALSE
            return Const(value, merged(left.origins, right.origins))
        if (simpler := _with_constant(symbol, left, right)) is not None:
            return simpler
    elif type(left) is Const and symbol in _COMMUTATIVE:
        return binary(symbol, right, left)
    if left is AIV_BLOCK and symbol == "-" and isinstance(right, Op) and right.symbol == "*":
        block, factor = right.operands
        if block is BLOCK and isinstance(factor, Const) and factor.value == 2:
            return SUB_BLOCK
    if left is BLOCK and right is BLOCKS and symbol in ("<", ">="):
        # Kernels guard against a block index past the count, which no launch gives.
        return TRUE if symbol == "<" else FALSE
    if (type(left) is Keyed or type(left) is Const) and isinstance(right, (Keyed, Const)):
        return _by_rows(symbol, left, right)
    if type(left) is Enumerator and type(right) is Enumerator and symbol in ("==", "!="):
        return Const((left.name == right.name) == (symbol == "=="))
    return Op(symbol, left, right, (left.choice or right.choice) if symbol in BOOLEAN else None)


def _with_constant(symbol: str, left: Expr, right: Const) -> Expr | None:
    value = right.value
    if _NEUTRAL.get(symbol) == value and not (symbol == "+" and right.origins):
        return left
    if symbol == "&&":
        return truth(left) if value else FALSE
    if symbol == "||":
        return TRUE if value else truth(left)
    if (symbol in ("*", "&") and not value) or (symbol == "%" and value == 1):
        return FALSE
    if left is AIV_BLOCK:
        return _PARTS_OF_AIV_BLOCK.get((symbol, value))
    if type(left) is BuildInput and symbol in ("==", "!="):
        return left.equals(value) if symbol == "==" else negation(left.equals(value))
    return None


def _by_rows(symbol: str, left: Keyed | Const, right: Keyed | Const) -> Expr:
    lefts, rights = _rows_by_value(left), _rows_by_value(right)
    result: dict[int, int] = {}
    for a, a_rows in lefts.items():
        for b, b_rows in rights.items():
            if rows := a_rows & b_rows:
                value = BINARY[symbol](a, b)
                result[value] = result.get(value, 0) | rows
    return keyed(result)


def truth(value: Expr) -> Expr:
    """Return the value as 0 or 1."""
    if type(value) is Const:
        return TRUE if value.value else FALSE
    if type(value) is Op and value.symbol in BOOLEAN:
        return value
    return binary("!=", value, FALSE)


def negation(value: Expr) -> Expr:
    return binary("==", value, FALSE)


def either(selector: Expr, first: Expr, second: Expr) -> Expr:
    """`pick` for the two arms of a run-time branch, which is what most are."""
    if type(selector) is not Op or first is UNSET or second is UNSET or _is_same(first, second):
        return pick(selector, [first, second])
    return Pick(selector, [first, second])


def pick(selector: Expr, options: list[Expr]) -> Expr:
    if isinstance(selector, Const):
        return options[selector.value] if 0 <= selector.value < len(options) else UNSET
    first = next((each for each in options if each is not UNSET), UNSET)
    if all(each is UNSET or _is_same(each, first) for each in options):
        return first
    tables = [_rows_by_value(each) for each in options if isinstance(each, (Const, Keyed))]
    if isinstance(selector, Keyed) and len(tables) == len(options):
        result: dict[int, int] = {}
        for index, chosen in selector.rows_by_value.items():
            for value, rows in tables[index % len(tables)].items():
                result[value] = result.get(value, 0) | rows & chosen
        return keyed(result)
    return Pick(selector, options)


def _rows_by_value(value: Keyed | Const) -> dict[int, int]:
    return value.rows_by_value if isinstance(value, Keyed) else {value.value: -1}


def _is_same(first: Expr, second: Expr) -> bool:
    return first is second or (type(first) is Const and type(second) is Const and first.value == second.value)


def without_choice(condition: Expr) -> Expr:
    """Return the same truth as a plain run-time value, for a loop bound that need not split the build."""
    return Op("!=", condition, FALSE)
