"""GitHub Actions: annotations as workflow commands, and the job summary."""

from collections.abc import Iterator

from ascend_lint.report.wording import (
    as_text,
    markdown,
    notice_line,
    place,
    printable,
    relative,
    totals,
)
from ascend_lint.results import Finding, Report

_MESSAGE_ESCAPES = {ord("%"): "%25", ord("\r"): "%0D", ord("\n"): "%0A"}
_PROPERTY_ESCAPES = {**_MESSAGE_ESCAPES, ord(":"): "%3A", ord(","): "%2C"}
# GitHub drops a summary of more than 1 MiB whole.
_MAX_SUMMARY_BYTES = 900_000


def render_github(report: Report) -> str:
    lines = [_annotation(finding) for finding in _worst_first(report)]
    for notice in report.notices:
        level = "error" if notice.kind == "unreadable" else "notice"
        lines.append(_command(level, notice.message, file=relative(notice.path), line=notice.line or 1))
    return as_text([*lines, f"ascend-lint: {totals(report.findings)}"])


def job_summary(report: Report) -> str:
    """Return Markdown that lists every finding, since a step shows only ten annotations of each level."""
    lines = []
    size = 0
    for line in _summary_lines(report):
        size += len(line.encode()) + 1
        if size > _MAX_SUMMARY_BYTES:
            lines += ["", "The rest is in the step's log."]
            break
        lines.append(line)
    return as_text([*lines, ""])


def _summary_lines(report: Report) -> Iterator[str]:
    yield f"### ascend-lint: {totals(report.findings)}"
    if report.findings:
        yield from ("", "| Level | Where | Rule | Finding | Help |", "|---|---|---|---|---|")
    for finding in _worst_first(report):
        cells = (finding.level, place(finding.location), finding.rule, finding.message, finding.help)
        yield f"| {' | '.join(map(markdown, cells))} |"
    if report.notices:
        yield from ("", "Not fully checked:", "")
    for notice in report.notices:
        yield f"- {markdown(notice_line(notice))}"


def _worst_first(report: Report) -> list[Finding]:
    return sorted(report.findings, key=lambda finding: (finding.level != "error", finding.strict_only))


def _annotation(finding: Finding) -> str:
    at = finding.location
    lines = [f"{place(at)}: {finding.message}", finding.label]
    lines += [f"{place(remark.location)}: {remark.label}" for remark in (*finding.related, *finding.story)]
    lines.append(finding.help and f"help: {finding.help}")
    # GitHub takes columns only for an annotation within one line.
    span = {"col": at.column, "endColumn": at.end_column} if at.line == at.end_line else {}
    return _command(
        finding.level,
        "\n".join(printable(line) for line in lines if line),
        title=f"ascend-lint ({finding.rule})",
        file=relative(at.path),
        line=at.line,
        endLine=at.end_line,
        **span,
    )


def _command(name: str, message: str, /, **properties: str | int) -> str:
    pairs = ",".join(f"{key}={str(value).translate(_PROPERTY_ESCAPES)}" for key, value in properties.items())
    return printable(f"::{name} {pairs}::{message.translate(_MESSAGE_ESCAPES)}")
