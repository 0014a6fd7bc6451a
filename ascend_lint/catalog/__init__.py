"""Loads and validates `rules/` and a team's own rule files."""

from __future__ import annotations

import os
from dataclasses import dataclass
from fnmatch import fnmatchcase
from functools import cache
from typing import TypeVar

from ascend_lint import rules as data
from ascend_lint.catalog.documents import convert, parse_documents
from ascend_lint.catalog.hardware import CallFile, Chip, Language, Names
from ascend_lint.catalog.rules import Rule
from ascend_lint.catalog.sdk import Sdk
from ascend_lint.errors import UsageError, suggestion

DATA_FOLDER = os.path.dirname(data.__file__)

_Shape = TypeVar("_Shape")


@dataclass(frozen=True, eq=False)
class Catalog:
    rules: dict[str, Rule]
    chips: dict[str, Chip]
    sdk: Sdk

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
    with open(os.path.join(DATA_FOLDER, *path), encoding="utf-8") as file:
        return file.read()


def _load(shape: type[_Shape], *path: str) -> _Shape:
    return convert(parse_documents(_read(*path), path[-1])[0], shape, path[-1])


@cache
def load_catalog(rule_files: tuple[str, ...] = ()) -> Catalog:
    rules = [_load(Rule, "checks", name) for name in sorted(os.listdir(os.path.join(DATA_FOLDER, "checks")))]
    calls = [_load(CallFile, "sdk", name) for name in ("flags.yaml", "memory.yaml")]
    language, names = _load(Language, "sdk", "language.yaml"), _load(Names, "sdk", "names.yaml")
    return Catalog(
        {rule.name: rule for rule in rules},
        {chip.name: chip for chip in _load(list[Chip], "chips.yaml")},
        Sdk(language, names, calls, _read("sdk", "prelude.h")),
    )
