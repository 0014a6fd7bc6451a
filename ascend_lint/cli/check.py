"""`ascend-lint check`."""

import time
from argparse import Namespace
from collections import Counter

from ascend_lint.adoption.baseline import baseline_to_update, read_baseline
from ascend_lint.adoption.review import restricted, review
from ascend_lint.cli.formats import write_findings
from ascend_lint.cli.progress import progress_bar
from ascend_lint.cli.streams import emit, ensure_writable, tell
from ascend_lint.cli.targets import Target, merged, passed_over_configs, targets
from ascend_lint.errors import UsageError
from ascend_lint.project.listing import SOURCE_SUFFIXES
from ascend_lint.report.sources import Sources
from ascend_lint.report.summary import summary
from ascend_lint.report.wording import count, shown_path
from ascend_lint.results import Report

# A repair can uncover the next one, but a fault in a fix must not loop for ever.
_MAX_FIX_ROUNDS = 5


def run(arguments: Namespace) -> int:
    _reject_conflicts(arguments)
    planned = list(targets(arguments))
    if arguments.write_baseline:
        return _write_baseline(arguments, planned)

    started = time.time()
    report, hidden = _check(arguments, planned)
    fixed = 0
    for _ in range(_MAX_FIX_ROUNDS if arguments.fix else 0):
        if not (edits := _fix(report, started)):
            break
        fixed += edits
        started = time.time()
        report, hidden = _check(arguments, planned)

    if arguments.diff:
        from ascend_lint.adoption.fixes import repairs

        emit(b"".join(repair.diff() for repair in repairs(report)), arguments.output)
    else:
        write_findings(report, arguments.format, arguments.output, [target.settings for target in planned])
    # The old code is not linted for the sake of a hint, so some strict findings may be old ones.
    exact = arguments.changed_since is None
    tell(summary(report, {"fixed": fixed, **hidden}, statistics=arguments.statistics, exact_strict=exact))
    return _exit_code(report, arguments)


def _reject_conflicts(arguments: Namespace) -> None:
    if arguments.write_baseline:
        # Each would leave findings out of the file, or be silently ignored.
        for option in ("changed_since", "select", "ignore", "output"):
            if getattr(arguments, option):
                raise UsageError(f"--write-baseline does not go with --{option.replace('_', '-')}")
    for output in filter(None, (arguments.output, arguments.write_baseline)):
        ensure_writable(output)
    if arguments.output and arguments.output.lower().endswith(SOURCE_SUFFIXES):
        raise UsageError(f"--output {arguments.output} names a source file, which it would overwrite")


def _check(arguments: Namespace, planned: list[Target]) -> tuple[Report, Counter[str]]:
    """Return the findings to show, and how many were hidden for each reason."""
    hidden: Counter[str] = Counter()
    report = merged([_check_target(arguments, target, hidden) for target in planned])
    return report, hidden


def _check_target(arguments: Namespace, target: Target, hidden: Counter[str]) -> Report:
    # A bad baseline or reference is told before the long part.
    baseline_path = "" if arguments.write_baseline else arguments.baseline or target.baseline
    baseline = read_baseline(baseline_path) if baseline_path else None
    revision = None
    if arguments.changed_since is not None:
        from ascend_lint.adoption.history import fork_point

        revision = fork_point(arguments.changed_since, target.paths[0])

    sources = Sources()
    with progress_bar() as progress:
        report, silenced = review(target.paths, target.settings, sources, progress)
    hidden["silenced by comments"] += silenced
    if not arguments.config:
        tell(
            f"Note: {shown_path(path)} applies only when its folder, or something in it, is named."
            for path in passed_over_configs(target, report)
        )

    # Both filters see all findings: either one could otherwise spend an old finding on its new twin.
    everything = report
    if baseline:
        report = baseline.apply(everything, sources)
        hidden["in the baseline"] += len(everything.findings) - len(report.findings)
    if revision and report.findings:
        from ascend_lint.adoption.changed import introduced_since

        suspects = {finding.location.path for finding in report.findings}
        new = introduced_since(revision, everything, suspects, target.settings, sources)
        shown = len(report.findings)
        report = restricted(report, {*new.findings, *new.strict_findings}.__contains__)
        hidden["from before the change"] += shown - len(report.findings)
    return report


def _fix(report: Report, linted_at: float) -> int:
    from ascend_lint.adoption.fixes import repairs

    edits = 0
    for repair in repairs(report):
        repair.write(linted_at)
        tell([f"Made {count(repair.edits, 'repair')} in {shown_path(repair.path)}."])
        edits += repair.edits
    return edits


def _write_baseline(arguments: Namespace, planned: list[Target]) -> int:
    baseline = baseline_to_update(arguments.write_baseline)
    report, hidden = _check(arguments, planned)
    baseline = baseline.updated(report, Sources())
    baseline.write()
    tell(summary(report, hidden, statistics=arguments.statistics))
    tell([f"Wrote {count(len(baseline.entries), 'finding')} to {shown_path(baseline.path)}."])
    return _exit_code(restricted(report, lambda _: False), arguments)


def _exit_code(report: Report, arguments: Namespace) -> int:
    kinds = {notice.kind for notice in report.notices}
    if "unreadable" in kinds:
        return 2
    failing = {"warning": ("error", "warning"), "error": ("error",), "never": ()}[arguments.fail_on]
    incomplete = arguments.fail_on_incomplete and "incomplete" in kinds
    return int(incomplete or any(finding.level in failing for finding in report.findings))
