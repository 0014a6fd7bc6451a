"""`ascend-lint explain`."""

import os
from argparse import Namespace

from ascend_lint.catalog import load_catalog
from ascend_lint.cli.streams import emit
from ascend_lint.project.config import load_config, nearest_config
from ascend_lint.report.rule_pages import rule_list, rule_text


def run(arguments: Namespace) -> int:
    config = load_config(arguments.config or nearest_config(os.curdir))
    catalog = load_catalog(config.settings.rule_files)
    emit(
        rule_text(catalog.rule_named(arguments.rule)) if arguments.rule else rule_list(catalog.rules.values())
    )
    return 0
