"""Lists the source files below a folder, reading again only the folders that have changed."""

import os

from msgspec import Struct

from ascend_lint.project.cache import NO_STAMP, stamp

UNIT_SUFFIXES = (".cpp", ".cc", ".cxx", ".asc", ".cce")
SOURCE_SUFFIXES = (*UNIT_SUFFIXES, ".h", ".hpp", ".hh", ".hxx", ".inc", ".inl")


class Listing(Struct):
    """Each folder's path ends in a separator."""

    stamps: dict[str, int] = {}
    """Of each folder, after that of its parent."""
    files: list[str] = []
    links: list[str] = []
    """Those of the files that are symbolic links."""
    ignore_files: list[str] = []
    unreadable: dict[str, str] = {}


def updated(known: Listing, root: str) -> Listing:
    """Return `known` itself if nothing has changed."""
    top = os.path.join(root, "")
    stamps = {folder: stamp(folder) for folder in known.stamps or [top]}
    changed = [folder for folder, now in stamps.items() if now == NO_STAMP or now != known.stamps.get(folder)]
    if not changed:
        return known
    new, inner = Listing(stamps), set[str]()
    for folder in changed:
        for each in _read(folder, new):
            inner.add(each)
            if each not in stamps:
                stamps[each] = stamp(each)
                changed.append(each)
    read = set(changed)
    present = {top: stamps.pop(top)}
    for folder, now in stamps.items():
        parent = _folder_of(folder[:-1])
        if parent in present and (folder in inner or parent not in read):
            present[folder] = now
    kept = present.keys() - read

    def merged(old: list[str], fresh: list[str]) -> list[str]:
        still_there = [each for each in old if _folder_of(each) in kept]
        return sorted(still_there + [each for each in fresh if _folder_of(each) in present])

    return Listing(
        present,
        merged(known.files, new.files),
        merged(known.links, new.links),
        merged(known.ignore_files, new.ignore_files),
        {folder: cause for folder, cause in new.unreadable.items() if folder in present},
    )


def _folder_of(path: str) -> str:
    return path[: path.rindex(os.sep) + 1]


def _read(folder: str, listing: Listing) -> list[str]:
    """Add a folder's own files, and return its folders."""
    folders = []
    try:
        with os.scandir(folder) as entries:
            for entry in entries:
                name = entry.name
                if entry.is_dir(follow_symlinks=False):
                    if name[0] != ".":
                        folders.append(entry.path + os.sep)
                elif name.lower().endswith(SOURCE_SUFFIXES):
                    listing.files.append(entry.path)
                    if entry.is_symlink():
                        listing.links.append(entry.path)
                elif name == ".gitignore":
                    listing.ignore_files.append(entry.path)
    except OSError as error:
        listing.stamps[folder] = NO_STAMP
        listing.unreadable[folder] = error.strerror or str(error)
    return folders
