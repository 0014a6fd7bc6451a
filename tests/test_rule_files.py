"""A team's own rules and wrappers."""

import re
from pathlib import Path

import pytest

from ascend_lint.catalog import bundled, load_catalog
from ascend_lint.catalog.validation import COMMON_FACTS, validate_call, validate_rule
from ascend_lint.checks.kernel import Kernel
from ascend_lint.cli import main
from ascend_lint.engine import lint
from ascend_lint.errors import UsageError
from ascend_lint.project.config import load_config

RULES = """\
calls:
  - names: [StartDma]
    kind: dma
    template: [channel]
    arguments: [bytes]
rules:
  - name: short-dma
    level: warning
    summary: A transfer is too short.
    cases:
      - call: dma
        when: bytes < 64
        blame: bytes
        message: "{call} moves only {bytes} bytes"
"""
WRAPPERS = """\
calls:
  - {names: [Signal], kind: flag-set, arguments: [id], computed: {mode: 2, pipe: PIPE_FIX}}
  - {names: Await, kind: flag-wait, template: [pipe], arguments: [id], defaults: {mode: 2, pipe: PIPE_V}}
"""
KERNEL = "__global__ __aicore__ void kernel()\n{\n    StartDma<0>(2 * 16);\n    StartDma<0>(64);\n}\n"
SHORT = [("short-dma", "kernel.asc", 3)]


@pytest.fixture(autouse=True)
def project(tmp_path, monkeypatch):
    monkeypatch.setenv("XDG_CACHE_HOME", str(tmp_path / "cache"))
    monkeypatch.setenv("ASCEND_LINT_DEBUG", "1")
    monkeypatch.chdir(tmp_path)
    write(".ascend-lint.yaml", "platform: a2\nrule-files: team.yaml\n")
    write("team.yaml", RULES)
    write("kernel.asc", KERNEL)


def write(name, content):
    Path(name).parent.mkdir(parents=True, exist_ok=True)
    Path(name).write_bytes(content if isinstance(content, bytes) else content.encode())


def findings():
    return lint(["."], load_config(".ascend-lint.yaml").settings).findings


def found():
    return [(each.rule, Path(each.location.path).name, each.location.line) for each in findings()]


def test_a_rule_fires_in_a_kernel_with_no_flags():
    assert found() == SHORT
    assert findings()[0].message.endswith("StartDma moves only 32 bytes")


def test_a_rule_fires_in_code_that_no_entry_reaches():
    write("kernel.asc", "")
    write("lone.h", "__aicore__ inline void F(int n)\n{\n    StartDma<0>(n);\n    StartDma<0>(8);\n}\n")
    assert found() == [("short-dma", "lone.h", 4)]


def test_a_value_is_followed_to_the_caller_that_chose_it():
    write("dma.h", "template <int C> void StartDma(int n) {}\nvoid Move(int n) { StartDma<0>(n); }\n")
    write("kernel.asc", '#include "dma.h"\n__global__ __aicore__ void kernel()\n{ Move(8); }\n')
    assert found() == SHORT


def test_a_rule_can_test_a_built_in_kind():
    write("team.yaml", RULES[RULES.index("rules:") :].replace("call: dma", "call: allocation"))
    write("kernel.asc", "__global__ __aicore__ void k()\n{ TPipe p; TBuf<> b;\np.InitBuffer(b, 32); }\n")
    assert found() == SHORT


@pytest.mark.parametrize(("waited", "expected"), [(3, set()), (4, {"unmatched-wait"})])
def test_wrappers_count_as_sets_and_waits(waited, expected):
    write("team.yaml", WRAPPERS)
    body = f"if ASCEND_IS_AIC {{ lib::Signal(3); }} if ASCEND_IS_AIV {{ Await({waited}); }}"
    write("kernel.asc", f"__global__ __mix__(1, 2) void kernel() {{ {body} }}")
    assert {rule for rule, _, _ in found()} - {"unmatched-set"} == expected


def test_paths_limit_a_rule():
    write("team.yaml", RULES.replace("    cases:", '    paths: [./attention/, "!old.asc"]\n    cases:'))
    write("attention/new.asc", KERNEL)
    write("attention/old.asc", KERNEL)
    assert found() == [("short-dma", "new.asc", 3)]


@pytest.mark.parametrize(
    "content",
    [
        RULES.encode("utf-8-sig"),
        RULES.replace("\n", "\r\n"),
        f"# \u89c4\u5219\n{RULES}".encode("gbk"),
        RULES.replace("warning", "WARNING"),
        RULES.replace("[StartDma]", "StartDma"),
        RULES.replace("call: dma", "call: StartDma"),
        RULES.replace("rules:", "---\nrules:"),
        RULES + "        help:\n",
    ],
)
def test_ways_of_writing_a_file(content):
    write("team.yaml", content)
    assert found() == SHORT


