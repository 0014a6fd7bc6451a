"""Chooses the chips that a file is built for."""

import os
import re
from collections.abc import Callable, Iterable
from functools import cache
from glob import escape, glob
from typing import NamedTuple

from ascend_lint.catalog import Catalog
from ascend_lint.catalog.hardware import Chip
from ascend_lint.project.includes import HOST_FOLDER
from ascend_lint.project.settings import Settings
from ascend_lint.project.tree import ancestors, is_unit, is_within, matcher

NO_EVIDENCE = "no evidence"
STATED = ("--platform", "the configuration")

_COMMENT = re.compile(r"//[^\n]*|/\*.*?\*/", re.DOTALL)
_CONFIGURATION = re.compile(
    r"""AddConfig\s*\(\s*"(?P<chip>\w+)"\s*(?:,\s*(?P<given>\w+))?
      | (?<=[;{}])\s*(?P<named>\w+)\s*\.[^;]*?"opFile\.value"\s*,\s*"(?P<file>\w+)" """,
    re.VERBOSE,
)
_OPERAND = re.compile(r'\b(?:Input|Output)\s*\(\s*"(\w+)"')
_OPERATOR = re.compile(r"\bOP_ADD\s*\(\s*(\w+)")
_CMAKE_CHIP = re.compile(r"dav-\w+|(?<=[\s\"=])ascend\d\w+", re.IGNORECASE)
_CMAKE_COMMAND = re.compile(r"\([^()]*\)")
_CMAKE_SOURCE = re.compile(r"(?<![\w./-])(?:/(?<=}/))?([\w./-]+\.(?:asc|cce|cpp))\b")


class Target(NamedTuple):
    chips: tuple[str, ...]
    evidence: str
    is_certain: bool = True
    """False where the file may be built for only some of the chips."""
    operands: tuple[str, ...] = ()
    """The inputs and outputs of its operator, where those are known."""


class _Operator(NamedTuple):
    """One file of definitions."""

    path: str
    names: set[str]
    """What its entry files may be called, squeezed."""
    entries: list[tuple[str, str]]
    """Each chip, with the entry file that its configuration names unless that is the usual one."""
    operands: list[str]


class _CMake(NamedTuple):
    chips: list[str]
    sources: dict[str, list[tuple[str, list[str]]]]
    """By file name, each path that a command names beside some chips."""


def squeezed(name: str) -> str:
    """The build spells one name as `myOp`, `my_op` and `MY_OP`."""
    return name.replace("_", "").lower()


def _stem(path: str) -> str:
    return os.path.splitext(os.path.basename(path))[0]


def folder_chips(path: str, root: str, chips: Iterable[Chip]) -> tuple[str, ...]:
    """The chips that the innermost `archNN` folder of a path stands for."""
    for folder in reversed(path[len(os.path.dirname(root)) :].lower().split(os.sep)[:-1]):
        if folder.startswith("arch") and (
            named := tuple(chip.name for chip in chips if folder in chip.folders)
        ):
            return named
    return ()


