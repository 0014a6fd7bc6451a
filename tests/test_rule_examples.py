"""The examples that users are shown do what they say."""

from pathlib import Path

import pytest
from marked_kernels import described, lint_files

from ascend_lint.catalog import load_catalog
from ascend_lint.engine import lint
from ascend_lint.project.settings import Settings

# Suppressions are applied after `lint()`, and are tested with the commands.
RULES = [rule for rule in load_catalog().rules.values() if rule.check != "suppressions"]
every_rule = pytest.mark.parametrize("rule", RULES, ids=lambda rule: rule.name)


def lint_example(folder, example):
    options = f"--platform {example.platform}" * bool(example.platform) + " --strict" * example.strict
    return lint_files(folder, {example.file: example.code}, options)


@every_rule
def test_bad_example_gives_its_rule_alone(rule, tmp_path):
    assert {each.rule for each in lint_example(tmp_path, rule.bad).findings} == {rule.name}


@every_rule
def test_good_example_gives_nothing(rule, tmp_path):
    report = lint_example(tmp_path, rule.good)
    assert (report.findings, report.notices) == ([], [])


def test_bundled_example_shows_each_headline_mistake():
    folder = Path(__file__).resolve().parents[1] / "examples" / "mistakes"
    report = lint([str(folder)], Settings(jobs=1, cache=False))
    assert [(Path(path).name, rule) for path, _, _, rule in described(folder, report)] == [
        ("cube.h", "missing-pipe-sync"),
        ("cube.h", "missing-aiv1-offset"),
        ("cube.h", "default-template-wait"),
        ("vector.h", "unsupported-pipe"),
        ("vector.h", "mode-mismatch"),
        ("matmul_softmax_tiling.cpp", "hardcoded-buffer-size"),
        ("matmul_softmax.cpp", "flag-collides-matmul"),
        ("matmul_softmax.cpp", "flag-collides-syncall"),
        ("matmul_softmax.cpp", "unsupported-pipe"),
    ]
    assert report.notices == []
