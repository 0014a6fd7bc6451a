"""Who includes what, going by the names in the text and whatever `#if` says."""

from __future__ import annotations

import re
from collections.abc import Iterable

from ascend_lint.engine.survey import Survey
from ascend_lint.project.cache import digest
from ascend_lint.project.tree import SOURCE_SUFFIXES
from ascend_lint.project.workspace import Workspace

_HIDDEN = re.compile(r"/\.[^./]")


class IncludeGraph:
    def __init__(self, workspace: Workspace, survey: Survey) -> None:
        self._links = workspace.tree.links
        self._candidates = workspace.includes.candidates
        self._survey = survey
        self._resolved: dict[str, list[list[str]]] = {}
        self._closures: dict[str, list[str]] = {}
        self._fingerprints: dict[str, bytes] = {}

    def _headers(self, path: str) -> list[list[str]]:
        if path not in self._resolved:
            # The signs come first, so that they and the includes are of the same text.
            self._survey.signs(path)
            self._resolved[path] = [self._candidates(name, path) for name in self._survey.includes(path)]
        return self._resolved[path]

    def closure(self, path: str) -> list[str]:
        """A file and all that it may read."""
        if path not in self._closures:
            found, seen = [path], {path}
            for each in found:
                for candidates in self._headers(each):
                    for header in candidates:
                        if header not in seen:
                            seen.add(header)
                            found.append(header)
            self._closures[path] = found
        return self._closures[path]

    def fingerprint(self, path: str) -> bytes:
        """It changes with the text of any file in the closure, and with what any include resolves to."""
        closure = self.closure(path)
        for each in closure:
            if each not in self._fingerprints:
                facts = (each, self._survey.signs(each).digest, self._headers(each))
                self._fingerprints[each] = digest(ascii(facts))
        return digest(b"".join(map(self._fingerprints.__getitem__, closure)))

    def includers(self, paths: Iterable[str], among: Iterable[str]) -> set[str]:
        """The given files and all that include one, directly or not.

        Only an include that ends in a file's name can mean it, so few have to be resolved.
        """
        users = self._users_by_name(among)
        by_base_name: dict[str, list[str]] = {}
        for name in users:
            by_base_name.setdefault(_base_name(name), []).append(name)
        aliases: dict[str, set[str]] = {}
        for link, target in self._links.items():
            aliases.setdefault(target, set()).add(_base_name(link))
        found = set(paths)
        pending = list(found)
        for header in pending:
            for base_name in {_base_name(header), *aliases.get(header, ())}:
                for name in by_base_name.get(base_name, ()):
                    for user in users[name]:
                        if user not in found and header in self._candidates(name, user):
                            found.add(user)
                            pending.append(user)
        return found

    def _users_by_name(self, among: Iterable[str]) -> dict[str, list[str]]:
        users: dict[str, list[str]] = {}
        unlisted_names = set()
        paths = list(among)
        seen = set(paths)
        for path in paths:
            for name in self._survey.includes(path):
                if name in users:
                    users[name].append(path)
                else:
                    users[name] = [path]
                    if _is_unlisted(name):
                        unlisted_names.add(name)
                if name in unlisted_names:
                    paths += (new := set(self._candidates(name, path)) - seen)
                    seen |= new
        return users


def _base_name(name: str) -> str:
    return name.replace("\\", "/").rpartition("/")[2]


def _is_unlisted(name: str) -> bool:
    """Whether an include may lead through a file that the tree lacks: `impl.tpp` or `.generated/a.h`."""
    return bool(_HIDDEN.search("/" + name)) or ("." in name and not name.lower().endswith(SOURCE_SUFFIXES))
