"""Each kernel's flags as a table."""

from collections.abc import Iterator, Sequence

from ascend_lint.report.wording import as_text, columns, number_ranges, place, printable
from ascend_lint.results import FlagRow, FlagTable, FlagUse

_HEADINGS = ("Id", "Name", "Call", "Mode", "Cores", "Pipe", "As written", "Where")
_MAX_LISTED = 3


def render_flags(tables: Sequence[FlagTable]) -> str:
    return "".join(as_text([*_table(table), ""]) for table in tables)


def use_cells(use: FlagUse) -> tuple[str, str, str, str]:
    """Return a call's mode, cores, pipe and ids, with `?` for what did not resolve."""
    mode = "?" if use.mode is None else str(use.mode)
    return mode, ", ".join(use.cores) or "?", use.pipe or "?", number_ranges(use.ids) or "?"


def _table(table: FlagTable) -> Iterator[str]:
    facts = filter(None, (f"chips: {', '.join(table.chips) or 'any'}", table.kernel_type))
    yield printable(f"{place(table.location)}: {table.kernel} ({'; '.join(facts)})")
    if table.builds:
        yield printable(f"  Builds: {_first_few(table.builds, '; ')}")
    if not table.rows:
        yield "  No cross-core flags."
        return
    for bank in dict.fromkeys([*(row.bank for row in table.rows), *table.free]):
        cells = [line for row in table.rows if row.bank == bank for line in _row(row)]
        free = f" (free: {number_ranges(table.free[bank]) or 'none'})" if bank in table.free else ""
        yield printable(f"  Bank {bank or '?'}{free}")
        if cells:
            yield from columns([_HEADINGS, *cells], indent="    ")


def _row(row: FlagRow) -> Iterator[tuple[str, ...]]:
    calls = [
        (call, *use_cells(use), place(use.location))
        for call, uses in (("set", row.sets), ("wait", row.waits))
        for use in uses
    ]
    calls += [("library", "", "", "", "", library) for library in row.libraries]
    flag = ("?" if row.id is None else str(row.id), _first_few(row.names, ", "))
    for index, cells in enumerate(calls):
        yield (*(flag if index == 0 else ("", "")), *cells)


def _first_few(items: Sequence[str], separator: str) -> str:
    more = len(items) - _MAX_LISTED
    return separator.join([*items[:_MAX_LISTED], *([f"and {more:,} more"] if more > 0 else [])])
