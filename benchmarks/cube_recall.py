"""Plants one cube or memory mistake at a time in shipped code, and counts those that the linter names."""

import os
import random
import re
from argparse import ArgumentParser
from collections.abc import Callable, Iterator
from functools import cache
from pathlib import Path
from typing import NamedTuple

from ascend_lint.engine import lint
from ascend_lint.project.includes import is_test_code
from ascend_lint.project.settings import Settings
from ascend_lint.project.text import read_text
from ascend_lint.syntax.source import SourceFile
from benchmarks.checkouts import SEED, add_checkout_arguments, chosen_checkouts, share

_SUFFIXES = (".asc", ".cpp", ".h", ".hpp")
_OPERAND = r"\s*(?:[^,;()\[\]]|\[[^;\]]*\]|\([^;()]*\))+"


class Kind(NamedTuple):
    pattern: str
    edit: Callable[[re.Match[str]], str]
    rules: tuple[str, ...]


KINDS = {
    "swapped-operands": Kind(
        rf"((?<![\w.>])(?<!void )(?<!Te::)Mmad\((?![^,]*with\(){_OPERAND},)({_OPERAND}),({_OPERAND})(?=,)",
        lambda each: f"{each[1]}{each[3]},{each[2]}",
        ("mmad-operands",),
    ),
    # Only where the text says that it is on; a flag that is handed in may be 0 already.
    "dropped-unit-flag": Kind(
        r"(\.unitFlag\s*=)(?![^;]*\b(?:0|0b00)\b)[^;]*(?:\b(?:3|0b11)\b|FINAL|ENABLE)[^;]*;",
        lambda each: f"{each[1]} 0;" + "\n" * each[0].count("\n"),
        ("unit-flag-mismatch",),
    ),
    "flipped-destination": Kind(
        r"(FixpipeConfig\s+\w+\s*=?\s*[{(][^;,]*,\s*)true",
        lambda each: f"{each[1]}false",
        ("fixpipe-destination",),
    ),
    "literal-core-count": Kind(
        r"(=\s*)[\w.>-]+GetCoreNumAi[cv]\(\)(?=;)",
        lambda each: f"{each[1]}{{cores}}",
        ("hardcoded-core-count",),
    ),
    "literal-ub-size": Kind(
        r"[\w.>-]+GetCoreMemSize\([\w:]*::UB, *([\w.>-]+)\)",
        lambda each: f"{each[1]} = 192 * 1024",
        ("hardcoded-buffer-size",),
    ),
}


class Mutant(NamedTuple):
    checkout: Path
    path: str
    line: int
    text: str

    @property
    def place(self) -> str:
        return f"{Path(self.path).relative_to(self.checkout.parent)}:{self.line}"


def mutants(checkout: Path, kind: Kind) -> Iterator[Mutant]:
    pattern = re.compile(kind.pattern)
    is_sdk = (checkout / "include" / "kernel_operator.h").exists()
    for path in map(str, sorted((checkout / "examples" if is_sdk else checkout).rglob("*"))):
        if not path.endswith(_SUFFIXES) or is_test_code(path, str(checkout)):
            continue
        text = read_text(path)
        for each in pattern.finditer(SourceFile(path, text).code) if pattern.search(text) else ():
            mutated = text[: each.start()] + kind.edit(each) + text[each.end() :]
            yield Mutant(checkout, path, text.count("\n", 0, each.start()) + 1, mutated)


def _findings(mutant: Mutant, rules: tuple[str, ...], text: str | None) -> set[object]:
    os.chdir(mutant.checkout)
    overlays = {} if text is None else {mutant.path: text}
    report = lint([mutant.path], Settings(cache=False, jobs=1, select=rules), overlays=overlays)
    return {(each.level, each.location.path, each.location.line) for each in report.findings}


def is_named(mutant: Mutant, kind: Kind) -> bool:
    known = cache(lambda: _findings(mutant, kind.rules, None))
    # The literal must be a count of the chip that the file is for.
    texts = dict.fromkeys(mutant.text.replace("{cores}", count) for count in ("24", "32"))
    return any((found := _findings(mutant, kind.rules, text)) and found - known() for text in texts)


def main() -> None:
    parser = ArgumentParser(description=__doc__)
    add_checkout_arguments(parser)
    parser.add_argument("--kind", action="append", choices=KINDS, help="only this one (repeatable)")
    parser.add_argument("--count", type=int, default=20, help="mutants of each kind")
    parser.add_argument("--seed", type=int, default=SEED)
    arguments = parser.parse_args()
    checkouts = chosen_checkouts(arguments)
    for name in arguments.kind or KINDS:
        every = [each for checkout in checkouts for each in mutants(checkout, KINDS[name])]
        ranked = sorted(every, key=lambda each: random.Random(f"{arguments.seed} {each.place}").random())
        drawn = ranked[: arguments.count]
        missed = [each for each in drawn if not is_named(each, KINDS[name])]
        for each in missed:
            print(f"missed {name} {each.place}")
        print(
            f"{name}: named {share(len(drawn) - len(missed), len(drawn))} of {len(every)} sites", flush=True
        )


if __name__ == "__main__":
    main()
