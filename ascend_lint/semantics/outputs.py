"""Which functions may write what they are handed, judged by names. A call to one is not left out lightly."""

from collections.abc import Set

from ascend_lint.semantics.unit import Unit
from ascend_lint.syntax.mentions import Mentions
from ascend_lint.syntax.outline import Chunk


class Outputs:
    def __init__(self, unit: Unit, undeclared: Set[str]) -> None:
        """`undeclared` names such functions of the toolkit and the standard library."""
        self._named: dict[str, list[Mentions]] = {}
        for each in (function for file in unit.files for function in file.taking_references):
            self._named.setdefault(each.name, []).append(each)
        self._candidates = self._named.keys() | undeclared
        self._known = dict.fromkeys(undeclared, True)

    def among(self, names: frozenset[str]) -> frozenset[str]:
        return frozenset(filter(self._has_output, sorted(names & self._candidates)))

    def handed_on_by(self, function: Mentions) -> Set[str]:
        """The names that its callees may write for it."""
        callees = self.among(function.names)
        return function.handed_to(callees) if callees else frozenset()

    def is_output(self, chunk: Chunk | None, parameter: str) -> bool:
        namesakes = self._named.get(chunk.name, ()) if chunk else ()
        return any(each.chunk is chunk and self._assigns(each, parameter) for each in namesakes)

    def _has_output(self, name: str) -> bool:
        if name not in self._known:
            # A recursive call adds nothing.
            self._known[name] = False
            self._known[name] = any(map(self._writes_parameter, self._named[name]))
        return self._known[name]

    def _writes_parameter(self, function: Mentions) -> bool:
        return function.takes_number or any(self._assigns(function, each) for each in function.references)

    def _assigns(self, function: Mentions, name: str) -> bool:
        return name in function.writes[0] or name in self.handed_on_by(function)
