"""The arguments that every benchmark shares, and the checkouts that they name."""

import sys
from argparse import ArgumentParser, Namespace
from pathlib import Path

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
