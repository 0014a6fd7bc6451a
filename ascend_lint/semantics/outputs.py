"""Which functions may write what they are handed, judged by names. A call to one is not left out lightly."""

from collections.abc import Set

from ascend_lint.semantics.unit import Unit
from ascend_lint.syntax.mentions import Mentions, without_objects
from ascend_lint.syntax.outline import Chunk


class Outputs:
    def __init__(self, unit: Unit, undeclared: frozenset[str]) -> None:
        """`undeclared` names such functions of the toolkit and the standard library."""
        self._named: dict[str, list[Mentions]] = {}
        for each in (function for file in unit.files for function in file.taking_references):
            self._named.setdefault(each.name, []).append(each)
        self._undeclared = undeclared
        self._candidates = self._named.keys() | undeclared
        self._known = dict.fromkeys(undeclared, True)

    def among(self, names: frozenset[str]) -> frozenset[str]:
        return frozenset(filter(self._has_output, sorted(names & self._candidates)))

    def handed_on_by(self, function: Mentions) -> Set[str]:
        """The names that its callees may write for it."""
        return function.handed_to(self.among(function.names))

    def assigns_whole(self, chunk: Chunk | None, parameter: str) -> bool:
        """Handing it on to the project's functions does not count, or every `self` would."""
        namesakes = self._named.get(chunk.name, ()) if chunk else ()
        return any(
            parameter in each.writes[0] or parameter in each.handed_to(self._undeclared & each.names)
            for each in namesakes
            if each.chunk is chunk
        )

    def _has_output(self, name: str) -> bool:
        if name not in self._known:
            # A recursive call adds nothing.
            self._known[name] = False
            self._known[name] = any(map(self._writes_parameter, self._named[name]))
        return self._known[name]

    def _writes_parameter(self, function: Mentions) -> bool:
        if function.takes_number or not function.references.isdisjoint(function.writes[0]):
            return True
        numbers = without_objects(function.references, function.chunk.at.text)
        return bool(numbers) and not numbers.isdisjoint(self.handed_on_by(function))
