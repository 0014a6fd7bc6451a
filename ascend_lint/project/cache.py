"""Values kept on disk under a hash of all that they depend on, so that none can go stale.

Whatever goes wrong here costs time only: a value that cannot be read is computed again.
"""

import os
import sys
import time
from collections.abc import Callable
from contextlib import suppress
from functools import cache
from glob import glob
from hashlib import blake2b
from importlib.util import find_spec

import msgspec
from platformdirs import user_cache_dir

from ascend_lint.catalog import bundled

MAX_RESULT_BYTES = 192 << 20
MAX_INDEX_BYTES = 64 << 20
SETTLING_NANOSECONDS = 2_000_000_000
"""The coarsest clock of a file system. Two edits within one tick of it can leave the same times."""
NO_STAMP = 0

_DIGEST_BYTES = 16
_BLOCK_BYTES = 4096


def digest(content: str | bytes) -> bytes:
    data = content.encode(errors="surrogatepass") if isinstance(content, str) else content
    return blake2b(data, digest_size=_DIGEST_BYTES).digest()


def stamp(path: str) -> int:
    """A number that any later change to a file or folder alters. Take it before reading."""
    try:
        status = os.stat(path)
    except OSError:
        return NO_STAMP
    modified, changed = status.st_mtime_ns, status.st_ctime_ns
    settled = time.time_ns() - SETTLING_NANOSECONDS
    if modified > settled or changed > settled:
        return NO_STAMP
    return hash((modified, changed, status.st_size, status.st_ino))


@cache
def _program_digest() -> bytes:
    """The code and the data themselves, since a version number does not change in a checkout."""
    package, data = os.path.dirname(os.path.dirname(__file__)), bundled.DATA_FOLDER
    parts = [sys.version.encode()]
    for folder, pattern in ((package, "**/*.py"), (data, "**/*.yaml"), (data, "**/*.h")):
        for name in sorted(glob(pattern, root_dir=folder, recursive=True)):
            with open(os.path.join(folder, name), "rb") as file:
                parts += (name.encode(), file.read())
    # The parser's versions are in these names; importlib.metadata takes longer than all of the above.
    for parser in filter(None, map(find_spec, ("tree_sitter", "tree_sitter_cpp"))):
        site = os.path.dirname(os.path.dirname(parser.origin or ""))
        parts += map(str.encode, sorted(glob(f"{parser.name}-*", root_dir=site)))
    return digest(b"\0".join(parts))


class Cache:
    def __init__(self, is_enabled: bool) -> None:
        self.is_enabled = is_enabled
        self._folder = user_cache_dir("ascend-lint", appauthor=False)
        self._written: dict[str, int] = {}

    def result(self, *inputs: object) -> Entry:
        """One of many small values. They are spread over folders, so that trimming one is quick."""
        name = self._name(inputs)
        return Entry(self, os.path.join(self._folder, "results", name[:2], name), MAX_RESULT_BYTES // 256)

    def index(self, *inputs: object) -> Entry:
        """A large value that describes a whole project, and whose reader checks each part of it."""
        return Entry(self, os.path.join(self._folder, "indexes", self._name(inputs)), MAX_INDEX_BYTES)

    def _name(self, inputs: object) -> str:
        if not self.is_enabled:
            return ""
        return digest(ascii(msgspec.to_builtins((_program_digest(), inputs), order="deterministic"))).hex()

    def read[T](self, path: str, shape: type[T]) -> T | None:
        if self.is_enabled:
            with suppress(OSError, ValueError, msgspec.MsgspecError), open(path, "rb") as file:
                checksum, payload = file.read(_DIGEST_BYTES), file.read()
                if checksum == _checksum(path, payload):
                    with suppress(OSError):
                        os.utime(path)
                    return msgspec.msgpack.decode(payload, type=shape)
        return None

    def write(self, path: str, value: object, folder_limit: int) -> None:
        if not self.is_enabled:
            return
        folder, draft = os.path.dirname(path), f"{path}.{os.urandom(6).hex()}"
        # MessagePack has no form for a file name that is not Unicode, or for a number past 64 bits.
        with suppress(OSError, UnicodeError, OverflowError):
            payload = msgspec.msgpack.encode(value)
            os.makedirs(folder, exist_ok=True)
            self._written[folder] = folder_limit
            with open(draft, "xb") as file:
                file.write(_checksum(path, payload) + payload)
            os.replace(draft, path)

    def close(self) -> None:
        """Remove the least recently used files, and so abandoned drafts too, from the folders that grew."""
        while self._written:
            folder, room = self._written.popitem()
            with suppress(OSError), os.scandir(folder) as entries:
                for entry in sorted(entries, key=lambda each: each.stat().st_mtime_ns, reverse=True):
                    room -= max(entry.stat().st_size, _BLOCK_BYTES)
                    if room < 0:
                        os.remove(entry.path)


def recall_bundled_files(is_enabled: bool) -> None:
    """Call before the catalog is loaded, to spare parsing its files."""
    entry = Cache(is_enabled).result("bundled files")
    bundled.adopt(entry.get_or_compute(bundled.Documents, bundled.documents))


def _checksum(path: str, payload: bytes) -> bytes:
    """It covers the name too, so that one whole entry cannot pass for another."""
    return digest(os.path.basename(path).encode() + payload)


class Entry:
    def __init__(self, owner: Cache, path: str, folder_limit: int) -> None:
        self._owner = owner
        self._path = path
        self._folder_limit = folder_limit

    def get[T](self, shape: type[T]) -> T | None:
        return self._owner.read(self._path, shape)

    def put(self, value: object) -> None:
        self._owner.write(self._path, value, self._folder_limit)

    def get_or_compute[T](self, shape: type[T], compute: Callable[[], T]) -> T:
        if (value := self.get(shape)) is None:
            self.put(value := compute())
        return value
