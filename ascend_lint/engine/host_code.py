"""Finds the host code that launches a root file's kernels."""

import os
from collections.abc import Iterator
from functools import cached_property
from glob import escape, glob

from ascend_lint.engine.include_graph import IncludeGraph
from ascend_lint.engine.survey import Survey
from ascend_lint.project.cache import Cache, digest
from ascend_lint.project.hosts import LAUNCH_WORDS, NO_HOST, Host, read_host
from ascend_lint.project.includes import HOST_FOLDER, KERNEL_FOLDER, is_test_code
from ascend_lint.project.platforms import folder_chips, squeezed
from ascend_lint.project.tree import is_unit
from ascend_lint.project.workspace import Workspace
from ascend_lint.syntax.source import SourceFile


def _operator(path: str) -> str:
    """The folder that holds a file's `op_kernel` or `op_host`; empty if there is none."""
    return path.rpartition(KERNEL_FOLDER)[0] or path.rpartition(HOST_FOLDER)[0]


def _is_shared_code(folder: str) -> bool:
    """Unlike an operator, it has no entry file."""
    return not any(map(is_unit, glob(escape(folder + KERNEL_FOLDER) + "*")))


class HostCode:
    def __init__(self, workspace: Workspace, survey: Survey, graph: IncludeGraph, cache: Cache) -> None:
        self._workspace = workspace
        self._survey = survey
        self._graph = graph
        self._cache = cache

    @cached_property
    def _by_operator(self) -> dict[str, list[str]]:
        found: dict[str, list[str]] = {}
        for path in dict.fromkeys([*self._workspace.tree.files, *self._workspace.overlays]):
            if HOST_FOLDER in path and not self._is_mock(path):
                found.setdefault(_operator(path), []).append(path)
        return found

    def _is_mock(self, path: str) -> bool:
        """An operator's unit tests have an `op_host` and an `op_kernel` of their own."""
        return is_test_code(path, self._workspace.root)

    def of(self, root: str) -> Host:
        closure = self._graph.closure(root)
        files = [each for each in closure if self._survey.signs(each).has_launch]
        if _operator(root):
            others = self._workspace.platforms.of_other_operators(root)
            own = [each for each in self._by_operator.get(_operator(root), ()) if each not in others]
            # An operator that borrows another's kernel or tiling code may be launched by that code too.
            operators = sorted({*map(_operator, closure), *self._borrowed_by(own)})
            hosts = (each for operator in operators for each in self._by_operator.get(operator, ()))
            files += (each for each in hosts if each not in others)
        has_operator = bool(self._by_operator.get(_operator(root)))
        surveyed = {each: self._survey.signs(each).digest for each in files}
        entry = self._cache.result("host", list(surveyed.items()))
        if (host := entry.get(Host)) is None:
            texts = {each: self._workspace.read_or_nothing(each) for each in files}
            host = read_host(
                (SourceFile(path, text).code, self._chips(path))
                for path, text in texts.items()
                if any(word in text for word in LAUNCH_WORDS)
            )
            if all(digest(text) == surveyed[path] for path, text in texts.items()):
                entry.put(host)
        return host if has_operator or host.is_direct or not _operator(root) else NO_HOST

    def _borrowed_by(self, files: list[str]) -> Iterator[str]:
        """An include that names no operator may mean the toolkit's header, and not an operator's namesake."""
        headers = {header for each in files for header in self._graph.closure(each)}
        written = squeezed(" ".join({name for each in headers for name in self._survey.includes(each)}))
        for operator in set(map(_operator, headers)):
            if squeezed(os.path.basename(operator)) in written or _is_shared_code(operator):
                yield operator

    def _chips(self, path: str) -> tuple[str, ...]:
        chips = self._workspace.catalog.chips
        return folder_chips(path, self._workspace.root, chips.values()) or tuple(chips)
