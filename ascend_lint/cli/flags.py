"""`ascend-lint flags`."""

from argparse import Namespace

from msgspec.structs import replace

from ascend_lint.cli.progress import progress_bar
from ascend_lint.cli.streams import emit, tell
from ascend_lint.cli.targets import merged, targets
from ascend_lint.engine import lint
from ascend_lint.report.flags import render_flags
from ascend_lint.report.summary import coverage


def run(arguments: Namespace) -> int:
    with progress_bar() as progress:
        report = merged(
            [lint(t.paths, replace(t.settings, tables=True), progress=progress) for t in targets(arguments)]
        )
    emit(render_flags(report.tables))
    tell(coverage(report, statistics=arguments.statistics))
    return 2 if any(notice.kind == "unreadable" for notice in report.notices) else 0
