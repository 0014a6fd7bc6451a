"""What tells one build's sketch from another's."""

from ascend_lint.semantics.builds import Keyed
from ascend_lint.semantics.trace import Branch, Const, Event, Expr, Region, Step, Trace, expressions_in


def outline(trace: Trace) -> object:
    programs = tuple((core, _shape(steps, trace.row)) for core, steps in trace.programs.items())
    return trace.name, trace.kernel_type, programs, tuple(problem for problem, _ in trace.problems)


def _shape(steps: list[Step], row: int) -> tuple[object, ...]:
    shape: list[object] = []
    for step in steps:
        if isinstance(step, Event):
            chosen = tuple(each.call[:2] for each in step.arguments.values())
            where = step.calls[0].site[:2] if step.arguments else step.name
            fields = tuple(_form(each, row, 3) for each in expressions_in(step.fields))
            shape.append((where, chosen, fields))
        elif isinstance(step, Branch) and isinstance(step.condition, Keyed):
            shape += _shape(step.then if _form(step.condition, row, 0) else step.otherwise, row)
        elif isinstance(step, Branch):
            arms = _shape(step.then, row), _shape(step.otherwise, row)
            shape += [arms] if any(arms) else []
        elif isinstance(step, Region) and (body := _shape(step.body, row)):
            shape += [body] if step.repeats else body
    return tuple(shape)


def _form(value: Expr, row: int, depth: int) -> object:
    if isinstance(value, Const):
        return value.value
    if isinstance(value, Keyed):
        return next((each for each, rows in value.rows_by_value.items() if rows & row), None)
    return tuple(_form(each, row, depth - 1) for each in value.operands) if depth else None
