import json
import os
import subprocess
import sys
from pathlib import Path

import pytest

import ascend_lint.cli.check
from ascend_lint.catalog import load_catalog
from ascend_lint.cli import main
from ascend_lint.cli.arguments import FORMATS
from ascend_lint.cli.progress import progress_bar
from ascend_lint.report.rule_pages import reference

from .support import (
    COMMAND,
    CUBE_H,
    HOSTILE,
    ROOT,
    VECTOR,
    VECTOR_H,
    WAIT,
    cli,
    drop_sets,
    drop_template_arguments,
    edit,
    found,
    run,
    write,
)

posix_only = pytest.mark.skipif(os.name != "posix", reason="needs a POSIX system")


def test_a_clean_run_prints_only_the_summary(project):
    done = cli("check")
    assert (done.returncode, done.stdout) == (0, "")
    assert "Checked 4 files and 1 kernel; resolved 3 of 3 sync calls." in done.stderr
    assert "Chips: 950" in done.stderr


@pytest.mark.parametrize("name", FORMATS)
def test_each_format_exits_1_and_writes_the_same_to_a_file(project, name):
    drop_template_arguments()
    printed = cli("check", "--format", name.upper())
    saved = cli("check", "--format", name, "--output", "out")
    assert (printed.returncode, saved.returncode, saved.stdout) == (1, 1, "")
    assert "default-template-wait" in printed.stdout
    assert Path("out").read_text("utf-8") == printed.stdout


@posix_only
@pytest.mark.parametrize("name", FORMATS)
def test_a_hostile_folder_name_and_source_line_stay_text(project, name):
    drop_template_arguments()
    edit(VECTOR_H, ";", "; // " + HOSTILE.replace("\n", " "))
    os.rename("op", "::" + HOSTILE.replace("/", ""))
    done = cli("check", "--format", name, "--statistics")
    lines = (done.stdout + done.stderr).split("\n")
    assert done.returncode == 1
    assert all(line.isprintable() for line in lines)
    assert sum(line.lstrip().startswith("::") for line in lines) == (name == "github")


def test_fail_on(project):
    write(".ascend-lint.yaml", "rules: {default-template-wait: warning}")
    drop_template_arguments()
    assert [cli("check", "--fail-on", level).returncode for level in ("warning", "error")] == [1, 0]
    drop_sets()
    assert [cli("check", "--fail-on", level).returncode for level in ("error", "never")] == [1, 0]


def test_an_unreadable_file_exits_2_and_the_rest_is_checked(project):
    drop_template_arguments()
    write("wide.cpp", "CrossCoreWaitFlag(1);".encode("utf-16"))
    done = cli("check", "--fail-on", "never")
    assert done.returncode == 2
    assert "wide.cpp" in done.stderr
    assert "default-template-wait" in done.stdout


def test_an_incomplete_kernel_fails_only_on_request(project):
    edit("op/arch35/relay.asc", '#include "cube.h"', '#include "catlass/catlass.hpp"')
    done = cli("check")
    assert (done.returncode, cli("check", "--fail-on-incomplete").returncode) == (0, 1)
    assert "catlass/catlass.hpp" in done.stderr


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        (["chek"], "did you mean 'check'"),
        (["op"], "ascend-lint check op"),
        (["check", "op/arch53"], "arch35"),
        (["check", "--stict"], "did you mean '--strict'"),
        (["check", "--format", "sarf"], "did you mean 'sarif'"),
        (["check", "--select", "unmached-wait"], "did you mean 'unmatched-wait'"),
        (["check", "--platform", "9500"], "did you mean '950'"),
        (["check", "-I", "op/arch53"], "did you mean 'arch35'"),
        (["check", "--jobs", "-1"], "not a number"),
        (["check", "--config", "none.yaml"], "none.yaml"),
        (["check", "--baseline", "none.json"], "--write-baseline none.json"),
        (["check", "--output", "no/folder/out"], "there is no folder"),
        (["check", "--output", VECTOR_H], "would overwrite"),
        (["check", "--write-baseline", VECTOR_H], "not a baseline"),
        (["check", "--write-baseline", "b.json", "--changed-since", "HEAD"], "does not go with"),
        (["check", "--changed-since", "HEAD"], "needs a git work tree"),
        (["explain", "mode-mismach"], "did you mean 'mode-mismatch'"),
    ],
)
def test_bad_usage_exits_2_and_says_what_to_do(project, arguments, message):
    done = cli(*arguments)
    assert (done.returncode, done.stdout) == (2, "")
    assert message in done.stderr
    assert Path(VECTOR_H).read_text() == VECTOR


def test_options_may_stand_between_paths_and_a_path_may_look_like_an_option(project):
    drop_template_arguments()
    write("--strict.cpp", "int x;")
    done = cli("check", CUBE_H, "--format", "json", VECTOR_H, "--", "--strict.cpp")
    assert json.loads(done.stdout)["summary"]["files"] == 3


def test_colour_follows_the_environment(project):
    drop_template_arguments()
    assert "\x1b[" not in cli("check").stdout
    assert "\x1b[" in cli("check", env={**os.environ, "FORCE_COLOR": "1"}).stdout
    assert "\x1b[" not in cli("check", env={**os.environ, "FORCE_COLOR": "1", "NO_COLOR": "1"}).stdout


