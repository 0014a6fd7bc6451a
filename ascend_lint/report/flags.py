"""Each kernel's flags and its use of memory, as tables."""

from collections.abc import Iterator, Sequence

from ascend_lint.report.wording import as_text, columns, number_ranges, place, printable
from ascend_lint.results import FlagRow, FlagTable, FlagUse

_HEADINGS = ("Id", "Name", "Call", "Mode", "Cores", "Pipe", "As written", "Where")
_MEMORY_HEADINGS = ("Memory", "Known bytes", "Capacity", "Share", "Sizes decided at run time")
_MAX_LISTED = 3


def render_flags(tables: Sequence[FlagTable]) -> str:
    flags = [_table(table) for table in tables if not table.memories]
    kernels: dict[object, list[FlagTable]] = {}
    for table in (each for each in tables if each.memories):
        kernels.setdefault((table.location, table.kernel, table.chips), []).append(table)
    return "".join(as_text([*lines, ""]) for lines in [*flags, *map(_memories, kernels.values())])


def _memories(builds: list[FlagTable]) -> Iterator[str]:
    """Show the most that any build of one kernel takes."""
    first, uses = builds[0], [use for table in builds for use in table.memories]
    yield printable(f"{place(first.location)}: {first.kernel} (chips: {', '.join(first.chips)}; memory)")
    cells = []
    for memory in dict.fromkeys(use.memory for use in uses):
        alike = [use for use in uses if use.memory == memory]
        most = max(alike, key=lambda use: use.known / use.capacity)
        share = f"{most.known / most.capacity:.0%}"
        left = max(use.run_time_sizes for use in alike)
        cells.append((memory, f"{most.known:,}", f"{most.capacity:,}", share, str(left)))
    yield from columns([_MEMORY_HEADINGS, *cells], indent="    ")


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
