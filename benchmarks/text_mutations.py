"""The mutants of the cube, memory and pipeline rules, whose sites a pattern finds."""

import os
import re
from collections.abc import Callable, Iterator
from functools import partial
from pathlib import Path

from ascend_lint.project.text import read_text
from ascend_lint.syntax.source import SourceFile
from benchmarks.checkouts import source_files
from benchmarks.mutants import Kind, Mutant

_OPERAND = r"\s*(?:[^,;()\[\]]|\[[^;\]]*\]|\([^;()]*\))+"
_SET = r"(?:AscendC::)?(?<![\w.])SetFlag<([^;(]*)>\s*\(([^;]*)\);"
_ON_OBJECT = r"(?<![\w.>)\]])(?:GetTPipePtr\(\)|[\w\[\]]+)(?:(?:\.|->)[\w\[\]]+)*(?:\.|->)(?:template )?"
_Edit = Callable[[re.Match[str]], list[str]]


def _deleted(match: re.Match[str]) -> list[str]:
    return [";"]


def _mutants(word: str, pattern: str, edit: _Edit, unless: str, checkout: Path) -> Iterator[Mutant]:
    for path in map(str, source_files(checkout)):
        if not re.search(unless, os.path.dirname(path)) and word in (text := read_text(path)):
            for each in re.finditer(pattern, SourceFile(path, text).code):
                line = text.count("\n", 0, each.start()) + 1
                # With one edit, any finding that is new is at the edit or at a call that depends on it.
                yield Mutant(checkout, path, line, partial(_edited, text, each, edit), lambda _: True)


def _edited(text: str, match: re.Match[str], edit: _Edit) -> list[str]:
    """Keep the line breaks, so that findings before and after compare by line."""
    breaks = re.findall(r"\\?\n", text[match.start() : match.end()])
    return [
        text[: match.start()] + each + "".join(breaks[each.count("\n") :]) + text[match.end() :]
        for each in edit(match)
    ]


def _kind(word: str, pattern: str, edit: _Edit, *rules: str, unless: str = "^$") -> Kind:
    return Kind(partial(_mutants, word, pattern, edit, unless), rules)


KINDS = {
    "swapped-operands": _kind(
        "Mmad",
        rf"((?<![\w.>])(?<!void )(?<!Te::)Mmad\((?![^,]*with\(){_OPERAND},)({_OPERAND}),({_OPERAND})(?=,)",
        lambda each: [f"{each[1]}{each[3]},{each[2]}"],
        "mmad-operands",
    ),
    # Only where the text says that it is on; a flag that is handed in may be 0 already.
    "dropped-unit-flag": _kind(
        "unitFlag",
        r"(\.unitFlag\s*=)(?![^;]*\b(?:0|0b00)\b)[^;]*(?:\b(?:3|0b11)\b|FINAL|ENABLE)[^;]*;",
        lambda each: [f"{each[1]} 0;"],
        "unit-flag-mismatch",
    ),
    "flipped-destination": _kind(
        "FixpipeConfig",
        r"(FixpipeConfig\s+\w+\s*=?\s*[{(][^;,]*,\s*)true",
        lambda each: [f"{each[1]}false"],
        "fixpipe-destination",
    ),
    # The literal must be a count of the chip that the file is for.
    "literal-core-count": _kind(
        "GetCoreNumAi",
        r"(=\s*)[\w.>-]+GetCoreNumAi[cv]\(\)(?=;)",
        lambda each: [each[1] + count for count in ("24", "32")],
        "hardcoded-core-count",
    ),
    # An `archNN` folder ties a literal to its chip, which the rule allows.
    "literal-ub-size": _kind(
        "GetCoreMemSize",
        r"[\w.>-]+GetCoreMemSize\([\w:]*::UB, *([\w.>-]+)\)",
        lambda each: [f"{each[1]} = 192 * 1024"],
        "hardcoded-buffer-size",
        unless=r"arch\d\d",
    ),
    "deleted-event-set": _kind("SetFlag", _SET, _deleted, "event-unpaired"),
    # The compiler mostly orders the scalar unit by itself, so a pair on it is seldom needed.
    "deleted-event-pair": _kind(
        "SetFlag",
        rf"(?![^;(\n]*(?:::S_|_S>)){_SET}[\s\\]*(?:AscendC::)?WaitFlag<\1>\s*\(\2\);",
        _deleted,
        "missing-pipe-sync",
        "cross-core-race",
    ),
    "deleted-free": _kind("FreeTensor", rf"{_ON_OBJECT}FreeTensor\b[^;]*;", _deleted, "queue-misuse"),
    "deleted-init-buffer": _kind(
        "InitBuffer", rf"{_ON_OBJECT}InitBuffer\s*\([^;]*,[^;]*;", _deleted, "buffer-not-initialized"
    ),
}
