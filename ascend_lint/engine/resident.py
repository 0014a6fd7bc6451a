"""Keeps parsed files from one run to the next, for a process that lints again after each edit."""

from __future__ import annotations

from typing import TYPE_CHECKING

from ascend_lint.project.settings import Settings
from ascend_lint.project.workspace import Workspace

if TYPE_CHECKING:
    from ascend_lint.engine.analysis import Analyser


class Resident:
    """It holds the analyser that was used last, which bounds its own memory."""

    def __init__(self) -> None:
        self._analyser: Analyser | None = None
        self._made_for: object = None

    def __reduce__(self) -> tuple[object, ...]:
        """A worker that is not forked starts empty."""
        return Resident, ()

    def analyser(self, workspace: Workspace, settings: Settings, rules: list[str]) -> Analyser:
        from ascend_lint.engine.analysis import Analyser

        catalog = workspace.catalog
        made_for = (workspace.root, catalog, settings, rules)
        if self._analyser and made_for == self._made_for:
            self._analyser.workspace.become(workspace)
            _forget_changed_files(self._analyser)
        else:
            self._analyser = Analyser(workspace, catalog, settings, {n: catalog.rules[n] for n in rules})
            self._made_for = made_for
        return self._analyser


def _forget_changed_files(analyser: Analyser) -> None:
    """All that is derived from a file hangs on its object. Only `__has_include` looks at other files."""
    held, unreadable = analyser.units._sources, analyser.units.unreadable
    for path, file in list(held.items()):
        is_same = file.text and file.text == analyser.workspace.read_or_nothing(path)
        if not is_same or "__has_include" in file.text:
            del held[path]
            unreadable.pop(path, None)
