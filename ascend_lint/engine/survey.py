"""A quick look at each file's text, to learn which files are worth evaluating."""

from __future__ import annotations

import re
from collections.abc import Iterable
from enum import IntFlag, auto
from hashlib import blake2b

from msgspec import Struct

from ascend_lint.catalog import Catalog
from ascend_lint.project.platforms import folder_chips
from ascend_lint.project.text import Unreadable
from ascend_lint.project.tree import is_unit
from ascend_lint.project.workspace import Workspace
from ascend_lint.semantics.capacities import Capacities
from ascend_lint.syntax.source import SourceFile

_INCLUDE = re.compile(r'include[ \t]*\(?["<]([^">\n]+)[">]')
_ENTRY = re.compile(r"__global__[^;{}]*\{")


class Has(IntFlag):
    SYNC = auto()
    REGISTRATION = auto()
    CAPACITY = auto()
    LOOSE_CAPACITY = auto()
    """One that nothing ties to a chip."""
    ENTRY = auto()
    LAUNCH = auto()


class Glance(Struct, array_like=True):
    digest: bytes = b""
    has: int = 0
    entries: int = 0
    includes: list[str] = []
    unreadable: str = ""


class Survey:
    def __init__(self, workspace: Workspace, catalog: Catalog) -> None:
        self._workspace = workspace
        self._chips = list(catalog.chips.values())
        self._capacities = Capacities(self._chips)
        self._sync_words = _stems(catalog.sdk.call_names(["flag-set", "flag-wait", "barrier"]))
        self.glances: dict[str, Glance] = {}
        self._included: dict[str, list[str]] = {}

    def glance(self, path: str) -> Glance:
        if path not in self.glances:
            self.glances[path] = self._look_at(path)
        return self.glances[path]

    def _look_at(self, path: str) -> Glance:
        try:
            text = self._workspace.read(path)
        except Unreadable as error:
            return Glance(unreadable=str(error))
        glance = Glance(
            blake2b(text.encode(errors="replace"), digest_size=16).digest(), includes=_INCLUDE.findall(text)
        )
        literals = (
            self._capacities.literals(SourceFile(path, text)) if self._capacities.may_be_in(text) else []
        )
        is_tied = literals and folder_chips(path, self._workspace.root, self._chips)
        signs = {
            Has.SYNC: any(word in text for word in self._sync_words),
            Has.REGISTRATION: "REGIST_" in text,
            Has.ENTRY: "__global__" in text,
            Has.LAUNCH: "<<<" in text,
            Has.CAPACITY: bool(literals),
            Has.LOOSE_CAPACITY: not is_tied and not all(each.is_tied for each in literals),
        }
        glance.has = sum(sign for sign, is_seen in signs.items() if is_seen)
        glance.entries = len(_ENTRY.findall(text)) if signs[Has.ENTRY] else 0
        return glance

    def included(self, path: str) -> list[str]:
        """The headers that a file names, whatever `#if` says."""
        if path not in self._included:
            candidates = self._workspace.includes.candidates
            self._included[path] = [
                each for name in self.glance(path).includes for each in candidates(name, path)
            ]
        return self._included[path]

    def closure(self, path: str) -> list[str]:
        found, seen = [path], {path}
        for each in found:
            for header in self.included(each):
                if header not in seen:
                    seen.add(header)
                    found.append(header)
        return found

    def includers(self, paths: Iterable[str], among: Iterable[str]) -> set[str]:
        """The given files and all that include one, directly or not."""
        direct: dict[str, list[str]] = {}
        for path in among:
            for header in self.included(path):
                direct.setdefault(header, []).append(path)
        found = set(paths)
        pending = list(found)
        while pending:
            new = [each for each in direct.get(pending.pop(), ()) if each not in found]
            found.update(new)
            pending += new
        return found

    def signs(self, path: str) -> int:
        """What a root file and its headers have. The entries of another root that it includes are not its own."""
        found = 0
        for each in self.closure(path):
            is_foreign = each != path and is_unit(each)
            found |= self.glance(each).has & ~(Has.ENTRY if is_foreign else 0)
        return found


def _stems(names: Iterable[str]) -> list[str]:
    """Fewer words to search for: the first nine letters of each name."""
    return sorted({name[:9] if name.startswith(("asc_sync", "CrossCore")) else name for name in names})
