"""Turns places and findings into the protocol's types."""

import os
from collections import defaultdict
from collections.abc import Mapping
from dataclasses import dataclass
from pathlib import Path

from lsprotocol import types
from pygls.uris import to_fs_path
from pygls.workspace import PositionCodec

from ascend_lint.report.wording import printable
from ascend_lint.results import Finding, Location, Notice
from ascend_lint.server.analysis import Analysis, touches

_SOURCE = "ascend-lint"
_SEVERITY = {"error": types.DiagnosticSeverity.Error, "warning": types.DiagnosticSeverity.Warning}


def path_of(uri: str) -> str:
    """Return the path as findings give it, or nothing for a document that is not a file."""
    path = to_fs_path(uri)
    return os.path.realpath(path) if path else ""


@dataclass(frozen=True)
class Translator:
    analysis: Analysis
    codec: PositionCodec
    uris: Mapping[str, str]
    """The editor's own spelling for each open path, which may go through a symbolic link."""

    def place(self, uri: str, start: types.Position, end: types.Position) -> Location:
        path = path_of(uri)
        lines = [f"{line}\n" for line in self.analysis.sources.lines(path)]
        first, last = (self.codec.position_from_client_units(lines, position) for position in (start, end))
        return Location(path, first.line + 1, first.character + 1, last.line + 1, last.character + 1)

    def location(self, at: Location) -> types.Location:
        def position(line: int, column: int) -> types.Position:
            before = self.analysis.sources.line(at.path, line)[: column - 1]
            return types.Position(line - 1, self.codec.client_num_units(before))

        span = types.Range(position(at.line, at.column), position(at.end_line, at.end_column))
        return types.Location(self._uri(at.path), span)

    def diagnostics(self) -> dict[str, list[types.Diagnostic]]:
        """Return the diagnostics by URI. A broken pairing may lie in a file that is not open."""
        by_uri = defaultdict(list)
        for finding in self.analysis.findings:
            by_uri[self._uri(finding.location.path)].append(self._diagnostic(finding))
        for notice in self.analysis.notices:
            by_uri[self._uri(notice.path)].append(self._notice(notice))
        return dict(by_uri)

    def quick_fixes(self, selection: Location) -> list[types.CodeAction]:
        actions = []
        for finding in self.analysis.findings:
            if finding.fix and touches(finding.location, selection):
                target = self.location(finding.fix.location)
                edit = types.TextEdit(target.range, finding.fix.text)
                actions.append(
                    types.CodeAction(
                        title=printable(f"Fix {finding.rule}: {finding.help or finding.fix.text}"),
                        kind=types.CodeActionKind.QuickFix,
                        diagnostics=[self._diagnostic(finding)],
                        is_preferred=True,
                        edit=types.WorkspaceEdit(changes={target.uri: [edit]}),
                    )
                )
        return actions

    def _uri(self, path: str) -> str:
        return self.uris.get(path) or Path(path).as_uri()

    def _diagnostic(self, finding: Finding) -> types.Diagnostic:
        lines = (finding.message, finding.label, finding.help and f"help: {finding.help}")
        return types.Diagnostic(
            range=self.location(finding.location).range,
            message="\n".join(printable(line) for line in lines if line),
            severity=_SEVERITY[finding.level],
            code=finding.rule,
            source=_SOURCE,
            related_information=[
                types.DiagnosticRelatedInformation(self.location(remark.location), printable(remark.label))
                for remark in (*finding.related, *finding.story)
            ],
        )

    def _notice(self, notice: Notice) -> types.Diagnostic:
        start = types.Position(max(notice.line - 1, 0), 0)
        return types.Diagnostic(
            range=types.Range(start, start),
            message=printable(f"not fully checked: {notice.message}"),
            severity=types.DiagnosticSeverity.Information,
            source=_SOURCE,
        )
