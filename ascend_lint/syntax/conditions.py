"""The expression of an `#if`, kept in a form that can be tried with other build inputs."""

from collections.abc import Callable
from functools import lru_cache

from ascend_lint.arithmetic import BINARY, UNARY_AS_BINARY, WORD_OPERATORS, integer_literal

type Condition = int | str | tuple[str, Condition, Condition]
"""A number, the name of a build input, or an operator with its operands."""

_LEVELS = ["||", "&&", "|", "^", "&", "== !=", "< <= > >=", "<< >>", "+ -", "* / %"]
_PRECEDENCE = {symbol: level for level, symbols in enumerate(_LEVELS, 1) for symbol in symbols.split()}


def _combine(symbol: str, left: Condition, right: Condition) -> Condition:
    if isinstance(left, int) and isinstance(right, int):
        return BINARY[symbol](left, right)
    if symbol == "&&" and 0 in (left, right):
        return 0
    return symbol, left, right


class ConditionParser:
    """Reads expanded tokens. What is malformed counts as 0, so that half-typed code goes on."""

    def __init__(
        self, words: list[str], is_defined: Callable[[str], bool], is_input: Callable[[str], bool]
    ) -> None:
        self._words = [WORD_OPERATORS.get(word, word) for word in reversed(words)]
        self._is_defined = is_defined
        self._is_input = is_input

    def parse(self) -> Condition:
        condition = self._binary(1)
        if not self._take("?"):
            return condition
        then = self.parse()
        self._take(":")
        return _combine(
            "+",
            _combine("*", _combine("!=", condition, 0), then),
            _combine("*", _combine("==", condition, 0), self.parse()),
        )

    def _take(self, word: str) -> bool:
        return bool(self._words and self._words[-1] == word and self._words.pop())

    def _binary(self, lowest: int) -> Condition:
        left = self._operand()
        while self._words and (level := _PRECEDENCE.get(self._words[-1], 0)) >= lowest:
            left = _combine(self._words.pop(), left, self._binary(level + 1))
        return left

    def _operand(self) -> Condition:
        word = self._words.pop() if self._words else "0"
        if word == "(":
            inner = self.parse()
            self._take(")")
            return inner
        if word in UNARY_AS_BINARY:
            symbol, right = UNARY_AS_BINARY[word]
            return _combine(symbol, self._operand(), right)
        if word == "defined":
            bracketed = self._take("(")
            name = self._words.pop() if self._words else ""
            if bracketed:
                self._take(")")
            return int(self._is_defined(name))
        if self._take("("):
            while self._words and self._words.pop() != ")":
                pass
            return 0
        return word if self._is_input(word) else integer_literal(word) or int(word == "true")


def evaluate(condition: Condition, value_of: Callable[[str], int]) -> int:
    if isinstance(condition, int):
        return condition
    if isinstance(condition, str):
        return value_of(condition)
    symbol, left, right = condition
    return BINARY[symbol](evaluate(left, value_of), evaluate(right, value_of))


@lru_cache(maxsize=4096)
def comparisons(condition: Condition) -> tuple[tuple[str, int | None], ...]:
    """Each input with a value that is worth trying for it, or with None."""
    if not isinstance(condition, tuple):
        return ((condition, None),) if isinstance(condition, str) else ()
    symbol, left, right = condition
    found: list[tuple[str, int | None]] = []
    for name, other in ((left, right), (right, left)):
        if isinstance(name, str) and isinstance(other, int):
            found.append((name, other))
            if symbol in ("<", ">", "<=", ">="):
                found += ((name, other - 1), (name, other + 1))
        else:
            found += comparisons(name)
    return tuple(found)
