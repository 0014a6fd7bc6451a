"""CPU time and peak memory of a cold run, beside ast-grep's."""

import os
import subprocess
import sys
import time
from argparse import ArgumentParser
from pathlib import Path
from statistics import median
from typing import NamedTuple

from benchmarks.checkouts import CHECK, add_checkout_arguments, chosen_checkouts

_BYTES_PER_RSS_UNIT = 1 if sys.platform == "darwin" else 1024


class Cost(NamedTuple):
    cpu: float
    wall: float
    megabytes: float

    def __str__(self) -> str:
        return f"{self.cpu:7.1f} s CPU {self.wall:7.1f} s wall {self.megabytes:6.0f} MB"


def _cost(command: list[str], folder: Path) -> Cost:
    start = time.perf_counter()
    with subprocess.Popen(
        command, cwd=folder, stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL
    ) as process:
        _, status, usage = os.wait4(process.pid, 0)
    # Exit code 1 only says that something was found.
    if (code := os.waitstatus_to_exitcode(status)) not in (0, 1):
        sys.exit(f"{' '.join(command)} exited {code} in {folder}")
    megabytes = usage.ru_maxrss * _BYTES_PER_RSS_UNIT / 2**20
    return Cost(usage.ru_utime + usage.ru_stime, time.perf_counter() - start, megabytes)


def main() -> None:
    parser = ArgumentParser(description=__doc__)
    add_checkout_arguments(parser)
    parser.add_argument("rules", type=Path, help="the folder with ast-grep's sgconfig.yml")
    parser.add_argument("--ast-grep", default="ast-grep", help="the program")
    parser.add_argument("--runs", type=int, default=3)
    arguments = parser.parse_args()
    configuration = str(arguments.rules.resolve() / "sgconfig.yml")
    # One worker each, so that the peak of one process is the peak of the run.
    commands = {
        "ascend-lint": [*CHECK, "--jobs", "1", "--format", "json"],
        "ast-grep": [arguments.ast_grep, "scan", "--config", configuration, "--threads", "1", "--json", "."],
    }
    for checkout in chosen_checkouts(arguments):
        rounds = [[_cost(command, checkout) for command in commands.values()] for _ in range(arguments.runs)]
        ours, theirs = (Cost(*map(median, zip(*costs, strict=True))) for costs in zip(*rounds, strict=True))
        print(f"{checkout.name}: {ours.cpu / theirs.cpu:.2f} times ast-grep's CPU time")
        for name, cost in zip(commands, (ours, theirs), strict=True):
            print(f"  {name:12}{cost}", flush=True)


if __name__ == "__main__":
    main()
