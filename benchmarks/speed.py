"""CPU time and peak memory of whole runs beside ast-grep's, and the wait after an edit."""

import os
import shutil
import subprocess
import sys
import time
from argparse import ArgumentParser, Namespace
from collections.abc import Iterator
from pathlib import Path
from statistics import median, quantiles
from tempfile import TemporaryDirectory
from typing import NamedTuple

from ascend_lint.catalog import load_catalog
from benchmarks.checkouts import CHECK, add_checkout_arguments, chosen_checkouts, drawn_headers
from benchmarks.editor import seconds_to_diagnostics

_BYTES_PER_RSS_UNIT = 1 if sys.platform == "darwin" else 1024
PEER_RULES = (
    "mode-mismatch,default-template-wait,unsupported-pipe,flag-collides-matmul,flag-collides-syncall,"
    "missing-aiv1-offset,hardcoded-buffer-size"
)
_CACHED = [each for each in CHECK if each != "--no-cache"]
_ROWS = ("peer-rules", "core-rules", "all-rules", "two-cores", "hook", "server")
_SECONDS_TO_TRUST_A_FILE = 2.1
_WHOLE_EDITS = _SEMGREP_RUNS = 9


class Cost(NamedTuple):
    cpu: float
    wall: float
    megabytes: float

    def __str__(self) -> str:
        return f"{self.cpu:7.2f} s CPU {self.wall:7.2f} s wall {self.megabytes:6.0f} MB"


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


def _after_edit(path: Path, command: list[str], folder: Path) -> Cost:
    text = path.read_bytes()
    path.write_bytes(b"// An edit at %d.\n" % time.time_ns() + text)
    cost = _cost(command, folder)
    path.write_bytes(text)
    return cost


def _whole_runs(copy: Path, headers: list[Path], rows: list[str]) -> Iterator[tuple[str, Cost]]:
    # One worker, so that the peak of one process is the peak of the run.
    cold = [*CHECK, "--jobs", "1", "--select"]
    if "peer-rules" in rows:
        yield "cold, its rules", _cost([*cold, PEER_RULES], copy)
    if "two-cores" in rows:
        yield "the same, two workers", _cost([*CHECK, "--jobs", "2", "--select", PEER_RULES], copy)
    if "core-rules" in rows:
        core = (name for name, rule in load_catalog().rules.items() if rule.group == "core")
        yield "cold, Core rules", _cost([*cold, ",".join(core)], copy)
    if "all-rules" in rows:
        yield "cold, all rules", _cost([*_CACHED, "--jobs", "1"], copy)
        yield "warm", _cost(_CACHED, copy)
        edits = sorted(_after_edit(each, [*_CACHED, "--jobs", "1"], copy) for each in headers[:_WHOLE_EDITS])
        yield "one edit, median", edits[len(edits) // 2]
        yield "one edit, slowest", edits[-1]


def _print_spread(name: str, seconds: list[float]) -> None:
    slow = quantiles(seconds, n=20, method="inclusive")[-1]
    print(f"  {name:22}median {median(seconds):.2f} s, 95th percentile {slow:.2f} s", flush=True)


def _print_costs(name: str, costs: list[Cost]) -> None:
    _print_spread(f"{name}, CPU", [each.cpu for each in costs])
    _print_spread(f"{name}, wall", [each.wall for each in costs])


def _measure(copy: Path, arguments: Namespace) -> None:
    rows = arguments.row or _ROWS
    headers = drawn_headers(copy, arguments.count)
    configuration = str(arguments.rules.resolve() / "sgconfig.yml")
    peer = _cost([arguments.ast_grep, "scan", "--config", configuration, "--threads", "1", "--json"], copy)
    print(f"  {'ast-grep':22}{peer}", flush=True)
    for name, cost in _whole_runs(copy, headers, rows):
        print(f"  {name:22}{cost} {cost.cpu / peer.cpu:7.2f} times", flush=True)
    if arguments.semgrep_rules:
        scan = ["semgrep", "scan", "--metrics", "off", "--disable-version-check", "--config"]
        scan.append(str(arguments.semgrep_rules.resolve()))
        _print_costs("semgrep", [_cost([*scan, str(each)], copy) for each in headers[:_SEMGREP_RUNS]])
    if "hook" in rows:
        _cost([*_CACHED, str(headers[0])], copy)
        _print_costs("hook", [_after_edit(each, [*_CACHED, str(each)], copy) for each in headers])
    if "server" in rows:
        _print_spread("server, wall", seconds_to_diagnostics(copy, headers))


def main() -> None:
    parser = ArgumentParser(description=__doc__)
    add_checkout_arguments(parser)
    parser.add_argument("rules", type=Path, help="the folder with ast-grep's sgconfig.yml")
    parser.add_argument("--ast-grep", default="ast-grep", help="the program")
    parser.add_argument("--semgrep-rules", type=Path, help="time semgrep with these beside the hook")
    parser.add_argument("--row", action="append", choices=_ROWS, help="only this one (repeatable)")
    parser.add_argument("--count", type=int, default=50, help="headers to edit")
    arguments = parser.parse_args()
    for checkout in chosen_checkouts(arguments):
        with TemporaryDirectory() as scratch:
            os.environ["XDG_CACHE_HOME"] = os.path.join(scratch, "cache")
            copy = Path(shutil.copytree(checkout, Path(scratch, checkout.name), symlinks=True))
            time.sleep(_SECONDS_TO_TRUST_A_FILE)
            print(checkout.name)
            _measure(copy, arguments)


if __name__ == "__main__":
    main()
