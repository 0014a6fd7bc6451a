"""What a run looked at and how much of it was understood, so that silence can be judged."""

from collections import Counter
from collections.abc import Iterator, Mapping

from ascend_lint.report.wording import columns, count, notice_line, place, printable, totals
from ascend_lint.results import Report

_MAX_NOTICES = 5
_MAX_CHIP_CHOICES = 4


def summary(
    report: Report, hidden: Mapping[str, int], *, statistics: bool, exact_strict: bool = True
) -> Iterator[str]:
    """Yield the summary's lines. `hidden` counts the findings left out, by the reason."""
    if statistics and report.findings:
        per_rule = Counter((finding.rule, finding.level) for finding in report.findings)
        yield "Findings by rule:"
        yield from columns([(f"{n:>5}", level, rule) for (rule, level), n in per_rule.most_common()])
    yield from coverage(report, statistics=statistics)
    yield _outcome(report, hidden, exact_strict)


def coverage(report: Report, *, statistics: bool) -> Iterator[str]:
    if statistics:
        yield from _statistics(report)
    yield from _notices(report, None if statistics else _MAX_NOTICES)
    yield _resolved(report, statistics) if report.files else "No C++ or Ascend C source files to check."
    if report.chip_choices and not statistics:
        yield _chips(report)


def _statistics(report: Report) -> Iterator[str]:
    if report.chip_choices:
        yield "Files by chip:"
        yield from columns(
            [(f"{c.files:>5}", ", ".join(c.chips) or "any", c.evidence) for c in report.chip_choices]
        )
    unresolved = [call for call in report.sync_calls if call.unresolved]
    if unresolved:
        yield "Unresolved sync calls:"
        yield from (f"  {place(call.location)}: {printable(call.unresolved)}" for call in unresolved)


def _notices(report: Report, limit: int | None) -> Iterator[str]:
    for kind, heading in (("unreadable", "Could not be read"), ("incomplete", "Not fully checked")):
        notices = [notice for notice in report.notices if notice.kind == kind]
        if notices:
            yield f"{heading}:"
            yield from (f"  - {notice_line(notice)}" for notice in notices[:limit])
        if limit and len(notices) > limit:
            yield f"  and {len(notices) - limit:,} more (--statistics lists them)"


def _resolved(report: Report, statistics: bool) -> str:
    checked = f"Checked {count(len(report.files), 'file')} and {count(report.kernels, 'kernel')}"
    calls = len(report.sync_calls)
    unresolved = sum(bool(call.unresolved) for call in report.sync_calls)
    if not calls:
        return f"{checked}; no cross-core sync calls."
    resolved = f"{checked}; resolved {calls - unresolved:,} of {count(calls, 'sync call')}"
    if not unresolved:
        return f"{resolved}."
    return f"{resolved}, {unresolved:,} not{'' if statistics else ' (--statistics says why)'}."


def _chips(report: Report) -> str:
    choices = sorted(report.chip_choices, key=lambda choice: -choice.files)
    parts = [
        f"{', '.join(choice.chips) or 'any'} ({choice.evidence}, {count(choice.files, 'file')})"
        for choice in choices[:_MAX_CHIP_CHOICES]
    ]
    if rest := sum(choice.files for choice in choices[_MAX_CHIP_CHOICES:]):
        parts.append(f"others for {count(rest, 'file')}")
    return printable(f"Chips: {'; '.join(parts)}.")


def _outcome(report: Report, hidden: Mapping[str, int], exact_strict: bool) -> str:
    parts = [totals(report.findings)]
    if report.notices and not report.findings:
        parts[0] += " in what was checked"
    parts += [f"{number:,} {reason}" for reason, number in hidden.items() if number]
    if fixable := sum(finding.fix is not None for finding in report.findings):
        parts.append(f"--fix can repair {fixable:,}")
    if report.strict_findings:
        parts.append(
            f"--strict would show {'' if exact_strict else 'up to '}{len(report.strict_findings):,} more"
        )
    return "; ".join(parts) + "."
