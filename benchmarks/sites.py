"""Reads every set and wait from the text of a checkout, and adds what the flag tables know of it."""

import os
import re
from collections import defaultdict
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field
from functools import cache, cached_property
from pathlib import Path
from typing import Any
from unittest.mock import patch

import yaml

from ascend_lint import checks
from ascend_lint.catalog.bundled import DATA_FOLDER
from ascend_lint.checks.counters import IDS
from ascend_lint.checks.hits import blamed
from ascend_lint.checks.kernel import Kernel, Use
from ascend_lint.engine import lint
from ascend_lint.engine.jobs import Job, Outcome
from ascend_lint.engine.planning import Planner
from ascend_lint.engine.project_run import ProjectRun
from ascend_lint.project.includes import nearest
from ascend_lint.project.settings import Settings
from ascend_lint.project.text import read_text
from ascend_lint.results import FlagRow, FlagTable, FlagUse, Location, Report
from ascend_lint.semantics.trace import Const
from ascend_lint.syntax.source import SourceFile
from benchmarks.mutants import MOST_ROOTS, nearest_first

_SPELLINGS: list[dict[str, Any]] = yaml.safe_load(Path(DATA_FOLDER, "sdk", "flags.yaml").read_bytes())[
    "calls"
]
_NAME = re.compile(r"\w+[\s\\]*")
_QUALIFIER = re.compile(r"(?:\w*::)*$")
_CALLEE = re.compile(r"(\w+)\s*[<(]")
_FUNCTION = re.compile(r"\bvoid\s+(?:\w+(?:<[^<>]*>)?::)*(\w+)\s*\(")
_NUMBER = r"(0[xX][0-9a-fA-F]+|\d+)[uUlL]*"

Listed = tuple[FlagTable, FlagRow, FlagUse]


@dataclass
class Site:
    checkout: Path
    path: str
    line: int
    text: str
    """The whole file."""
    name: str
    is_set: bool
    call: slice
    """With its qualifier."""
    template: slice
    """With its angle brackets; empty where there are none."""
    fields: dict[str, slice]
    fixed: dict[str, str]
    """The fields that the spelling itself decides."""
    uses: list[Listed] = field(default_factory=list)
    callers: list[Listed] = field(default_factory=list)
    """Where a wrapper is handed the id, the tables list its callers instead."""

    roots: list[str] = field(default_factory=list)
    """The files whose kernels reach it."""

    @property
    def key(self) -> tuple[str, str, int]:
        return self.checkout.name, Path(self.path).relative_to(self.checkout).as_posix(), self.line

    @property
    def modes(self) -> set[int]:
        if known := {use.mode for _, _, use in self.uses if use.mode is not None}:
            return known
        number = _number(self.written("mode") or self.fixed.get("mode", ""), self.path)
        return set() if number is None else {number}

    def written(self, name: str) -> str:
        return self.text[self.fields[name]].strip() if name in self.fields else ""

    def is_at_or_beside(self, place: Location) -> bool:
        """Whether a place is this call, or a call on the same counter."""
        last = self.line + self.text[self.call].count("\n")
        if place.path == self.path and place.line <= last and self.line <= place.end_line:
            return True
        listed = (use.location for _, row, _ in self.uses + self.callers for use in row.sets + row.waits)
        return _overlaps(place, listed) or _overlaps(place, self._partners)

    @cached_property
    def _partners(self) -> set[Location]:
        """The tables list a call where its id is given, which may be several wrappers away."""
        found: set[Location] = set()

        def is_here(use: Use) -> bool:
            sites = (at.site for at in use.event.calls)
            return any(
                each.file.path == self.path and self.call.start <= each.start < self.call.stop
                for each in sites
            )

        def note(kernel: Kernel, *_: object) -> list[object]:
            marks = {each for use in kernel.uses if is_here(use) for each in _marks(use)}
            fellows = (use for use in kernel.uses if not marks.isdisjoint(_marks(use)))
            found.update(blamed(use.event, "id").location for use in fellows)
            return []

        roots = nearest_first(self.roots, self.checkout, self.path)[:MOST_ROOTS]
        os.chdir(self.checkout)
        with patch.object(checks, "hits", note), patch.object(Planner, "roots", lambda *_: roots):
            lint([self.path], Settings(select=("unsupported-pipe",), jobs=1, cache=False))
        return found


def _marks(use: Use) -> list[object]:
    """Its counters, and the constant that its id starts from, since the rest may not be known."""
    base = use.event.fields["id"]
    bases = (each for each in (base, *base.operands) if isinstance(each, Const) and each.origins)
    return [*use.counters, *[each.origins[0].name for each in bases if each.value < IDS][:1]]


