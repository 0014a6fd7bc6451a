"""Says where the CPU time of a cold run goes, by sampling its stack."""

import os
import signal
import time
from argparse import ArgumentParser
from collections import Counter
from pathlib import Path
from types import FrameType

import ascend_lint
from ascend_lint.engine import lint
from ascend_lint.project.settings import Settings
from benchmarks.checkouts import add_checkout_arguments, chosen_checkouts
from benchmarks.speed import PEER_RULES

_PACKAGE = Path(ascend_lint.__file__).parent
_INTERVAL_SECONDS = 0.004
_PHASES = {
    "finding and surveying files": ("project/", "catalog/", "engine/survey", "engine/include_graph"),
    "preprocessing": ("syntax/preprocessor", "syntax/variants", "semantics/units"),
    "outlining and parsing": ("syntax/outline", "syntax/parser"),
    "choosing what to evaluate": ("semantics/relevance", "semantics/pruning", "semantics/unit."),
    "evaluating": ("semantics/searching", "semantics/tracer", "semantics/statements"),
    "walking the pipes": ("checks/pipeline/",),
    "running the cores": ("checks/protocol/",),
    "other checks": ("checks/__init__", "checks/reach"),
}
_REST = "the rest, with freeing memory"


def _phase(frame: FrameType | None) -> str:
    """That of the innermost caller which belongs to one. Looking a fact up belongs to whoever asks."""
    while frame:
        name = frame.f_code.co_filename.removeprefix(f"{_PACKAGE}{os.sep}")
        for phase, prefixes in _PHASES.items():
            if name.startswith(prefixes) and name != "catalog/sdk.py":
                return phase
        frame = frame.f_back
    return _REST


def _seconds_by_phase(checkout: Path, rules: tuple[str, ...]) -> Counter[str]:
    seconds: Counter[str] = Counter()
    last = time.process_time()

    def sample(_: int, frame: FrameType | None) -> None:
        # A signal waits while C code runs, so a sample stands for all the time since the one before.
        nonlocal last
        seconds[_phase(frame)] += time.process_time() - last
        last = time.process_time()

    os.chdir(checkout)
    signal.signal(signal.SIGPROF, sample)
    signal.setitimer(signal.ITIMER_PROF, _INTERVAL_SECONDS, _INTERVAL_SECONDS)
    lint(["."], Settings(select=rules, jobs=1, cache=False))
    signal.setitimer(signal.ITIMER_PROF, 0)
    return seconds


def main() -> None:
    parser = ArgumentParser(description=__doc__)
    add_checkout_arguments(parser)
    parser.add_argument("--peer-rules", action="store_true", help="only those that ast-grep has too")
    arguments = parser.parse_args()
    for checkout in chosen_checkouts(arguments):
        seconds = _seconds_by_phase(checkout, tuple(PEER_RULES.split(",")) if arguments.peer_rules else ())
        print(checkout.name)
        for phase in (*_PHASES, _REST):
            print(f"  {phase:32}{seconds[phase]:7.1f} s {seconds[phase] / seconds.total():5.0%}", flush=True)


if __name__ == "__main__":
    main()
