"""Which names a function mentions and writes, read from its text without parsing it.

The answers err towards more names. They decide only what the evaluator may skip.
"""

import re
from functools import cached_property

from ascend_lint.syntax.outline import Chunk
from ascend_lint.syntax.source import IDENTIFIER, closing_brace

# Matched against reversed text, so that each search starts at the rare operator and not at every word.
_WRITTEN_BACKWARDS = re.compile(
    r"(?:=(?<!==)(?![=!]|[<>][^<>])(?:[-+*/%&|^]|<<|>>)?|\+\+|--)"
    r"(?=\s*(?:\)\s*)?(?:\](?:[^\[\]]|\](?:[^\[\]]|\][^\[\]]*\[)*\[)*\[\s*)*\)?(\w+)\s*(\.|>-)?)"
)
_OWNER_BACKWARDS = re.compile(r"(?:\.|>-)\s*(\w+)")
_STEPPED = re.compile(r"(?:\+\+|--)[\s(*]*((?:\w+\s*(?:\[[^;\]]*\]\s*)*(?:\.|->)\s*)*)(\w+)")
_TYPE_OF_LOCAL = re.compile(
    r"\s*(?P<loop>for\s*\(\s*)?(?!(?:return|else|do|case|default)\b)\w[\w:\s*&]*(?:<[^=]*>[\w:\s*&]*)?(?<=[\s*&>])"
)
_LONGEST_TYPE = 200
_AFTER_DECLARED = re.compile(r"\s*(?:=(?!=)|[;,)\[{(:])")
_ADDRESSED_FIELD = re.compile(r"\(&\(?(?:this->)?(\w+)\)?\s*[,)]")
_ALIAS = re.compile(
    r"(?:&|\*(?<=[\w>]\*)|\*(?<=[\w>] \*)|auto(?=\s+\w+\s*=\s*&))\s*(\w+|\[[\w\s,]+\])\s*(?:=(?!=)|:(?!:)|\{)"
)
_INITIALISERS = re.compile(r"\)\s*:(?!:)")
_RETURNED = re.compile(r"return\b[^;]*")
_INDIRECT = re.compile(r"[&*]\s*(\w+)\s*(?:[=,){]|:(?!:))|\w\s+(\w+)\s*\[\w*\]\s*[,)]")
_NUMBER_OUT = re.compile(r"[(,]\s*(?:u?int\d*(?:_t)?|bool|size_t|auto)\s*(?:[&*]|\w+\s*\[)")
_CONSTANT_PARAMETER = re.compile(r"const\s[\w:\s]*(?:<(?:[^<>]|<[^<>]*>)*>[\w:\s]*)?&\s*\w+")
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


def _written_or_addressed(text: str) -> tuple[set[str], set[str]]:
    plain, members = written_names(text)
    return plain.union(_ADDRESSED_FIELD.findall(text)), members


def reference_names(text: str) -> frozenset[str]:
    """The references, pointers and array parameters through which a function may write elsewhere."""
    return frozenset(each for found in _INDIRECT.findall(text) for each in found)


def without_objects(names: frozenset[str], text: str) -> frozenset[str]:
    """Those of which the text takes no member."""
    return names.difference(each[::-1] for each in _OWNER_BACKWARDS.findall(text[::-1])) if names else names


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
        plain, members = _written_or_addressed(self._body)
        if self._aliases:
            members.update(self._behind(written_names(_ALIAS.sub(";", self._body))[0]))
        return plain, members

    @cached_property
    def _aliases(self) -> list[tuple[str, list[str]]]:
        """Each local reference or pointer, with the names in its initialiser."""
        body = self._body
        return [
            (name, IDENTIFIER.findall(body, each.end(), body.find(";", each.end())))
            for each in _ALIAS.finditer(body)
            for name in IDENTIFIER.findall(each[1])
        ]

    def _behind(self, names: set[str]) -> list[str]:
        return [each for alias, sources in self._aliases if alias in names for each in sources]

    @cached_property
    def _exposed(self) -> set[str]:
        """The names that it may return a reference or a pointer to, for its caller to write through."""
        result = self.chunk.head.partition("(")[0]
        if "const " in result or not ("&" in result or "*" in result):
            return set()
        places = (each for each in _RETURNED.findall(self._body) if "&" in result or "&" in each)
        return {name for each in places for name in IDENTIFIER.findall(each)}

    def _outside_locals(self, name: str) -> str:
        """Its body, less the scopes in which a local or a parameter has this name."""
        parameters = _INITIALISERS.split(self.chunk.head.partition("(")[2])[0]
        if name in IDENTIFIER.findall(parameters):
            return ""
        text, kept, position, after = self._body, [], 0, 0
        while (start := text.find(name, after)) >= 0:
            before, after = text[max(0, start - _LONGEST_TYPE) : start], start + len(name)
            declared = _TYPE_OF_LOCAL.fullmatch(before, max(map(before.rfind, ";{}")) + 1)
            if declared and _AFTER_DECLARED.match(text, after):
                kept.append(text[position:start])
                inside = max(after, text.find("{", after) + 1) if declared["loop"] else after
                position = after = closing_brace(text, inside)
        return ";".join([*kept, text[position:]])

    @cached_property
    def references(self) -> frozenset[str]:
        """The parameters through which it may write its caller's variables."""
        return reference_names(_CONSTANT_PARAMETER.sub("", self.chunk.head)) & self.names

    def may_write(self, name: str) -> bool:
        plain, members = self.writes
        if name in members or name in self._exposed:
            return True
        if name not in plain:
            return False
        outside = self._outside_locals(name)
        return len(outside) == len(self._body) or name in _written_or_addressed(outside)[0]

    def handed_to(self, callees: frozenset[str]) -> set[str]:
        """The names that it gives to some functions as whole arguments."""
        if not callees:
            return set()
        if callees not in self._handed_on:
            body = self._body
            calls = (
                body[each.end() : body.find(";", each.end())]
                for each in IDENTIFIER.finditer(body)
                if each[0] in callees
            )
            handed = {each for call in calls for each in _WHOLE_ARGUMENT.findall(call)}
            self._handed_on[callees] = handed.union(self._behind(handed))
        return self._handed_on[callees]

    @cached_property
    def free_calls(self) -> frozenset[str]:
        """The capitalised names that it calls as statements."""
        return frozenset(_FREE_CALL.findall(self._body))