@pytest.mark.parametrize(
    ("old", "new", "message"),
    [
        ("rules:", "rule:", "6: unknown key 'rule'; did you mean 'rules'?"),
        ("when:", "wen:", "12: unknown key 'wen'; did you mean 'when'?"),
        ("warning", "warn", "8: unknown level 'warn'; did you mean 'warning'?"),
        ("call: dma", "call: dmaa", "11: call: unknown kind or name of call 'dmaa'; did you mean 'dma'?"),
        ("bytes < 64", "byte < 64", "12: when: unknown fact 'byte'; did you mean 'bytes'?"),
        ("{bytes}", "{bytse.size}", "14: message: unknown fact 'bytse'; did you mean 'bytes'?"),
        ("bytes < 64", "core == AIC", "12: when: unknown fact AIC; write a constant in quotes"),
        ("bytes < 64", "bytes < 64 && true", "12: when: cannot read"),
        ("bytes < 64", "open('x')", "12: when: 'open('x')' uses a form"),
        ("blame: bytes", "blame: byte", "13: blame: unknown field 'byte'"),
        ("blame: bytes", "when: true", "13: 'when' is given twice"),
        ("call: dma", "label: x", "11: call: a case must say"),
        ("    cases:", "    check: pairing\n    cases:", "10: unknown key 'check'"),
        ("    level: warning\n", "", "7: this rule needs 'level'"),
        ("short-dma", "mode-mismatch", "7: name: there is already a rule"),
        ("short-dma", "Short DMA", "7: name: 'Short DMA' must be lower-case"),
        ("kind: dma", "kind: flag-set", "3: kind: a flag-set needs the field 'mode'"),
        ("[StartDma]", "[CrossCoreSetFlag]", "2: names: CrossCoreSetFlag is already described"),
        ("[StartDma]", "[lib::StartDma]", "2: names: 'lib::StartDma' is not a plain name"),
        ("[channel]", "[core]", "4: template: the name 'core' is taken"),
        ("calls:", "calls:\n  - {names: A, kind: flag_set}", "no rule tests it; did you mean 'flag-set'?"),
        ('"{call} moves only {bytes} bytes"', "{call} is short", "14: not valid YAML"),
    ],
)
def test_a_mistake_is_named_and_exits_2(old, new, message, capsys):
    write("team.yaml", RULES.replace(old, new))
    assert main(["check"]) == 2
    error = capsys.readouterr().err
    assert "team.yaml:" in error and message in error


@pytest.mark.parametrize("encoding", ["gbk", "utf-16"])
def test_text_in_another_encoding_is_refused(encoding):
    write("team.yaml", RULES.replace("moves", "\u642c\u8fd0").encode(encoding))
    with pytest.raises(UsageError, match="as UTF-8"):
        found()


def test_an_empty_file_is_refused():
    write("team.yaml", "# nothing\n")
    with pytest.raises(UsageError, match="is empty"):
        found()


def test_a_missing_file_is_named():
    with pytest.raises(UsageError, match=r"did you mean 'team\.yaml'"):
        load_catalog(("taem.yaml",))


def test_a_bare_name_is_a_bundled_file(tmp_path, monkeypatch):
    for each in Path(bundled.DATA_FOLDER).iterdir():
        if each.name != "optional":
            Path(each.name).symlink_to(each)
    write("optional/dma-rules.yaml", RULES)
    monkeypatch.setattr(bundled, "DATA_FOLDER", str(tmp_path))
    write(".ascend-lint.yaml", "rule-files: dma-rules\n")
    assert found() == SHORT
    with pytest.raises(UsageError, match="did you mean 'dma-rules'"):
        load_catalog(("dma-rule",))


def test_all_that_is_built_in_or_bundled_is_valid():
    optional = tuple(each.stem for each in Path(bundled.DATA_FOLDER).glob("optional/*.yaml"))
    loaded = load_catalog(optional)
    for rule in loaded.rules.values():
        validate_rule(rule, loaded.sdk)
    for calls in loaded.sdk.calls.values():
        for call in calls:
            validate_call(call)
    names = {each.stem for each in Path(bundled.DATA_FOLDER).glob("checks/*.yaml")}
    assert names == set(load_catalog().rules)


def test_validation_knows_the_facts_that_the_checks_give(monkeypatch):
    given, facts = set(), Kernel.facts
    monkeypatch.setattr(Kernel, "facts", lambda *both: given.update(facts(*both)) or facts(*both))
    findings()
    assert given == {*COMMON_FACTS, "channel", "bytes"}


def test_the_examples_in_the_manual_load():
    page = (Path(__file__).parents[1] / "docs/rule-files.md").read_text("utf-8")
    examples = re.findall(r"```yaml\n((?:rules|calls):.*?)```", page, re.DOTALL)
    for number, example in enumerate(examples):
        write(f"{number}.yaml", example)
    loaded = load_catalog(tuple(f"{number}.yaml" for number in range(len(examples))))
    assert {"reserved-flag", "short-dma"} <= set(loaded.rules) and "Signal" in loaded.sdk.declared_by_user


def test_a_stored_rule_may_share_its_name_with_a_pipeline_rule():
    write("team.yaml", RULES.replace("short-dma", "queue-misuse"))
    assert found() == [("queue-misuse", "kernel.asc", 3)]


def test_a_stored_rule_may_name_the_kind_cube_copy():
    write("team.yaml", RULES[RULES.index("rules:") : RULES.index("      - call")])
    with open("team.yaml", "a") as file:
        file.write("      - {call: cube-copy, when: dst.memory == 'L1', message: a copy to L1}\n")
    write(
        "kernel.asc",
        "__global__ __cube__ void kernel()\n{\n    GlobalTensor<half> weights;\n"
        "    DataCopy(LocalTensor<half>(TPosition::A1, 0, 256), weights, 256);\n}\n",
    )
    assert found() == [("short-dma", "kernel.asc", 4)]
