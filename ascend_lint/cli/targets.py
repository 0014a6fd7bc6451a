"""Merges the command line with the configuration of each path that it names."""

import os
from argparse import Namespace
from collections.abc import Iterator, Sequence

from msgspec import Struct
from msgspec.structs import replace

from ascend_lint.catalog import load_catalog
from ascend_lint.project.cache import recall_bundled_files
from ascend_lint.project.config import load_config, paths_by_config
from ascend_lint.project.settings import Settings, checked_define, checked_folder
from ascend_lint.results import Report


class Target(Struct, frozen=True):
    """The paths that share one configuration."""

    paths: list[str]
    settings: Settings
    baseline: str
    config_path: str | None


def targets(arguments: Namespace) -> Iterator[Target]:
    recall_bundled_files(not arguments.no_cache)
    groups = {arguments.config: arguments.paths} if arguments.config else paths_by_config(arguments.paths)
    for config_path, paths in groups.items():
        config = load_config(config_path)
        base = config.settings
        catalog = load_catalog(base.rule_files)
        settings = replace(
            base,
            chips=tuple(dict.fromkeys(catalog.chip_named(name).name for name in arguments.platform)),
            include_dirs=(*map(checked_folder, arguments.include_dirs), *base.include_dirs),
            defines=(*base.defines, *map(checked_define, arguments.defines)),
            jobs=arguments.jobs,
            cache=not arguments.no_cache,
        )
        if arguments.command == "check":
            select = tuple(catalog.rule_named(name).name for name in arguments.select)
            ignore = tuple(catalog.rule_named(name).name for name in arguments.ignore)
            settings = replace(
                settings,
                select=select,
                # Naming a rule on the command line outranks `off` in the configuration.
                ignore=(*ignore, *(rule for rule in base.ignore if rule not in select)),
                strict=base.strict or arguments.strict,
            )
        yield Target(paths, settings, config.baseline, config_path)


def passed_over_configs(target: Target, report: Report) -> list[str]:
    """Return the configurations inside the named folders, which this run did not use."""
    nearest = paths_by_config({os.path.dirname(path) for path in report.files})
    used = target.config_path and os.path.realpath(target.config_path)
    return sorted(path for path in nearest if path and os.path.realpath(path) != used)


def merged(reports: Sequence[Report]) -> Report:
    if len(reports) == 1:
        return reports[0]
    return Report(
        findings=sorted(dict.fromkeys(f for r in reports for f in r.findings), key=lambda f: f.location),
        strict_findings=list(dict.fromkeys(f for r in reports for f in r.strict_findings)),
        notices=sorted({notice for r in reports for notice in r.notices}),
        files=sorted({path for r in reports for path in r.files}),
        kernels=sum(r.kernels for r in reports),
        sync_calls=sorted({call for r in reports for call in r.sync_calls}),
        chip_choices=[choice for r in reports for choice in r.chip_choices],
        tables=[table for r in reports for table in r.tables],
    )
