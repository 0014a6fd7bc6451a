"""Comments that silence findings: `// ascend-lint: ignore[rule, ...] reason`, and `ignore-file[...]`."""

import re
from bisect import bisect_left, bisect_right
from collections.abc import Collection, Iterator
from itertools import accumulate

from msgspec import Struct
from msgspec.structs import replace

from ascend_lint.errors import suggestion
from ascend_lint.project.settings import Settings
from ascend_lint.report.sources import Sources
from ascend_lint.report.tokens import tokens
from ascend_lint.results import Finding, Location, Report

UNUSED = "unused-suppression"

# Chinese input methods type the full-width colon and comma.
_COMMENT = re.compile(
    r"ascend-lint[ \t]*[:\uff1a][ \t]*ignore(?P<file>-file)?\b(?:[ \t]*\[(?P<rules>[^\]\n]*)\])?",
    re.IGNORECASE,
)
_RULE_NAME = re.compile(r"[^,\uff0c\s]+")
_HINT = re.compile("-(?:lint|Lint|LINT)")


class _Suppression(Struct):
    """One rule named by one comment."""

    rule: str
    location: Location
    line: int | None
    """The line that it covers; none for the whole file."""
    used: bool = False

    def covers(self, finding: Finding) -> bool:
        at = finding.location
        return self.rule == finding.rule and (self.line is None or at.line <= self.line <= at.end_line)


def suppress(
    report: Report, sources: Sources, settings: Settings, rules: Collection[str]
) -> tuple[Report, int]:
    """Drop the silenced findings, add the unused comments, and return how many were silenced."""
    paths = {*report.files, *(f.location.path for f in (*report.findings, *report.strict_findings))}
    by_path = {path: list(_suppressions(path, sources.text(path))) for path in paths}

    def remaining(findings: list[Finding]) -> list[Finding]:
        kept = []
        for finding in findings:
            covering = [s for s in by_path[finding.location.path] if s.covers(finding)]
            for suppression in covering:
                suppression.used = True
            if not covering:
                kept.append(finding)
        return kept

    findings = remaining(report.findings)
    silenced = len(report.findings) - len(findings)
    strict_findings = remaining(report.strict_findings)
    if UNUSED not in settings.ignore and (not settings.select or UNUSED in settings.select):
        # Where the check was cut short, or the rule is off, the finding may still be there.
        cut_short = {notice.path for notice in report.notices}
        findings += remaining(
            [
                _unused(suppression, settings, rules)
                for path in report.files
                for suppression in by_path[path]
                if not suppression.used
                and suppression.rule not in (UNUSED, *settings.ignore)
                and (suppression.rule not in rules or path not in cut_short)
            ]
        )
        findings.sort(key=lambda finding: finding.location)
    return replace(report, findings=findings, strict_findings=strict_findings), silenced


def _unused(suppression: _Suppression, settings: Settings, rules: Collection[str]) -> Finding:
    rule = suppression.rule
    if not rule:
        message = "this comment names no rule, so it silences nothing"
        remedy = "write ascend-lint: ignore[rule-name] and the reason"
    elif rule not in rules:
        message = f"there is no rule named '{rule}'{suggestion(rule, rules)}"
        remedy = "ascend-lint explain lists the rules"
    else:
        where = "in this file" if suppression.line is None else "here"
        message = f"there is no {rule} finding {where} to silence"
        remedy = "remove it, or move it to the line that the finding points at"
    level = dict(settings.levels).get(UNUSED, "warning")
    return Finding(rule=UNUSED, level=level, message=message, location=suppression.location, help=remedy)


def _suppressions(path: str, text: str) -> Iterator[_Suppression]:
    # The plain search spares nearly every file the slower one, and the tokenising.
    if not (_HINT.search(text) and _COMMENT.search(text)):
        return
    line_starts = [0, *accumulate(len(line) + 1 for line in text.split("\n"))]
    found = list(tokens(text))
    code_lines = sorted({bisect_right(line_starts, t.start()) for t in found if not t["comment"]})

    def locate(start: int, end: int) -> Location:
        line = bisect_right(line_starts, start)
        return Location(path, line, start - line_starts[line - 1] + 1, line, end - line_starts[line - 1] + 1)

    for comment in (token for token in found if token["comment"]):
        for match in _COMMENT.finditer(text, *comment.span()):
            whole = locate(*match.span())
            # Its own line if that holds code, or else the next one that does.
            following = bisect_left(code_lines, whole.line)
            line = code_lines[following] if following < len(code_lines) else whole.line
            names = list(_RULE_NAME.finditer(text, *match.span("rules"))) if match["rules"] else []
            for name in names:
                yield _Suppression(name[0].lower(), locate(*name.span()), None if match["file"] else line)
            if not names:
                yield _Suppression("", whole, line)
