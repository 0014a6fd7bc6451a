"""Reads whether a build turns off the synchronisation that the compiler inserts by default."""

import json
import os
import re
from collections.abc import Callable, Iterable
from functools import cache
from typing import Any

from ascend_lint.catalog import Catalog
from ascend_lint.project.tree import ancestors, is_within

_OPERATOR_LIST = os.path.join("scripts", "kernel", "binary_config", "ascendc_config.json")
_COMMAND = re.compile(r"\(([^()]*(?:cce-auto-sync|AUTO_SYNC)[^()]*)\)")
_OFF = re.compile(r"cce-auto-sync=off|AUTO_SYNC\s+(?i:false|off)")


class AutoSync:
    def __init__(self, root: str, catalog: Catalog, read: Callable[[str], str]) -> None:
        self._root = root
        self._catalog = catalog
        self._read = read
        self._listed = cache(self._read_list)
        self._commands = cache(self._read_commands)
        self._find_chip = cache(catalog.find_chip)

    def off_for(self, path: str) -> tuple[str, ...]:
        """The chips for which a file is built without it. Where settings disagree it counts as on."""
        folders = [each for each in ancestors(path) if is_within(each, self._root)]
        operator = next(
            (os.path.dirname(each) for each in folders if os.path.basename(each) == "op_kernel"), ""
        )
        near = folders[: folders.index(operator) + 1] if operator in folders else folders[:2]
        settings = [
            each for folder in (*near, os.path.join(operator, "op_host")) for each in self._commands(folder)
        ]
        name = os.path.basename(operator).replace("_", "").lower()
        settings += (each for folder in folders for each in self._listed(folder).get(name, ()))
        off, on = ({chip for chip, is_on in settings if is_on == wanted} for wanted in (False, True))
        return tuple(sorted(off - on))

    def _chips(self, words: Iterable[str]) -> list[str]:
        return [chip.name for word in words if (chip := self._find_chip(word))]

    def _read_commands(self, folder: str) -> list[tuple[str, bool]]:
        text = self._read(os.path.join(folder, "CMakeLists.txt")) if os.path.isabs(folder) else ""
        commands = _COMMAND.findall(re.sub("#.*", "", text)) if "sync" in text.lower() else ()
        return [
            (chip, not _OFF.search(command))
            for command in commands
            for chip in self._chips(re.findall(r"(?i)\b(?:ascend|kirin)\w+", command)) or self._catalog.chips
        ]

    def _read_list(self, folder: str) -> dict[str, list[tuple[str, bool]]]:
        found: dict[str, list[tuple[str, bool]]] = {}
        # The list is edited by hand, and has been shipped with a comma before a closing brace.
        text = re.sub(r",(?=\s*[]}])", "", self._read(os.path.join(folder, _OPERATOR_LIST)))
        try:
            for entry in json.loads(text or "[]"):
                setting: Any = entry.get("auto_sync", True)
                by_unit = (
                    setting if isinstance(setting, dict) else dict.fromkeys(entry["compute_units"], setting)
                )
                found.setdefault(entry["name"].lower(), []).extend(
                    (chip, is_on is not False)
                    for unit, is_on in by_unit.items()
                    for chip in self._chips([unit])
                )
        except ValueError, TypeError, KeyError, AttributeError:
            # The build would refuse such a list, and with the default nothing is reported wrongly.
            return {}
        return found
