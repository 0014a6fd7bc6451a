"""Tells the stages that the asked headers can have a bearing on from the rest of their kernel.

An operator has a class for each group of tiling keys, each in its own header, and most edits are to one.
"""

import re
from collections.abc import Collection, Iterable, Iterator

from ascend_lint.semantics.relevance import Relevance
from ascend_lint.semantics.unit import Unit
from ascend_lint.semantics.values import (
    ClassTemplate,
    ClassType,
    Frame,
    Function,
    Listed,
    Object,
    Overloads,
    Value,
)
from ascend_lint.syntax.mentions import Mentions
from ascend_lint.syntax.outline import Chunk
from ascend_lint.syntax.preprocessor import Preprocessed
from ascend_lint.syntax.source import IDENTIFIER

_USING_DECLARATION = re.compile(r"using\b[^=]*$")


def with_macro_users(asked: Collection[str], read: Preprocessed) -> list[str]:
    """Add the files that use their macros, since a macro leaves no name behind. Empty if all is affected."""
    found = list(asked)
    for path in found:
        macros = [name for name, each in read.macros.items() if each.body.file.path == path]
        others = (each for each in read.files if each.path not in found)
        found += [each.path for each in others if any(map(each.mentions, macros))]
    # The rows of the template keys shape every build.
    return [] if any(each.path in found and "ASCENDC_TPL" in each.code for each in read.files) else found


class Focus:
    def __init__(self, unit: Unit, relevance: Relevance, asked: Collection[str]) -> None:
        self._unit = unit
        own = [each for each in unit.files if each.outline.piece.has_text_of(asked)]
        self._names = self._spread(
            [
                name
                for each in own
                for chunk in each.outline.chunks
                if _declares(chunk)
                for name in chunk.names
            ]
            + [self._declared_by(function) for each in own for function in each.functions]
        )
        """The classes, functions and constants that the headers declare, or that mention such a name."""
        inert = self._names.difference(map(self._declared_by, relevance.reaching.values()))
        users = (function for name in inert for function in unit.mentioning(name))
        self._dispatchers = {each.chunk for each in (*users, *(f for file in own for f in file.functions))}
        """The functions that may choose a stage, or its arguments, by what the headers say."""

    def _declared_by(self, function: Mentions) -> str:
        is_method = function.owner and all(function.owner not in each for each in self._unit.namespaces)
        return function.owner if is_method else function.name

    def _spread(self, names: list[str]) -> set[str]:
        found: set[str] = set()
        for name in names:
            if name not in found:
                found.add(name)
                names += map(self._declared_by, self._unit.mentioning(name))
                names += self._unit.types_mentioning(name)
        return found

    def concerns(self, stage: Function, involved: Iterable[Value], caller: Frame | None) -> bool:
        named = {*_class_names(involved), *IDENTIFIER.findall(stage.chunk.head if stage.chunk else "")}
        while caller and not (caller.function and caller.function.chunk in self._dispatchers):
            caller = caller.caller
        return caller is not None or not self._names.isdisjoint(named)


def _declares(chunk: Chunk) -> bool:
    return chunk.kind in ("class", "enum") or (
        chunk.kind == "other" and not _USING_DECLARATION.match(chunk.head)
    )


def _class_names(values: Iterable[Value]) -> Iterator[str]:
    pending, seen = list(values), set()
    for each in pending:
        if isinstance(each, Object):
            pending.append(each.type)
        elif isinstance(each, Listed):
            pending += each.items
        elif isinstance(each, ClassType) and each not in seen:
            seen.add(each)
            pending += each.arguments
            yield each.template.name
        elif isinstance(each, ClassTemplate | Overloads):
            yield each.name
