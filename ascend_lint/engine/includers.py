"""Finds the files that include some others. Its table of the whole project is kept between runs."""

import re
from collections.abc import Iterable, Iterator

from msgspec import Raw, Struct, msgpack

from ascend_lint.engine.survey import Survey
from ascend_lint.project.cache import NO_STAMP, Cache, stamp
from ascend_lint.project.listing import SOURCE_SUFFIXES
from ascend_lint.project.workspace import Workspace

_HIDDEN = re.compile(r"/\.[^./]")
_UNLISTED = "/"
"""Stands among the base names for the includes that may lead through a file which the tree lacks."""
_FILES_FOR_A_CHANGE = 50
"""While fewer than one in so many have changed, looking at those in each run costs less than a new table."""

_Users = dict[str, list[int]]
"""For each spelling of an include, the numbers of the files that have it."""
_decode = msgpack.Decoder(_Users).decode


class _Table(Struct):
    paths: list[str] = []
    stamps: list[int] = []
    users: dict[str, Raw] = {}
    """By base name. A run needs few of them, and decodes no others."""


class Includers:
    def __init__(self, workspace: Workspace, survey: Survey, cache: Cache, files: list[str]) -> None:
        self._workspace = workspace
        self._survey = survey
        self._paths: list[str] = []
        self._users: dict[str, _Users] = {}
        """What the table does not hold, or holds outdated."""
        entry = cache.index("includers", workspace.root)
        self._table = entry.get(_Table) or _Table()
        self._unchanged = self._unchanged_among(files)
        changed = [each for each in files if each not in self._unchanged]
        if len(changed) * _FILES_FOR_A_CHANGE > len(files):
            self._table = _Table()
            self._add(files)
            entry.put({"paths": files, "stamps": list(map(survey.stamp, files)), "users": self._users})
        else:
            self._add(changed)
        self._add_unlisted(set(files))

    def _unchanged_among(self, files: list[str]) -> set[str]:
        stored = dict(zip(self._table.paths, self._table.stamps, strict=True))
        unchanged = {each for each in files if each in stored and stored[each] == stamp(each) != NO_STAMP}
        unchanged.difference_update(self._workspace.overlays)
        return unchanged

    def _add(self, paths: Iterable[str]) -> None:
        for path in paths:
            for name in self._survey.includes(path):
                for key in (_base_name(name), _UNLISTED) if _is_unlisted(name) else (_base_name(name),):
                    self._users.setdefault(key, {}).setdefault(name, []).append(len(self._paths))
            self._paths.append(path)

    def _add_unlisted(self, seen: set[str]) -> None:
        pending = list(self._uses(_UNLISTED))
        for name, user in pending:
            for path in set(self._workspace.includes.candidates(name, user)) - seen:
                seen.add(path)
                self._add([path])
                pending += ((each, path) for each in self._survey.includes(path) if _is_unlisted(each))

    def _uses(self, base_name: str) -> Iterator[tuple[str, str]]:
        """Yield each include that ends in the name, with its file."""
        stored, paths = self._table.users.get(base_name), self._table.paths
        for name, numbers in _decode(stored).items() if stored else ():
            yield from ((name, paths[each]) for each in numbers if paths[each] in self._unchanged)
        for name, numbers in self._users.get(base_name, {}).items():
            yield from ((name, self._paths[each]) for each in numbers)

    def of(self, paths: Iterable[str]) -> set[str]:
        """The given files and all that include one, directly or not.

        Only an include that ends in a file's name can mean it, so few have to be resolved.
        """
        candidates = self._workspace.includes.candidates
        aliases: dict[str, set[str]] = {}
        for link, target in self._workspace.tree.links.items():
            aliases.setdefault(target, set()).add(_base_name(link))
        found = set(paths)
        pending = list(found)
        for header in pending:
            for base_name in {_base_name(header), *aliases.get(header, ())}:
                for name, user in self._uses(base_name):
                    if user not in found and header in candidates(name, user):
                        found.add(user)
                        pending.append(user)
        return found


def _base_name(name: str) -> str:
    return name.replace("\\", "/").rpartition("/")[2]


def _is_unlisted(name: str) -> bool:
    """Whether an include may lead through a file that the tree lacks: `impl.tpp` or `.generated/a.h`."""
    return bool(_HIDDEN.search("/" + name)) or ("." in name and not name.lower().endswith(SOURCE_SUFFIXES))
