"""A quick look at each file's text, to learn which files are worth evaluating."""

import re
from functools import cached_property
from typing import TYPE_CHECKING

from msgspec import Raw, Struct, msgpack

from ascend_lint.catalog.sdk import Sdk
from ascend_lint.engine.needs import HOST_QUERY, LAUNCH, REGISTRATION, Kinds, Needs
from ascend_lint.engine.resident import Resident
from ascend_lint.project.cache import NO_STAMP, Cache, digest, stamp
from ascend_lint.project.platforms import folder_chips
from ascend_lint.project.text import Unreadable
from ascend_lint.project.workspace import Workspace
from ascend_lint.syntax.source import SourceFile

if TYPE_CHECKING:
    from ascend_lint.semantics.capacities import Capacities

_INCLUDE = re.compile(r'include\s*\(?\s*("[^"\n]+"|<[^>\n]+>)')
# `#include CHOSEN` mostly means one of these.
_DEFINED_HEADER = re.compile(r'define[ \t]+\w+[ \t]+("[^"\n]+\.(?:h\w*|in[cl])")')
_COMPUTED_INCLUDE = re.compile(r'#(?:[ \t]|\\[ \t]*\n|/\*(?s:.{0,200}?)\*/)*include[ \t]*[^ \t"<]')
_ENTRY = re.compile(r"__global__[^;{}]*\{")
_STEMS = ("CrossCore", "asc_sync_")
_ENTRIES_FOR_A_LOOK = 2000
"""Writing so many costs more than looking at one edited file again."""


class Signs(Struct, array_like=True, gc=False):
    digest: bytes = b""
    kinds: tuple[str, ...] = ()
    """The kinds of event whose calls it names."""
    entries: int = 0
    has_entry: bool = False
    has_launch: bool = False
    has_capacity: bool = False
    has_loose_capacity: bool = False
    """One that nothing ties to a chip."""
    has_computed_include: bool = False
    tagged_chips: tuple[str, ...] = ()
    unreadable: str = ""
    host_kinds: tuple[str, ...] = ()
    length: int = 0


class _Glance(Struct, array_like=True, gc=False):
    stamp: int
    includes: tuple[str, ...]
    signs: Signs | None = None
    """Left out while all that matters is what the file includes."""


_decode = msgpack.Decoder(_Glance).decode


class Survey:
    def __init__(self, workspace: Workspace, needs: Needs, cache: Cache, resident: Resident) -> None:
        self._workspace = workspace
        self._words = _words(workspace.catalog.sdk, needs.kinds)
        self._seeks_capacities = bool(needs.size_rules)
        sdk = workspace.catalog.sdk
        self._patterns = [
            (kind, re.compile(each)) for kind in needs.kinds for each in sdk.signs.get(kind, ())
        ]
        self._host_kinds = needs.host_kinds
        sought = (self._seeks_capacities, needs.kinds | needs.host_kinds)
        self._entry = cache.index("files", workspace.root, self._words, *sought)
        self._stored: dict[str, Raw | _Glance] = resident.of_disk(
            (workspace.root, workspace.catalog, *sought), lambda: {**(self._entry.get(dict[str, Raw]) or {})}
        )
        """Each is decoded when it is needed, since a run on a few files needs few."""
        self._current: dict[str, _Glance] = {}
        self._news = 0

    def includes(self, path: str) -> tuple[str, ...]:
        """The headers that a file names, whatever `#if` says."""
        return (self._current.get(path) or self._glance(path, False)).includes

    def stamp(self, path: str) -> int:
        """That of the text which the includes are from."""
        return (self._current.get(path) or self._glance(path, False)).stamp

    def signs(self, path: str) -> Signs:
        glance = self._current.get(path)
        signs = (glance and glance.signs) or self._glance(path, True).signs
        assert signs is not None
        return signs

    def close(self) -> None:
        if self._news * _ENTRIES_FOR_A_LOOK > len(self._stored):
            present = {*self._workspace.tree.files, *self._current}
            self._entry.put({path: each for path, each in self._stored.items() if path in present})

    def _glance(self, path: str, with_signs: bool) -> _Glance:
        now = NO_STAMP if path in self._workspace.overlays else stamp(path)
        stored = self._stored.get(path)
        glance = _decode(stored) if isinstance(stored, Raw) else stored
        if glance is None or glance.stamp != now or (with_signs and glance.signs is None):
            glance = self._look_at(path, now, with_signs)
            if glance.stamp != NO_STAMP:
                self._stored[path] = glance
                self._news += 1
        self._current[path] = glance
        return glance

    def _look_at(self, path: str, file_stamp: int, with_signs: bool) -> _Glance:
        try:
            text = self._workspace.read(path)
        except Unreadable as error:
            return _Glance(NO_STAMP, (), Signs(unreadable=str(error)))
        names = tuple(each[1:-1] for each in _INCLUDE.findall(text) + _DEFINED_HEADER.findall(text))
        return _Glance(file_stamp, names, self._signs_in(path, text) if with_signs else None)

    def _signs_in(self, path: str, text: str) -> Signs:
        chips = self._workspace.catalog.chips.values()
        is_worth_reading = self._seeks_capacities and self._capacities.may_be_in(text)
        literals = self._capacities.literals(SourceFile(path, text)) if is_worth_reading else []
        is_loose = not all(each.is_tied for each in literals)
        has_entry = "__global__" in text
        found = {kind for word, kinds in self._words.items() if word in text for kind in kinds}
        found.update(kind for kind, pattern in self._patterns if kind not in found and pattern.search(text))
        return Signs(
            digest(text),
            tuple(found),
            len(_ENTRY.findall(text)) if has_entry else 0,
            has_entry,
            has_launch="<<<" in text,
            has_capacity=bool(literals),
            has_loose_capacity=is_loose and not folder_chips(path, self._workspace.root, chips),
            has_computed_include=_has_computed_include(path, text),
            tagged_chips=self._workspace.platforms.tagged_chips(text),
            host_kinds=self._host_signs(text) if self._host_kinds else (),
            length=len(text),
        )

    def _host_signs(self, text: str) -> tuple[str, ...]:
        from ascend_lint.semantics import core_literals, host_queries

        counts = {count for chip in self._workspace.catalog.chips.values() for count in chip.core_counts}
        launches = LAUNCH in self._host_kinds and core_literals.may_size_launch(text, counts)
        queries = HOST_QUERY in self._host_kinds and host_queries.may_hold_misuse(text)
        return (LAUNCH,) * launches + (HOST_QUERY,) * queries

    @cached_property
    def _capacities(self) -> Capacities:
        from ascend_lint.semantics.capacities import Capacities

        return Capacities(self._workspace.catalog.chips.values())


def _has_computed_include(path: str, text: str) -> bool:
    """Most that the text seems to have are prose in a comment."""
    return bool(_COMPUTED_INCLUDE.search(text) and _COMPUTED_INCLUDE.search(SourceFile(path, text).code))


def _words(sdk: Sdk, kinds: Kinds) -> dict[str, set[str]]:
    """What to search for, and the kinds that each word may mean. Names with one stem share one search."""
    words = {"REGIST_": {REGISTRATION}}
    for kind in kinds - {REGISTRATION, *sdk.signs}:
        for name in sdk.call_names([kind]):
            words.setdefault(next(filter(name.startswith, _STEMS), name), set()).add(kind)
    return words
