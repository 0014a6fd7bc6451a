"""Finds and reads `.ascend-lint.yaml`."""

import os
import re
from collections.abc import Iterable
from functools import cache

import yaml
from msgspec import Struct

from ascend_lint.catalog import is_bundled_name, load_catalog
from ascend_lint.catalog.yaml_file import YamlFile, boolean, choice, is_empty, path_pattern
from ascend_lint.errors import UsageError, suggestion
from ascend_lint.project.settings import PathPlatforms, Settings
from ascend_lint.project.text import Unreadable, read_text
from ascend_lint.results import Level

KEYS = (
    "platform",
    "platform-by-path",
    "exclude",
    "include-dirs",
    "defines",
    "rules",
    "strict",
    "baseline",
    "rule-files",
)

_FILE_NAMES = (".ascend-lint.yaml", ".ascend-lint.yml")
_DEFINE = re.compile(r"[A-Za-z_]\w*(\([^()]*\))?(=.*)?")
_LEVELS: dict[str, Level | None] = {"error": "error", "warning": "warning", "off": None}


class Config(Struct, frozen=True):
    settings: Settings = Settings()
    baseline: str = ""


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
    try:
        return _Reader(path, read_text(path)).config()
    except Unreadable as error:
        raise UsageError(f"{path}: {error}") from error


def checked_define(text: str) -> str:
    if not _DEFINE.fullmatch(text):
        raise UsageError(f"'{text}' is not a macro definition: write NAME or NAME=VALUE")
    return text


def checked_folder(path: str) -> str:
    if not os.path.isdir(path):
        parent, name = os.path.split(os.path.normpath(path))
        siblings = next(os.walk(parent or os.curdir), ("", [], []))[1]
        raise UsageError(f"the include folder '{path}' does not exist{suggestion(name, siblings)}")
    return os.path.realpath(path)


class _Reader(YamlFile):
    def __init__(self, path: str, text: str) -> None:
        super().__init__(path, text)
        self._folder = os.path.realpath(os.path.dirname(path))

    def config(self) -> Config:
        if len(self.documents) > 1:
            raise self.error(self.documents[1], "expected one YAML document: remove the `---` above")
        document = next(iter(self.documents), None)
        nodes = dict(self.pairs(document, lambda key: choice(key.replace("_", "-"), KEYS, "setting")))
        rule_files = self.values(nodes.get("rule-files"), self._rule_file)
        catalog = load_catalog(rule_files)

        def chips(node: yaml.Node | None) -> tuple[str, ...]:
            return self.values(node, lambda spelling: catalog.chip_named(spelling).name)

        path_chips = [PathPlatforms(("**",), chips(nodes.get("platform")))]
        for pattern, node in self.pairs(nodes.get("platform-by-path"), path_pattern):
            if is_empty(node):
                raise self.error(node, f"'{pattern}' needs a platform")
            path_chips.append(PathPlatforms((pattern,), chips(node)))
        levels = {
            rule: _LEVELS[self.value(node, lambda text: choice(text, _LEVELS, "level"))]
            for rule, node in self.pairs(nodes.get("rules"), lambda name: catalog.rule_named(name).name)
        }
        settings = Settings(
            base=self._folder,
            path_chips=tuple(entry for entry in path_chips if entry.chips),
            excludes=self.values(nodes.get("exclude"), path_pattern),
            include_dirs=self.values(nodes.get("include-dirs"), lambda p: checked_folder(self._resolved(p))),
            defines=self.values(nodes.get("defines"), checked_define),
            rule_files=rule_files,
            ignore=tuple(rule for rule, level in levels.items() if level is None),
            levels=tuple((rule, level) for rule, level in levels.items() if level),
            strict=self.optional(nodes.get("strict"), boolean, False),
        )
        return Config(settings, self.optional(nodes.get("baseline"), self._resolved, ""))

    def _rule_file(self, name: str) -> str:
        return name if is_bundled_name(name) else self._resolved(name)

    def _resolved(self, path: str) -> str:
        return os.path.normpath(os.path.join(self._folder, os.path.expanduser(path.replace("\\", "/"))))
