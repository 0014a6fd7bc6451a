"""Runs jobs in this process or in several."""

from __future__ import annotations

import gc
import os
import signal
import sys
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from typing import TYPE_CHECKING

from ascend_lint.engine.analysis import Analyser, Job, Outcome
from ascend_lint.results import Notice

if TYPE_CHECKING:
    from concurrent.futures import ProcessPoolExecutor

_RECURSION_LIMIT = 10_000
_FEWEST_JOBS_TO_SHARE = 8
_JOBS_IN_A_BATCH = 4

_analyser: Analyser | None = None


@contextmanager
def roomy() -> Iterator[None]:
    """The evaluator recurses deeply, and makes many long-lived objects that the collector need not visit."""
    limit, thresholds = sys.getrecursionlimit(), gc.get_threshold()
    sys.setrecursionlimit(max(limit, _RECURSION_LIMIT))
    gc.set_threshold(200_000, 10, 20)
    try:
        yield
    finally:
        sys.setrecursionlimit(limit)
        gc.set_threshold(*thresholds)


def _failed(job: Job, cause: str) -> Outcome:
    return Outcome(notices=[Notice("incomplete", job.path, f"not checked: {cause}")])


def _analyse(analyser: Analyser, job: Job) -> Outcome:
    try:
        return analyser.analyse(job)
    except Exception as error:
        if os.environ.get("ASCEND_LINT_DEBUG"):
            raise
        return _failed(job, f"an internal error, please report it ({type(error).__name__}: {error})")


def _start_worker(make: Callable[[], Analyser]) -> None:
    global _analyser
    signal.signal(signal.SIGINT, signal.SIG_DFL)
    _analyser = make()


def _work(batch: Sequence[Job]) -> list[Outcome]:
    assert _analyser is not None
    with roomy():
        return [_analyse(_analyser, job) for job in batch]


class Workers:
    """Keeps its processes, and what they have parsed, from one call of `run` to the next."""

    def __init__(self, make: Callable[[], Analyser], count: int) -> None:
        self._make = make
        self._count = count or (
            len(os.sched_getaffinity(0)) if sys.platform == "linux" else os.cpu_count() or 1
        )
        self._own: Analyser | None = None
        self._pool: ProcessPoolExecutor | None = None

    def run(self, jobs: Sequence[Job]) -> Iterator[Outcome]:
        if self._pool is None and (self._count == 1 or len(jobs) < _FEWEST_JOBS_TO_SHARE):
            for job in jobs:
                self._own = self._own or self._make()
                yield _analyse(self._own, job)
        else:
            yield from self._share(jobs)

    def _share(self, jobs: Sequence[Job]) -> Iterator[Outcome]:
        from concurrent.futures.process import BrokenProcessPool, ProcessPoolExecutor

        self._pool = self._pool or ProcessPoolExecutor(
            self._count, initializer=_start_worker, initargs=(self._make,)
        )
        batches = [jobs[start : start + _JOBS_IN_A_BATCH] for start in range(0, len(jobs), _JOBS_IN_A_BATCH)]
        for batch, future in [(batch, self._pool.submit(_work, batch)) for batch in batches]:
            try:
                yield from future.result()
            except BrokenProcessPool:
                self._pool = None
                yield from (
                    _failed(job, "a worker process died, perhaps for lack of memory") for job in batch
                )

    def close(self) -> None:
        if self._pool:
            for process in list(self._pool._processes.values()):
                process.terminate()
            self._pool.shutdown(cancel_futures=True)
