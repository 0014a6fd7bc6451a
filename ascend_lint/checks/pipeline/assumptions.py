"""What one path has taken to be true, so that it answers related conditions alike."""

from math import inf
from random import Random

from msgspec import Struct

from ascend_lint.arithmetic import BINARY
from ascend_lint.checks.pipeline.forms import Form, Forms


class _Range(Struct, gc=False):
    low: float
    high: float
    excluded: set[int] = set()

    def narrow(self, low: float, high: float) -> None:
        while low in self.excluded:
            low += 1
        while high in self.excluded:
            high -= 1
        self.low, self.high = low, high


Question = tuple[int, int, bool]
"""A sum, a bound, and whether the sum reaches it."""


class Assumptions:
    def __init__(self, forms: Forms, random: Random) -> None:
        self._pulls: dict[int, bool] = {}
        """For the unknowns that bound a running loop, whether it is about to end."""
        self.latest: Question | None = None
        self._forms = forms
        self._random = random
        self._ranges: dict[int, _Range] = {}
        self._remainders: dict[tuple[int, int], int] = {}

    def _bounds(self, test: Question | None) -> list[int]:
        """The unknowns that must be large for the answer that a loop's test got."""
        return (
            [each for each, factor in self._forms.terms[test[0]] if (factor > 0) == test[2]] if test else []
        )

    def pull(self, test: Question, ends: bool) -> None:
        """Questions inside a loop ask whether the round is its last, and must agree with its plan."""
        self._pulls.update(dict.fromkeys(self._bounds(test), ends))

    def release(self, test: Question | None) -> None:
        for each in self._bounds(test):
            self._pulls.pop(each, None)

    def compare(self, symbol: str, left: Form, right: Form, wish: bool, is_pulled: bool = True) -> bool:
        """Give the answer that follows from earlier ones, or else the one wished for."""
        if left[0] == right[0]:
            return bool(BINARY[symbol](left[1], right[1]))
        forms, is_opposite, is_equality = self._forms, symbol in ("<", "<=", "!="), symbol in ("==", "!=")
        total, constant = forms.combined(left[0], right[0], -1), left[1] - right[1]
        is_negated = forms.terms[total][0][1] < 0
        if is_negated:
            total = forms.combined(0, total, -1)
        is_turned = is_opposite if is_equality else is_opposite != is_negated
        wish = wish != is_turned
        for each, factor in forms.terms[total] if is_pulled and self._pulls else ():
            if each in self._pulls:
                wish = self._pulls[each] if is_equality else self._pulls[each] != (factor > 0)
                break
        if is_equality:
            return self._equals(total, constant if is_negated else -constant, wish) != is_turned
        least = symbol in (">", "<=")
        bound = constant - least + 1 if is_negated else least - constant
        return self._reaches(total, bound, wish) != is_turned

    def _range(self, total: int) -> _Range:
        found = self._ranges.get(total)
        if found is None:
            # Sizes, counts and indices are not negative.
            low = high = 0.0
            for unknown, factor in self._forms.terms[total]:
                own = self._ranges.get(unknown)
                least, most = (own.low * factor, own.high * factor) if own else (0, inf * factor)
                low, high = low + min(least, most), high + max(least, most)
            found = self._ranges[total] = _Range(low, high)
        return found

    def _reaches(self, total: int, bound: int, wish: bool) -> bool:
        known = self._range(total)
        answer = known.low >= bound or (wish and known.high >= bound)
        if answer:
            known.narrow(max(known.low, bound), known.high)
        else:
            known.narrow(known.low, min(known.high, bound - 1))
        self.latest = (total, bound, answer)
        return answer

    def _equals(self, total: int, value: int, wish: bool) -> bool:
        known = self._range(total)
        if value in known.excluded or not known.low <= value <= known.high:
            answer = False
        elif answer := wish or known.low == known.high:
            known.narrow(value, value)
        else:
            known.excluded.add(value)
            known.narrow(known.low, known.high)
        self.latest = (total, value, known.low > value)
        return answer

    def small(self, divisor: Form, wanted: int) -> Form:
        """Counters that are divided by an input mark off groups of rounds, so let the groups be short."""
        latest, choices = self.latest, (wanted, 1, 2, 4)
        value = next((each for each in choices if self.compare("==", divisor, (0, each), True, False)), None)
        self.latest = latest
        return divisor if value is None else (0, value)

    def remainder(self, value: Form, modulus: int) -> int:
        """Ping-pong indices start from an unknown, and then take turns."""
        result = value[1]
        for unknown, factor in self._forms.terms[value[0]]:
            if (unknown, modulus) not in self._remainders:
                known = self._range(unknown)
                is_fixed = known.low == known.high
                self._remainders[unknown, modulus] = (
                    int(known.low) if is_fixed else self._random.randrange(modulus)
                )
            result += factor * self._remainders[unknown, modulus]
        return result % modulus
