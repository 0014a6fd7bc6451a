"""Finds the project that a path belongs to, and the source files in it."""

import os
from collections.abc import Callable, Iterable

from ascend_lint.errors import UsageError, suggestion
from ascend_lint.project.cache import Cache
from ascend_lint.project.listing import UNIT_SUFFIXES, Listing, updated

_ROOT_MARKERS = (".git", ".ascend-lint.yaml")


def is_unit(path: str) -> bool:
    """Whether the file is compiled itself rather than included."""
    return path.lower().endswith(UNIT_SUFFIXES)


def is_within(path: str, folder: str) -> bool:
    return path == folder or path.startswith(folder.rstrip(os.sep) + os.sep)


def ancestors(path: str) -> list[str]:
    """The folders above a path, nearest first."""
    found = []
    while (parent := os.path.dirname(path)) != path:
        found.append(path := parent)
    return found


def existing(path: str) -> str:
    absolute = os.path.realpath(path)
    if not os.path.lexists(absolute):
        folder, name = os.path.split(path.rstrip(os.sep))
        siblings = os.listdir(folder or ".") if os.path.isdir(folder or ".") else []
        hint = suggestion(name, siblings).replace("'", "'" + os.path.join(folder, ""), 1)
        raise UsageError(f"no such file or folder: {path}{hint}")
    return absolute


def project_root(path: str) -> str:
    """Return the folder in which includes, and the kernels that include a header, are looked for."""
    folders = [path] * os.path.isdir(path) + ancestors(path)
    too_wide = {os.path.realpath(os.path.expanduser("~")), folders[-1]}
    for marker in _ROOT_MARKERS:
        for folder in folders:
            if folder not in too_wide and os.path.exists(os.path.join(folder, marker)):
                return folder
    here = os.path.realpath(os.getcwd())
    if here in folders and here not in too_wide:
        return here
    operators = (
        os.path.dirname(each) for each in folders if os.path.basename(each) in ("op_kernel", "op_host")
    )
    return next(operators, folders[0])


class Tree:
    """Every source file below a folder, ignored ones too, since includes resolve into them."""

    def __init__(self, root: str, cache: Cache | None = None) -> None:
        entry = (cache or Cache(False)).index("folders", root)
        known = entry.get(Listing) or Listing()
        listing = updated(known, root)
        if listing != known:
            entry.put(listing)
        self.root = root
        self.files = listing.files
        self.links = {each: os.path.realpath(each) for each in listing.links}
        """The files that are symbolic links, with their targets."""
        self.unreadable = {os.path.dirname(folder): cause for folder, cause in listing.unreadable.items()}
        self._ignore_files = listing.ignore_files

    def not_ignored(self, folder: str) -> list[str]:
        """The files below a folder that no `.gitignore` excludes. Asking for an ignored folder overrides."""
        prefix = os.path.join(folder, "")
        files = [each for each in self.files if each.startswith(prefix)]
        rules = []
        for path in sorted(self._ignore_files, key=len, reverse=True):
            base = os.path.dirname(path)
            if is_within(base, folder) or is_within(folder, base):
                with open(path, encoding="utf-8-sig", errors="replace") as file:
                    verdict = matcher(base, file.read().splitlines())
                if not verdict(os.path.join(folder, "")):
                    rules.append((os.path.join(base, ""), verdict))

        def is_ignored(path: str) -> bool:
            verdicts = (verdict(path) for base, verdict in rules if path.startswith(base))
            return next((each for each in verdicts if each is not None), False)

        return [each for each in files if not is_ignored(each)]


def matcher(base: str, patterns: Iterable[str]) -> Callable[[str], bool | None]:
    """Return a test for gitignore-style patterns: True if matched, False if re-included, else None."""
    from pathspec import GitIgnoreSpec

    spec = GitIgnoreSpec([])
    for pattern in patterns:
        try:
            spec += GitIgnoreSpec.from_lines([pattern])
        except ValueError:
            continue  # git ignores a malformed pattern too
    prefix = os.path.join(base, "")
    return lambda path: spec.check_file(path[len(prefix) :]).include if path.startswith(prefix) else None