class Platforms:
    def __init__(self, root: str, catalog: Catalog, settings: Settings, read: Callable[[str], str]) -> None:
        self._root = root
        self._catalog = catalog
        self._chips = list(catalog.chips.values())
        self._settings = settings
        self._read = read
        self._configured = [
            (matcher(settings.base, each.patterns), each.chips) for each in settings.path_chips
        ]
        self._defined_in = cache(self._read_operators)
        self._neighbours = cache(self._find_neighbours)
        self._cmake = cache(self._read_cmake)
        tags = "|".join(tag for chip in self._chips for tag in chip.tags)
        self._tag = re.compile(rf"Arch\s*::\s*({tags})\b")

    def tagged_chips(self, text: str) -> tuple[str, ...]:
        """The chips whose library tags, such as `Arch::AtlasA2`, a file names."""
        tags = set(self._tag.findall(_COMMENT.sub(" ", text))) if self._tag.search(text) else set()
        return tuple(chip.name for chip in self._chips if tags.intersection(chip.tags))

    def is_tied(self, path: str, tagged: tuple[str, ...]) -> bool:
        """Whether the source itself says that it is for one chip."""
        return bool(folder_chips(path, self._root, self._chips) or tagged)

    def target(self, path: str, tagged: Iterable[str]) -> Target:
        """`tagged` holds the chips named by the file, and by those in its folder that it includes."""
        sources: list[tuple[str, Callable[[str], Iterable[str]]]] = [
            ("--platform", lambda _: self._settings.chips),
            ("the configuration", self._from_configuration),
            ("an arch folder", lambda path: folder_chips(path, self._root, self._chips)),
            ("an arch tag", lambda _: tagged),
            ("AddConfig", self._from_operator),
            ("CMake", self._from_cmake),
        ]
        for evidence, source in sources:
            if found := set(source(path)):
                chips = tuple(name for name in self._catalog.chips if name in found)
                is_guess = evidence in ("CMake", "an arch tag") or (
                    evidence == "AddConfig" and not (is_unit(path) and self._has_one_operator(path))
                )
                return Target(chips, evidence, not is_guess, self._operands(path))
        return Target(tuple(chip.name for chip in self._chips if chip.flag_modes), NO_EVIDENCE, False)

    def _folders(self, path: str) -> list[str]:
        return [each for each in ancestors(path) if is_within(each, self._root)]

    def _from_configuration(self, path: str) -> Iterable[str]:
        return next((chips for matches, chips in reversed(self._configured) if matches(path)), ())

    def _find_neighbours(self, path: str) -> list[_Operator]:
        hosts = (os.path.join(each, "op_host") for each in self._folders(path))
        return next((self._defined_in(each) for each in hosts if os.path.isdir(each)), [])

    def _operators(self, path: str) -> list[_Operator]:
        """All operators of a project may share one `op_host`. Each entry is then named after its own."""
        every, stem = self._neighbours(path), squeezed(_stem(path))
        return [each for each in every if stem in each.names] or every

    def _has_one_operator(self, path: str) -> bool:
        operators = self._operators(path)
        return all(not each.names.isdisjoint(operators[0].names) for each in operators[1:])

    def of_other_operators(self, path: str) -> set[str]:
        """The files in an entry's `op_host` that define other operators."""
        return {each.path for each in self._neighbours(path)} - {each.path for each in self._operators(path)}

    def _is_entry_file(self, path: str) -> bool:
        return is_unit(path) and HOST_FOLDER not in path[len(self._root) :]

    def _operands(self, path: str) -> tuple[str, ...]:
        operators = self._operators(path) if self._is_entry_file(path) else []
        return tuple(name for each in operators for name in each.operands)

    def _from_operator(self, path: str) -> Iterable[str]:
        entries = [entry for each in self._operators(path) for entry in each.entries]
        if self._is_entry_file(path):
            for wanted in (_stem(path), ""):
                if chips := [chip for chip, file in entries if file == wanted]:
                    return [each for each in chips if not self._has_own_entry(path, each)] or chips
        return [chip for chip, _ in entries]

    def _has_own_entry(self, path: str, chip: str) -> bool:
        """A namesake in an arch folder is built for that folder's chips instead."""
        folder, name = os.path.split(path)
        return any(
            os.path.isfile(os.path.join(folder, each, name)) for each in self._catalog.chips[chip].folders
        )

    def _read_operators(self, host: str) -> list[_Operator]:
        texts = ((each, self._read(each)) for each in sorted(glob(os.path.join(escape(host), "*.cpp"))))
        found = (self._read_operator(path, text) for path, text in texts if "AddConfig" in text)
        return [each for each in found if each.entries]

    def _read_operator(self, path: str, text: str) -> _Operator:
        code = _COMMENT.sub(" ", text)
        usual = set(map(squeezed, _OPERATOR.findall(code)))
        files: dict[str, str] = {}
        entries = []
        for match in _CONFIGURATION.finditer(code):
            if match["named"]:
                files[match["named"]] = "" if squeezed(match["file"]) in usual else match["file"]
            elif chip := self._catalog.find_chip(match["chip"]):
                entries.append((chip.name, files.get(match["given"], "")))
        names = usual.union(map(squeezed, filter(None, [_stem(path), *files.values()])))
        return _Operator(path, names, entries, list(map(squeezed, _OPERAND.findall(code))))

    def _from_cmake(self, path: str) -> Iterable[str]:
        """A command that names the file counts at any height. Other words do not: up there are all chips."""
        folders, name = self._folders(path), os.path.basename(path)
        naming = [
            chips
            for folder in folders
            for written, chips in self._cmake(folder).sources.get(name, ())
            if os.path.normpath(os.path.join(folder, written)) == path
        ]
        near = (self._cmake(each).chips for each in folders[:2])
        return [chip for each in naming for chip in each] or next(filter(None, near), ())

    def _read_cmake(self, folder: str) -> _CMake:
        text = self._read(os.path.join(folder, "CMakeLists.txt"))
        found = _CMake(self._cmake_chips(text), {})
        for command in _CMAKE_COMMAND.findall(text) if found.chips else ():
            for written in _CMAKE_SOURCE.findall(command) if (chips := self._cmake_chips(command)) else ():
                found.sources.setdefault(os.path.basename(written), []).append((written, chips))
        return found

    def _cmake_chips(self, text: str) -> list[str]:
        return [chip.name for chip in map(self._catalog.find_chip, _CMAKE_CHIP.findall(text)) if chip]
