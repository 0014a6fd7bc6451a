"""Resolves includes without a build system."""

import os
import re
from collections.abc import Iterable
from os.path import commonpath

from ascend_lint.catalog.sdk import Sdk
from ascend_lint.project.listing import SOURCE_SUFFIXES

_TEST_FOLDER = re.compile(r"[/\\](?:tests?|ut|stubs?)[/\\]")
KERNEL_FOLDER, HOST_FOLDER = (f"{os.sep}{each}{os.sep}" for each in ("op_kernel", "op_host"))


def is_test_code(path: str, root: str) -> bool:
    return bool(_TEST_FOLDER.search(path, len(root)))


def _shared_depth(first: str, second: str) -> int:
    return commonpath([first, second]).count(os.sep)


def nearest(candidates: Iterable[str], path: str) -> list[str]:
    depths = {each: _shared_depth(each, path) for each in candidates}
    best = max(depths.values(), default=0)
    return [each for each, depth in depths.items() if depth == best]


class Includes:
    def __init__(self, root: str, files: Iterable[str], folders: Iterable[str], sdk: Sdk) -> None:
        self._root = root
        self._folders = tuple(folders)
        self._sdk = sdk
        self._files = dict.fromkeys(files)
        self._by_name: dict[str, list[str]] = {}
        for path in sorted(self._files):
            self._by_name.setdefault(path.rpartition(os.sep)[2], []).append(path)
        self._toolkits = tuple(
            os.path.join(path.removesuffix(marker), folder, "")
            for marker in (os.sep + os.path.normpath(each) for each in sdk.names.toolkit_markers)
            for path in self._by_name.get(os.path.basename(marker), ())
            if path.endswith(marker)
            for folder in sdk.names.toolkit_folders
        )
        self._resolved: dict[tuple[str, str], list[str]] = {}

    def is_toolkit(self, path: str) -> bool:
        return path.startswith(self._toolkits)

    def candidates(self, name: str, includer: str) -> list[str]:
        """Return the header that is meant; several if they are equally near; none if it is absent."""
        key = (name, includer.rpartition(os.sep)[0])
        if key not in self._resolved:
            found = self._search(name.replace("\\", "/"), key[1])
            self._resolved[key] = [os.path.realpath(each) if os.path.islink(each) else each for each in found]
        return self._resolved[key]

    def _exists(self, path: str) -> bool:
        return (path in self._files or os.path.isfile(path)) and not self.is_toolkit(path)

    def _search(self, name: str, folder: str) -> list[str]:
        is_provided = self._sdk.always_provides(name)
        if is_provided and name.startswith("kernel_operator"):
            return []
        is_source = name.lower().endswith(SOURCE_SUFFIXES)
        for base in (folder, *self._folders) if "." in name else ():
            path = os.path.normpath(os.path.join(base, name))
            if self._exists(path):
                return [path]
        return self._by_suffix(name, os.path.join(folder, "")) if is_source and not is_provided else []

    def _by_suffix(self, name: str, folder: str) -> list[str]:
        parts = [part for part in os.path.normpath(name).split(os.sep) if part not in ("..", "")]
        suffix = os.sep + os.sep.join(parts)
        named = [each for each in self._by_name.get(parts[-1], ()) if not self.is_toolkit(each)]
        if not is_test_code(folder, self._root):
            named = [each for each in named if not is_test_code(each, self._root)]
        # Installed operators lie side by side, without their op_kernel folders.
        installed = suffix.replace(KERNEL_FOLDER, os.sep)
        fitting = [each for each in named if each.endswith(suffix)] or [
            each for each in named if each.replace(KERNEL_FOLDER, os.sep).endswith(installed)
        ]
        if len(parts) == 1 and self._sdk.may_provide(name):
            depth = self._root.count(os.sep) + 2
            fitting = [
                each for each in fitting if _shared_depth(each, folder) > depth or len(self._files) < 200
            ]
        found = nearest(fitting, folder)
        # Host and device code often have headers of one name.
        return [each for each in found if (HOST_FOLDER in each) == (HOST_FOLDER in folder)] or found
