"""The text that findings point into."""

from collections.abc import Mapping

from ascend_lint.project.text import Unreadable, read_text
from ascend_lint.results import Location


class Sources:
    """Gives a file's unsaved text if it has some, or else what is on disk."""

    def __init__(self, overlays: Mapping[str, str] | None = None) -> None:
        self.overlays = overlays or {}
        self._lines: dict[str, list[str]] = {}

    def text(self, path: str) -> str:
        """Return the text without keeping it. The engine reports unreadable files; here they are empty."""
        if path in self.overlays:
            return self.overlays[path]
        try:
            return read_text(path)
        except Unreadable:
            return ""

    def lines(self, path: str) -> list[str]:
        if path not in self._lines:
            self._lines[path] = self.text(path).split("\n")
        return self._lines[path]

    def line(self, path: str, number: int) -> str:
        lines = self.lines(path)
        return lines[number - 1] if 0 < number <= len(lines) else ""

    def excerpt(self, location: Location) -> str:
        lines = [self.line(location.path, n) for n in range(location.line, location.end_line + 1)] or [""]
        lines[-1] = lines[-1][: location.end_column - 1]
        return "\n".join(lines)[location.column - 1 :]
