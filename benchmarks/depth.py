"""How far the evaluation gets: the kernels that are run to their end, and the operands that are known."""

import os
from argparse import ArgumentParser
from collections.abc import Iterator
from pathlib import Path
from typing import Any
from unittest.mock import patch

from ascend_lint import checks
from ascend_lint.checks.hits import Hit
from ascend_lint.checks.kernel import Kernel
from ascend_lint.checks.protocol.runner import Runner
from ascend_lint.checks.protocol.search import search
from ascend_lint.engine import lint
from ascend_lint.project.settings import Settings
from benchmarks.checkouts import add_checkout_arguments, chosen_checkouts, share

_OPERANDS = {"mmad": ("dst", "left", "right"), "fixpipe": ("dst", "src")}
_RULES = {"runs": "deadlock", "operands": "mmad-operands"}
_Verdicts = dict[object, bool]


def _note_run(kernel: Kernel, ended: _Verdicts) -> None:
    """A kernel is an entry on one chip. It counts when one of its builds has a run that does not hang."""
    key = kernel.trace.at.site.location, kernel.trace.name, kernel.chip.name
    if kernel.uses and not ended.get(key):
        ended[key] = kernel.was_run and search(Runner(kernel)).is_run_to_end


def _note_operands(kernel: Kernel, known: _Verdicts) -> None:
    """A call counts when some build knows the memory and the element type of each of its operands."""
    for visit in (each for each in kernel.visits_of_every_core if each.event.kind in _OPERANDS):
        facts = [kernel.fact(visit, each) for each in _OPERANDS[visit.event.kind]]
        is_known = all(isinstance(each, dict) and each.get("memory") and each.get("dtype") for each in facts)
        place = visit.event.calls[0].site.location
        known[place] = known.get(place, False) or is_known


def _measure(checkout: Path, what: str) -> _Verdicts:
    verdicts: _Verdicts = {}
    original = checks.hits

    def hits(kernel: Kernel, *arguments: Any) -> Iterator[Hit]:
        yield from original(kernel, *arguments)
        if not kernel.trace.is_open:
            (_note_run if what == "runs" else _note_operands)(kernel, verdicts)

    os.chdir(checkout)
    with patch.object(checks, "hits", hits):
        lint([str(checkout)], Settings(select=(_RULES[what],), jobs=1, cache=False))
    return verdicts


def main() -> None:
    parser = ArgumentParser(description=__doc__)
    parser.add_argument("what", choices=_RULES)
    add_checkout_arguments(parser)
    arguments = parser.parse_args()
    every: list[bool] = []
    for checkout in chosen_checkouts(arguments):
        verdicts = list(_measure(checkout, arguments.what).values())
        every += verdicts
        print(f"{checkout.name}: {share(sum(verdicts), len(verdicts))}", flush=True)
    print(f"overall: {share(sum(every), len(every))}")


if __name__ == "__main__":
    main()
