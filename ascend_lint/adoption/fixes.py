"""Applies findings' fixes to a file's bytes, leaving every other byte as it is."""

import codecs
import difflib
import io
import os
import time
from bisect import bisect_right
from collections import defaultdict
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from itertools import accumulate, groupby
from pathlib import Path

from ascend_lint.adoption.atomic import write_atomically
from ascend_lint.errors import UsageError
from ascend_lint.report.wording import relative
from ascend_lint.results import Edit, Report


@dataclass(frozen=True)
class Repair:
    path: str
    before: bytes
    after: bytes
    edits: int

    def write(self, linted_at: float) -> None:
        """Save the repair, unless someone saved the file after the run read it."""
        try:
            if linted_at < os.path.getmtime(self.path) <= time.time():
                raise UsageError(f"{relative(self.path)} changed during the run and was not fixed: run again")
            write_atomically(self.path, self.after)
        except OSError as error:
            raise UsageError(f"cannot fix {relative(self.path)}: {error.strerror}") from error

    def diff(self) -> bytes:
        """Return a patch that `git apply` takes."""
        before, after = (io.BytesIO(content).readlines() for content in (self.before, self.after))
        names = (_patch_name(f"{side}/{relative(self.path)}") for side in "ab")
        lines = difflib.diff_bytes(difflib.unified_diff, before, after, next(names), next(names))
        unfinished = b"\n\\ No newline at end of file\n"
        return b"".join(line if line.endswith(b"\n") else line + unfinished for line in lines)


def repairs(report: Report) -> Iterator[Repair]:
    """Yield a repair for each file that was asked for. A header from elsewhere is never touched."""
    edits: defaultdict[str, set[Edit]] = defaultdict(set)
    for finding in report.findings:
        if finding.fix:
            edits[finding.fix.location.path].add(finding.fix)
    for path in sorted(edits.keys() & report.files):
        try:
            before = Path(path).read_bytes()
        except OSError as error:
            raise UsageError(f"cannot fix {relative(path)}: {error.strerror}") from error
        certain = list(_certain(edits[path]))
        after = _edited(before, certain)
        if after != before:
            yield Repair(path, before, after, len(certain))


def _certain(edits: Iterable[Edit]) -> Iterator[Edit]:
    """Yield the edits in order, without those that disagree about a place or overlap an earlier one."""
    end = (0, 0)
    ordered = sorted(edits, key=lambda edit: edit.location)
    for start, group in groupby(ordered, key=lambda edit: (edit.location.line, edit.location.column)):
        edit, *rivals = group
        # U+FFFD stands for bytes that were lost in decoding.
        if not rivals and start >= end and "\ufffd" not in edit.text:
            end = (edit.location.end_line, edit.location.end_column)
            yield edit


def _edited(content: bytes, edits: list[Edit]) -> bytes:
    body = content.removeprefix(codecs.BOM_UTF8)
    lines = [*body.splitlines(keepends=True), b""]
    starts = list(accumulate(map(len, lines), initial=len(content) - len(body)))
    newline = "\r\n" if lines[0].endswith(b"\r\n") else "\n"

    def offset(line: int, column: int) -> int:
        index = min(line, len(lines)) - 1
        raw = lines[index]
        # The longest prefix that decodes to fewer than `column` characters, as the engine counts them.
        lengths = range(len(raw) + 1)
        longer = bisect_right(lengths, column - 1, key=lambda n: len(raw[:n].decode(errors="replace")))
        return starts[index] + longer - 1

    for edit in reversed(edits):
        at = edit.location
        text = edit.text.replace("\n", newline).encode()
        content = content[: offset(at.line, at.column)] + text + content[offset(at.end_line, at.end_column) :]
    return content


def _patch_name(name: str) -> bytes:
    """Quote a name as git does."""
    if name.isprintable() and not set(name) & set(' "\\'):
        return os.fsencode(name)
    plain = set(range(32, 127)) - set(b'"\\')
    return b'"%s"' % b"".join(bytes([b]) if b in plain else b"\\%03o" % b for b in os.fsencode(name))
