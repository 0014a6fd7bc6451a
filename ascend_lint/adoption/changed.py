"""Keeps the findings that a change introduced, by linting the code from before it too."""

import os
from collections.abc import Set

from msgspec.structs import replace

from ascend_lint.adoption.history import Revision
from ascend_lint.adoption.known import without_known
from ascend_lint.adoption.review import review
from ascend_lint.project.settings import Settings
from ascend_lint.project.tree import is_within
from ascend_lint.report.identity import identify
from ascend_lint.report.sources import Sources
from ascend_lint.report.wording import relative
from ascend_lint.results import Report


def introduced_since(
    revision: Revision, report: Report, suspects: Set[str], settings: Settings, sources: Sources
) -> Report:
    """Drop the findings that the revision had. Only the `suspects` files are linted as they were."""
    root = revision.root
    new_names = revision.renames()
    old_names = {new: old for old, new in new_names.items()}

    with revision.exported() as tree:

        def then(path: str) -> str:
            name = relative(path, root)
            return (
                os.path.normpath(os.path.join(tree, old_names.get(name, name)))
                if is_within(path, root)
                else path
            )

        def now(path: str) -> str:
            name = relative(path, tree)
            return new_names.get(name, name) if is_within(path, tree) else relative(path, root)

        paths = [path for path in map(then, sorted(suspects)) if os.path.isfile(path)]
        if not paths:
            return report
        old_settings = replace(
            settings,
            base=settings.base and then(settings.base),
            include_dirs=tuple(filter(os.path.isdir, map(then, settings.include_dirs))),
            cache=False,
        )
        old_sources = Sources()
        old, _ = review(paths, old_settings, old_sources)
        findings = [*old.findings, *old.strict_findings]
        known = [
            replace(identity, path=now(finding.location.path))
            for finding, identity in zip(findings, identify(findings, old_sources, tree), strict=True)
        ]
    return without_known(report, known, sources, root)
