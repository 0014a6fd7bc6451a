"""Tells new findings from those that a baseline or an earlier commit already had."""

from collections import defaultdict
from collections.abc import Sequence

from msgspec.structs import replace

from ascend_lint.report.identity import Identity, identify
from ascend_lint.report.sources import Sources
from ascend_lint.results import Report


def without_known(report: Report, known: Sequence[Identity], sources: Sources, root: str) -> Report:
    """Let each known finding cancel one in the report. Their paths start at `root`."""
    findings = [*report.findings, *report.strict_findings]
    unmatched = dict(enumerate(identify(findings, sources, root)))
    spare: defaultdict[tuple[str, ...], list[Identity]] = defaultdict(list)
    for identity in known:
        spare[identity.key].append(identity)
    # Twins with the same neighbours pair up first, so that the one left over is the one that was added.
    for exact in (True, False):
        for index, new in list(unmatched.items()):
            for old in spare[new.key]:
                worse = old.level == "warning" and new.level == "error"
                if old == new if exact else not worse:
                    spare[new.key].remove(old)
                    del unmatched[index]
                    break
    shown = len(report.findings)
    return replace(
        report,
        findings=[findings[index] for index in unmatched if index < shown],
        strict_findings=[findings[index] for index in unmatched if index >= shown],
    )
