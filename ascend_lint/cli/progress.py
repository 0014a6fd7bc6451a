"""A progress bar that appears on a terminal once a run has proved to be a long one."""

import sys
import time
from collections.abc import Callable, Iterator
from contextlib import ExitStack, contextmanager

_DELAY_SECONDS = 1.0
_REDRAW_SECONDS = 0.1

Advance = Callable[[int, int], None]


@contextmanager
def progress_bar() -> Iterator[Advance | None]:
    if not sys.stderr.isatty():
        yield None
        return
    next_draw = time.monotonic() + _DELAY_SECONDS
    draw: Advance | None = None

    def advance(done: int, total: int) -> None:
        nonlocal next_draw, draw
        if time.monotonic() >= next_draw:
            draw = draw or _start_bar(stack)
            draw(done, total)
            next_draw = time.monotonic() + _REDRAW_SECONDS

    with ExitStack() as stack:
        yield advance


def _start_bar(stack: ExitStack) -> Advance:
    from rich.console import Console
    from rich.progress import BarColumn, MofNCompleteColumn, Progress, TimeRemainingColumn

    # No refresh thread: the engine may fork its workers while the bar is up.
    bar = Progress(
        "Checking",
        BarColumn(),
        MofNCompleteColumn(),
        TimeRemainingColumn(),
        console=Console(stderr=True),
        auto_refresh=False,
        transient=True,
        redirect_stdout=False,
    )
    task = stack.enter_context(bar).add_task("")
    return lambda done, total: bar.update(task, completed=done, total=total, refresh=True)
