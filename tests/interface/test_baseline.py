import os
import re
from pathlib import Path

import pytest

from ascend_lint.adoption.baseline import baseline_to_update, read_baseline
from ascend_lint.errors import UsageError
from ascend_lint.report.sources import Sources

from .support import finding, locate, report, write

OLD = """\
template <class T> class Stage : public Base<T> {
    __aicore__ inline void Load() { Copy(); Wait(A + 1); Done(); }
    __aicore__ inline void Store() { Flush(); }
};
"""


def waits(text, name="src/a.h", **fields):
    """Return a report with a finding at each `Wait(...)`."""
    path = write(name, text)
    calls = re.findall(r"Wait\s*\([^)]*\)", Sources().text(path))
    places = [locate(path, call, calls[:index].count(call)) for index, call in enumerate(calls)]
    return report(*(finding(place, **fields) for place in places), files=[path])


def accept(findings):
    baseline_to_update("baseline.json").updated(findings, Sources()).write()


def new_lines(findings):
    return [f.location.line for f in read_baseline("baseline.json").apply(findings, Sources()).findings]


def test_it_survives_moved_lines_and_reformatting():
    accept(waits(OLD))
    reformatted = """\ufeff// A new licence header.\r
#if defined(X)\r
template <class T>\r
class Stage : public Base<T>\r
{\r
    __aicore__ inline void Store() { Flush(); }\r
    __aicore__ inline void\r
    Load()\r
    {\r
        if (Ready()) {\r
            Wait( A+1 /* the slot */\r
            );\r
        }\r
    }\r
};\r
"""
    assert new_lines(waits(reformatted)) == []


def test_a_twin_is_new_and_the_one_that_was_added_is_named():
    body = "First(a, b, c, d, e, f, g, h);\nWait(1);\nSecond(a, b, c, d, e, f, g, h);\n"
    accept(waits(f"void F() {{\n{body}}}"))
    assert new_lines(waits(f"void F() {{\nWait(1);\n{body}}}")) == [2]
    assert new_lines(waits(f"void F() {{\n{body}Wait(1);\n}}")) == [5]


def test_a_repaired_finding_does_not_pay_for_the_same_mistake_elsewhere():
    accept(waits(OLD))
    assert new_lines(waits(OLD.replace("Wait(A + 1);", "").replace("Flush()", "Wait(A + 1)"))) == [3]
    assert new_lines(waits(OLD.replace("A + 1", "A + 2"))) == [2]
    assert new_lines(waits(OLD, "src/b.h")) == [2]
    assert new_lines(waits(OLD, rule="mode-mismatch")) == [2]


def test_a_warning_that_becomes_an_error_is_new_but_not_the_reverse():
    accept(waits(OLD, level="warning"))
    assert new_lines(waits(OLD, level="error")) == [2]
    accept(waits(OLD, level="error"))
    assert new_lines(waits(OLD, level="warning")) == []


def test_writing_for_some_files_keeps_the_others_sorted_and_drops_deleted_ones():
    for name in ("z.h", "gone.h", "a.h"):
        accept(waits(OLD, name))
    os.remove("gone.h")
    accept(waits(OLD, "a.h"))
    entries = read_baseline("baseline.json").entries
    assert [entry.key for entry in entries] == [
        (name, "unmatched-wait", "Stage::Load", "Wait(A+1)") for name in ("a.h", "z.h")
    ]
    accept(waits("", "a.h"))
    assert [entry.path for entry in read_baseline("baseline.json").entries] == ["z.h"]


def test_it_works_from_another_folder(workdir, monkeypatch):
    findings = waits(OLD)
    accept(findings)
    monkeypatch.chdir("src")
    assert read_baseline("../baseline.json").apply(findings, Sources()).findings == []


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        ('{"version": 2, "other": []}', "format version 2"),
        ("<<<<<<< HEAD\n", "not a baseline file"),
        ('{"version": 1, "findings": [{}]}', "not a baseline file"),
        ("int main() {}", "not a baseline file"),
    ],
)
def test_a_file_that_is_no_baseline_is_named_and_not_overwritten(content, cause):
    write("baseline.json", content)
    with pytest.raises(UsageError, match=cause):
        accept(waits(OLD))
    assert Path("baseline.json").read_text() == content


def test_a_failed_write_leaves_the_old_file_and_no_litter(monkeypatch):
    accept(waits(OLD))
    before = Path("baseline.json").read_bytes()

    def disk_full(_descriptor):
        raise OSError(28, "No space left on device")

    monkeypatch.setattr(os, "fsync", disk_full)
    with pytest.raises(UsageError, match="No space left"):
        accept(waits(""))
    assert Path("baseline.json").read_bytes() == before
    assert sorted(os.listdir()) == ["baseline.json", "src"]
