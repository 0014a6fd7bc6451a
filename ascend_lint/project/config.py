"""Finds the `.ascend-lint.yaml` that applies to a path."""

import os
from collections.abc import Iterable
from functools import cache

from ascend_lint.errors import UsageError
from ascend_lint.project.settings import Config
from ascend_lint.project.text import Unreadable, read_text

_FILE_NAMES = (".ascend-lint.yaml", ".ascend-lint.yml")


def nearest_config(path: str) -> str | None:
    return next(iter(paths_by_config([path])))


def paths_by_config(paths: Iterable[str]) -> dict[str | None, list[str]]:
    """Group files and folders by their configuration. The search ends at the root of a repository."""

    @cache
    def search(folder: str) -> str | None:
        for name in _FILE_NAMES:
            if os.path.lexists(candidate := os.path.join(folder, name)):
                return candidate
        parent = os.path.dirname(folder)
        # A submodule has a `.git` file instead, and falls under the outer repository's configuration.
        return None if parent == folder or os.path.isdir(os.path.join(folder, ".git")) else search(parent)

    groups: dict[str | None, list[str]] = {}
    for path in paths:
        groups.setdefault(search(os.path.abspath(path)), []).append(path)
    return groups


def load_config(path: str | None) -> Config:
    if path is None:
        return Config()
    from ascend_lint.project.config_file import ConfigFile

    try:
        return ConfigFile(path, read_text(path)).config()
    except Unreadable as error:
        raise UsageError(f"{path}: {error}") from error
