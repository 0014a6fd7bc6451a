"""Fuzzes the preprocessor or the evaluator with atheris. Further arguments go to libFuzzer."""

import os
import random
import sys
import tempfile
from pathlib import Path

import atheris

with atheris.instrument_imports(include=["ascend_lint"]):
    import ascend_lint.engine.analysis  # noqa: F401  It is imported on demand, and would go uninstrumented.
    from ascend_lint.catalog import load_catalog
    from ascend_lint.engine import lint
    from ascend_lint.engine.resident import Resident
    from ascend_lint.engine.workers import roomy
    from ascend_lint.errors import LimitExceeded
    from ascend_lint.project.settings import Settings
    from ascend_lint.project.text import as_read
    from ascend_lint.syntax.preprocessor import Preprocessor
    from ascend_lint.syntax.source import SourceFile

_FIXTURES = Path(__file__).parents[1] / "tests" / "fixtures"
_SEEDS = [each.read_bytes() for each in sorted(_FIXTURES.rglob("*")) if each.is_file()]
_LINES = [line for seed in _SEEDS for line in seed.splitlines(keepends=True)]
_LIMITS = ["-max_len=4096", "-timeout=30", "-rss_limit_mb=2048", "-max_total_time=600"]
_resident = Resident()


class _OnlyItself:
    """Every header is the file that includes it."""

    def include(self, name: str, includer: SourceFile, root: SourceFile) -> SourceFile | None:
        return root if name.startswith("k") else None

    def is_defined_by_build(self, name: str, lookup: object) -> bool:
        return True

    def is_provided(self, name: str) -> bool:
        return False


def preprocessor(data: bytes) -> None:
    sdk, source = load_catalog().sdk, SourceFile("kernel.asc", as_read(data.decode(errors="replace")))
    with roomy():
        try:
            read = Preprocessor(_OnlyItself(), sdk.is_build_input).run(source, {}, sdk.first_value)
            "".join(each.text for each in read.pieces)
        except LimitExceeded:
            pass


def evaluator(data: bytes) -> None:
    path = os.path.realpath("kernel.asc")
    settings = Settings(strict=True, jobs=1, cache=False)
    lint([path], settings, overlays={path: data.decode(errors="replace")}, resident=_resident)


def _mutated(data: bytes, most: int, seed: int) -> bytes:
    """Random bytes mostly break the syntax, so whole lines and words are moved about too."""
    chance = random.Random(seed)
    lines = data.splitlines(keepends=True) or [b""]
    at = chance.randrange(len(lines))
    match chance.randrange(4):
        case 0:
            return atheris.Mutate(data, most)
        case 1:
            lines.insert(at, chance.choice(chance.choice([lines, _LINES])))
        case 2:
            del lines[at]
        case 3:
            old, new = (chance.choice(each.split() or [b""]) for each in (lines[at], chance.choice(_LINES)))
            lines[at] = lines[at].replace(old, new, 1)
    return b"".join(lines)[:most]


def main() -> None:
    targets = {"preprocessor": preprocessor, "evaluator": evaluator}
    if len(sys.argv) < 2 or sys.argv[1] not in targets:
        sys.exit(f"usage: python -m benchmarks.fuzz {'|'.join(targets)} [LIBFUZZER_OPTION ...]")
    os.environ["ASCEND_LINT_DEBUG"] = "1"
    os.chdir(tempfile.mkdtemp(prefix="fuzz-"))
    print("Failing inputs are written to", os.getcwd())
    for folder in (".git", "inputs"):
        os.mkdir(folder)
    for number, seed in enumerate(_SEEDS):
        Path("inputs", str(number)).write_bytes(seed)
    arguments = [sys.argv[0], *_LIMITS, *sys.argv[2:], "inputs"]
    atheris.Setup(arguments, targets[sys.argv[1]], custom_mutator=_mutated)
    atheris.Fuzz()


if __name__ == "__main__":
    main()