def _overlaps(place: Location, others: Iterable[Location]) -> bool:
    return any(
        place.path == each.path and place.line <= each.end_line and each.line <= place.end_line
        for each in others
    )


def _linted(checkout: Path) -> tuple[Report, dict[tuple[str, int], list[str]]]:
    """Return the flag tables, and for the place of each call the files whose kernels reach it."""
    os.chdir(checkout)
    roots: dict[tuple[str, int], list[str]] = defaultdict(list)
    keep = ProjectRun._keep

    def noting(run: ProjectRun, job: Job, outcome: Outcome) -> None:
        keep(run, job, outcome)
        for place in () if job.is_open else outcome.calls:
            roots[place].append(job.path)

    with patch.object(ProjectRun, "_keep", noting):
        return lint([str(checkout)], Settings(tables=True, select=("unsupported-pipe",))), roots


@cache
def sites_in(checkout: Path) -> list[Site]:
    report, roots = _linted(checkout)
    by_line: dict[tuple[str, int], list[Listed]] = defaultdict(list)
    by_callee: dict[str, list[Listed]] = defaultdict(list)
    for table in report.tables:
        for row in table.rows:
            for use in row.sets + row.waits:
                at = use.location
                by_line[at.path, at.line].append((table, row, use))
                if callee := _CALLEE.search(_source(at.path).code, _offset(at)):
                    by_callee[callee[1]].append((table, row, use))
    sites = []
    for at in (call.location for call in report.sync_calls):
        if site := _read_site(checkout, at):
            site.roots = roots[at.path, _offset(at)]
            site.uses = [
                (table, row, use)
                for table, row, use in by_line[at.path, at.line]
                if use.location.column <= at.column
                and (use.location.end_line, use.location.end_column) > (at.line, at.column)
            ]
            if not site.uses and (functions := _FUNCTION.findall(_source(at.path).code, 0, site.call.start)):
                site.callers = _nearest(by_callee[functions[-1]], at.path)
            sites.append(site)
    return sites


def _nearest(calls: list[Listed], path: str) -> list[Listed]:
    """Sibling operators have wrappers of the same name."""
    paths = nearest({use.location.path for _, _, use in calls}, os.path.dirname(path))
    return [each for each in calls if each[2].location.path in paths]


@cache
def _offset(at: Location) -> int:
    return sum(len(line) + 1 for line in _source(at.path).text.split("\n")[: at.line - 1]) + at.column - 1


@cache
def _source(path: str) -> SourceFile:
    return SourceFile(path, read_text(path))


def _read_site(checkout: Path, at: Location) -> Site | None:
    """Return nothing for a namesake whose arguments fit no spelling of the SDK."""
    source = _source(at.path)
    code = source.code
    start = _offset(at)
    word, qualifier = _NAME.match(code, start), _QUALIFIER.search(code, max(0, start - 80), start)
    assert word and qualifier
    name = word[0].rstrip("\\ \t\n")
    template = list(_items(code, word.end())) if code[word.end()] == "<" else []
    template_end = template[-1].stop + 1 if template else word.end()
    arguments = list(_items(code, code.find("(", template_end)))
    for spelling in _SPELLINGS:
        if name in spelling["names"] and len(arguments) == len(spelling.get("arguments", ())):
            fields = dict(zip(spelling.get("template", ()), template, strict=False))
            return Site(
                checkout,
                at.path,
                at.line,
                source.text,
                name,
                spelling["kind"] == "flag-set",
                slice(qualifier.start(), arguments[-1].stop + 1),
                slice(word.end(), template_end),
                fields | dict(zip(spelling["arguments"], arguments, strict=True)),
                spelling.get("defaults", {}) | spelling.get("computed", {}),
            )
    return None


def _items(code: str, opening: int) -> Iterator[slice]:
    """Split the list that opens here at its own commas."""
    openers, closers = ("([{<", ")]}>") if code[opening] == "<" else ("([{", ")]}")
    depth, start = 0, opening + 1
    for index in range(opening, len(code)):
        depth += (code[index] in openers) - (code[index] in closers)
        if depth == 0 or (depth == 1 and code[index] == ","):
            yield slice(start, index)
            start = index + 1
        if depth == 0:
            return


@cache
def _number(written: str, path: str) -> int | None:
    """Read a literal, or a name that this file or a header near it defines as one."""
    if literal := re.fullmatch(_NUMBER, written):
        return int(literal[1], 0)
    name = written.rpartition("::")[2]
    if not name.isidentifier():
        return None
    definition = re.compile(rf"\b{name}(?:\s*=\s*|[ \t]+){_NUMBER}\b")
    headers = (str(each) for folder in Path(path).parents[:2] for each in sorted(folder.glob("*.h*")))
    found = next(filter(None, (definition.search(_source(each).code) for each in (path, *headers))), None)
    return int(found[1], 0) if found else None
