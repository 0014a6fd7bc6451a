"""The arguments that every benchmark shares, and the checkouts that they name."""

import re
import sys
from argparse import ArgumentParser, Namespace
from pathlib import Path
from random import Random

from ascend_lint.project.includes import is_test_code

SEED = 1
CHECK = [sys.executable, "-m", "ascend_lint", "check", "--no-cache", "--fail-on", "never"]


def add_checkout_arguments(parser: ArgumentParser) -> None:
    parser.add_argument("checkouts", type=Path, help="a folder with one checkout in each subfolder")
    parser.add_argument("--repository", action="append", default=[], help="only this one (repeatable)")


def chosen_checkouts(arguments: Namespace) -> list[Path]:
    folder: Path = arguments.checkouts.resolve()
    found = {each.name: each for each in sorted(folder.glob("[!.]*")) if each.is_dir()}
    if not found or not found.keys() >= set(arguments.repository):
        sys.exit(f"{folder} holds these checkouts: {', '.join(found) or 'none'}")
    return [found[name] for name in arguments.repository or found]


def share(part: int, whole: int) -> str:
    return f"{part}/{whole} ({part / whole:.1%})" if whole else "0/0"


def source_files(checkout: Path) -> list[Path]:
    """Those outside tests and the SDK's own implementation."""
    is_sdk = (checkout / "include" / "kernel_operator.h").exists()
    return [
        each
        for each in sorted((checkout / "examples" if is_sdk else checkout).rglob("*"))
        if each.suffix in (".asc", ".cpp", ".h", ".hpp")
        and not is_test_code(str(each), str(checkout))
        and each.is_file()
    ]


def kernel_files(checkout: Path) -> list[Path]:
    """The source files with device code."""
    return [
        each
        for each in source_files(checkout)
        if re.search(rb"__aicore__|__global__|_DEVICE\b", each.read_bytes())
    ]


def drawn_headers(checkout: Path, count: int) -> list[Path]:
    every = [each for each in kernel_files(checkout) if each.suffix in (".h", ".hpp")]
    return Random(SEED).sample(every, min(count, len(every)))
