"""Loads and validates `rules/` and a team's own rule files."""

from __future__ import annotations

import os
import re
from dataclasses import dataclass
from fnmatch import fnmatchcase
from functools import lru_cache, partial
from glob import glob
from importlib import import_module
from typing import TypeVar

import msgspec
import yaml

from ascend_lint.catalog.hardware import CallFile, Chip, Language, Names
from ascend_lint.catalog.rules import Rule
from ascend_lint.catalog.sdk import Sdk
from ascend_lint.errors import UsageError, suggestion

DATA_FOLDER = import_module("ascend_lint.rules").__path__[0]

_LANGUAGE, _NAMES = "language.yaml", "names.yaml"
_Shape = TypeVar("_Shape")


@dataclass(frozen=True, eq=False)
class Catalog:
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


def _read(*path: str) -> str:
    """Bytes that are not UTF-8 become U+FFFD, which is harmless in a comment and rejected in a value."""
    with open(os.path.join(DATA_FOLDER, *path), encoding="utf-8-sig", errors="replace") as file:
        return file.read()


def _load(shape: type[_Shape], *path: str) -> _Shape:
    try:
        loader = getattr(yaml, "CSafeLoader", yaml.SafeLoader)
        return msgspec.convert(yaml.load(_read(*path), loader), shape)
    except (yaml.YAMLError, msgspec.ValidationError) as error:
        raise UsageError(f"{os.path.join(DATA_FOLDER, *path)}: {error}") from error


def _yaml_files(folder: str) -> list[str]:
    return sorted(glob("*.yaml", root_dir=os.path.join(DATA_FOLDER, folder)))


def is_bundled_name(rule_file: str) -> bool:
    """A bare name, with no folder and no suffix, stands for a file in `rules/optional/`."""
    return bool(re.fullmatch(r"[\w-]+", rule_file))


def _read_rule_file(rule_file: str) -> tuple[str, str]:
    path = os.path.abspath(rule_file)
    if is_bundled_name(rule_file):
        bundled = [name.removesuffix(".yaml") for name in _yaml_files("optional")]
        if rule_file not in bundled:
            hint = suggestion(rule_file, bundled) or f"; write a file of your own as ./{rule_file}"
            raise UsageError(f"no rule file '{rule_file}' is bundled{hint}")
        path = os.path.join(DATA_FOLDER, "optional", f"{rule_file}.yaml")
    try:
        return path, _read(path)
    except OSError as error:
        folder, name = os.path.split(path)
        hint = suggestion(name, set(glob("*.y*ml", root_dir=folder)) - {name})
        raise UsageError(f"cannot read the rule file {path}: {error.strerror}{hint}") from error


def load_catalog(rule_files: tuple[str, ...] = ()) -> Catalog:
    """A team's files are read each time, since they may be edited while the server runs."""
    return _catalog(tuple(dict(map(_read_rule_file, rule_files)).items()))


@lru_cache(maxsize=16)
def _catalog(team_texts: tuple[tuple[str, str], ...]) -> Catalog:
    rules = {rule.name: rule for rule in (_load(Rule, "checks", name) for name in _yaml_files("checks"))}
    calls = [_load(CallFile, "sdk", name) for name in _yaml_files("sdk") if name not in (_LANGUAGE, _NAMES)]
    sdk = Sdk(_load(Language, "sdk", _LANGUAGE), _load(Names, "sdk", _NAMES), calls, partial(_read, "sdk"))
    if team_texts:
        from ascend_lint.catalog.team import TeamFiles

        rules = TeamFiles(team_texts).added_to(rules, sdk)
    chips = {chip.name: chip for chip in _load(list[Chip], "chips.yaml")}
    return Catalog(rules, chips, sdk, tuple(text for _, text in team_texts))
