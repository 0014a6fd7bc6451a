"""Reads the settings in a `.ascend-lint.yaml`."""

import os

import yaml

from ascend_lint.catalog import is_bundled_name, load_catalog
from ascend_lint.catalog.yaml_file import YamlFile, boolean, choice, is_empty, path_pattern
from ascend_lint.project.settings import Config, PathPlatforms, Settings, checked_define, checked_folder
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

_LEVELS: dict[str, Level | None] = {"error": "error", "warning": "warning", "off": None}


class ConfigFile(YamlFile):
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
