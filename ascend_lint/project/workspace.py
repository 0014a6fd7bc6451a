"""One project as a run sees it: its files, with any unsaved text laid over them."""

from __future__ import annotations

from collections.abc import Mapping

from ascend_lint.catalog import Catalog
from ascend_lint.project.includes import Includes
from ascend_lint.project.platforms import Platforms
from ascend_lint.project.settings import Settings
from ascend_lint.project.text import Unreadable, read_text


class Workspace:
    def __init__(
        self, root: str, files: list[str], catalog: Catalog, settings: Settings, overlays: Mapping[str, str]
    ) -> None:
        self.root = root
        self.files = files
        self.overlays = overlays
        self.includes = Includes(root, [*files, *overlays], settings.include_dirs, catalog.sdk)
        self.platforms = Platforms(root, catalog, settings, self.read_or_nothing)

    def read(self, path: str) -> str:
        if path in self.overlays:
            return self.overlays[path].removeprefix("\ufeff").replace("\r\n", "\n").replace("\r", "\n")
        return read_text(path)

    def read_or_nothing(self, path: str) -> str:
        try:
            return self.read(path)
        except Unreadable:
            return ""
