"""A translation unit: its declarations by namespace and name, none of them parsed yet."""

import re
from collections import defaultdict
from functools import cache, cached_property

from ascend_lint.syntax.mentions import Mentions
from ascend_lint.syntax.outline import Chunk, Outline
from ascend_lint.syntax.pieces import Piece, Span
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
        bare = [chunk for chunk in outline.chunks if chunk.kind == "statement"]
        self.key_statements = [chunk for chunk in bare if chunk.at.text.startswith("ASCENDC_TPL")]
        self.statements = [chunk for chunk in bare if chunk not in self.key_statements]
        self.qualified: dict[tuple[str, str], list[Chunk]] = {}
        self.mentions = cache(piece.text.__contains__)
        for chunk in outline.chunks:
            table = self.names.setdefault(chunk.path, {})
            for name in dict.fromkeys(chunk.names):
                if chunk.qualifiers:
                    self.qualified.setdefault((chunk.qualifiers[-1], name), []).append(chunk)
                else:
                    table.setdefault(name, []).append(chunk)

    @cached_property
    def entries(self) -> list[Chunk]:
        has_any = self.mentions("__global__")
        return [chunk for chunk in self.outline.functions if chunk.is_entry] if has_any else []

    @cached_property
    def functions(self) -> list[Mentions]:
        return [Mentions(chunk) for chunk in self.outline.functions]

    @cached_property
    def mentioning(self) -> dict[str, list[Mentions]]:
        index: defaultdict[str, list[Mentions]] = defaultdict(list)
        for function in self.functions:
            for name in function.names:
                index[name].append(function)
        return dict(index)

    @cached_property
    def types_mentioning(self) -> dict[str, list[str]]:
        """For each name, the classes and aliases whose bases, fields or definitions mention it."""
        index: dict[str, list[str]] = {}
        pending = [each for each in self.outline.chunks if each.kind in ("class", "other")]
        for chunk in pending:
            pending += (each for each in chunk.members if each.kind == "class")
            texts = [chunk.head, *(each.head for each in chunk.members if each.kind != "function")]
            for name in set(IDENTIFIER.findall(" ".join(texts))):
                index.setdefault(name, []).extend(chunk.names[:1])
        return index

    @cached_property
    def taking_references(self) -> list[Mentions]:
        return [each for each in self.functions if each.takes_number or each.references]

    @cached_property
    def _chunks(self) -> list[Chunk]:
        chunks = list(self.outline.chunks)
        for chunk in chunks:
            chunks += chunk.members
        return chunks

    @cached_property
    def variables(self) -> list[Chunk]:
        return [chunk for chunk in self._chunks if chunk.kind == "other"]

    @cached_property
    def declared_names(self) -> frozenset[str]:
        return frozenset(name for chunk in self._chunks for name in chunk.names)

    @cached_property
    def callable_names(self) -> frozenset[str]:
        """Those of functions and types."""
        return frozenset(
            name
            for chunk in self._chunks
            if chunk.kind != "other" or chunk.head.startswith("using")
            for name in chunk.names
        )


class Unit:
    def __init__(self, files: list[FileIndex]) -> None:
        self.files = files
        self._tables: dict[Path, list[dict[str, list[Chunk]]]] = {}
        self._found: dict[tuple[Path, str], list[Chunk]] = {}
        self._qualified: dict[tuple[str, str], list[Chunk]] = {}
        self._usings: dict[Path, dict[Path, None]] = {}
        self._seen_from: dict[tuple[Path, str], list[tuple[Path, list[Chunk]]]] = {}
        self._written: dict[Span, set[str]] = {}
        self._visible: dict[Path, list[Path]] = {}
        for file in files:
            for path, table in file.names.items():
                self._tables.setdefault(path, []).append(table)
            for path, used in file.usings:
                self._usings.setdefault(path, {})[used] = None
        self.unbalanced = next((file.outline.unbalanced for file in files if file.outline.unbalanced), None)
        self.namespaces = {path[:end] for path in self._tables for end in range(len(path) + 1)}

    def visible(self, path: Path, name: str) -> list[tuple[Path, list[Chunk]]]:
        """Where a namespace finds a name, and its declarations there; none if it names a namespace."""
        found = self._seen_from.get((path, name))
        if found is None:
            homes = self._used_by(path)
            found = self._seen_from[path, name] = [
                (each, chunks)
                for each in homes
                for chunks in [[] if (*each, name) in self.namespaces else self.declared(each, name)]
                if chunks or (*each, name) in self.namespaces
            ]
        return found

    def _used_by(self, path: Path) -> list[Path]:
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

    @cached_property
    def pieces(self) -> set[Piece]:
        return {file.outline.piece for file in self.files}

    @cached_property
    def functions(self) -> list[Mentions]:
        return [each for file in self.files for each in file.functions]

    @cached_property
    def declared_names(self) -> frozenset[str]:
        return frozenset().union(*(file.declared_names for file in self.files))

    @cached_property
    def callable_names(self) -> frozenset[str]:
        return frozenset().union(*(file.callable_names for file in self.files))

    @cached_property
    def _mentioning(self) -> list[dict[str, list[Mentions]]]:
        return [file.mentioning for file in self.files if file.functions]

    def mentioning(self, name: str) -> list[Mentions]:
        return [each for index in self._mentioning if name in index for each in index[name]]

    @cached_property
    def _named(self) -> dict[str, list[Mentions]]:
        found: dict[str, list[Mentions]] = {}
        for each in self.functions:
            # Whatever these write is a new object's, or is written before the loops begin.
            if not (each.is_lifecycle or each.name.startswith("Init")):
                found.setdefault(each.name, []).append(each)
        return found

    def written_below(self, at: Span) -> set[str]:
        """The names that some code's callees assign to. Of namesakes, those in its own file count."""
        if at not in self._written:
            named = self._named
            written: set[str] = set()
            called = list(named.keys() & IDENTIFIER.findall(at.text))
            seen = set(called)
            for name in called:
                every = named[name]
                for function in [each for each in every if each.chunk.at.piece is at.piece] or every[:3]:
                    written.update(*function.writes)
                    called += (new := (named.keys() & function.names) - seen)
                    seen |= new
            self._written[at] = written
        return self._written[at]

    def types_mentioning(self, name: str) -> list[str]:
        return [each for file in self.files for each in file.types_mentioning.get(name, ())]

    def has_as_template_argument(self, function: str) -> bool:
        """Whether some class or alias names a function or a method so."""
        texts = [file.outline.piece.text for file in self.files if function in file.types_mentioning]
        pattern = rf"[<,]\s*(?:&[\w\s<>:]*::|&)?{function}\s*(?:<[^;()]*>\s*)?[,>]"
        return any(re.search(pattern, each) for each in texts)

    def mentions(self, word: str) -> bool:
        return any(file.mentions(word) for file in self.files)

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
            self._qualified[key] = [
                c for file in self.files if key in file.qualified for c in file.qualified[key]
            ]
        return self._qualified[key]
