"""Tells which rows of the template keys make one Trace read differently."""

from ascend_lint.semantics.builds import Keyed
from ascend_lint.semantics.sampling import covering_rows
from ascend_lint.semantics.trace import (
    Branch,
    Event,
    Expr,
    Region,
    Trace,
    expressions_in,
    parts_of,
    steps_in,
)


def rows_that_differ(trace: Trace, rows: int, most: int) -> list[int]:
    """Group the rows by the template keys that decide a branch or a field of an event.

    Where that makes too many groups, return enough to make each call and to try each value of each key.
    """
    values: list[Expr] = []
    for step in (each for program in trace.programs.values() for each in steps_in(program)):
        if isinstance(step, Event):
            values += expressions_in(step.fields)
        elif isinstance(step, Branch) and step.condition.choice:
            values.append(step.condition)
    seen: set[Expr] = set()
    parts = (part for value in values for part in parts_of(value, seen))
    tables = dict.fromkeys(tuple(each.rows_by_value.values()) for each in parts if isinstance(each, Keyed))
    groups = [rows]
    for table in tables:
        groups = [group & each for group in groups for each in table if group & each]
        if len(groups) > most:
            return covering_rows(rows, [_rows_of_calls(trace), *tables])
    return groups


def _rows_of_calls(trace: Trace) -> list[int]:
    """The rows that get past the template keys on the way to each flag call."""
    pending = [(program, -1) for program in trace.programs.values() if not trace.has_tensors]
    found: dict[int, None] = {}
    for steps, rows in pending:
        for step in steps:
            if isinstance(step, Branch):
                table = step.condition.rows_by_value if isinstance(step.condition, Keyed) else {0: -1, 1: -1}
                pending += ((step.then, rows & table.get(1, 0)), (step.otherwise, rows & table.get(0, 0)))
            elif isinstance(step, Region):
                pending.append((step.body, rows))
            elif isinstance(step, Event):
                found[rows] = None
    return sorted(found, key=int.bit_count)
