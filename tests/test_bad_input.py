"""Damaged and outsized input gives a message that names it, and never a false finding."""

import gc
import random
from pathlib import Path

import pytest
from marked_kernels import FIXTURES, described, lint_files, name_of, options_of, read, repaired

from ascend_lint.project.text import MAX_FILE_BYTES
from ascend_lint.semantics.run import Run

BAD_SET = "CrossCoreSetFlag<2, PIPE_ALL>(1);"
DAMAGES_EACH = 4


def kernel(before="", body=""):
    """A kernel whose one mistake is on its last line but two."""
    return f"""{before}
__global__ __mix__(1, 2) void kernel(int n)
{{
    {body}
    if ASCEND_IS_AIC {{ {BAD_SET} }}
    if ASCEND_IS_AIV {{ CrossCoreWaitFlag(1); }}
}}
"""


def lint_text(folder, text, name="kernel.asc"):
    return lint_files(folder, {name: text}, "--platform a2")


def rules(report):
    return [each.rule for each in report.findings]


def is_cut_inside_braces(text):
    return text.count("{") > text.count("}")


def truncations(text):
    """A cut between two definitions is left out: that is whole code, in which a partner may be missing."""
    return [text[:end] for end in range(len(text)) if is_cut_inside_braces(text[:end])]


def lines_deleted(text):
    """Only a line that opens or closes a block: without a whole statement, the mistake would be real."""
    lines = text.splitlines(keepends=True)
    return [
        "".join(lines[:index] + lines[index + 1 :])
        for index, line in enumerate(lines)
        if line.count("{") != line.count("}")
    ]


def lines_half_typed(text):
    """A statement stops just after one of its opening parentheses."""
    lines = text.splitlines(keepends=True)
    return [
        "".join([*lines[:index], line[: column + 1] + "\n", *lines[index + 1 :]])
        for index, line in enumerate(lines)
        for column, character in enumerate(line.partition("//")[0])
        if character == "(" and not line.startswith("#")
    ]


@pytest.mark.parametrize("damage", [truncations, lines_deleted, lines_half_typed])
@pytest.mark.parametrize("fixture", [each for each in FIXTURES if each.is_file()], ids=name_of)
def test_damage_causes_no_finding(fixture, damage, tmp_path):
    files = read(fixture)
    damaged = damage(repaired(files)[fixture.name])
    for text in random.Random(fixture.name).sample(damaged, min(DAMAGES_EACH, len(damaged))):
        report = lint_files(tmp_path, {fixture.name: text}, options_of(files))
        assert described(tmp_path, report) == [], text


@pytest.mark.parametrize(
    "text",
    [
        kernel(body="int rows = ;"),
        kernel(body="Process(n, ;"),
        kernel(before="struct Plan { int rows = };"),
        kernel() + "template <typename T> class Next { void Run(",
        kernel() + "/* never closed",
        kernel() + '"never closed\n',
        kernel() + "#if 1 +\n#define\n#include\n",
        kernel()[:-2],
    ],
)
def test_the_parts_that_parse_are_still_checked(text, tmp_path):
    assert rules(lint_text(tmp_path, text)) == ["unsupported-pipe"]


DOUBLING = "#define M0 n;\n" + "".join(f"#define M{i + 1} M{i} M{i}\n" for i in range(40))
ENDLESS = "template <int N> __aicore__ void Go() { CrossCoreSetFlag<0, PIPE_MTE2>(2); Go<N + 1>(); }"
OUTSIZED = {
    "binary": (bytes(range(256)) * 8, "binary"),
    "UTF-16": (kernel().encode("utf-16"), "UTF-16"),
    "huge file": (b" " * (MAX_FILE_BYTES + 1), "larger than"),
    "include cycle": (kernel('#include "bad.asc"'), "include cycle"),
    "exploding macro": (kernel(DOUBLING, "M40"), "expands to more than"),
    "nested macro calls": (kernel("#define F(x) x", "F(" * 1000 + "n" + ")" * 1000 + ";"), "nest"),
    "endless function template": (kernel(ENDLESS, "Go<0>();"), "not fully checked"),
    "endless class template": (
        kernel(
            "template <int N> struct Up { static constexpr int ID = Up<N + 1>::ID; };",
            "CrossCoreWaitFlag(Up<0>::ID);",
        ),
        "nest",
    ),
    "deep namespaces": ("namespace a {" * 1000 + kernel() + "}" * 1000, "nest"),
    "deep blocks": (kernel(body="{" * 20_000 + "SyncAll();" + "}" * 20_000), "nest"),
    "deep parentheses": (
        kernel(body="CrossCoreWaitFlag(" + "(" * 20_000 + "1" + ")" * 20_000 + ");"),
        "nest",
    ),
}


