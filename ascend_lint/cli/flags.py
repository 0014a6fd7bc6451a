"""`ascend-lint flags`."""

import os
from argparse import Namespace

from msgspec.structs import replace

from ascend_lint.cli.progress import progress_bar
from ascend_lint.cli.streams import emit, ensure_writable, tell
from ascend_lint.cli.targets import merged, targets
from ascend_lint.engine import lint
from ascend_lint.report.flags import render_flags
from ascend_lint.report.page import render_page
from ascend_lint.report.sources import Sources
from ascend_lint.report.summary import coverage


def run(arguments: Namespace) -> int:
    is_drawn = arguments.html is not None
    if is_drawn:
        ensure_writable(arguments.html or os.curdir)
    with progress_bar() as progress:
        report = merged(
            [
                lint(
                    t.paths,
                    replace(t.settings, tables=True, memory_tables=not is_drawn, diagrams=is_drawn),
                    progress=progress,
                )
                for t in targets(arguments)
            ]
        )
    if is_drawn:
        emit(render_page(report.tables, report.findings, Sources()), arguments.html)
    else:
        emit(render_flags(report.tables))
    tell(coverage(report, statistics=arguments.statistics))
    return 2 if any(notice.kind == "unreadable" for notice in report.notices) else 0
