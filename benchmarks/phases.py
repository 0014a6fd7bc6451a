"""Says where the CPU time of a cold run, or of a run on an edited header, goes, by sampling its stack."""

import gc
import os
import signal
import time
from argparse import ArgumentParser
from collections import Counter
from collections.abc import Callable
from functools import partial
from pathlib import Path
from tempfile import TemporaryDirectory
from types import FrameType

from msgspec.structs import replace

import ascend_lint
from ascend_lint.engine import lint
from ascend_lint.project.settings import Settings
from ascend_lint.project.text import read_text
from benchmarks.checkouts import add_checkout_arguments, chosen_checkouts, drawn_headers
from benchmarks.speed import PEER_RULES

_PACKAGE = Path(ascend_lint.__file__).parent
_INTERVAL_SECONDS = 0.004
_PHASES = {
    "finding and surveying files": ("project/", "catalog/", "engine/survey", "engine/include"),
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


def _seconds_by_phase(run: Callable[[], object]) -> Counter[str]:
    seconds: Counter[str] = Counter()
    last = time.process_time()

    def sample(_: int, frame: FrameType | None) -> None:
        # A signal waits while C code runs, so a sample stands for all the time since the one before.
        nonlocal last
        seconds[_phase(frame)] += time.process_time() - last
        last = time.process_time()

    signal.signal(signal.SIGPROF, sample)
    signal.setitimer(signal.ITIMER_PROF, _INTERVAL_SECONDS, _INTERVAL_SECONDS)
    run()
    signal.setitimer(signal.ITIMER_PROF, 0)
    return seconds


def _after_edits(headers: list[Path], settings: Settings) -> dict[str, Counter[str]]:
    """The mean over the middle fifth of the headers, and over the slowest tenth. Imports are left out."""
    with TemporaryDirectory() as scratch:
        os.environ["XDG_CACHE_HOME"] = scratch
        lint([str(headers[0])], settings)
        edits = ({str(each): "// An edit.\n" + read_text(str(each))} for each in headers)
        runs = [_seconds_by_phase(partial(lint, [*each], settings, overlays=each)) for each in edits]
    runs.sort(key=Counter.total)
    tenth = max(1, len(runs) // 10)
    groups = {"middle": runs[4 * tenth : 6 * tenth] or runs, "slowest": runs[-tenth:]}
    return {
        name: Counter({phase: total / len(group) for phase, total in sum(group, Counter()).items()})
        for name, group in groups.items()
    }


def main() -> None:
    parser = ArgumentParser(description=__doc__)
    add_checkout_arguments(parser)
    parser.add_argument("--peer-rules", action="store_true", help="only those that ast-grep has too")
    parser.add_argument("--headers", type=int, help="edit so many, one at a time, with a warm cache")
    arguments = parser.parse_args()
    settings = Settings(select=tuple(PEER_RULES.split(",")) if arguments.peer_rules else (), jobs=1)
    # As in the program, or the collector would run as each call of `lint` ends.
    gc.set_threshold(*ascend_lint.GC_THRESHOLDS)
    for checkout in chosen_checkouts(arguments):
        os.chdir(checkout)
        if arguments.headers:
            profiles = _after_edits(drawn_headers(checkout, arguments.headers), settings)
        else:
            profiles = {"cold": _seconds_by_phase(partial(lint, ["."], replace(settings, cache=False)))}
        for name, seconds in profiles.items():
            print(f"{checkout.name}, {name}")
            for phase in (*_PHASES, _REST):
                print(
                    f"  {phase:32}{seconds[phase]:7.2f} s {seconds[phase] / seconds.total():5.0%}", flush=True
                )


if __name__ == "__main__":
    main()
