"""C's integer operators, shared by `#if`, constant folding and running a Trace."""

import operator
import re
from collections.abc import Callable

_WORD = (1 << 64) - 1
_INTEGER = re.compile(r"(0[xX][0-9a-fA-F]+|0[bB][01]+|\d+)[uUlLzZ]*")


def _divide(a: int, b: int) -> int:
    if not b:
        return 0
    return a // b if (a < 0) == (b < 0) else -(-a // b)


def _in_word(value: int) -> int:
    return value if -_WORD <= value <= _WORD else value & _WORD


BINARY: dict[str, Callable[[int, int], int]] = {
    "+": operator.add,
    "-": operator.sub,
    "*": lambda a, b: _in_word(a * b),
    "/": _divide,
    "%": lambda a, b: a - b * _divide(a, b) if b else 0,
    "<<": lambda a, b: _in_word(a << (b & 63)),
    ">>": lambda a, b: a >> (b & 63),
    "&": operator.and_,
    "|": operator.or_,
    "^": operator.xor,
    "==": lambda a, b: 1 if a == b else 0,
    "!=": lambda a, b: 1 if a != b else 0,
    "<": lambda a, b: 1 if a < b else 0,
    "<=": lambda a, b: 1 if a <= b else 0,
    ">": lambda a, b: 1 if a > b else 0,
    ">=": lambda a, b: 1 if a >= b else 0,
    "&&": lambda a, b: 1 if a and b else 0,
    "||": lambda a, b: 1 if a or b else 0,
}
BOOLEAN = frozenset({"==", "!=", "<", "<=", ">", ">=", "&&", "||"})
UNARY_AS_BINARY = {"-": ("*", -1), "+": ("+", 0), "!": ("==", 0), "~": ("^", -1)}
"""Each unary operator as a binary one with a fixed right operand."""
WORD_OPERATORS = {"and": "&&", "or": "||", "not": "!", "xor": "^", "bitand": "&", "bitor": "|"}


def integer_literal(text: str) -> int | None:
    """Return the value of a literal such as `0x30000UL`, or None if it is not an integer."""
    match = _INTEGER.fullmatch(text.replace("'", "")) if len(text) < 100 else None
    if not match:
        return None
    digits = match[1]
    if digits[0] == "0" and digits.isdigit():
        return int(digits, 8) if max(digits) < "8" else None
    return int(digits, 0)
