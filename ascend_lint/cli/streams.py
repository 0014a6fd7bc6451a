"""Standard output, standard error and `--output`."""

import os
import sys
from collections.abc import Iterable

from ascend_lint.adoption.atomic import write_atomically
from ascend_lint.errors import UsageError


def wants_colour(output: str | None) -> bool:
    if output or os.environ.get("NO_COLOR"):
        return False
    return bool(os.environ.get("FORCE_COLOR")) or (sys.stdout.isatty() and os.environ.get("TERM") != "dumb")


def ensure_writable(output: str) -> None:
    """Say before a long run that its result would have nowhere to go."""
    folder = os.path.dirname(output) or os.curdir
    if os.path.isdir(output):
        raise UsageError(f"cannot write {output}: it is a folder")
    if not os.path.isdir(folder):
        raise UsageError(f"cannot write {output}: there is no folder {folder}")
    if not os.access(output if os.path.exists(output) else folder, os.W_OK):
        raise UsageError(f"cannot write {output}: permission denied")


def emit(content: str | bytes, output: str | None = None) -> None:
    """Write a result, as UTF-8 whatever the locale."""
    data = content.encode() if isinstance(content, str) else content
    try:
        if output:
            write_atomically(output, data)
        else:
            with open(sys.stdout.fileno(), "wb", closefd=False) as stream:
                stream.write(data)
    except BrokenPipeError:
        raise
    except OSError as error:
        raise UsageError(f"cannot write {output or 'the output'}: {error.strerror}") from error


def tell(lines: Iterable[str]) -> None:
    for line in lines:
        print(line, file=sys.stderr)
