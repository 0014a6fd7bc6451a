"""Decides which files are evaluated, and for what."""

import os
from collections.abc import Container, Iterator, Sequence

from msgspec.structs import replace

from ascend_lint.engine.include_graph import IncludeGraph
from ascend_lint.engine.includers import Includers
from ascend_lint.engine.jobs import Job
from ascend_lint.engine.needs import Kinds, Needs
from ascend_lint.engine.resident import Resident
from ascend_lint.engine.survey import Survey
from ascend_lint.project.cache import Cache
from ascend_lint.project.hosts import Host
from ascend_lint.project.includes import is_test_code
from ascend_lint.project.platforms import STATED, Target, folder_chips
from ascend_lint.project.tree import is_unit
from ascend_lint.project.workspace import Workspace


class Planner:
    def __init__(
        self,
        workspace: Workspace,
        survey: Survey,
        graph: IncludeGraph,
        needs: Needs,
        cache: Cache,
        resident: Resident,
    ) -> None:
        self._workspace = workspace
        self._survey = survey
        self._graph = graph
        self._needs = needs
        self._cache = cache
        self._resident = resident

    def roots(self, asked: Sequence[str]) -> list[str]:
        """The files that are compiled or hold an entry, and that are or include an asked file."""
        workspace = self._workspace
        unsaved = tuple((path, self._survey.includes(path)) for path in workspace.overlays)
        question = (workspace.tree, workspace.settings.include_dirs, tuple(asked), unsaved)
        affected = self._resident.of_disk(question, lambda: self._affected(asked))
        units = [each for each in affected if is_unit(each)]
        loose = {each for each in affected if not is_unit(each) and self._survey.signs(each).entries}
        for unit in units if loose else ():
            # A unit evaluates the entries of its headers, with the macros that they are built with.
            loose.difference_update(self._graph.closure(unit))
        return sorted([*units, *loose])

    def _affected(self, asked: Sequence[str]) -> set[str]:
        is_toolkit, named = self._workspace.includes.is_toolkit, set(asked)
        others = [each for each in self._workspace.tree.files if not (each in named or is_toolkit(each))]
        if not (asked and others):
            return named
        return Includers(self._workspace, self._survey, self._cache, [*others, *asked]).of(asked)

    def kernel_jobs(self, root: str, asked: Container[str]) -> Iterator[tuple[Job, Kinds]]:
        """Yield each job with the family of its pass."""
        if self.has_kernel(root):
            closure = self._graph.closure(root)
            for each in self._needs.passes(self.kinds_in(root, closure), closure):
                # What one build shows of a flag is weighed against all the others.
                is_whole = (
                    root in asked
                    or each.family != self._needs.tensor_kinds
                    or self._workspace.settings.memory_tables
                )
                headers = () if is_whole else tuple(path for path in closure if path in asked)
                yield replace(self.job(root, each.kinds), asked=headers), each.family

    def kinds_in(self, path: str, files: Sequence[str]) -> Kinds:
        """The kinds of call that some files mention, less those that cannot be wrong on the path's chips."""
        mentioned = Kinds().union(*(self._survey.signs(each).kinds for each in files))
        rare = mentioned.intersection(self._workspace.catalog.sdk.tables["absent_on"])
        return mentioned - {kind for kind in rare if not self._may_lack(kind, self._target(path), files)}

    def _may_lack(self, kind: str, target: Target, files: Sequence[str]) -> bool:
        """Whether a call of this kind may be built for a chip that lacks it."""
        catalog = self._workspace.catalog
        lacking = {
            name for name in target.chips if catalog.chips[name].arch in catalog.sdk.tables["absent_on"][kind]
        }
        if not lacking or (not target.is_certain and len(lacking) < len(target.chips)):
            return False
        holders = (each for each in files if kind in self._survey.signs(each).kinds)
        homes = (folder_chips(each, self._workspace.root, catalog.chips.values()) for each in holders)
        return target.evidence in STATED or any(not each or lacking.intersection(each) for each in homes)

    def host_job(self, path: str) -> Job | None:
        signs = self._survey.signs(path)
        if not signs.host_kinds or is_test_code(path, self._workspace.root):
            return None
        return replace(self.job(path, Kinds(signs.host_kinds), is_open=True), for_host=True)

    def size_job(self, path: str, is_asked: bool, is_root: bool) -> Job | None:
        """Follow the literal capacities that a file holds or includes, and list those in an asked file."""
        signs = self._survey.signs(path)
        # A mock platform in a unit test is meant to be literal.
        if not self._needs.size_rules or (is_test_code(path, self._workspace.root) and not signs.entries):
            return None
        is_host_code = is_unit(path) and "iling" in os.path.basename(path)
        if not (signs.has_capacity or is_host_code or (is_root and self.has_kernel(path))):
            return None
        has_loose = any(self._survey.signs(each).has_loose_capacity for each in self._graph.closure(path))
        if has_loose and not self._workspace.platforms.is_tied(path, signs.tagged_chips):
            return self.job(path, self._needs.size_kinds, is_open=True, for_sizes=True)
        if is_asked and signs.has_capacity:
            return self.job(path, Kinds(), is_open=True, for_sizes=True)
        return None

    def job(
        self,
        path: str,
        kinds: Kinds,
        is_open: bool = False,
        wanted: tuple[int, ...] = (),
        for_sizes: bool = False,
    ) -> Job:
        target, catalog = self._target(path), self._workspace.catalog
        if wanted and not target.is_certain and not kinds.isdisjoint(catalog.sdk.on_demand):
            # An operator that lists older chips as well gives them cube code of their own.
            split = tuple(name for name in target.chips if catalog.chips[name].cores)
            target = target._replace(chips=split or target.chips)
        job = Job(path, target, kinds, is_open, wanted, for_sizes)
        if kinds.isdisjoint(self._needs.tensor_kinds):
            return job
        return replace(job, host=Host(manual_sync_chips=self._workspace.auto_sync.off_for(path)))

    def _target(self, path: str) -> Target:
        folder = os.path.dirname(path)
        related = self._graph.closure(path) if is_unit(path) else [path]
        tagged = [
            chip
            for each in related
            for chip in self._survey.signs(each).tagged_chips
            if os.path.dirname(each) == folder
        ]
        return self._workspace.platforms.target(path, tagged)

    def has_kernel(self, root: str) -> bool:
        """The entries of another root that it includes are not its own, unless it launches them."""
        for each in self._graph.closure(root):
            signs = self._survey.signs(each)
            if signs.has_launch or (signs.has_entry and (each == root or not is_unit(each))):
                return True
        return False
