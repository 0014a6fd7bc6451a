"""Lets the evaluations of one unit share its constants, overloads and class instances.

Each build and each pass would else declare them all again. What is dropped has its cycles broken, since
freeing it at once takes a fraction of the time that the collector needs.
"""

from collections.abc import Iterable

from ascend_lint.semantics.builds import Build
from ascend_lint.semantics.run import Context, Run
from ascend_lint.semantics.values import Scope

_MOST_IDLE = 4
_MOST_HOMES = 20_000


class Runs:
    def __init__(self) -> None:
        self._idle: list[Run] = []

    def take(self, context: Context, core: str, build: Build) -> Run:
        for run in reversed(self._idle):
            premises = run.premises.items()
            if run.context is context and all(build.says(name, core) == each for name, each in premises):
                self._idle.remove(run)
                return run
        return Run(context)

    def give_back(self, run: Run) -> None:
        _clear(run.local_scopes)
        # An evaluation that is abandoned leaves its declarations and its loops half done.
        if run.has_variables or run.declaring or run.flow.is_in_loop or len(run.homes) > _MOST_HOMES:
            _drop(run)
            return
        self._idle.append(run)
        if len(self._idle) > _MOST_IDLE:
            _drop(self._idle.pop(0))

    def close(self) -> None:
        while self._idle:
            _drop(self._idle.pop())


def _clear(scopes: Iterable[Scope]) -> None:
    for each in scopes:
        each.names.clear()
        each.frame = None


def _drop(run: Run) -> None:
    _clear((*run.homes, *run.captured))
    for each in (*run.homes, run):
        vars(each).clear()
