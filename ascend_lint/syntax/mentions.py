"""Which names a function mentions and writes, read from its text without parsing it.

The answers err towards more names. They decide only what the evaluator may skip.
"""

import re
from functools import cached_property

from ascend_lint.syntax.outline import Chunk
from ascend_lint.syntax.source import IDENTIFIER

# Matched against reversed text, so that each search starts at the rare operator and not at every word.
_WRITTEN_BACKWARDS = re.compile(
    r"(?:=(?<!==)(?![=!]|[<>][^<>])(?:[-+*/%&|^]|<<|>>)?|\+\+|--)\s*"
    r"(?:\](?:[^\[\]]|\][^\[\]]*\[)*\[\s*)*\)?(\w+)\s*(\.|>-)?"
)
_STEPPED = re.compile(r"(?:\+\+|--)[\s(*]*((?:\w+\s*(?:\[[^;\]]*\]\s*)*(?:\.|->)\s*)*)(\w+)")
_BEFORE_DECLARED = re.compile(r"(?:_t|int|bool|auto|float|\b[A-Z]\w*|>(?<!->))(?:\s+|\s*[*&]\s*)$")
_AFTER_DECLARED = re.compile(r"\s*(?:=(?!=)|[;,)\[{(])")
_ADDRESSED_FIELD = re.compile(r"\(&\(?(?:this->)?(\w+)\)?\s*[,)]")
_REFERENCE = re.compile(r"(?:&|\*(?<=[\w>]\*)|\*(?<=[\w>] \*))\s*(\w+)\s*(?:=(?!=)|:(?!:))")
_CHANGED_FIRST = re.compile(r"[;{})]\s*(?:\+\+|--|\*)?(\w+)(?=\s*[-+=^|\[;])")
_INDIRECT = re.compile(r"[&*]\s*(\w+)\s*(?:[=,)]|:(?!:))|\w\s+(\w+)\s*\[\w*\]\s*[,)]")
_NUMBER_OUT = re.compile(r"[(,]\s*(?:u?int\d*(?:_t)?|bool|size_t|auto)\s*(?:[&*]|\w+\s*\[)")
_CONSTANT_PARAMETER = re.compile(r"const\s[^&*()]*&\s*\w+")
_WHOLE_ARGUMENT = re.compile(r"(?<!\w)(\w+)\s*(?:\[[^;\]]*\]\s*)*[,)]")
_FREE_CALL = re.compile(r"[;{})]\s*(?:\w+::)*([A-Z]\w*[a-z]\w*)\s*(?:<[^;(){}]*>\s*)?\(")


def written_names(text: str) -> tuple[set[str], set[str]]:
    """Return the plain names and the members that the text assigns to."""
    plain: set[str] = set()
    members: set[str] = set()
    for name, access in _WRITTEN_BACKWARDS.findall(text[::-1]):
        (members if access else plain).add(name[::-1])
    if "++" in text or "--" in text:
        for path, name in _STEPPED.findall(text):
            (members if path else plain).add(name)
    return plain, members


def reference_names(text: str) -> frozenset[str]:
    """The references, pointers and array parameters through which a function may write elsewhere."""
    return frozenset(each for found in _INDIRECT.findall(text) for each in found)


class Mentions:
    def __init__(self, chunk: Chunk) -> None:
        self.chunk = chunk
        self.name = chunk.name.lstrip("~")
        self.names = frozenset(IDENTIFIER.findall(self._body))
        self.owner = chunk.owner.name if chunk.owner else "".join(chunk.qualifiers[-1:])
        self.is_lifecycle = self.name == self.owner
        self.takes_number = bool(_NUMBER_OUT.search(chunk.head))
        """Whether it takes a number by reference."""
        self._handed_on: dict[frozenset[str], set[str]] = {}

    @property
    def _body(self) -> str:
        return self.chunk.body.text if self.chunk.body else ""

    @cached_property
    def writes(self) -> tuple[set[str], set[str]]:
        """The plain names that it assigns to, and the members, those behind its aliases included."""
        body = self._body
        plain, members = written_names(body)
        plain.update(_ADDRESSED_FIELD.findall(body))
        aliases = list(_REFERENCE.finditer(body))
        changed = set(_CHANGED_FIRST.findall(body)) if aliases else set()
        for alias in aliases:
            if alias[1] in changed:
                members.update(IDENTIFIER.findall(body, alias.end(), body.find(";", alias.end())))
        return plain, members

    def _is_local(self, name: str) -> bool:
        text = self.chunk.at.text
        start = text.find(name)
        while start >= 0:
            end = start + len(name)
            if _AFTER_DECLARED.match(text, end) and _BEFORE_DECLARED.search(text[max(0, start - 40) : start]):
                return True
            start = text.find(name, end)
        return False

    @cached_property
    def references(self) -> frozenset[str]:
        """The parameters through which it may write its caller's variables."""
        return reference_names(_CONSTANT_PARAMETER.sub("", self.chunk.head)) & self.names

    def may_write(self, name: str) -> bool:
        plain, members = self.writes
        return name in members or (name in plain and not self._is_local(name))

    def handed_to(self, callees: frozenset[str]) -> set[str]:
        """The names that it gives to some functions as whole arguments."""
        if callees not in self._handed_on:
            body = self._body
            calls = (
                body[each.end() : body.find(";", each.end())]
                for each in IDENTIFIER.finditer(body)
                if each[0] in callees
            )
            self._handed_on[callees] = {each for call in calls for each in _WHOLE_ARGUMENT.findall(call)}
        return self._handed_on[callees]

    @cached_property
    def free_calls(self) -> frozenset[str]:
        """The capitalised names that it calls as statements."""
        return frozenset(_FREE_CALL.findall(self._body))
