"""Runs jobs in this process or in several."""

import gc
import os
import signal
import sys
from collections import deque
from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from importlib import import_module
from typing import TYPE_CHECKING, NamedTuple
from weakref import WeakKeyDictionary

from ascend_lint import GC_THRESHOLDS
from ascend_lint.engine import scheduling
from ascend_lint.engine.jobs import Job, Outcome
from ascend_lint.project.cache import digest
from ascend_lint.results import Notice
from ascend_lint.syntax.source import SourceFile

if TYPE_CHECKING:
    from concurrent.futures import ProcessPoolExecutor

    from ascend_lint.engine.analysis import Analyser

_RECURSION_LIMIT = 10_000

_analyser: Analyser | None = None
_digests: WeakKeyDictionary[SourceFile, bytes] = WeakKeyDictionary()


class Done(NamedTuple):
    job: Job
    outcome: Outcome
    digests: dict[str, bytes] | None
    """Those of the texts that it was made from. None after a failure, which may not happen again."""


@contextmanager
def roomy() -> Iterator[None]:
    """The evaluator recurses deeply, and makes many long-lived objects that the collector need not visit."""
    limit, thresholds = sys.getrecursionlimit(), gc.get_threshold()
    sys.setrecursionlimit(max(limit, _RECURSION_LIMIT))
    gc.set_threshold(*GC_THRESHOLDS)
    try:
        yield
    finally:
        sys.setrecursionlimit(limit)
        gc.set_threshold(*thresholds)


def _failed(job: Job, cause: str) -> Done:
    return Done(job, Outcome(notices=[Notice("incomplete", job.path, f"not checked: {cause}")]), None)


def _analyse(analyser: Analyser, job: Job) -> Done:
    try:
        outcome = analyser.analyse(job)
    except Exception as error:
        if os.environ.get("ASCEND_LINT_DEBUG"):
            raise
        return _failed(job, f"an internal error, please report it ({type(error).__name__}: {error})")
    files = [analyser.units.source(path) for path in (job.path, *outcome.files)]
    _digests.update((each, digest(each.text)) for each in files if each not in _digests)
    return Done(job, outcome, {each.path: _digests[each] for each in files})


def _start_worker(make: Callable[[], Analyser]) -> None:
    from threading import Thread

    global _analyser
    signal.signal(signal.SIGINT, signal.SIG_DFL)
    Thread(target=_end_with_parent, daemon=True).start()
    _analyser = make()


def _end_with_parent() -> None:
    """A worker whose parent was killed would otherwise wait for jobs for ever."""
    from multiprocessing import parent_process

    if parent := parent_process():
        parent.join()
        os._exit(1)


def _work(batch: Sequence[Job]) -> list[Done]:
    assert _analyser is not None
    with roomy():
        return [_analyse(_analyser, job) for job in batch]


def _pool(count: int, make: Callable[[], Analyser]) -> ProcessPoolExecutor:
    """Forked workers start with the evaluator imported. Python's default has each import it again."""
    from concurrent.futures import ProcessPoolExecutor
    from multiprocessing import get_context, get_start_method

    import_module("ascend_lint.engine.analysis")
    method = get_start_method(allow_none=True) or ("fork" if sys.platform == "linux" else None)
    return ProcessPoolExecutor(count, get_context(method), _start_worker, (make,))


class Workers:
    """Keeps its processes, and what they have parsed, from one call of `run` to the next."""

    def __init__(self, make: Callable[[], Analyser], count: int) -> None:
        self._make = make
        self._count = count or os.process_cpu_count() or 1
        self._own: Analyser | None = None
        self._pool: ProcessPoolExecutor | None = None
        self._pool_size = 0

    def run(self, weights: Mapping[Job, int]) -> Iterator[Done]:
        """Do the jobs, in an order of its own."""
        if self._pool is None and (self._count == 1 or not scheduling.is_worth_sharing(weights)):
            for job in weights:
                self._own = self._own or self._make()
                yield _analyse(self._own, job)
            return
        batches: deque[Sequence[Job]] = deque(scheduling.batches(weights))
        while batches:
            yield from self._until_one_dies(batches)
            # A death takes the whole pool with it. Only a job that dies on its own as well is given up.
            for job in batches.popleft() if batches else ():
                alone = list(self._until_one_dies(deque([[job]])))
                yield from alone or [_failed(job, "a worker process died, perhaps for lack of memory")]

    def _until_one_dies(self, batches: deque[Sequence[Job]]) -> Iterator[Done]:
        """Remove each batch as it is done."""
        from concurrent.futures.process import BrokenProcessPool

        count = min(self._count, len(batches))
        if self._pool is None or count > self._pool_size:
            self.close()
            self._pool = _pool(count, self._make)
            self._pool_size = count
        try:
            for future in [self._pool.submit(_work, batch) for batch in batches]:
                yield from future.result()
                batches.popleft()
        except BrokenProcessPool:
            self.close()

    def close(self) -> None:
        if self._pool:
            # `terminate_workers` does not wait for them, which would leave their time uncounted.
            for process in list(self._pool._processes.values()):
                process.terminate()
            self._pool.shutdown(cancel_futures=True)
            self._pool = None
