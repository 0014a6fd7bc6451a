"""A translation unit: its declarations by namespace and name, none of them parsed yet."""

from __future__ import annotations

from functools import cached_property

from ascend_lint.syntax.mentions import Mentions
from ascend_lint.syntax.outline import Chunk, Outline
from ascend_lint.syntax.pieces import Piece
from ascend_lint.syntax.source import IDENTIFIER

Path = tuple[str, ...]


class FileIndex:
    """One piece's declarations, shared by every unit that includes it."""

    def __init__(self, piece: Piece) -> None:
        self.outline = outline = Outline(piece)
        self.names: dict[Path, dict[str, list[Chunk]]] = {}
        self.usings = [
            (chunk.path, tuple(IDENTIFIER.findall(chunk.at.text)[2:]))
            for chunk in outline.chunks
            if chunk.kind == "using"
        ]
        self.statements = [chunk for chunk in outline.chunks if chunk.kind == "statement"]
        self.qualified: dict[tuple[str, str], list[Chunk]] = {}
        for chunk in outline.chunks:
            table = self.names.setdefault(chunk.path, {})
            for name in dict.fromkeys(chunk.names):
                if chunk.qualifiers:
                    self.qualified.setdefault((chunk.qualifiers[-1], name), []).append(chunk)
                else:
                    table.setdefault(name, []).append(chunk)

    @cached_property
    def entries(self) -> list[Chunk]:
        has_any = "__global__" in self.outline.piece.text
        return [chunk for chunk in self.outline.functions if chunk.is_entry] if has_any else []

    @cached_property
    def mentions(self) -> list[Mentions]:
        return [Mentions(chunk) for chunk in self.outline.functions]


class Unit:
    def __init__(self, files: list[FileIndex]) -> None:
        self.files = files
        self._tables: dict[Path, list[dict[str, list[Chunk]]]] = {}
        self._found: dict[tuple[Path, str], list[Chunk]] = {}
        self._qualified: dict[tuple[str, str], list[Chunk]] = {}
        self._usings: dict[Path, dict[Path, None]] = {}
        self._visible: dict[Path, list[Path]] = {}
        for file in files:
            for path, table in file.names.items():
                self._tables.setdefault(path, []).append(table)
            for path, used in file.usings:
                self._usings.setdefault(path, {})[used] = None
        self.namespaces = {path[:end] for path in self._tables for end in range(len(path) + 1)}

    def visible_from(self, path: Path) -> list[Path]:
        """The namespace and those that its using-directives bring in."""
        if path not in self._visible:
            found = self._visible[path] = [path]
            for each in found:
                for used in self._usings.get(each, ()):
                    homes = [each[:end] for end in range(len(each), -1, -1)] + found
                    target = next((home + used for home in homes if home + used in self.namespaces), path)
                    if target not in found:
                        found.append(target)
        return self._visible[path]

    def mentions(self, word: str) -> bool:
        return any(word in file.outline.piece.text for file in self.files)

    def declared(self, path: Path, name: str) -> list[Chunk]:
        found = self._found.get((path, name))
        if found is None:
            tables = self._tables.get(path, ())
            found = self._found[path, name] = [c for table in tables if name in table for c in table[name]]
        return found

    def defined_outside(self, owner: str, name: str) -> list[Chunk]:
        """The definitions written as `owner::name`."""
        key = (owner, name)
        if key not in self._qualified:
            self._qualified[key] = [c for file in self.files if key in file.qualified for c in file.qualified[key]]
        return self._qualified[key]
