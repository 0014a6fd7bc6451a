"""Small pieces of plain text that every format shares."""

import os
import re
import unicodedata
from collections.abc import Iterable, Sequence

from ascend_lint.results import Finding, Location, Notice

# Control characters, line separators, bidirectional overrides, the undecodable bytes of a file name,
# and the bracket of `##[`, which CI runners take for a command anywhere in a line of the log.
_ACTIVE = re.compile(r"[\x00-\x1f\x7f-\x9f\u2028-\u202e\u2066-\u2069\ud800-\udfff]|(?<=##)\[")


def printable(text: str) -> str:
    """Spell out whatever a terminal or a log would act on. The result is one line."""
    return _ACTIVE.sub(lambda m: m[0].encode("unicode_escape").decode().replace("[", r"\x5b"), text)


def markdown(text: str) -> str:
    """Return one line of Markdown that renders as the text itself."""
    return re.sub(r"[\\`*_\[\]<>|&~$@#!]|:(?=//)", r"\\\g<0>", printable(text))


def relative(path: str, start: str = os.curdir) -> str:
    """Return the path from `start`, with forward slashes."""
    try:
        path = os.path.relpath(path, start)
    except ValueError:  # on another Windows drive
        path = os.path.abspath(path)
    return path.replace(os.sep, "/")


def shown_path(path: str) -> str:
    shown = printable(relative(path))
    # A log line that starts with `::` is a command to GitHub's runner.
    return f"./{shown}" if shown.lstrip().startswith("::") else shown


def place(location: Location) -> str:
    return f"{shown_path(location.path)}:{location.line}:{location.column}"


def notice_line(notice: Notice) -> str:
    line = f":{notice.line}" if notice.line else ""
    return f"{shown_path(notice.path)}{line}: {printable(notice.message)}"


def count(number: int, noun: str) -> str:
    return f"{number:,} {noun}" if number == 1 else f"{number:,} {noun}s"


def totals(findings: Sequence[Finding]) -> str:
    errors = sum(finding.level == "error" for finding in findings)
    if not findings:
        return "No findings"
    return f"{count(errors, 'error')} and {count(len(findings) - errors, 'warning')}"


def width(text: str) -> int:
    """Return how many terminal cells the text fills."""
    if text.isascii():
        return len(text)
    return sum(1 + (unicodedata.east_asian_width(c) in "WF") for c in text if not unicodedata.combining(c))


def columns(rows: Sequence[Sequence[str]], indent: str = "  ") -> list[str]:
    """Return the rows as lines, their cells lined up."""
    cells = [[printable(cell) for cell in row] for row in rows]
    widths = [max(map(width, column)) for column in zip(*cells, strict=True)]
    padded = ([c + " " * (w - width(c)) for c, w in zip(row, widths, strict=True)] for row in cells)
    return [(indent + "  ".join(row)).rstrip() for row in padded]


def number_ranges(numbers: Iterable[int]) -> str:
    """Return "0-3, 7" for 0, 1, 2, 3 and 7."""
    runs: list[list[int]] = []
    for number in sorted(set(numbers)):
        if runs and runs[-1][-1] == number - 1:
            runs[-1].append(number)
        else:
            runs.append([number])
    return ", ".join(f"{run[0]}-{run[-1]}" if len(run) > 2 else ", ".join(map(str, run)) for run in runs)


def as_text(lines: Iterable[str]) -> str:
    return "".join(f"{line}\n" for line in lines)