@pytest.mark.parametrize(("content", "cause"), OUTSIZED.values(), ids=OUTSIZED)
def test_a_bad_file_is_named_and_its_neighbour_is_checked(content, cause, tmp_path):
    report = lint_files(tmp_path, {"bad.asc": content, "good.asc": kernel()}, "--platform a2")
    assert {Path(each.path).name for each in report.notices} == {"bad.asc"}
    assert any(cause in each.message for each in report.notices), report.notices
    assert ("good.asc", 5, "error", "unsupported-pipe") in described(tmp_path, report)


def test_symlink_loops_are_named_or_passed_over(tmp_path):
    (tmp_path / "folder").symlink_to(".")
    (tmp_path / "ping.h").symlink_to("pong.h")
    (tmp_path / "pong.h").symlink_to("ping.h")
    report = lint_text(tmp_path, kernel('#include "ping.h"'))
    assert rules(report) == ["unsupported-pipe"]
    assert {Path(each.path).name for each in report.notices} == {"ping.h", "pong.h"}
    assert all("symbolic links" in each.message for each in report.notices)


def test_guarded_headers_may_include_each_other(tmp_path):
    files = {
        "a.h": '#pragma once\n#include "b.h"\n',
        "b.h": '#ifndef B_H\n#define B_H\n#include "a.h"\n#endif\n',
        "kernel.asc": kernel('#include "a.h"'),
    }
    report = lint_files(tmp_path, files, "--platform a2")
    assert (rules(report), report.notices) == (["unsupported-pipe"], [])


def test_an_empty_file_is_clean(tmp_path):
    report = lint_text(tmp_path, "")
    assert (len(report.files), report.findings, report.notices) == (1, [], [])


CONTINUED = "#define NOTHING \\\n    (void)0"
ENCODINGS = {
    "BOM": kernel(CONTINUED, "NOTHING;").encode("utf-8-sig"),
    "CRLF": kernel(CONTINUED, "NOTHING;").replace("\n", "\r\n").encode(),
    "GBK": kernel("// 等待立方核\n/* 同步 */").encode("gbk"),
    # The second byte of this character is a backslash.
    "GBK ending a comment": kernel("\n", "// 同步籠").encode("gbk"),
    "long line": kernel("\nconst int TABLE[] = {" + "1, " * 50_000 + "};").encode(),
}


@pytest.mark.parametrize("content", ENCODINGS.values(), ids=ENCODINGS)
def test_encodings_and_line_ends_move_no_finding(content, tmp_path):
    report = lint_text(tmp_path, content, "算子 目录/核.asc")
    assert described(tmp_path, report) == [("算子 目录/核.asc", 6, "error", "unsupported-pipe")]
    assert report.notices == []


@pytest.mark.parametrize(
    "lead", ["/* 同步😀 */ ", "\t", 'printf("é"); ', "/*" + "长" * 100_000 + "*/"], ids=len
)
def test_columns_count_characters(lead, tmp_path):
    text = kernel().replace(BAD_SET, lead + BAD_SET)
    (finding,) = lint_text(tmp_path, text).findings
    at = finding.location
    assert text.split("\n")[at.line - 1][at.column - 1 : at.end_column - 1] == BAD_SET.rstrip(";")


def test_an_evaluation_that_a_limit_stops_is_freed(tmp_path, monkeypatch):
    monkeypatch.setattr("ascend_lint.semantics.run.MAX_STEPS", 100)
    kernel = (
        "void Copy(LocalTensor<half> to, GlobalTensor<half> from) { DataCopy(to, from, 16); }\n"
        "__global__ __vector__ void kernel() { TPipe pipe; TBuf<> buffer; pipe.InitBuffer(buffer, 32);\n"
        f"GlobalTensor<half> from; {'Copy(buffer.Get<half>(), from); ' * 100}}}\n"
    )

    def live_evaluations():
        gc.collect()
        return sum(type(each) is Run and bool(vars(each)) for each in gc.get_objects())

    before = live_evaluations()
    report = lint_files(tmp_path, {"kernel.asc": kernel}, "--platform a2")
    assert any("more than 100 steps" in each.message for each in report.notices)
    assert live_evaluations() <= before
