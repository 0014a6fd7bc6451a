"""Gets each job's outcome from the cache, or else from the workers."""

from collections.abc import Callable, Sequence
from functools import partial

from msgspec.structs import replace

from ascend_lint.engine.include_graph import IncludeGraph
from ascend_lint.engine.jobs import Job, Outcome
from ascend_lint.engine.resident import Resident
from ascend_lint.engine.survey import Survey
from ascend_lint.engine.workers import Done, Workers
from ascend_lint.project.cache import Cache
from ascend_lint.project.settings import Settings
from ascend_lint.project.workspace import Workspace


def _for_analysis(settings: Settings) -> Settings:
    """Clear what only chooses the jobs or presents their findings. Any other setting is part of each key."""
    return replace(
        settings, chips=(), base="", path_chips=(), excludes=(), include_dirs=(), rule_files=(),
        select=(), ignore=(), levels=(), strict=False, jobs=0, cache=True,
    )  # fmt: skip


class Outcomes:
    def __init__(
        self,
        workspace: Workspace,
        survey: Survey,
        graph: IncludeGraph,
        rules: list[str],
        cache: Cache,
        resident: Resident,
    ) -> None:
        self._survey = survey
        self._graph = graph
        self._cache = cache
        settings = _for_analysis(workspace.settings)
        self._context = (workspace.root, settings, rules, workspace.catalog.team_texts)
        make = partial(resident.analyser, workspace, settings, rules)
        self._workers = Workers(make, workspace.settings.jobs)

    def of(self, jobs: Sequence[Job], progress: Callable[[int], None]) -> list[Outcome]:
        entries = {
            job: self._cache.result(self._context, job, self._graph.fingerprint(job.path)) for job in jobs
        }
        found = {job: outcome for job, entry in entries.items() if (outcome := entry.get(Outcome))}
        progress(len(found))
        for done in self._workers.run({job: self._weight(job) for job in jobs if job not in found}):
            found[done.job] = done.outcome
            if self._is_told_by_key(done):
                entries[done.job].put(done.outcome)
            progress(len(found))
        return [found[job] for job in jobs]

    def _weight(self, job: Job) -> int:
        return sum(self._survey.signs(each).length for each in self._graph.closure(job.path))

    def _is_told_by_key(self, done: Done) -> bool:
        """Whether the job read just the texts that the survey saw, and looked for no others."""
        if done.digests is None:
            return False
        surveyed = {path: self._survey.signs(path) for path in self._graph.closure(done.job.path)}
        if any(each.has_computed_include for each in surveyed.values()):
            return False
        return all(path in surveyed and surveyed[path].digest == read for path, read in done.digests.items())

    def close(self) -> None:
        self._workers.close()