def test_output_is_utf8_in_any_locale(project):
    edit(VECTOR_H, WAIT, "/* 等待 */ CrossCoreWaitFlag(READY)")
    assert "等待" in cli("check", env={**os.environ, "PYTHONIOENCODING": "ascii"}).stdout


@posix_only
def test_a_closed_pipe_is_quiet():
    reader, writer = os.pipe()
    os.close(reader)
    done = subprocess.run([*COMMAND, "explain"], stdout=writer, stderr=subprocess.PIPE)
    os.close(writer)
    assert (done.returncode, done.stderr) == (141, b"")


@pytest.mark.parametrize(
    ("error", "status", "message"),
    [(KeyboardInterrupt(), 130, "interrupted"), (KeyError("x"), 2, "internal error: KeyError('x')")],
)
def test_no_traceback(monkeypatch, capsys, error, status, message):
    def fail(*_):
        raise error

    monkeypatch.delenv("ASCEND_LINT_DEBUG", raising=False)
    monkeypatch.setattr(ascend_lint.cli.check, "review", fail)
    assert main(["check"]) == status
    assert message in capsys.readouterr().err


def test_the_progress_bar_is_for_terminals(monkeypatch, capsys):
    with progress_bar() as advance:
        assert advance is None
    monkeypatch.setenv("TERM", "xterm")
    monkeypatch.setattr(sys.stderr, "isatty", lambda: True)
    monkeypatch.setattr("ascend_lint.cli.progress._DELAY_SECONDS", 0)
    with progress_bar() as advance:
        advance(3, 7)
    assert "3/7" in capsys.readouterr().err


def test_a_check_imports_no_library_that_it_does_not_use(project):
    imported = run([sys.executable, "-X", "importtime", *COMMAND[1:], "check"]).stderr
    assert "ascend_lint.engine" in imported
    assert not any(f" {name}\n" in imported for name in ("rich", "pygls", "lsprotocol"))


def test_flags_lists_both_ends_of_a_handshake(project):
    done = cli("flags", "op")
    rows = [line.split() for line in done.stdout.splitlines()]
    assert done.returncode == 0
    assert any({"2", "READY", "set", "AIC", "PIPE_FIX", f"{CUBE_H}:4:5"} <= set(row) for row in rows)
    assert any({"wait", "PIPE_V", f"{VECTOR_H}:4:5"} <= set(row) for row in rows)


def test_explain():
    rules = load_catalog().rules
    assert {line.split()[0] for line in cli("explain").stdout.splitlines()} == set(rules)
    page = cli("explain", "mode-mismatch").stdout
    assert all(line in page for line in rules["mode-mismatch"].bad.code.splitlines())


def test_the_rule_reference_is_current():
    assert (ROOT / "docs/rules.md").read_text("utf-8") == reference(load_catalog().rules.values()), (
        "run: python -m ascend_lint.report.rule_pages > docs/rules.md"
    )


def test_the_examples_of_unused_suppression():
    rule = load_catalog().rules["unused-suppression"]
    for example, expected in ((rule.bad, [rule.name]), (rule.good, [])):
        write(example.file, example.code)
        assert [name for name, _, _ in found("--platform", example.platform)] == expected


def test_selecting_unused_suppression_does_not_change_its_findings(project):
    drop_template_arguments()
    edit(VECTOR_H, ";", "; // ascend-lint: ignore[default-template-wait, unmatched-set]")
    assert found() == found("--select", "unused-suppression") == [("unused-suppression", VECTOR_H, 4)]


def test_diff_shows_what_fix_does_and_a_second_fix_does_nothing(project):
    drop_template_arguments()
    before = b"\xef\xbb\xbf" + ("// 等待\n" + Path(VECTOR_H).read_text()).replace("\n", "\r\n").encode("gbk")
    write(VECTOR_H, before)
    preview = run([*COMMAND, "check", "--diff"], errors="replace")
    assert preview.returncode == 1
    assert "+    CrossCoreWaitFlag<4, " in preview.stdout
    assert Path(VECTOR_H).read_bytes() == before

    assert cli("check", "--fix").returncode == 0
    after = Path(VECTOR_H).read_bytes()
    assert after[: after.index(b"<4, ")] + after[after.index(b">(READY)") + 1 :] == before
    assert "fixed" not in cli("check", "--fix").stderr
    assert Path(VECTOR_H).read_bytes() == after


def test_a_baseline_hides_old_findings_only(project):
    drop_template_arguments()
    write(".ascend-lint.yaml", "baseline: accepted.json")
    assert cli("check", "--write-baseline", "accepted.json").returncode == 0
    assert "1 in the baseline" in cli("check").stderr
    assert found() == found(cwd="op") == []
    drop_sets()
    assert found() == [("unmatched-wait", VECTOR_H, 4)]


def test_every_package_is_in_the_wheel():
    listed = (ROOT / "pyproject.toml").read_text("utf-8")
    for marker in (ROOT / "ascend_lint").rglob("__init__.py"):
        assert f'"{".".join(marker.parent.relative_to(ROOT).parts)}",' in listed
