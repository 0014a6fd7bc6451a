"""Completes the facts of a tensor or a parameter struct, from the tables and the path to the call."""

from typing import Any

from ascend_lint.catalog.hardware import Chip
from ascend_lint.catalog.sdk import Sdk
from ascend_lint.checks.possible import chain
from ascend_lint.checks.reach import Visit
from ascend_lint.semantics.trace import Expr, Input, Trace, parts_of


def described(record: dict[str, Any], visit: Visit, trace: Trace, chip: Chip, sdk: Sdk) -> dict[str, Any]:
    if trace.is_garbled and "struct" in record:
        # Where brackets do not match, a statement that sets a field may be lost.
        return {"struct": record["struct"]}
    if "position" in record:
        record["memory"] = sdk.memory_of(record["position"], chip.arch)
    if "quantPre" in record and (_is_up_to_build(visit) or (trace.is_open and visit.guard)):
        # Whatever chooses this path may choose the types too, which these must fit.
        record["quantPre"] = record["isChannelSplit"] = None
    if element := record.get("dtype"):
        record["bits"] = sdk.element_bits(element)
    return record


def _is_up_to_build(visit: Visit) -> bool:
    """Whether a condition on the way is fixed at compile time, by a macro or a type that is not known."""
    seen: set[Expr] = set()
    tested = (each.condition for each in chain(visit.guard) if each.condition.depth < 6)
    inputs = (part for each in tested for part in parts_of(each, seen) if type(part) is Input)
    return any(each.name.isupper() or " is " in each.name or "::" in each.name for each in inputs)
