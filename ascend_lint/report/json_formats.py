"""The `json` format, and GitLab's Code Quality report."""

import json
from typing import Any

from msgspec import structs

from ascend_lint import __version__
from ascend_lint.report.identity import fingerprints
from ascend_lint.report.sources import Sources
from ascend_lint.report.wording import printable, relative
from ascend_lint.results import Report

_GITLAB_SEVERITY = {"error": "critical", "warning": "minor"}


def dump(document: object) -> str:
    """Return JSON that is pure ASCII, so that no name or source text can act on a terminal or a CI log."""
    return json.dumps(document, indent=2, default=_fields).replace("##[", r"##\u005b") + "\n"


def render_json(report: Report) -> str:
    unresolved = [call for call in report.sync_calls if call.unresolved]
    summary = {
        "files": len(report.files),
        "kernels": report.kernels,
        "sync_calls": len(report.sync_calls),
        "unresolved_sync_calls": unresolved,
        "chip_choices": report.chip_choices,
        "more_with_strict": len(report.strict_findings),
    }
    return dump(
        {"version": __version__, "findings": report.findings, "notices": report.notices, "summary": summary}
    )


def render_gitlab(report: Report, sources: Sources) -> str:
    return dump(
        [
            {
                "description": printable(finding.message),
                "check_name": finding.rule,
                "fingerprint": fingerprint,
                "severity": _GITLAB_SEVERITY[finding.level],
                "location": {
                    "path": relative(finding.location.path),
                    "lines": {"begin": finding.location.line, "end": finding.location.end_line},
                },
            }
            for finding, fingerprint in zip(
                report.findings, fingerprints(report.findings, sources), strict=True
            )
        ]
    )


def _fields(result: Any) -> dict[str, Any]:
    fields = structs.asdict(result)
    if "path" in fields:
        fields["path"] = relative(fields["path"])
    return fields
