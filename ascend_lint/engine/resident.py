"""Keeps what one run has learnt for the next, in a process that lints again after each edit."""

from collections.abc import Callable, Hashable
from typing import TYPE_CHECKING, Any

from ascend_lint.errors import Abandoned
from ascend_lint.project.settings import Settings
from ascend_lint.project.workspace import Workspace

if TYPE_CHECKING:
    from ascend_lint.engine.analysis import Analyser


class Resident:
    """It holds the analyser that was used last, which bounds its own memory."""

    def __init__(self) -> None:
        self._analyser: Analyser | None = None
        self._made_for: object = None
        self._of_disk: dict[Hashable, Any] | None = None
        self._is_abandoned = False

    def __reduce__(self) -> tuple[object, ...]:
        """A worker that is not forked starts empty."""
        return Resident, ()

    def prepare(self, is_disk_unchanged: bool) -> None:
        """Call before a run. Without it, every run looks at the whole project again."""
        self._of_disk = (self._of_disk if is_disk_unchanged else None) or {}
        self._is_abandoned = False

    def of_disk[T](self, key: Hashable, compute: Callable[[], T]) -> T:
        """Return something that only a change on disk can alter."""
        if self._of_disk is None:
            return compute()
        if key not in self._of_disk:
            self._of_disk[key] = compute()
        found: T = self._of_disk[key]
        return found

    def abandon(self) -> None:
        """Make the run that another thread is in raise `Abandoned` soon."""
        self._is_abandoned = True

    def _checkpoint(self) -> None:
        if self._is_abandoned:
            raise Abandoned

    def analyser(self, workspace: Workspace, settings: Settings, rules: list[str]) -> Analyser:
        from ascend_lint.engine.analysis import Analyser

        catalog = workspace.catalog
        made_for = (workspace.root, catalog, settings, rules)
        if self._analyser and made_for == self._made_for:
            self._analyser.workspace.become(workspace)
            _forget_changed_files(self._analyser)
        else:
            selected = {name: catalog.rules[name] for name in rules}
            self._analyser = Analyser(workspace, catalog, settings, selected, self._checkpoint)
            self._made_for = made_for
        return self._analyser


def _forget_changed_files(analyser: Analyser) -> None:
    """Only `__has_include` makes what is derived from a file depend on other files."""
    read = analyser.workspace.read_or_nothing
    analyser.units.forget(
        lambda file: not file.text or file.text != read(file.path) or "__has_include" in file.text
    )
