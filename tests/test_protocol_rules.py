"""What the Protocol rules tell beside the place: the story, and what they cost when not selected."""

import json
from pathlib import Path

import pytest

from ascend_lint.checks.protocol import credibility
from ascend_lint.cli import main
from ascend_lint.engine import lint
from ascend_lint.project.hosts import read_host
from ascend_lint.project.settings import Settings

ODD_TILE = """\
__global__ __mix__(1, 2) void kernel(uint32_t tiles)
{
    for (uint32_t t = 0; t < tiles; ++t) {
        if ASCEND_IS_AIC {
            CrossCoreWaitFlag(8);
            CrossCoreSetFlag<2, PIPE_FIX>(9);
        } else {
            if (GetSubBlockIdx() == 1 && t + 1 == tiles && tiles % 2) { return; }
            CrossCoreSetFlag<2, PIPE_V>(8);
            CrossCoreWaitFlag(9);
        }
    }
}
"""
UNDRAINED = Path(__file__).with_name("fixtures") / "unmatched-set" / "credits_left_at_exit.asc"


@pytest.fixture(autouse=True)
def project(tmp_path, monkeypatch):
    monkeypatch.setenv("XDG_CACHE_HOME", str(tmp_path / "cache"))
    monkeypatch.chdir(tmp_path)
    Path("kernel.asc").write_text(ODD_TILE)


def found(**settings):
    return lint(["."], Settings(chips=("a2",), jobs=1, **settings)).findings


def test_an_element_of_an_argument_is_named_with_its_index():
    Path("kernel.asc").write_text(
        ODD_TILE.replace("uint32_t tiles", "int* sizes").replace("tiles", "sizes[2]")
    )
    (finding,) = found()
    assert finding.story[0].label == "the kernel starts with sizes[2] = 1"


def test_a_hang_comes_with_its_story():
    (finding,) = found()
    assert [(each.location.line, each.label) for each in finding.story] == [
        (1, "the kernel starts with tiles = 1"),
        (8, "AIV1 takes the other way here"),
        (9, "AIV0 sets flag 8 here, and AIV1 does not"),
        (5, "the AIC waits here for flag 8, for ever"),
    ]


def test_the_story_is_a_code_flow():
    assert main(["check", "--platform", "a2", "--format", "sarif", "--output", "out.sarif"]) == 1
    (result,) = json.loads(Path("out.sarif").read_text())["runs"][0]["results"]
    steps = result["codeFlows"][0]["threadFlows"][0]["locations"]
    assert [each["location"]["physicalLocation"]["region"]["startLine"] for each in steps] == [1, 8, 9, 5]


def test_other_rules_do_not_run_the_cores(monkeypatch):
    monkeypatch.setattr(credibility, "search", None)
    assert found(select=("unmatched-wait", "missing-batch-mode")) == []


def test_signals_left_at_exit_need_no_other_rule():
    Path("kernel.asc").write_text(UNDRAINED.read_text())
    assert [each.rule for each in found(select=("unmatched-set",))] == ["unmatched-set"]


def test_a_call_that_is_not_followed_may_be_the_partner():
    Path("kernel.asc").write_text('#include "absent.h"\n' + ODD_TILE.replace("return;", "Finish(); return;"))
    assert found() == []


def test_an_edit_of_the_host_reaches_a_cached_kernel():
    for folder in ("op_kernel", "op_host"):
        Path(folder).mkdir()
    Path("kernel.asc").unlink()
    Path("op_kernel/total.cpp").write_text("__global__ __vector__ void total() { SyncAll(); }")
    Path("op_host/tiling.cpp").write_text("void Tile() { context->SetBlockDim(cores); }")
    assert [each.rule for each in found()] == ["missing-batch-mode"]
    Path("op_host/tiling.cpp").write_text("void Tile() { context->SetScheduleMode(1); }")
    assert found() == []


@pytest.mark.parametrize(
    ("code", "may_launch_more"),
    [
        ("data.set_usedCoreNum(n); c->SetBlockDim(aivNum);", True),
        ("data.set_usedCoreNum(n); c->SetBlockDim(data.get_usedCoreNum());", False),
        ("data.usedCoreNum = static_cast<int>(n_); size = min(n_, aivNum); c->SetBlockDim(size);", False),
        ("data.set_usedCoreNum(n); c->SetBlockDim(Elsewhere());", False),
        ("c->SetBlockDim(aivNum);", False),
    ],
)
def test_whether_the_launch_follows_a_field(code, may_launch_more):
    host = read_host([(f"n = Split(); {code}", ("a2",))])
    assert host.may_launch_more_than("tiling.usedCoreNum") is may_launch_more


def test_a_unit_test_is_not_the_host():
    Path("kernel.asc").unlink()
    files = {
        "op_kernel/total.h": "// No <<< >>> here.\n__global__ __vector__ void total() { SyncAll(); }",
        "op_host/tiling.cpp": "void Tile() { context->SetScheduleMode(1); }",
        "tests/ut/op_kernel/test_total.cpp": '#include "../../../op_kernel/total.h"',
        "tests/ut/op_host/test_tiling.cpp": "void Test() { context->SetBlockDim(8); }",
    }
    for path, text in files.items():
        Path(path).parent.mkdir(parents=True, exist_ok=True)
        Path(path).write_text(text)
    assert found() == []
