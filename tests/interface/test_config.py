import json
import re

import jsonschema
import pytest
import yaml

from ascend_lint.errors import UsageError
from ascend_lint.project.config import load_config, nearest_config
from ascend_lint.project.config_file import KEYS
from ascend_lint.project.settings import PathPlatforms

from .support import ROOT, VECTOR_H, cli, drop_template_arguments, edit, found, write

SCHEMA = json.loads((ROOT / "integrations/ascend-lint.schema.json").read_text("utf-8"))


def settings(text):
    return load_config(write(".ascend-lint.yaml", text)).settings


def test_the_documented_example_has_every_key_and_meets_the_schema(workdir):
    example = re.search(r"```yaml\n(.*?)```", (ROOT / "docs/configuration.md").read_text("utf-8"), re.S)[1]
    jsonschema.validate(yaml.safe_load(example), SCHEMA)
    assert tuple(yaml.safe_load(example)) == tuple(SCHEMA["properties"]) == KEYS

    write("third_party/catlass/include/a.h", "")
    config = load_config(write(".ascend-lint.yaml", re.sub(r"(?m)^rule-files:.*", "", example)))
    assert config.baseline == str(workdir / ".ascend-lint-baseline.json")
    assert config.settings.include_dirs == (str(workdir / "third_party/catlass/include"),)
    assert config.settings.path_chips[-1] == PathPlatforms(("ops/legacy/",), ("310p",))
    assert config.settings.ignore == ("hardcoded-buffer-size",)
    assert config.settings.levels == (("unmatched-set", "error"),)


@pytest.mark.parametrize(
    ("text", "chips"),
    [
        ("platform: 950", ("950",)),
        ('platform: "950"', ("950",)),
        ("platform: Ascend910B", ("a2",)),
        ("Platform: [A2, ascend910_93]", ("a2", "a3")),
        ("\ufeff---\r\nplatform: 950  \r\n", ("950",)),
        ("# 芯片\nplatform: 950".encode("gbk"), ("950",)),
    ],
)
def test_a_platform_as_people_write_it(text, chips):
    assert [entry.chips for entry in settings(text).path_chips] == [chips]


def test_other_spellings():
    assert settings("").strict is settings("# nothing\n").strict is settings("strict:").strict is False
    assert settings("strict: Yes").strict is True
    assert settings("rules: {Unmatched-Set: OFF}").ignore == ("unmatched-set",)
    assert settings("exclude: [./vendor, 'src\\old']").excludes == ("/vendor", "src/old")
    assert settings("platform_by_path: {a/: 950}").path_chips == (PathPlatforms(("a/",), ("950",)),)


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("strict: true\nplatfrom: 950", ":2: unknown setting 'platfrom'; did you mean 'platform'"),
        ("platform: 9500", ":1: .*did you mean '950'"),
        ("rules:\n  unmached-set: off", ":2: .*did you mean 'unmatched-set'"),
        ("rules:\n  unmatched-set: warn", ":2: unknown level 'warn'; did you mean 'warning'"),
        ("rules: [unmatched-set]", ":1: expected `name: value`"),
        ("exclude: a\nexclude: b", ":2: 'exclude' is given twice"),
        ("exclude:\n  - *.h", ":2: not valid YAML.*in quotes"),
        ("exclude:\n  - !keep.h", ":2: put a value that starts with ! in quotes"),
        ("exclude:\n\t- a", ":2: not valid YAML"),
        ("exclude: 算子".encode("gbk"), "save the file as UTF-8"),
        ("platform: 950".encode("utf-16"), "UTF-16"),
        ("platform\uff1a950", "plain colon"),
        ("strict: maybe", "unknown value 'maybe'"),
        ("defines: [-DX]", "NAME or NAME=VALUE"),
        ("include-dirs: nowhere", "does not exist"),
        ("platform: !!python/object/apply:os.getcwd []\nstrict: [[a]]", "expected a single value"),
    ],
)
def test_a_mistake_is_named_with_its_line(text, message):
    with pytest.raises(UsageError, match=message):
        settings(text)


def test_the_search_goes_up_to_the_repository_and_no_further():
    outer = write(".ascend-lint.yaml", "")
    assert nearest_config(write("a/b/k.asc", "")) == outer
    write("a/.git", "gitdir: a submodule")
    assert nearest_config("a/b") == outer
    write("a/b/.git/HEAD", "")
    assert nearest_config("a/b/k.asc") is None


def test_the_configuration_steers_a_run_and_options_outrank_it(project):
    drop_template_arguments()
    write(".ascend-lint.yaml", "rules: {default-template-wait: warning}")
    assert cli("check", "--fail-on", "error").returncode == 0
    write(".ascend-lint.yaml", "rules: {default-template-wait: off}")
    assert found() == []
    assert found("--select", "default-template-wait") == [("default-template-wait", VECTOR_H, 4)]
    write(".ascend-lint.yaml", "exclude: op/")
    assert found() == found(VECTOR_H) == []
    write(".ascend-lint.yaml", "platform: 950\nplatform-by-path: {op/: a2}")
    assert {rule for rule, _, _ in found()} == {"mode-unsupported"}
    assert {rule for rule, _, _ in found("--platform", "950")} == {"default-template-wait"}


def test_defines_and_include_folders_reach_the_engine(project):
    edit(VECTOR_H, "(READY)", "(READY + SHIFT)")
    edit(VECTOR_H, '#include "flags.h"', '#include "flags.h"\n#include <shift.h>')
    write("../sdk/shift.h", "#define SHIFT BASE\n")
    write(".ascend-lint.yaml", "include-dirs: ../sdk\ndefines: BASE=1")
    assert "unmatched-wait" in {rule for rule, _, _ in found()}
    assert found("-D", "BASE=0") == []


def test_each_named_path_gets_its_nearest_configuration(project):
    drop_template_arguments()
    write("op/.ascend-lint.yaml", "rules: {default-template-wait: off}")
    write("other.cpp", "int x;")
    assert found(VECTOR_H, "other.cpp") == []
    assert "op/.ascend-lint.yaml applies only when" in cli("check").stderr
