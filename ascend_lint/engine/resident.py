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
    """Only `__has_include` makes what is derived from a file depend on other files."""
    read = analyser.workspace.read_or_nothing
    analyser.units.forget(
        lambda file: not file.text or file.text != read(file.path) or "__has_include" in file.text
    )
