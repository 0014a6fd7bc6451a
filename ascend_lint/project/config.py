"""Finds and reads `.ascend-lint.yaml`."""

import os
import re
from collections.abc import Callable, Collection, Iterable, Iterator
from functools import cache
from typing import TypeVar

import yaml
from msgspec import Struct

from ascend_lint.catalog import load_catalog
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
_BOOLEANS = {"true": True, "yes": True, "on": True, "false": False, "no": False, "off": False}
_NULL = "tag:yaml.org,2002:null"

T = TypeVar("T")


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
        # The node tree keeps line numbers and spellings: to YAML, `910_93` is 91093 and `off` is false.
        document = yaml.compose(read_text(path), Loader=yaml.SafeLoader)
    except Unreadable as error:
        raise UsageError(f"{path}: {error}") from error
    except yaml.MarkedYAMLError as error:
        line = f":{error.problem_mark.line + 1}" if error.problem_mark else ""
        hint = "; put a pattern that starts with * in quotes" if "alias" in str(error.context) else ""
        raise UsageError(f"{path}{line}: not valid YAML: {error.problem}{hint}") from error
    except (yaml.YAMLError, RecursionError) as error:
        raise UsageError(f"{path}: not valid YAML: {str(error).splitlines()[0]}") from error
    return _Reader(path).config(document)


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


class _Reader:
    def __init__(self, path: str) -> None:
        self._path = path
        self._folder = os.path.realpath(os.path.dirname(path))

    def config(self, document: yaml.Node | None) -> Config:
        nodes = dict(self._pairs(document, lambda key: _choice(key.replace("_", "-"), KEYS, "setting")))
        rule_files = self._list(nodes.get("rule-files"), self._resolved)
        catalog = load_catalog(rule_files)

        def chips(node: yaml.Node | None) -> tuple[str, ...]:
            return self._list(node, lambda spelling: catalog.chip_named(spelling).name)

        path_chips = [PathPlatforms(("**",), chips(nodes.get("platform")))]
        for pattern, node in self._pairs(nodes.get("platform-by-path"), _pattern):
            if _is_empty(node):
                raise self._error(node, f"'{pattern}' needs a platform")
            path_chips.append(PathPlatforms((pattern,), chips(node)))
        levels = {
            rule: _LEVELS[self._value(node, lambda text: _choice(text, _LEVELS, "level"))]
            for rule, node in self._pairs(nodes.get("rules"), lambda name: catalog.rule_named(name).name)
        }
        settings = Settings(
            base=self._folder,
            path_chips=tuple(entry for entry in path_chips if entry.chips),
            excludes=self._list(nodes.get("exclude"), _pattern),
            include_dirs=self._list(nodes.get("include-dirs"), lambda p: checked_folder(self._resolved(p))),
            defines=self._list(nodes.get("defines"), checked_define),
            rule_files=rule_files,
            ignore=tuple(rule for rule, level in levels.items() if level is None),
            levels=tuple((rule, level) for rule, level in levels.items() if level),
            strict=self._optional(nodes.get("strict"), _boolean, False),
        )
        return Config(settings, self._optional(nodes.get("baseline"), self._resolved, ""))

    def _resolved(self, path: str) -> str:
        return os.path.normpath(os.path.join(self._folder, os.path.expanduser(path.replace("\\", "/"))))

    def _pairs(
        self, node: yaml.Node | None, read_key: Callable[[str], str]
    ) -> Iterator[tuple[str, yaml.Node]]:
        if node is None or _is_empty(node):
            return
        if not isinstance(node, yaml.MappingNode):
            raise self._error(node, "expected `name: value` lines, with a plain colon and a space after it")
        seen = set()
        for key_node, value in node.value:
            key = self._value(key_node, read_key)
            if key in seen:
                raise self._error(key_node, f"'{key}' is given twice")
            seen.add(key)
            yield key, value

    def _list(self, node: yaml.Node | None, read: Callable[[str], T]) -> tuple[T, ...]:
        """Read a list, for which a single value may stand."""
        if node is None or _is_empty(node):
            return ()
        items = node.value if isinstance(node, yaml.SequenceNode) else [node]
        return tuple(self._value(item, read) for item in items)

    def _optional(self, node: yaml.Node | None, read: Callable[[str], T], default: T) -> T:
        return default if node is None or _is_empty(node) else self._value(node, read)

    def _value(self, node: yaml.Node, read: Callable[[str], T]) -> T:
        if node.tag.startswith("!"):
            raise self._error(node, "put a value that starts with ! in quotes")
        if not isinstance(node, yaml.ScalarNode) or not node.value.strip():
            raise self._error(node, "expected a single value here")
        if "\ufffd" in node.value:
            raise self._error(node, "this value is not UTF-8: save the file as UTF-8")
        try:
            return read(node.value.strip())
        except UsageError as error:
            raise self._error(node, str(error)) from error

    def _error(self, node: yaml.Node, message: str) -> UsageError:
        return UsageError(f"{self._path}:{node.start_mark.line + 1}: {message}")


def _is_empty(node: yaml.Node) -> bool:
    return node.tag == _NULL or node.value == []


def _choice(text: str, choices: Collection[str], kind: str) -> str:
    if text.lower() not in choices:
        hint = suggestion(text, choices) or f"; use one of {', '.join(choices)}"
        raise UsageError(f"unknown {kind} '{text}'{hint}")
    return text.lower()


def _boolean(text: str) -> bool:
    return _BOOLEANS[_choice(text, _BOOLEANS, "value")]


def _pattern(text: str) -> str:
    """As gitignore patterns, `./vendor` and Windows' `src\\vendor` would silently match nothing."""
    text = text.replace("\\", "/")
    return text[1:] if text.startswith("./") else text
