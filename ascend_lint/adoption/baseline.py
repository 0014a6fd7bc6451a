"""The file that lists the findings which a team has accepted for now."""

import json
import os

import msgspec
from msgspec import Struct, structs

from ascend_lint.adoption.atomic import write_atomically
from ascend_lint.adoption.known import without_known
from ascend_lint.errors import UsageError
from ascend_lint.project.text import Unreadable, read_text
from ascend_lint.report.identity import Identity, identify
from ascend_lint.report.sources import Sources
from ascend_lint.report.wording import relative
from ascend_lint.results import Report

FORMAT_VERSION = 1


class _Header(Struct):
    version: int


class _Document(_Header):
    findings: list[Identity]


class Baseline(Struct, frozen=True):
    path: str
    entries: list[Identity]

    @property
    def root(self) -> str:
        """Entries' paths start at the file's folder, so that it works from any working directory."""
        return os.path.dirname(os.path.realpath(self.path))

    def apply(self, report: Report, sources: Sources) -> Report:
        return without_known(report, self.entries, sources, self.root)

    def updated(self, report: Report, sources: Sources) -> Baseline:
        """Replace the entries of the files that were checked, and keep those of other files."""
        unread = {notice.path for notice in report.notices if notice.kind == "unreadable"}
        checked = {relative(path, self.root) for path in report.files if path not in unread}
        kept = [
            entry
            for entry in self.entries
            if entry.path not in checked and os.path.exists(os.path.join(self.root, entry.path))
        ]
        fresh = without_known(structs.replace(report, strict_findings=[]), kept, sources, self.root)
        return Baseline(self.path, sorted([*kept, *identify(fresh.findings, sources, self.root)]))

    def write(self) -> None:
        """Write one finding a line, so that a change to the file is easy to review and to merge."""
        lines = ",".join(f"\n    {json.dumps(structs.asdict(entry))}" for entry in self.entries)
        text = f'{{\n  "version": {FORMAT_VERSION},\n  "findings": [{lines}\n  ]\n}}\n'
        try:
            write_atomically(self.path, text.encode())
        except OSError as error:
            raise UsageError(f"cannot write {relative(self.path)}: {error.strerror}") from error


def read_baseline(path: str) -> Baseline:
    name = relative(path)
    try:
        # Unlike msgspec's, this parser takes the escapes of a file name that is not UTF-8.
        document = json.loads(read_text(path))
        version = msgspec.convert(document, _Header).version
        if version != FORMAT_VERSION:
            raise UsageError(
                f"the baseline {name} has format version {version}, and this ascend-lint reads version "
                f"{FORMAT_VERSION}: upgrade, or delete the file and write it again"
            )
        return Baseline(path, msgspec.convert(document, _Document).findings)
    except Unreadable as error:
        remedy = "" if os.path.exists(path) else f"; create it with --write-baseline {name}"
        raise UsageError(f"cannot read the baseline {name}: {error}{remedy}") from error
    except (ValueError, RecursionError, msgspec.ValidationError) as error:
        raise UsageError(
            f"{name} is not a baseline file ({error}): repair it, or delete it and run --write-baseline"
        ) from error


def baseline_to_update(path: str) -> Baseline:
    """Return the baseline to write over. A file that is something else is an error, and stays."""
    return read_baseline(path) if os.path.isfile(path) and os.path.getsize(path) else Baseline(path, [])
