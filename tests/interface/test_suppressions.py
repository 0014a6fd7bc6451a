import pytest

from ascend_lint.adoption.suppressions import suppress
from ascend_lint.project.settings import Settings
from ascend_lint.report.sources import Sources
from ascend_lint.results import Notice

from .support import finding, locate, report, write

RULES = ("unmatched-wait", "unmatched-set", "unused-suppression")
IGNORE = "ascend-lint: ignore[unmatched-wait]"


def left(text, settings=None, **fields):
    """Return what is reported when the engine finds an unmatched wait in `Wait(...)`, if there is one."""
    path = write("a.h", text)
    source = Sources().text(path)
    call = source[source.find("Wait(") : source.find(");") + 1] if "Wait(" in source else ""
    findings = [finding(locate(path, call))] if call else []
    before = report(*findings, files=[path], **fields)
    return suppress(before, Sources(), settings or Settings(), RULES)[0].findings


@pytest.mark.parametrize(
    "text",
    [
        f"Wait(1);  // {IGNORE} the previous kernel sets it",
        f"// {IGNORE}\nWait(1);",
        f"// {IGNORE} a reason that\n// runs on\nWait(1);",
        f"Wait(\n  1);  // {IGNORE}",
        f"#define W /* {IGNORE} */ Wait(1); \\\n  more",
        f"\ufeff// {IGNORE}\r\nWait(1);\r\n",
        f"// 等待 {IGNORE} 原因\nWait(1);".encode("gbk"),
        "Wait(1); //Ascend-Lint:Ignore [ Unmatched-Wait ]",
        "Wait(1); // ascend-lint\uff1aignore[unmatched-wait]",
        f"int n = 1'000; char c = '\"'; Wait(1); // {IGNORE}",
        "Wait(1);\n\n// ascend-lint: ignore-file[unmatched-wait]",
    ],
)
def test_a_comment_silences_its_finding(text):
    assert left(text) == []


@pytest.mark.parametrize(
    "text",
    [
        f"Other(); // {IGNORE}\nWait(1",
        f"// {IGNORE}\nOther{{}};\nWait(1",
        "// ascend-lint: ignore[unmatched-set]\nWait(1",
        "// ascend-lint: ignore\nWait(1",
        "// ascend-lint: ignore[]\nWait(1",
    ],
)
def test_a_comment_that_misses_leaves_the_finding_and_is_reported(text):
    text = text.replace("Other();", "Other{};") + ");"
    assert [f.rule for f in left(text)] == ["unused-suppression", "unmatched-wait"]


def test_a_string_is_not_a_comment():
    assert [f.rule for f in left(f'Wait(1); s = "// {IGNORE}";')] == ["unmatched-wait"]


def test_each_name_is_judged_alone_and_a_typo_gets_a_suggestion():
    (unused,) = left("Wait(1); // ascend-lint: ignore[unmatched-wait, unmached-set]")
    assert Sources().excerpt(unused.location) == "unmached-set"
    assert "did you mean 'unmatched-set'" in unused.message


def test_a_comment_is_not_unused_when_its_finding_may_still_be_there(workdir):
    text = f"Other{{}}; // {IGNORE}"
    assert len(left(text)) == 1
    assert left(text, Settings(ignore=("unmatched-wait",))) == []
    assert left(text, notices=[Notice("incomplete", str(workdir / "a.h"), "cut short")]) == []
    assert left(text, strict_findings=[finding(locate("a.h", "Other"))]) == []


def test_the_rule_itself_obeys_the_settings_and_comments():
    text = f"// {IGNORE}\n"
    assert left(text, Settings(ignore=("unused-suppression",))) == []
    assert left(text, Settings(select=("unmatched-wait",))) == []
    assert left(text, Settings(levels=(("unused-suppression", "error"),)))[0].level == "error"
    assert left("x; // ascend-lint: ignore[unmatched-wait, unused-suppression] only on the 950") == []
