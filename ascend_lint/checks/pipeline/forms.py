"""Values as sums of unknowns plus a constant, so that two of them can be compared without knowing either."""

from collections.abc import Hashable

from ascend_lint.arithmetic import BINARY

Form = tuple[int, int]
"""The number of a sum of unknowns, and a constant. Sum 0 is empty."""
_Terms = tuple[tuple[int, int], ...]

ZERO: Form = (0, 0)
_MOST_TERMS = 24


class Forms:
    """Numbers each sum once. An unknown has the number of the sum that holds it alone."""

    def __init__(self) -> None:
        self.terms: list[_Terms] = [()]
        """For each sum, its unknowns with their factors."""
        self.meanings: dict[int, Hashable] = {}
        self.vague: set[int] = set()
        """The sums that may change from one round of a loop to the next without showing it."""
        self._numbers: dict[_Terms, int] = {(): 0}
        self._unknowns: dict[Hashable, int] = {}
        self._combined: dict[tuple[int, int, int], int] = {}

    def unknown(self, meaning: Hashable, is_vague: bool = False) -> int:
        number = self._unknowns.get(meaning)
        if number is None:
            number = self._unknowns[meaning] = self._number(((len(self.terms), 1),), is_vague)
            self.meanings[number] = meaning
        return number

    def _number(self, terms: _Terms, is_vague: bool) -> int:
        number = self._numbers.get(terms)
        if number is None:
            number = self._numbers[terms] = len(self.terms)
            self.terms.append(terms)
            if is_vague:
                self.vague.add(number)
        return number

    def combined(self, first: int, second: int, factor: int) -> int:
        """`first + factor * second`"""
        if not second or not factor:
            return first
        number = self._combined.get((first, second, factor))
        if number is None:
            factors = dict(self.terms[first])
            for unknown, each in self.terms[second]:
                factors[unknown] = factors.get(unknown, 0) + each * factor
                if not factors[unknown]:
                    del factors[unknown]
            terms, is_vague = tuple(sorted(factors.items())), not self.vague.isdisjoint(factors)
            is_long = len(terms) > _MOST_TERMS
            number = self.unknown(terms, is_vague) if is_long else self._number(terms, is_vague)
            self._combined[first, second, factor] = number
        return number

    def result_of(self, name: Hashable, operands: tuple[Form, ...]) -> Form:
        """Equal operands give an equal result."""
        number = self._unknowns.get((name, operands))
        return number or self.unknown((name, operands), any(each[0] in self.vague for each in operands)), 0

    def apply(self, symbol: str, left: Form, right: Form) -> Form:
        """For an operator that gives a number, and not a truth."""
        (a, x), (b, y) = left, right
        if symbol == "+":
            return (self.combined(a, b, 1) if a and b else a or b), x + y
        if symbol == "-":
            return self.combined(a, b, -1), x - y
        if not (a or b):
            return 0, BINARY[symbol](x, y)
        if symbol == "<<" and not b and 0 <= y < 64:
            symbol, y = "*", 1 << y
        if symbol == "*" and not (a and b):
            return self.combined(0, a or b, y if a else x), x * y
        if symbol == "*":
            product = self.result_of("*", ((a, 0), (b, 0)) if a < b else ((b, 0), (a, 0)))[0]
            return self.combined(self.combined(product, a, y), b, x), x * y
        if left == ZERO and symbol in "/%&>><<":
            return ZERO
        return left if symbol == "/" and right == (0, 1) else self.result_of(symbol, (left, right))
