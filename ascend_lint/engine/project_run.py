"""Lints the asked files of one project: first the kernels that they are part of, then what is left."""

from __future__ import annotations

import os
from collections.abc import Callable, Iterator, Mapping
from contextlib import closing
from functools import partial

from ascend_lint import checks
from ascend_lint.catalog import load_catalog
from ascend_lint.catalog.rules import Rule
from ascend_lint.engine import coverage
from ascend_lint.engine.analysis import Analyser, Job, Outcome
from ascend_lint.engine.survey import Has, Survey
from ascend_lint.engine.workers import Workers
from ascend_lint.project.includes import is_test_code
from ascend_lint.project.platforms import Target
from ascend_lint.project.settings import Settings
from ascend_lint.project.tree import Tree, is_unit
from ascend_lint.project.workspace import Workspace
from ascend_lint.results import Finding, FlagTable, Notice, SyncCall
from ascend_lint.syntax.source import Site, SourceFile


def _analyser(
    root: str, files: list[str], settings: Settings, overlays: Mapping[str, str], names: list[str]
) -> Analyser:
    catalog = load_catalog(settings.rule_files)
    workspace = Workspace(root, files, catalog, settings, overlays)
    return Analyser(workspace, catalog, settings, {name: catalog.rules[name] for name in names})


