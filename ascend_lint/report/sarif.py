"""SARIF 2.1.0, within what GitHub code scanning accepts."""

import os
import re
from collections.abc import Mapping
from pathlib import Path
from typing import Any
from urllib.parse import quote

from ascend_lint import __version__
from ascend_lint.catalog.rules import Rule
from ascend_lint.report.identity import fingerprints
from ascend_lint.report.json_formats import dump
from ascend_lint.report.rule_pages import rule_markdown, rule_text
from ascend_lint.report.sources import Sources
from ascend_lint.report.wording import printable, relative
from ascend_lint.results import Edit, Finding, Location, Notice, Remark, Report

Json = dict[str, Any]

_SCHEMA = "https://docs.oasis-open.org/sarif/sarif/v2.1.0/errata01/os/schemas/sarif-schema-2.1.0.json"
_ROOT = "%SRCROOT%"
# GitHub computes `primaryLocationLineHash` itself and warns when a tool's differs.
_FINGERPRINT = "ascendLint/v1"

# GitHub rejects a whole upload that passes one of its limits.
_MAX_DESCRIPTION = 1024
_MAX_RESULTS = 25_000
_MAX_RELATED = 100
_MAX_STEPS = 1000


def render_sarif(report: Report, rules: Mapping[str, Rule], sources: Sources) -> str:
    names = sorted(rules)
    results = [
        _result(finding, names.index(finding.rule), fingerprint)
        for finding, fingerprint in zip(report.findings, fingerprints(report.findings, sources), strict=True)
    ]
    notifications = [_notification(notice) for notice in report.notices]
    if len(results) > _MAX_RESULTS:
        cut = f"Only the worst {_MAX_RESULTS} of {len(results)} results are listed; --format json has all."
        notifications.append({"level": "warning", "message": _message(cut)})
        results = sorted(results, key=lambda result: result["level"] != "error")[:_MAX_RESULTS]
    driver = {
        "name": "ascend-lint",
        "version": __version__,
        "semanticVersion": __version__,
        "rules": [_rule(rules[name]) for name in names],
    }
    invocation = {
        "executionSuccessful": all(notice.kind != "unreadable" for notice in report.notices),
        "toolExecutionNotifications": notifications,
    }
    run = {
        "tool": {"driver": driver},
        "invocations": [invocation],
        "originalUriBaseIds": {_ROOT: {"uri": Path.cwd().as_uri().removesuffix("/") + "/"}},
        "columnKind": "unicodeCodePoints",
        "results": results,
    }
    return dump({"$schema": _SCHEMA, "version": "2.1.0", "runs": [run]})


def _rule(rule: Rule) -> Json:
    summary = " ".join(rule.summary.split()) or rule.name
    first_paragraph = " ".join(rule.explanation.strip().partition("\n\n")[0].split())
    return {
        "id": rule.name,
        "name": rule.name.title().replace("-", ""),
        "shortDescription": {"text": summary[:_MAX_DESCRIPTION]},
        "fullDescription": {"text": (first_paragraph or summary)[:_MAX_DESCRIPTION]},
        "help": {"text": rule_text(rule), "markdown": rule_markdown(rule)},
        "defaultConfiguration": {"level": rule.level},
        "properties": {
            "tags": sorted({"correctness", rule.group}),
            "precision": "very-high" if rule.level == "error" else "high",
            "problem.severity": rule.level,
        },
    }


def _result(finding: Finding, rule_index: int, fingerprint: str) -> Json:
    related = list(enumerate(finding.related[:_MAX_RELATED], 1))
    lines = [_escape(text) for text in (finding.message, finding.label) if text]
    # GitHub shows a related location only where the message links to it.
    lines += [f"[{_escape(remark.label or 'related')}]({number})" for number, remark in related]
    if finding.help:
        lines.append(f"Help: {_escape(finding.help)}")
    result = {
        "ruleId": finding.rule,
        "ruleIndex": rule_index,
        "level": finding.level,
        "message": {"text": "\n".join(lines)},
        "locations": [_location(finding.location)],
        "partialFingerprints": {_FINGERPRINT: fingerprint},
        "properties": {"chips": finding.chips},
    }
    if related:
        result["relatedLocations"] = [{"id": number, **_remark(remark)} for number, remark in related]
    if finding.story:
        steps = [{"location": _remark(step)} for step in finding.story[-_MAX_STEPS:]]
        result["codeFlows"] = [{"threadFlows": [{"locations": steps}]}]
    if finding.fix:
        result["fixes"] = [_fix(finding.fix, finding.help or finding.message)]
    return result


def _fix(edit: Edit, description: str) -> Json:
    replacement = {"deletedRegion": _region(edit.location), "insertedContent": {"text": edit.text}}
    change = {"artifactLocation": _artifact(edit.location.path), "replacements": [replacement]}
    return {"description": _message(description), "artifactChanges": [change]}


def _notification(notice: Notice) -> Json:
    physical: Json = {"artifactLocation": _artifact(notice.path)}
    if notice.line:
        physical["region"] = {"startLine": notice.line}
    return {
        "descriptor": {"id": notice.kind},
        "level": "error" if notice.kind == "unreadable" else "warning",
        "message": _message(notice.message),
        "locations": [{"physicalLocation": physical}],
    }


def _remark(remark: Remark) -> Json:
    return {**_location(remark.location), "message": _message(remark.label or "related")}


def _location(location: Location) -> Json:
    return {"physicalLocation": {"artifactLocation": _artifact(location.path), "region": _region(location)}}


def _artifact(path: str) -> Json:
    return {"uri": quote(os.fsencode(relative(os.path.realpath(path)))), "uriBaseId": _ROOT}


def _region(location: Location) -> Json:
    return {
        "startLine": location.line,
        "startColumn": location.column,
        "endLine": location.end_line,
        "endColumn": location.end_column,
    }


def _message(text: str) -> Json:
    return {"text": _escape(text)}


def _escape(text: str) -> str:
    """In a SARIF message, brackets make links and braces make placeholders."""
    return re.sub(r"[\\\[\]]", r"\\\g<0>", printable(text)).replace("{", "{{").replace("}", "}}")
