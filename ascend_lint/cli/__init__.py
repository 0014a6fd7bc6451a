"""The command line. Each command's module is imported only when it runs, to keep start-up short."""

import gc
import os
import sys
from collections.abc import Sequence
from contextlib import suppress
from importlib import import_module
from typing import NoReturn

from ascend_lint import GC_THRESHOLDS
from ascend_lint.cli.arguments import parse_arguments
from ascend_lint.errors import UsageError

_FAILED = 2
# What a shell reports for SIGINT and SIGPIPE.
_INTERRUPTED = 130
_PIPE_CLOSED = 141


def start() -> NoReturn:
    """The program. Collecting and freeing what a run has parsed would take up to a tenth of its time."""
    gc.set_threshold(*GC_THRESHOLDS)
    status = main()
    with suppress(OSError):
        sys.stdout.flush()
        sys.stderr.flush()
    os._exit(status)


def main(argv: Sequence[str] | None = None) -> int:
    try:
        arguments = parse_arguments(argv)
        status: int = import_module(f"ascend_lint.cli.{arguments.command}").run(arguments)
    except KeyboardInterrupt:
        return _fail("interrupted", _INTERRUPTED)
    except BrokenPipeError:
        # Python would otherwise complain again as it flushes at exit.
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        return _PIPE_CLOSED
    except UsageError as error:
        return _fail(f"error: {error}", _FAILED)
    except Exception as error:
        if os.environ.get("ASCEND_LINT_DEBUG"):
            raise
        return _fail(f"internal error: {error!r}; ASCEND_LINT_DEBUG=1 shows where", _FAILED)
    return status


def _fail(message: str, status: int) -> int:
    from ascend_lint.report.wording import printable

    print(f"ascend-lint: {printable(message)}", file=sys.stderr)
    return status