class ProjectRun:
    def __init__(
        self,
        tree: Tree,
        asked: list[str],
        settings: Settings,
        rules: dict[str, Rule],
        overlays: Mapping[str, str],
    ) -> None:
        self._catalog = load_catalog(settings.rule_files)
        self._settings = settings
        self._workspace = Workspace(tree.root, tree.files, self._catalog, settings, overlays)
        self._survey = Survey(self._workspace, self._catalog)
        self._workers = Workers(
            partial(_analyser, tree.root, tree.files, settings, overlays, list(rules)), settings.jobs
        )
        self.asked = [each for each in asked if not self._workspace.includes.is_toolkit(each)]
        self._asked = set(self.asked)
        self._checks_sizes = any(rule.check == "literal-capacities" for rule in rules.values())
        self.findings: list[Finding] = []
        self.notices: list[Notice] = []
        self.tables: list[FlagTable] = []
        self.sync_calls: list[SyncCall] = []
        self.kernels = 0
        self.targets: dict[str, Target] = {}

    def run(self, progress: Callable[[int, int], None]) -> None:
        glance = self._survey.glance
        self.notices += (
            Notice("unreadable", each, glance(each).unreadable)
            for each in self.asked
            if glance(each).unreadable
        )
        with closing(self._workers):
            jobs = [job for root in self._roots() for job in self._kernel_jobs(root)]
            total = (
                len(jobs)
                + sum(bool(glance(each).has & (Has.SYNC | Has.CAPACITY)) for each in self.asked) // 2
            )
            outcomes = self._do(jobs, lambda done: progress(done, total))
            reached = _reached(outcomes)
            calls = {path: self._calls_in(path) for path in self.asked if glance(path).has & Has.SYNC}
            left = [
                job
                for path in self.asked
                for job in self._open_jobs(path, calls.get(path, []), reached)
                if job not in jobs
            ]
            reached = (
                _reached(self._do(left, lambda done: progress(len(jobs) + done, len(jobs) + len(left))))
                | reached
            )
        counted = {path: glance(path).entries for path in self.asked}
        self.kernels = sum(
            (
                counted
                | {
                    job.path: max(len(o.kernels), glance(job.path).entries)
                    for job, o in zip(jobs, outcomes, strict=True)
                    if not job.for_sizes
                }
            ).values()
        )
        flag_names = self._catalog.sdk.call_names(["flag-set", "flag-wait"])
        self.sync_calls = [
            SyncCall(site.location, reached.get((path, site.start), coverage.NOT_REACHED))
            for path, sites in calls.items()
            for site in sites
            if site.text in flag_names
        ]

    def _roots(self) -> list[str]:
        """The files that are compiled and that hold or include an asked file."""
        is_toolkit = self._workspace.includes.is_toolkit
        others = [each for each in self._workspace.files if each not in self._asked and not is_toolkit(each)]
        affected = self._asked
        if others and not all(
            is_unit(each) and self._survey.glance(each).has & Has.LAUNCH for each in self.asked
        ):
            affected = self._survey.includers(self.asked, [*others, *self.asked])
        return sorted(
            each
            for each in affected
            if is_unit(each) or (each in self._asked and self._survey.glance(each).entries)
        )

    def _kernel_jobs(self, path: str) -> Iterator[Job]:
        signs = self._survey.signs(path)
        if not signs & (Has.ENTRY | Has.LAUNCH):
            return
        if signs & (Has.SYNC | Has.REGISTRATION if self._settings.tables else Has.SYNC):
            yield Job(path, self._target(path), checks.SYNC_KINDS)
        is_mock = is_test_code(path, self._workspace.root) and not self._survey.glance(path).entries
        if (
            signs & Has.LOOSE_CAPACITY
            and self._checks_sizes
            and not is_mock
            and not self._workspace.platforms.is_tied(path)
        ):
            yield Job(path, self._target(path), checks.SIZE_KINDS, is_open=True, for_sizes=True)

    def _target(self, path: str) -> Target:
        folder = os.path.dirname(path)
        beside = [each for each in self._survey.closure(path) if os.path.dirname(each) == folder]
        return self._workspace.platforms.target(path, beside if is_unit(path) else [path])

    def _calls_in(self, path: str) -> list[Site]:
        file = SourceFile(path, self._workspace.read_or_nothing(path))
        return coverage.calls_in(
            file, [r"\w*CrossCore\w*", *self._catalog.sdk.call_names(["flag-set", "flag-wait", "barrier"])]
        )

    def _open_jobs(self, path: str, calls: list[Site], reached: dict[coverage.Place, str]) -> list[Job]:
        jobs = []
        wanted = tuple(each.start for each in calls if (path, each.start) not in reached)
        if wanted:
            jobs.append(Job(path, self._target(path), checks.SYNC_KINDS, True, wanted))
        if self._checks_sizes and self._may_hold_size(path):
            is_loose = self._survey.signs(
                path
            ) & Has.LOOSE_CAPACITY and not self._workspace.platforms.is_tied(path)
            jobs.append(
                Job(path, self._target(path), checks.SIZE_KINDS if is_loose else frozenset(), True, (), True)
            )
        return jobs

    def _may_hold_size(self, path: str) -> bool:
        """A mock platform in a unit test is meant to be literal."""
        survey = self._survey
        if is_test_code(path, self._workspace.root) and not survey.glance(path).has & Has.ENTRY:
            return False
        is_host_code = is_unit(path) and "iling" in os.path.basename(path)
        return bool(
            survey.glance(path).has & Has.CAPACITY
            or (is_host_code and survey.signs(path) & Has.LOOSE_CAPACITY)
        )

    def _do(self, jobs: list[Job], progress: Callable[[int], None]) -> list[Outcome]:
        outcomes = []
        for job, outcome in zip(jobs, self._workers.run(jobs), strict=True):
            outcomes.append(outcome)
            progress(len(outcomes))
            if outcome.files and self._asked.isdisjoint(outcome.files):
                continue
            self.targets[job.path] = job.target
            self.findings += (
                each for each in outcome.findings if each.between_calls or self._touches_asked(each)
            )
            self.notices += outcome.notices
            self.tables += outcome.tables
        return outcomes

    def _touches_asked(self, finding: Finding) -> bool:
        return any(
            each.path in self._asked for each in (finding.location, *(r.location for r in finding.related))
        )


def _reached(outcomes: list[Outcome]) -> dict[coverage.Place, str]:
    reached: dict[coverage.Place, str] = {}
    for outcome in outcomes:
        for place, reason in outcome.calls.items():
            reached[place] = reached.get(place) or reason
    return reached
