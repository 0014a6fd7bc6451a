"""What the cube and memory rules offer besides findings: memory tables, and facts for a team's rules."""

import pytest

from ascend_lint.engine import lint
from ascend_lint.project.settings import Settings
from ascend_lint.report.flags import render_flags

SCORES = """\
constexpr FixpipeConfig TO_UB = {CO2Layout::ROW_MAJOR, true};
__global__ __mix__(1, 2) void scores()
{
    LocalTensor<float> product(TPosition::CO1, 0, 256);
    LocalTensor<TYPE> result(TPosition::VECCALC, 0, 256);
    FixpipeParamsArch3510<> params(16, 16, 16, 16);
    params.quantPre = QuantMode_t::MODE;
    Fixpipe<TYPE, float, TO_UB>(result, product, params);
}
"""


def lint_text(folder, path, text, **settings):
    (folder / ".git").mkdir(exist_ok=True)
    (folder / path).parent.mkdir(exist_ok=True)
    (folder / path).write_text(text)
    return lint([str(folder)], Settings(base=str(folder), chips=("950",), jobs=1, cache=False, **settings))


@pytest.mark.parametrize(
    ("folder", "element", "mode", "rule_files", "expected"),
    [
        ("flash_attention", "half", "F322F16", ("attention-fp32",), [("attention-fp32", 8)]),
        ("flash_attention", "float", "NoQuant", ("attention-fp32",), []),
        ("matmul", "half", "F322F16", ("attention-fp32",), []),
        ("flash_attention", "half", "F322F16", (), []),
    ],
)
def test_attention_scores_stay_fp32(tmp_path, folder, element, mode, rule_files, expected):
    text = SCORES.replace("TYPE", element).replace("MODE", mode)
    report = lint_text(tmp_path, f"{folder}/scores.asc", text, rule_files=rule_files)
    assert [(each.rule, each.location.line) for each in report.findings] == expected


def test_team_rule_reads_a_copy_s_operands(tmp_path):
    (tmp_path / "team.yaml").write_text(
        "{name: seen, level: warning, summary: s, cases: [{call: copy, message: "
        "'{src.memory} to {dst.position} {dst.dtype} {dst.offset} {dst.size}'}]}"
    )
    text = """__global__ __vector__ void kernel() {
        GlobalTensor<half> input;
        LocalTensor<float> whole(TPosition::VECIN, 64, 100);
        DataCopy(whole[8].ReinterpretCast<half>(), input, 16);
    }"""
    report = lint_text(tmp_path, "kernel.asc", text, rule_files=(str(tmp_path / "team.yaml"),))
    assert [each.message for each in report.findings] == ["on Ascend 950, GM to VECIN half 96 368"]


def test_memory_table_shows_known_bytes_and_run_time_sizes(tmp_path):
    text = """__global__ __mix__(1, 2) void kernel(uint32_t tile) {
        TPipe pipe;
        TQue<TPosition::VECIN, 2> input;
        TBuf<> scratch;
        TBuf<TPosition::A2> left;
        pipe.InitBuffer(input, 2, 1000);
        pipe.InitBuffer(scratch, tile);
        pipe.InitBuffer(left, ASC_L0A_SIZE / 2);
    }"""
    report = lint_text(tmp_path, "kernel.asc", text, tables=True, memory_tables=True)
    rows = [line.split() for line in render_flags(report.tables).splitlines()[2:] if line]
    assert sorted(rows) == [["L0A", "32,768", "65,536", "50%", "0"], ["UB", "2,048", "253,952", "1%", "1"]]


def test_new_class_is_checked_after_many_builds(tmp_path):
    classes = "".join(
        f"template <int N> struct {name} {{ TPipe pipe; TBuf<> all; "
        f"__aicore__ void Run() {{ pipe.InitBuffer(all, {size} * 1024 + N); }} }};\n"
        for name, size in (("Small", 1), ("Large", 300))
    )
    arms = "".join(f"if (TILING_KEY_IS({key})) {{ Small<{key}> op; op.Run(); }} else " for key in range(100))
    last = "if (TILING_KEY_IS(999)) { Large<0> op; op.Run(); }"
    report = lint_text(
        tmp_path, "kernel.cpp", f"{classes}__global__ __vector__ void kernel() {{ {arms}{last} }}"
    )
    assert [(each.rule, each.location.line) for each in report.findings] == [("buffer-overflow", 2)]


def test_new_class_is_checked_after_many_launches(tmp_path):
    code = """
        template <int BYTES> struct Small { static constexpr int SIZE = 1024; };
        struct Large { static constexpr int SIZE = 300 * 1024; };
        template <typename Shape, int A, int B> __global__ __vector__ void kernel()
        { TPipe pipe; TBuf<> all; pipe.InitBuffer(all, Shape::SIZE); }
    """
    launches = "".join(f"kernel<Small<1>, {a}, {b}><<<1, 0, 0>>>();" for a in range(5) for b in range(5))
    report = lint_text(
        tmp_path, "kernel.asc", f"{code}void host() {{ {launches} kernel<Large, 0, 0><<<1, 0, 0>>>(); }}"
    )
    assert [each.rule for each in report.findings] == ["buffer-overflow"]
    assert report.kernels < 25
