"""Launch sizes and divisions of the work that do not come from the chip."""

import re
from collections.abc import Iterator

from ascend_lint.checks.hits import Hit, blamed, hit
from ascend_lint.checks.kernel import Kernel
from ascend_lint.checks.reach import Visit
from ascend_lint.checks.sizes import literal_origins
from ascend_lint.results import Remark
from ascend_lint.semantics.core_literals import AIV_QUERY, COUNT, NAMES_CORES
from ascend_lint.semantics.trace import Const, Expr, Input, Op, Pick, Var, expressions_in, parts_of

RULE = "hardcoded-core-count"
_QUERY = re.compile(r"(?i)core_?num|aclrtGetDevice")


def check(kernel: Kernel) -> Iterator[Hit]:
    for visit in kernel.visits:
        event = visit.event
        if event.kind not in ("launch", "tiling-data"):
            continue
        seen: set[Expr] = set()
        parts = [part for each in expressions_in(event.fields) for part in parts_of(each, seen)]
        if event.fields.get("takes_aic") and getattr(event.fields["blocks"], "name", "") == f"{AIV_QUERY}()":
            yield hit(RULE, "aiv-count", event, "", {})
        # Where there is a choice between it and a query's answer, a literal is a bound or a fallback.
        is_asked = any(isinstance(each, Input) and _QUERY.search(each.name) for each in parts)
        if not is_asked or not any(isinstance(each, (Pick, Var)) for each in parts):
            yield from _literals(kernel, visit, parts)


def _literals(kernel: Kernel, visit: Visit, parts: list[Expr]) -> Iterator[Hit]:
    is_launch = visit.event.kind == "launch"
    divisors = [each.operands[1] for each in parts if isinstance(each, Op) and each.symbol == "/"]
    dividing = {origin for each in divisors if isinstance(each, Const) for origin in each.origins}
    for origin in literal_origins(visit):
        literal = kernel.literal_at(origin)
        if literal is None or literal.value not in kernel.chip.core_counts:
            continue
        is_share = origin in dividing or NAMES_CORES.search(visit.event.name)
        if is_launch or (is_share and literal.memory == COUNT):
            label = "it sizes the launch here" if is_launch else "it reaches the tiling data here"
            related = [Remark(blamed(visit.event).location, label)]
            yield Hit(RULE, visit.event.kind, literal.site, {"count": literal.value}, related)
