"""The commands and their options."""

import argparse
import sys
from collections.abc import Sequence
from typing import Any

from ascend_lint import __version__
from ascend_lint.errors import UsageError, suggestion

FORMATS = ("text", "concise", "json", "sarif", "github", "gitlab")

_EXIT_CODES = (
    "exit code: 0 clean, 1 findings, 2 bad usage, bad configuration or a file that could not be read"
)


def parse_arguments(argv: Sequence[str] | None) -> argparse.Namespace:
    words = list(sys.argv[1:] if argv is None else argv)
    parser = argparse.ArgumentParser(
        prog="ascend-lint", description="A static linter for Huawei Ascend C kernels.", allow_abbrev=False
    )
    parser.add_argument("--version", action="version", version=f"ascend-lint {__version__}")
    commands = parser.add_subparsers(dest="command", required=True, metavar="COMMAND")
    for name, description, add_options in _COMMANDS:
        add_options(commands.add_parser(name, help=description, description=description, allow_abbrev=False))
    if not words:
        parser.print_help(sys.stderr)
        parser.exit(2)
    name, *rest = words
    if name.startswith("-"):
        return parser.parse_args(words)
    if name not in commands.choices:
        hint = suggestion(name, commands.choices) or f"; to lint it, run: ascend-lint check {name}"
        raise UsageError(f"unknown command '{name}'{hint}")
    return _parse_command(commands.choices[name], rest, name)


def _parse_command(command: argparse.ArgumentParser, words: list[str], name: str) -> argparse.Namespace:
    # Options may stand between paths. Older Pythons lose `--` in that mode, so it is handled here.
    end = words.index("--") if "--" in words else len(words)
    arguments, unknown = command.parse_known_intermixed_args(words[:end], argparse.Namespace(command=name))
    if "paths" in arguments:
        arguments.paths = [*arguments.paths, *words[end + 1 :]] or ["."]
    else:
        unknown += words[end + 1 :]
    if unknown:
        word = unknown[0].partition("=")[0]
        raise UsageError(f"{name} does not take '{word}'{suggestion(word, command._option_string_actions)}")
    return arguments


def _check(parser: argparse.ArgumentParser) -> None:
    parser.epilog = _EXIT_CODES
    _source_options(parser)

    add = parser.add_argument_group("rules").add_argument
    add("--select", **_comma_separated("RULES"), help="run only these rules, separated by commas")
    add("--ignore", **_comma_separated("RULES"), help="do not run these rules")
    add("--strict", action="store_true", help="also report what the hardware tolerates")

    add = parser.add_argument_group("output").add_argument
    add("--format", **_one_of(FORMATS), help="default: text")
    add("--output", "-o", metavar="FILE", help="write the findings here instead of to standard output")
    add("--fail-on", **_one_of(("warning", "error", "never")), help="the least level that exits 1")
    add("--fail-on-incomplete", action="store_true", help="exit 1 if a kernel was not fully checked")

    group = parser.add_argument_group("existing code")
    group.add_argument("--baseline", metavar="FILE", help="hide the findings that this file lists")
    group.add_argument(
        "--changed-since", metavar="REF", help="report only what the work since REF introduced"
    )
    add = group.add_mutually_exclusive_group().add_argument
    add("--write-baseline", metavar="FILE", help="accept the present findings into this file")
    add("--fix", action="store_true", help="make the repairs that are certain")
    add("--diff", action="store_true", help="print those repairs as a patch and change nothing")


def _flags(parser: argparse.ArgumentParser) -> None:
    _source_options(parser)
    parser.add_argument("--html", metavar="FILE", help="draw the handshakes on one page instead")


def _explain(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("rule", nargs="?", metavar="RULE", help="without one, list the rules")
    _config_option(parser)


def _server(parser: argparse.ArgumentParser) -> None:
    # VS Code's language client adds this to the command that it starts.
    parser.add_argument("--stdio", action="store_true", help=argparse.SUPPRESS)


def _source_options(parser: argparse.ArgumentParser) -> None:
    add = parser.add_argument
    add("paths", nargs="*", default=[], metavar="PATH", help="files and folders (default: .)")
    add("--platform", **_comma_separated("CHIP"), help="a2, a3, 950, 310p or a SoC name (default: inferred)")
    add("-I", dest="include_dirs", action="append", default=[], metavar="DIR", help="add an include folder")
    add("-D", dest="defines", action="append", default=[], metavar="NAME[=VALUE]", help="define a macro")
    _config_option(parser)
    add("--statistics", action="store_true", help="give the summary in full, with each unresolved call")
    add("--no-cache", action="store_true", help="neither read nor write the cache")
    add("--jobs", "-j", type=_job_count, default=0, metavar="N", help="processes (default: one per core)")


def _config_option(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("--config", metavar="FILE", help="default: the nearest .ascend-lint.yaml")


def _comma_separated(metavar: str) -> dict[str, Any]:
    def split(text: str) -> list[str]:
        return text.replace(",", " ").split()

    return {"type": split, "action": "extend", "default": [], "metavar": metavar}


def _one_of(choices: Sequence[str]) -> dict[str, Any]:
    """Describe an option whose default is its first choice."""

    def choose(text: str) -> str:
        if text.lower() not in choices:
            raise argparse.ArgumentTypeError(f"unknown value {text!r}{suggestion(text, choices)}")
        return text.lower()

    return {"type": choose, "choices": choices, "default": choices[0]}


def _job_count(text: str) -> int:
    if not text.isdecimal():
        raise argparse.ArgumentTypeError(f"{text!r} is not a number of processes")
    return int(text)


_COMMANDS = (
    ("check", "lint files and folders", _check),
    ("explain", "print a rule's page, or list the rules", _explain),
    ("flags", "print each kernel's cross-core flags as a table, or draw them", _flags),
    ("server", "run the language server on standard input and output", _server),
)
