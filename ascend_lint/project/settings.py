"""What a run is asked to do, once the command line and the configuration are merged."""

import os
import re

from msgspec import Struct

from ascend_lint.errors import UsageError, suggestion
from ascend_lint.results import Level

_DEFINE = re.compile(r"[A-Za-z_]\w*(\([^()]*\))?(=.*)?")


class PathPlatforms(Struct, frozen=True):
    patterns: tuple[str, ...]
    chips: tuple[str, ...]


class Settings(Struct, frozen=True, kw_only=True):
    chips: tuple[str, ...] = ()
    """Chip names from the command line; they override all other evidence."""
    base: str = ""
    """The folder that the gitignore-style patterns below are relative to."""
    path_chips: tuple[PathPlatforms, ...] = ()
    """Chips from the configuration; the last match wins."""
    excludes: tuple[str, ...] = ()
    include_dirs: tuple[str, ...] = ()
    defines: tuple[str, ...] = ()
    """`NAME` or `NAME=VALUE`."""
    rule_files: tuple[str, ...] = ()
    select: tuple[str, ...] = ()
    """Rule names; none means all."""
    ignore: tuple[str, ...] = ()
    levels: tuple[tuple[str, Level], ...] = ()
    strict: bool = False
    tables: bool = False
    """Also describe each kernel's flags."""
    memory_tables: bool = False
    """Also describe each kernel's use of memory."""
    diagrams: bool = False
    """Add to each table what it takes to draw it."""
    jobs: int = 0
    """Worker processes; 0 means one for each core."""
    cache: bool = True


class Config(Struct, frozen=True):
    settings: Settings = Settings()
    baseline: str = ""


def checked_define(text: str) -> str:
    if not _DEFINE.fullmatch(text):
        raise UsageError(f"'{text}' is not a macro definition: write NAME or NAME=VALUE")
    return text


def checked_folder(path: str) -> str:
    if not os.path.isdir(path):
        parent, name = os.path.split(os.path.normpath(path))
        siblings = next(os.walk(parent or os.curdir), ("", [], []))[1]
        raise UsageError(f"the include folder '{path}' does not exist{suggestion(name, siblings)}")
    return os.path.realpath(path)
