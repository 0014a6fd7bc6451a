"""One project as a run sees it: its files, with any unsaved text laid over them."""

from collections.abc import Mapping

from ascend_lint.catalog import Catalog, load_catalog
from ascend_lint.project.auto_sync import AutoSync
from ascend_lint.project.includes import Includes
from ascend_lint.project.platforms import Platforms
from ascend_lint.project.settings import Settings
from ascend_lint.project.text import Unreadable, read_text
from ascend_lint.project.tree import Tree


class Workspace:
    def __init__(self, tree: Tree, catalog: Catalog, settings: Settings, overlays: Mapping[str, str]) -> None:
        self.tree = tree
        self.root = tree.root
        self.catalog = catalog
        self.settings = settings
        self.overlays = overlays
        self.includes = Includes(tree.root, [*tree.files, *overlays], settings.include_dirs, catalog.sdk)
        self.platforms = Platforms(tree.root, catalog, settings, self.read_or_nothing)
        self.auto_sync = AutoSync(tree.root, catalog, self.read_or_nothing)

    def __reduce__(self) -> tuple[object, ...]:
        """Where workers are not forked, each builds its own."""
        return _rebuilt, (self.tree, self.settings, self.overlays)

    def become(self, newer: Workspace) -> None:
        """Show a later state of the project to whatever holds on to this object."""
        vars(self).update(vars(newer))

    def read(self, path: str) -> str:
        return self.overlays[path] if path in self.overlays else read_text(path)

    def read_or_nothing(self, path: str) -> str:
        try:
            return self.read(path)
        except Unreadable:
            return ""


def _rebuilt(tree: Tree, settings: Settings, overlays: Mapping[str, str]) -> Workspace:
    return Workspace(tree, load_catalog(settings.rule_files), settings, overlays)
