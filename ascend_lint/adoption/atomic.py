"""Replaces a file so that a reader, or a run that is killed, never meets half of it."""

import errno
import os


def write_atomically(path: str, content: bytes) -> None:
    """Write through symbolic links and keep the permissions. Raises OSError."""
    import shutil
    import tempfile

    if os.path.exists(path) and not os.path.isfile(path):
        # A pipe or a device, such as /dev/stdout, must not be replaced.
        with open(path, "wb") as stream:
            stream.write(content)
        return
    target = os.path.realpath(path)
    exists = os.path.exists(target)
    if exists and not os.access(target, os.W_OK):
        raise PermissionError(errno.EACCES, os.strerror(errno.EACCES), path)
    with tempfile.TemporaryDirectory(prefix=".ascend-lint-", dir=os.path.dirname(target)) as folder:
        draft = os.path.join(folder, "draft")
        with open(draft, "wb") as file:
            file.write(content)
            file.flush()
            os.fsync(file.fileno())
        if exists:
            shutil.copymode(target, draft)
        os.replace(draft, target)
