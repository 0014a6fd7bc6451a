"""Writes a report in the format that was asked for."""

import os
from collections.abc import Callable, Sequence

from ascend_lint.catalog import load_catalog
from ascend_lint.cli.streams import emit, tell, wants_colour
from ascend_lint.project.settings import Settings
from ascend_lint.report.github import job_summary, render_github
from ascend_lint.report.json_formats import render_gitlab, render_json
from ascend_lint.report.sources import Sources
from ascend_lint.report.text import render_concise, render_text
from ascend_lint.results import Report


def write_findings(report: Report, name: str, output: str | None, settings: Sequence[Settings]) -> None:
    def sarif() -> str:
        from ascend_lint.report.sarif import render_sarif

        catalogs = (load_catalog(each.rule_files) for each in settings)
        return render_sarif(report, {n: r for c in catalogs for n, r in c.rules.items()}, Sources())

    renderers: dict[str, Callable[[], str]] = {
        "text": lambda: render_text(report, Sources(), wants_colour(output)),
        "concise": lambda: render_concise(report),
        "json": lambda: render_json(report),
        "sarif": sarif,
        "github": lambda: render_github(report),
        "gitlab": lambda: render_gitlab(report, Sources()),
    }
    emit(renderers[name](), output)
    if name == "github" and (path := os.environ.get("GITHUB_STEP_SUMMARY")):
        try:
            with open(path, "a", encoding="utf-8") as file:
                file.write(job_summary(report))
        except OSError as error:
            tell([f"Note: the job summary was not written: {error.strerror}."])
