"""`lint()`: the one function that the command line and the server are shells over.

Importing the evaluator takes longer than a run that finds everything in the cache, so the modules that plan a
run import `analysis` and `checks` only where they use them.
"""

import os
from collections import Counter
from collections.abc import Callable, Mapping, Sequence
from contextlib import closing
from functools import partial

from msgspec.structs import replace

from ascend_lint.catalog import Catalog, load_catalog
from ascend_lint.catalog.rules import Rule
from ascend_lint.engine.merging import merged
from ascend_lint.engine.needs import Needs
from ascend_lint.engine.project_run import ProjectRun
from ascend_lint.engine.resident import Resident
from ascend_lint.engine.workers import roomy
from ascend_lint.project.cache import Cache
from ascend_lint.project.settings import Settings
from ascend_lint.project.text import as_read
from ascend_lint.project.tree import Tree, existing, is_within, matcher, project_root
from ascend_lint.project.workspace import Workspace
from ascend_lint.results import ChipChoice, Finding, FlagTable, Notice, Report


def lint(
    paths: Sequence[str],
    settings: Settings,
    *,
    overlays: Mapping[str, str] | None = None,
    progress: Callable[[int, int], None] | None = None,
    resident: Resident | None = None,
) -> Report:
    """Check files and folders. `overlays` holds unsaved text by absolute path."""
    catalog = load_catalog(settings.rule_files)
    rules = _selected(catalog, settings)
    overlays = {os.path.realpath(path): as_read(text) for path, text in (overlays or {}).items()}
    excluded = matcher(settings.base, settings.excludes) if settings.excludes else lambda _: False
    cache = Cache(settings.cache)
    needs = Needs(rules, catalog, settings, cache)
    resident = resident or Resident()
    notices: list[Notice] = []
    runs = []
    with roomy(), closing(cache):
        for tree, asked in _projects(paths, overlays, notices, cache, resident).items():
            workspace = Workspace(tree, catalog, settings, overlays)
            files = [each for each in sorted(asked) if not excluded(each)]
            run = ProjectRun(workspace, files, needs, cache, resident)
            run.run(progress or (lambda done, total: None))
            runs.append(run)
    found = merged(
        [
            each
            for run in runs
            for each in run.findings
            if not excluded(each.location.path) and needs.applies(each.rule, [each.location.path])
        ]
    )
    findings = sorted(
        (_finished(each, catalog, settings) for each in found), key=lambda each: (each.location, each.rule)
    )
    targets = Counter((each.evidence, each.chips) for run in runs for each in run.targets.values())
    return Report(
        findings=[each for each in findings if settings.strict or not each.strict_only],
        strict_findings=[each for each in findings if each.strict_only and not settings.strict],
        notices=sorted(
            {*notices, *(each for run in runs for each in run.notices if not excluded(each.path))}
        ),
        files=sorted(each for run in runs for each in run.asked),
        kernels=sum(run.kernels for run in runs),
        sync_calls=sorted(each for run in runs for each in run.sync_calls),
        chip_choices=sorted(ChipChoice(*key, count) for key, count in targets.items()),
        tables=_merged_tables([each for run in runs for each in run.tables]),
    )


def _selected(catalog: Catalog, settings: Settings) -> dict[str, Rule]:
    chosen, ignored = (
        {catalog.rule_named(name).name for name in names} for names in (settings.select, settings.ignore)
    )
    return {
        name: rule
        for name, rule in catalog.rules.items()
        if name in (chosen or catalog.rules) and name not in ignored
    }


def _projects(
    paths: Sequence[str], overlays: Mapping[str, str], notices: list[Notice], cache: Cache, resident: Resident
) -> dict[Tree, set[str]]:
    trees: dict[str, Tree] = {}
    asked: dict[Tree, set[str]] = {}
    for given in paths:
        path = os.path.realpath(given) if os.path.realpath(given) in overlays else existing(given)
        root = project_root(path)
        tree = trees[root] = trees.get(root) or resident.of_disk(root, partial(Tree, root, cache))
        if not os.path.isdir(path):
            asked.setdefault(tree, set()).add(path)
            continue
        if os.sep + "." in path[len(root) :]:
            tree = Tree(path, cache)
        asked.setdefault(tree, set()).update(tree.links.get(each, each) for each in tree.not_ignored(path))
        notices += (
            Notice("unreadable", *each) for each in tree.unreadable.items() if is_within(each[0], path)
        )
    return asked


def _finished(finding: Finding, catalog: Catalog, settings: Settings) -> Finding:
    chips = [chip for chip in catalog.chips.values() if chip.name in finding.chips]
    titles = [chip.title for chip in chips]
    named = " and ".join(filter(None, [", ".join(titles[:-1]), titles[-1]]))
    return replace(
        finding,
        level=dict(settings.levels).get(finding.rule, finding.level),
        message=f"on {named}, {finding.message}",
        chips=tuple(chip.name for chip in chips),
    )


def _merged_tables(tables: list[FlagTable]) -> list[FlagTable]:
    """Builds and chips whose flags are the same share one table."""
    groups: dict[object, FlagTable] = {}
    for table in tables:
        key = (table.location, table.kernel, table.kernel_type, table.rows, tuple(table.free), table.memories)
        first = groups.get(key, table)
        groups[key] = replace(
            first,
            chips=tuple(dict.fromkeys(first.chips + table.chips)),
            builds=tuple(dict.fromkeys(first.builds + table.builds)),
        )
    return sorted(groups.values(), key=lambda each: each.location)
