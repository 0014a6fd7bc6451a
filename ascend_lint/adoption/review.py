"""A run of the engine with the suppression comments applied."""

from collections.abc import Callable, Sequence

from msgspec.structs import replace

from ascend_lint.adoption.suppressions import UNUSED, suppress
from ascend_lint.catalog import load_catalog
from ascend_lint.engine import lint
from ascend_lint.engine.resident import Resident
from ascend_lint.project.settings import Settings
from ascend_lint.report.sources import Sources
from ascend_lint.results import Finding, Report


def review(
    paths: Sequence[str],
    settings: Settings,
    sources: Sources,
    progress: Callable[[int, int], None] | None = None,
    resident: Resident | None = None,
) -> tuple[Report, int]:
    """Return the report, and how many findings comments silenced."""
    # A comment is unused only if its rule ran and found nothing, so that rule has to run.
    widened = UNUSED in settings.select
    run = replace(settings, select=()) if widened else settings
    report = lint(paths, run, overlays=sources.overlays, progress=progress, resident=resident)
    report, silenced = suppress(report, sources, settings, load_catalog(settings.rule_files).rules)
    if widened:
        report = restricted(report, lambda finding: finding.rule in settings.select)
    return report, silenced


def restricted(report: Report, keep: Callable[[Finding], bool]) -> Report:
    return replace(
        report,
        findings=list(filter(keep, report.findings)),
        strict_findings=list(filter(keep, report.strict_findings)),
    )
