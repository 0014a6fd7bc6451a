"""The unit of work of a worker and of the cache. Nothing here imports the evaluator."""

from msgspec import Struct

from ascend_lint.project.hosts import NO_HOST, Host
from ascend_lint.project.platforms import Target
from ascend_lint.results import Finding, FlagTable, Notice

Place = tuple[str, int]
"""A file, and the offset of a call's name."""


class Job(Struct, frozen=True):
    path: str
    target: Target
    kinds: frozenset[str]
    is_open: bool = False
    """Trace the file's own functions rather than entries."""
    wanted: tuple[int, ...] = ()
    """For an open job, the offsets of the calls that no entry reached."""
    for_sizes: bool = False
    """Follow the literal capacities rather than the events."""
    host: Host = NO_HOST
    for_host: bool = False
    """Check the launch sizes and hardware queries of host code."""
    asked: tuple[str, ...] = ()
    """Where the root file itself was not asked for, those of its headers that were."""


class Outcome(Struct):
    findings: list[Finding] = []
    notices: list[Notice] = []
    tables: list[FlagTable] = []
    kernels: list[str] = []
    calls: dict[Place, str] = {}
    """Each sync call that was reached, with why it is unresolved."""
    files: list[str] = []
    """Those that were read."""
    is_narrowed: bool = False
    """Builds that the asked headers have no bearing on were left out."""
