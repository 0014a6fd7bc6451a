"""What the linter knows about the documents that an editor has open."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field

from msgspec.structs import replace

from ascend_lint.adoption.baseline import read_baseline
from ascend_lint.adoption.review import review
from ascend_lint.engine.resident import Resident
from ascend_lint.errors import UsageError
from ascend_lint.project.config import load_config, paths_by_config
from ascend_lint.project.text import as_read
from ascend_lint.report.flags import use_cells
from ascend_lint.report.sources import Sources
from ascend_lint.report.wording import markdown
from ascend_lint.results import Finding, FlagRow, FlagTable, FlagUse, Location, Notice

_MAX_HOVER_ROWS = 12


@dataclass
class Analysis:
    sources: Sources = field(default_factory=Sources)
    findings: list[Finding] = field(default_factory=list)
    notices: list[Notice] = field(default_factory=list)
    tables: list[FlagTable] = field(default_factory=list)
    problems: list[str] = field(default_factory=list)
    """Why some documents were not checked, such as a mistake in their configuration."""

    def describe(self, cursor: Location) -> str:
        """Return a Markdown table of what the flag call under the cursor comes to, or nothing."""
        rows = dict.fromkeys(
            (table.kernel, ", ".join(table.chips) or "any", "set" if is_set else "wait", *use_cells(use))
            for table, _, use, is_set in self._uses_at(cursor)
        )
        if not rows:
            return ""
        lines = ["| Kernel | Chips | Call | Mode | Cores | Pipe | Ids |", "|---" * 7 + "|"]
        lines += [f"| {' | '.join(map(markdown, row))} |" for row in list(rows)[:_MAX_HOVER_ROWS]]
        if len(rows) > _MAX_HOVER_ROWS:
            lines += ["", f"`ascend-lint flags` lists all {len(rows)}."]
        return "\n".join(lines)

    def partners(self, cursor: Location) -> list[Location]:
        """Return the sets of the wait under the cursor, or the waits of the set."""
        places: set[Location] = set()
        for table, row, _, is_set in self._uses_at(cursor):
            # Calls whose ids did not resolve share a row, but not a flag.
            if row.id is not None:
                # With none in its own bank, the same id in the other bank is the partner that was meant.
                rows = [row, *(other for other in table.rows if other.id == row.id)]
                ends = next(filter(None, (each.waits if is_set else each.sets for each in rows)), ())
                places.update(use.location for use in ends)
        return sorted(places)

    def _uses_at(self, cursor: Location) -> Iterator[tuple[FlagTable, FlagRow, FlagUse, bool]]:
        for table in self.tables:
            for row in table.rows:
                for uses, is_set in ((row.sets, True), (row.waits, False)):
                    yield from ((table, row, use, is_set) for use in uses if touches(use.location, cursor))


def touches(a: Location, b: Location) -> bool:
    return (
        a.path == b.path
        and (a.line, a.column) <= (b.end_line, b.end_column)
        and (b.line, b.column) <= (a.end_line, a.end_column)
    )


def analyse(documents: Mapping[str, str], resident: Resident | None = None) -> Analysis:
    """Lint the documents, given as text by path, as `check` would if they were saved and named."""
    analysis = Analysis(Sources({path: as_read(text) for path, text in documents.items()}))
    for config_path, paths in paths_by_config(documents).items():
        try:
            config = load_config(config_path)
            # One process: forking is not safe beside the server's threads.
            settings = replace(config.settings, tables=True, jobs=1)
            report, _ = review(paths, settings, analysis.sources, resident=resident)
            if config.baseline:
                report = read_baseline(config.baseline).apply(report, analysis.sources)
        except UsageError as error:
            analysis.problems.append(str(error))
        except Exception as error:
            # The next keystroke may well get past it, so the server stays up.
            analysis.problems.append(f"internal error: {error!r}")
        else:
            analysis.findings += report.findings
            analysis.notices += report.notices
            analysis.tables += report.tables
    analysis.findings = list(dict.fromkeys(analysis.findings))
    return analysis
