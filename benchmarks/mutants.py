"""A planted mistake, and whether the linter names it."""

import os
from collections.abc import Callable, Iterator
from functools import cache
from pathlib import Path
from typing import NamedTuple
from unittest.mock import patch

from ascend_lint.engine import lint
from ascend_lint.engine.planning import Planner
from ascend_lint.engine.resident import Resident
from ascend_lint.project.includes import is_test_code, nearest
from ascend_lint.project.settings import Settings
from ascend_lint.results import Finding, Location

MOST_ROOTS = 4
_resident = Resident()


class Mutant(NamedTuple):
    checkout: Path
    path: str
    line: int
    texts: Callable[[], list[str]]
    """The mutated file; several where the edit depends on the chip."""
    is_near: Callable[[Location], bool]
    """Whether a place is the edit or its partner."""
    roots: list[str] | None = None
    """The files whose kernels reach the edit, where that is known."""

    @property
    def key(self) -> tuple[str, str, int]:
        return self.checkout.name, Path(self.path).relative_to(self.checkout).as_posix(), self.line


class Kind(NamedTuple):
    mutants: Callable[[Path], Iterator[Mutant]]
    fitting_rules: tuple[str, ...]


def findings_under(
    checkout: Path, path: str, root: str | None, rules: tuple[str, ...], text: str | None
) -> list[Finding]:
    # In a checkout without `.git`, the working directory says where the project begins.
    os.chdir(checkout)
    overlays = {} if text is None else {path: text}
    with patch.object(Planner, "roots", lambda *_: [root] if root else []):
        report = lint([path], Settings(select=rules, jobs=1), overlays=overlays, resident=_resident)
    # A buffer that is not needed again may stay held, so that only --strict names its missing free.
    return report.findings + [each for each in report.strict_findings if each.rule == "queue-misuse"]


def _identity(finding: Finding) -> tuple[object, ...]:
    """A set that leaves a signal over in some run is another finding than one that nothing waits for."""
    return finding.rule, finding.level, finding.location.path, finding.location.line, bool(finding.story)


@cache
def _known(checkout: Path, path: str, root: str | None, rules: tuple[str, ...]) -> set[tuple[object, ...]]:
    return set(map(_identity, findings_under(checkout, path, root, rules, None)))


class _Found(Exception):
    pass


def _including(mutant: Mutant) -> list[str]:
    original = Planner.roots

    def tell(planner: Planner, asked: list[str]) -> list[str]:
        raise _Found([each for each in original(planner, asked) if planner.has_kernel(each)])

    os.chdir(mutant.checkout)
    try:
        with patch.object(Planner, "roots", tell):
            lint([mutant.path], Settings(select=("unsupported-pipe",)))
    except _Found as found:
        return found.args[0]
    return []


def roots_of(mutant: Mutant) -> list[str]:
    """The kernels that reach the edit, or else those that include its file; nearest first."""
    every = _including(mutant) if mutant.roots is None else mutant.roots
    return nearest_first(every, mutant.checkout, mutant.path)


def nearest_first(roots: list[str], checkout: Path, path: str) -> list[str]:
    left = [each for each in roots if not is_test_code(each, str(checkout))] or roots
    ordered: list[str] = []
    while left:
        ordered += nearest(left, path)
        left = [each for each in left if each not in ordered]
    return ordered


def new_findings(mutant: Mutant, rules: tuple[str, ...]) -> Iterator[Finding]:
    """One kernel at a time, since a shared header has dozens and the first mostly tells."""
    for root in roots_of(mutant)[:MOST_ROOTS] or [None]:
        for text in mutant.texts():
            found = findings_under(mutant.checkout, mutant.path, root, rules, text)
            known = _known(mutant.checkout, mutant.path, root, rules) if found else set()
            yield from (each for each in found if _identity(each) not in known)


def is_named(mutant: Mutant, finding: Finding) -> bool:
    places = [finding.location, *(each.location for each in (*finding.related, *finding.story))]
    return any(map(mutant.is_near, places))
