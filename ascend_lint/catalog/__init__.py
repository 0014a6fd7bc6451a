"""Loads and validates `rules/` and a team's own rule files."""

import os
import re
from fnmatch import fnmatchcase
from functools import lru_cache, partial
from glob import glob

from msgspec import Struct

from ascend_lint.catalog import bundled
from ascend_lint.catalog.hardware import CallFile, Chip, Language, Names
from ascend_lint.catalog.rules import Rule
from ascend_lint.catalog.sdk import Sdk
from ascend_lint.errors import UsageError, suggestion

_LANGUAGE, _NAMES = "language.yaml", "names.yaml"


class Catalog(Struct, frozen=True, eq=False):
    rules: dict[str, Rule]
    chips: dict[str, Chip]
    sdk: Sdk
    team_texts: tuple[str, ...]
    """What the team's rule files held."""

    def find_chip(self, spelling: str) -> Chip | None:
        word = "".join(spelling.lower().split())
        for chip in self.chips.values():
            if word == chip.name or any(fnmatchcase(word, pattern) for pattern in chip.spellings):
                return chip
        return None

    def chip_named(self, spelling: str) -> Chip:
        if chip := self.find_chip(spelling):
            return chip
        known = [word.strip("*") for each in self.chips.values() for word in (each.name, *each.spellings)]
        hint = suggestion(spelling, (word for word in known if "[" not in word))
        raise UsageError(f"unknown platform '{spelling}'{hint or '; known: ' + ', '.join(self.chips)}")

    def rule_named(self, name: str) -> Rule:
        if rule := self.rules.get(name.strip().lower()):
            return rule
        raise UsageError(f"unknown rule '{name}'{suggestion(name, self.rules)}")


def is_bundled_name(rule_file: str) -> bool:
    """A bare name, with no folder and no suffix, stands for a file in `rules/optional/`."""
    return bool(re.fullmatch(r"[\w-]+", rule_file))


def _read_rule_file(rule_file: str) -> tuple[str, str]:
    path = os.path.abspath(rule_file)
    if is_bundled_name(rule_file):
        names = [name.removesuffix(".yaml") for name in bundled.yaml_files("optional")]
        if rule_file not in names:
            hint = suggestion(rule_file, names) or f"; write a file of your own as ./{rule_file}"
            raise UsageError(f"no rule file '{rule_file}' is bundled{hint}")
        path = os.path.join(bundled.DATA_FOLDER, "optional", f"{rule_file}.yaml")
    try:
        return path, bundled.read(path)
    except OSError as error:
        folder, name = os.path.split(path)
        hint = suggestion(name, set(glob("*.y*ml", root_dir=folder)) - {name})
        raise UsageError(f"cannot read the rule file {path}: {error.strerror}{hint}") from error


def load_catalog(rule_files: tuple[str, ...] = ()) -> Catalog:
    """A team's files are read each time, since they may be edited while the server runs."""
    return _catalog(tuple(dict(map(_read_rule_file, rule_files)).items()))


@lru_cache(maxsize=16)
def _catalog(team_texts: tuple[tuple[str, str], ...]) -> Catalog:
    load, files = bundled.load, bundled.documents()
    rules = {rule.name: rule for rule in (load(Rule, "checks", name) for name in files["checks"])}
    calls = [load(CallFile, "sdk", name) for name in files["sdk"] if name not in (_LANGUAGE, _NAMES)]
    language, names = load(Language, "sdk", _LANGUAGE), load(Names, "sdk", _NAMES)
    sdk = Sdk(language, names, calls, partial(bundled.read, "sdk"))
    if team_texts:
        from ascend_lint.catalog.team import TeamFiles

        rules = TeamFiles(team_texts).added_to(rules, sdk)
    chips = {chip.name: chip for chip in load(list[Chip], "", "chips.yaml")}
    return Catalog(rules, chips, sdk, tuple(text for _, text in team_texts))
