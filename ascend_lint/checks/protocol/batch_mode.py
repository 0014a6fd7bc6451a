"""A barrier of all cores needs all blocks to run at once, which the launch must ask for."""

import re
from collections.abc import Iterator

from ascend_lint.checks.counters import FFTS, barrier_actions
from ascend_lint.checks.hits import Hit, blamed
from ascend_lint.checks.kernel import BARRIER, Kernel
from ascend_lint.results import Remark
from ascend_lint.semantics.blame import written_site

_ATTRIBUTE = re.compile(r"__schedmode__\s*\((?!\s*0\s*\))[^;{}]*$")
_LONGEST_HEAD = 1000


def check(kernel: Kernel) -> Iterator[Hit]:
    trace, host = kernel.trace, kernel.host
    if trace.is_open or trace.is_garbled or not kernel.chip.cores or not host.is_known or host.is_single:
        return
    head = trace.at.piece.text[max(0, trace.at.start - _LONGEST_HEAD) : trace.at.start]
    if kernel.chip.name in host.batch_chips or _ATTRIBUTE.search(head):
        return
    barriers = [
        *(
            each.event
            for each in kernel.of_kind(BARRIER)
            if barrier_actions(
                each.core, kernel.fact(each, "vector_only") != 0, kernel.chip, len(kernel.aivs)
            )
        ),
        *(each.event for each in kernel.uses if each.is_set and (each.mode, each.bank) == (0, FFTS)),
    ]
    if barriers:
        site = written_site(trace.at)
        case = "operator" if "op_kernel" in site.file.path and not host.is_direct else "direct"
        facts = {"kernel": kernel.entry[0]}
        meeting = Remark(blamed(barriers[0], "mode").location, "all cores must meet here")
        yield Hit("missing-batch-mode", case, site, facts, [meeting], barriers[0])
