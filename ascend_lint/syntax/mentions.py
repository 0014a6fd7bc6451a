"""Which names a function mentions and writes, read from its text without parsing it.

The answers err towards more names. They decide only what the evaluator may skip.
"""

from __future__ import annotations

import re
from functools import cached_property
from typing import NamedTuple

from ascend_lint.syntax.outline import Chunk
from ascend_lint.syntax.source import IDENTIFIER

# Matched against reversed text, so that each search starts at the rare operator and not at every word.
_WRITTEN_BACKWARDS = re.compile(
    r"(?:=(?<!==)(?![=!]|[<>][^<>])(?:[-+*/%&|^]|<<|>>)?|\+\+|--)\s*"
    r"(?:\](?:[^\[\]]|\][^\[\]]*\[)*\[\s*)*\)?(\w+)\s*(\.|>-)?"
)
_STEPPED = re.compile(r"(?:\+\+|--)[\s(*]*((?:\w+\s*(?:\[[^;\]]*\]\s*)*(?:\.|->)\s*)*)(\w+)")
_DECLARED = re.compile(r"(?:[\w>]\s+|[\w>]\s*\*\s*)(?<!return )(?<!else )([A-Za-z_]\w*)\s*(?:=(?!=)|[;,)\[{(])")
_REFERENCE = re.compile(r"[\w>]\s*&\s*(\w+)\s*[=,)]")
_NUMBER_OUT = re.compile(r"[(,]\s*(?:u?int\d*(?:_t)?|bool|size_t|auto)\s*(?:[&*]|\w+\s*\[)")
_MEMBER = re.compile(r"(?:\.|->|::)\s*(\w+)")
_CONTROL = re.compile(r"\b(?:if|for|while|switch|case)\b")
_FREE_CALL = re.compile(r"(?<![\w.>:])([A-Za-z_]\w*)\s*(?:<[^;(){}]*>\s*)?\(")
_OBJECT_USE = re.compile(r"[}\]]\s*\(|\(\s*\)\s*\(|this\s*\)\s*\(")
_LOCAL_TYPE = re.compile(r"[;{}]\s*(?:const\s+)?(?:\w+\s*::\s*)*(\w+)\s*(?:<[^;]*>)?\s+\w+\s*[;{\[]")
_STATEMENT = re.compile(r"[^;{}]+")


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


class Statement(NamedTuple):
    names: frozenset[str]
    outer_names: frozenset[str]
    """Those that are not the function's own variables."""
    writes: frozenset[str]
    controls: bool
    returns: bool


class Mentions:
    def __init__(self, chunk: Chunk) -> None:
        self.chunk = chunk
        self.name = chunk.name.lstrip("~")
        self.names = frozenset(IDENTIFIER.findall(self._body))
        owner = chunk.owner.name if chunk.owner else "".join(chunk.qualifiers[-1:])
        self.is_lifecycle = self.name == owner
        self.has_output = bool(_NUMBER_OUT.search(chunk.head))
        """Whether it may write a number of its caller's through a parameter."""

    @property
    def is_host(self) -> bool:
        return not re.search(r"aicore|__global__|__sim[dt]_", self.chunk.head)

    @property
    def _body(self) -> str:
        return self.chunk.body.text if self.chunk.body else ""

    @cached_property
    def locals(self) -> frozenset[str]:
        text = self.chunk.at.text
        return frozenset(_DECLARED.findall(text) + _REFERENCE.findall(text)) - frozenset(_MEMBER.findall(text))

    @cached_property
    def writes(self) -> frozenset[str]:
        """The fields and globals that it assigns to."""
        text = self.chunk.at.text
        plain, members = written_names(self._body)
        if not plain:
            return frozenset(members)
        aliases = [each for each in _REFERENCE.finditer(text) if each[1] in plain]
        for alias in aliases:
            if alias[0].endswith("=") and re.search(rf"[;{{}})]\s*(?:\+\+|--)?{alias[1]}\s*[-+=^|\[;]", text):
                members.update(IDENTIFIER.findall(text, alias.end(), text.find(";", alias.end())))
        return frozenset(members | plain.difference(_DECLARED.findall(text), (each[1] for each in aliases)))

    @cached_property
    def statements(self) -> list[Statement]:
        found = []
        in_header = 0
        for text in _STATEMENT.findall(self._body):
            names = frozenset(IDENTIFIER.findall(text))
            controls = bool(in_header) or bool(_CONTROL.search(text))
            in_header = 2 if "for" in names and text.count("(") > text.count(")") else max(0, in_header - 1)
            if names:
                plain, members = written_names(text)
                # A declaration writes its variable, whichever way it is initialised.
                plain.update(_DECLARED.findall(text + ";"))
                found.append(
                    Statement(names, names - self.locals, frozenset(plain | members), controls, "return" in names)
                )
        return found

    @cached_property
    def free_calls(self) -> frozenset[str]:
        return frozenset(_FREE_CALL.findall(self._body))

    @cached_property
    def local_types(self) -> frozenset[str]:
        return frozenset(_LOCAL_TYPE.findall(self._body))

    @cached_property
    def calls_temporary(self) -> bool:
        return bool(_OBJECT_USE.search(self._body))
