"""Works out which values of each input are worth trying, from what the programs do with it."""

from collections import deque
from collections.abc import Iterator
from weakref import WeakKeyDictionary

from ascend_lint.arithmetic import BOOLEAN
from ascend_lint.checks.protocol.runner import Runner
from ascend_lint.checks.protocol.script import Script

BY_SUB_BLOCK, BY_BLOCK, _FIRST_INPUT = 1, 2, 2
_LARGEST = 1 << 20
_sources: WeakKeyDictionary[Script, dict[int | str, int]] = WeakKeyDictionary()
"""Weak, since a script keeps its whole evaluation alive."""


def sources(script: Script) -> dict[int | str, int]:
    """For each name in a script, a bit for each input and core index that it is computed from."""
    if script in _sources:
        return _sources[script]
    found = _sources[script] = {"sub": BY_SUB_BLOCK, "block": BY_BLOCK, "aiv": BY_BLOCK}
    found |= {f"inputs[{each}]": 1 << each + _FIRST_INPUT for each in range(len(script.numbering.inputs))}
    users: dict[int | str, list[str]] = {}
    for _, left, right, result in script.operations:
        found[result] = found.get(result, 0) | found.get(left, 0) | found.get(right, 0)
        users.setdefault(left, []).append(result)
        users.setdefault(right, []).append(result)
    # Only a variable can gain a source after it was read.
    pending: deque[int | str] = deque(each for each in found if str(each)[0] == "v")
    while pending:
        name = pending.popleft()
        for result in users.get(name, ()):
            if found[name] & ~found[result]:
                found[result] |= found[name]
                pending.append(result)
    return found


def numbers_in(bits: int) -> Iterator[int]:
    bits >>= _FIRST_INPUT
    while bits:
        lowest = bits & -bits
        yield lowest.bit_length() - 1
        bits ^= lowest


class Hints:
    def __init__(self, runner: Runner) -> None:
        self.count = len(runner.inputs)
        self.units = [1] * self.count
        """The largest constant that each is divided by, and so the size of one tile."""
        self.compared: list[set[int]] = [set() for _ in range(self.count)]
        self.divisors: set[int] = set()
        """Those that must not be 0."""
        self.starts: set[int] = set()
        """Those that a loop counts up from."""
        self.expected: dict[int, int] = {}
        """The first constant that each is tested to equal."""
        self.is_by_block = False
        for script in runner.scripts.values():
            self._read(script)

    def _read(self, script: Script) -> None:
        bits = sources(script)
        self.is_by_block |= any(bits.get(each, 0) & BY_BLOCK for each in script.branches.values())
        for symbol, left, right, result in script.operations:
            if symbol in ("/", "%") and isinstance(right, str):
                self._note_alone(self.divisors, bits.get(right, 0))
            elif symbol == "=" and result[0] == "v" and str(left)[0] == "t":
                self._note_alone(self.starts, bits.get(left, 0))
            elif symbol == "==" and isinstance(right, int) and 0 <= right < _LARGEST:
                for each in numbers if len(numbers := list(numbers_in(bits.get(left, 0)))) == 1 else ():
                    self.expected.setdefault(each, right)
                    self.compared[each] |= {right, right + 1}
            elif isinstance(right, int) and 1 < right < _LARGEST:
                numbers = list(numbers_in(bits.get(left, 0)))
                if symbol in ("/", ">>") or (symbol == "+" and right > 16):
                    for each in numbers:
                        unit = 1 << min(right, 16) if symbol == ">>" else right
                        self.units[each] = max(self.units[each], unit)
                elif symbol in BOOLEAN and len(numbers) == 1:
                    self.compared[numbers[0]] |= {right, right + 1}

    @staticmethod
    def _note_alone(noted: set[int], bits: int) -> None:
        numbers = list(numbers_in(bits))
        if len(numbers) == 1:
            noted.add(numbers[0])

    def telling(self, number: int) -> list[int]:
        """None, one, two, odd and even, in tiles too, and each side of what it is compared with."""
        unit = self.units[number]
        values = {1, 2, 3, 4, 5, unit, unit + 1, 2 * unit + 1, 4 * unit, *sorted(self.compared[number])[:8]}
        return sorted(values if number in self.divisors else {0, *values})

    def large(self, number: int) -> int:
        """Enough for more rounds than a counter holds, also when two ids take turns."""
        return 35 * self.units[number]
