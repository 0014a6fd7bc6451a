"""Reads a root file into translation units: one for each chip, kind of core and `#if` variant."""

import re
from collections.abc import Callable, Iterable, Iterator, Mapping
from functools import cache, cached_property

from msgspec import Struct

from ascend_lint.catalog.hardware import Chip
from ascend_lint.catalog.sdk import Sdk
from ascend_lint.project.includes import nearest
from ascend_lint.project.platforms import squeezed
from ascend_lint.project.text import Unreadable
from ascend_lint.project.workspace import Workspace
from ascend_lint.semantics.builtins import PRELUDE_PATH
from ascend_lint.semantics.unit import FileIndex, Unit
from ascend_lint.syntax.macros import Macro
from ascend_lint.syntax.pieces import Piece
from ascend_lint.syntax.preprocessor import Preprocessed, Preprocessor
from ascend_lint.syntax.source import SourceFile
from ascend_lint.syntax.variants import cover_arms

WHOLE_CORE = "CORE"
_OPERAND_TYPE, _OPERANDS = "ORIG_DTYPE_", "__lint_operands"

# Names that start with `_` or ASCENDC are the toolkit's.
_OPTION = re.compile(r"\b(?!ASCENDC|SPLIT_CORE)([A-Z][A-Z0-9_]+)\b\)?(?:\s*==\s*(\d+))?")


class Variant(Struct):
    inputs: dict[str, int]
    by_core: dict[str, Preprocessed]
    option: str = ""
    """A macro of the project's own build, defined on trial because flag calls lie behind it."""


@cache
def _macro(definition: str) -> Macro | None:
    name, is_given, value = definition.partition("=")
    text = f"{name} {value if is_given else 1}"
    return Macro.parse(SourceFile(PRELUDE_PATH, text), 0, len(text))


class Units:
    """Keeps every file that it has read, so that roots, chips and cores share the work."""

    def __init__(self, workspace: Workspace, sdk: Sdk, defines: tuple[str, ...]) -> None:
        self._workspace = workspace
        self._sdk = sdk
        self._defines = defines
        self._flag_calls = sdk.call_names(["flag-set", "flag-wait"])
        self._sources: dict[str, SourceFile] = {}
        self._indexes: dict[Piece, FileIndex] = {}
        self._preprocessor = Preprocessor(self, sdk.is_build_input)
        self.unreadable: dict[str, str] = {}
        self.size = 0
        """Characters held, as a measure of memory."""
        prelude = self._preprocessor.run(SourceFile(PRELUDE_PATH, sdk.prelude), {}, sdk.first_value)
        self._prelude_macros = prelude.macros
        self.prelude = self.unit(prelude.pieces)

    @cached_property
    def tensor_prelude(self) -> Unit:
        source = SourceFile(PRELUDE_PATH, self._sdk.prelude + self._sdk.tensor_prelude)
        return self.unit(self._preprocessor.run(source, {}, self._sdk.first_value).pieces)

    def source(self, path: str) -> SourceFile:
        if path not in self._sources:
            try:
                text = self._workspace.read(path)
            except Unreadable as error:
                text, self.unreadable[path] = "", str(error)
            self._sources[path] = SourceFile(path, text)
        return self._sources[path]

    def forget(self, is_outdated: Callable[[SourceFile], bool]) -> None:
        """All that is derived from a file hangs on its object, so dropping that is enough."""
        for path in [path for path, file in self._sources.items() if is_outdated(file)]:
            del self._sources[path]
            self.unreadable.pop(path, None)

    def include(self, name: str, includer: SourceFile, root: SourceFile) -> SourceFile | None:
        found = self._workspace.includes.candidates(name, includer.path)
        if len(found) > 1:
            found = nearest(found, root.path)
        return self.source(found[0]) if len(found) == 1 else None

    def is_provided(self, name: str) -> bool:
        return self._sdk.may_provide(name)

    def is_defined_by_build(self, name: str, lookup: Callable[[str], Macro | None]) -> bool:
        """Shared code tests for the data type of an operand to tell which operator it is built for."""
        listed = lookup(_OPERANDS) if name.startswith(_OPERAND_TYPE) else None
        return listed is None or squeezed(name.removeprefix(_OPERAND_TYPE)) in listed.body.text.split()

    def unit(self, pieces: list[Piece]) -> Unit:
        for piece in pieces:
            if piece not in self._indexes:
                self._indexes[piece] = FileIndex(piece)
                self.size += len(piece.text)
        return Unit([self._indexes[piece] for piece in dict.fromkeys(pieces)])

    def variants(self, root: str, chip: Chip, operands: tuple[str, ...] = ()) -> Iterator[Variant]:
        source = self.source(root)
        listed = [f"{_OPERANDS}={' '.join(operands)}"] if operands else []
        options: dict[str, dict[str, int]] = {}
        for inputs, by_core in cover_arms(
            lambda each: self._preprocess(source, chip, each, *listed), self._sdk.first_value
        ):
            yield Variant(inputs, by_core)
            options = dict.fromkeys(self._options(by_core.values()), inputs) | options
        for option, inputs in sorted(options.items()):
            yield Variant(inputs, self._preprocess(source, chip, inputs, *listed, option), option)

    def _options(self, reads: Iterable[Preprocessed]) -> Iterator[str]:
        for read in reads:
            for segment, test in read.skipped:
                if self._flag_calls.isdisjoint(segment.names):
                    continue
                for name, value in _OPTION.findall(segment.file.code, test.start, test.end):
                    if name not in read.macros and not self._sdk.is_build_input(name):
                        yield f"{name}={value or 1}"

    def _preprocess(
        self, root: SourceFile, chip: Chip, inputs: Mapping[str, int], *more: str
    ) -> dict[str, Preprocessed]:
        @cache
        def input_value(name: str) -> int:
            return inputs.get(name, self._sdk.first_value(name))

        common = [f"__NPU_ARCH__={chip.arch}", "__NPU_DEVICE__=1", "__CCE_IS_AICORE__=1", *chip.macros]
        core_macros = {name for core in chip.cores.values() for name in core.macros}
        by_core: dict[str, Preprocessed] = {}
        for core in sorted(chip.cores, reverse=True) or [WHOLE_CORE]:
            earlier = next(iter(by_core.values()), None)
            if earlier and core_macros.isdisjoint(earlier.consulted):
                by_core[core] = earlier
                continue
            definitions = [*common, *(chip.cores[core].macros if chip.cores else ()), *self._defines, *more]
            macros = self._prelude_macros | {each.name: each for each in map(_macro, definitions) if each}
            by_core[core] = self._preprocessor.run(root, macros, input_value)
        return by_core
