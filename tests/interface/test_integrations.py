"""Each recipe, driven by the program that will read it."""

import json
import os
import re
import sys
from pathlib import Path

import pytest
import yaml

from ascend_lint.project.listing import SOURCE_SUFFIXES

from .support import (
    CUBE,
    CUBE_H,
    KERNEL,
    ROOT,
    VECTOR_H,
    cli,
    drop_sets,
    drop_template_arguments,
    git,
    needs,
    run,
    with_command_on_path,
    write,
)

INTEGRATIONS = ROOT / "integrations"
(HOOK,) = yaml.safe_load((ROOT / ".pre-commit-hooks.yaml").read_text("utf-8"))
ACTION = yaml.safe_load((ROOT / "action.yml").read_text("utf-8"))


def test_the_hook_sees_every_kind_of_source_file():
    assert set(re.search(r"\\\.\((.*)\)", HOOK["files"])[1].split("|")) == {s[1:] for s in SOURCE_SUFFIXES}


def test_pre_commit_stops_a_bad_commit_and_passes_a_good_one(repository):
    recipes = re.findall(r"```yaml\n(.*?)```", (ROOT / "docs/pre-commit.md").read_text("utf-8"), re.S)
    recipe = next(text for text in recipes if "repo: local" in text)
    (local,) = yaml.safe_load(recipe)["repos"][0]["hooks"]
    assert all(local[key] == HOOK[key] for key in ("id", "entry", "files", "require_serial"))
    write(".pre-commit-config.yaml", recipe)
    git("add", ".")
    environment = with_command_on_path()
    assert (
        run(
            [sys.executable, "-m", "pre_commit", "validate-manifest", ROOT / ".pre-commit-hooks.yaml"]
        ).returncode
        == 0
    )
    assert run([sys.executable, "-m", "pre_commit", "install"]).returncode == 0

    drop_sets()
    stopped = run(["git", "commit", "-am", "Bad"], env=environment)
    assert stopped.returncode == 1
    assert f"{VECTOR_H}:4:5" in stopped.stderr

    write(CUBE_H, CUBE)
    write("op/arch35/relay.asc", KERNEL + "// a harmless change\n")
    passed = run(["git", "commit", "-am", "Good"], env=environment)
    assert passed.returncode == 0
    assert "Passed" in passed.stderr


def run_action(**inputs):
    """Run the action's lint step as the runner would."""
    step = next(step for step in ACTION["runs"]["steps"] if step.get("id") == "lint")
    values = {
        name: inputs.get(name.replace("-", "_"), spec["default"]) for name, spec in ACTION["inputs"].items()
    }
    variables = {name: values[re.search(r"inputs\.([\w-]+)", text)[1]] for name, text in step["env"].items()}
    environment = with_command_on_path(
        GITHUB_ACTION_PATH=str(ROOT),
        GITHUB_OUTPUT=write("../output", ""),
        GITHUB_STEP_SUMMARY=write("../summary.md", ""),
        RUNNER_TEMP=os.path.abspath(".."),
        **variables,
    )
    return run(["bash", "-eo", "pipefail", "-c", step["run"]], env=environment)


@needs("bash")
def test_the_action_annotates_and_writes_a_summary(repository):
    assert run_action().returncode == 0
    drop_sets()
    done = run_action(paths=f"\n{CUBE_H}\r\n", platform="950", changed_since="HEAD", strict="False")
    assert done.returncode == 1
    assert done.stdout.startswith(f"::error title=ascend-lint (unmatched-wait),file={VECTOR_H},line=4,")
    assert "unmatched-wait" in Path("../summary.md").read_text("utf-8")


@needs("bash")
def test_the_action_uploads_old_findings_too(repository):
    drop_sets()
    git("commit", "-qam", "Break it")
    assert run_action(changed_since="HEAD", upload_sarif="true").returncode == 0
    sarif = Path(Path("../output").read_text().strip().removeprefix("sarif-file="))
    assert len(json.loads(sarif.read_text())["runs"][0]["results"]) == 1


@needs("bash")
@pytest.mark.parametrize("name", ["paths", "platform", "config", "changed_since", "fail_on", "strict"])
def test_the_actions_inputs_are_data(repository, name):
    assert run_action(**{name: '--fix"; touch ran; "$(touch ran)'}).returncode == 2
    assert not os.path.exists("ran")
    assert not any("${{" in step.get("run", "") for step in ACTION["runs"]["steps"])


def matcher_patterns():
    github = json.loads((INTEGRATIONS / "github-matcher.json").read_text())["problemMatcher"][0]["pattern"][0]
    vscode = json.loads((INTEGRATIONS / "vscode-tasks.json").read_text())["tasks"][0]["problemMatcher"][
        "pattern"
    ]
    return [github, vscode]


@needs("node")
@pytest.mark.parametrize("pattern", matcher_patterns(), ids=["github", "vscode"])
def test_a_problem_matcher_reads_the_finding_and_nothing_else(project, pattern):
    drop_template_arguments()
    os.rename("op", "算子 (new)")
    done = cli("check", "--format", "concise")
    script = """
        const [regexp, text] = JSON.parse(require("fs").readFileSync(0, "utf8"));
        const matches = text.split("\\n").map(line => new RegExp(regexp).exec(line));
        console.log(JSON.stringify(matches.filter(Boolean)));
    """
    matched = run(["node", "-e", script], input=json.dumps([pattern["regexp"], done.stdout + done.stderr]))
    (match,) = json.loads(matched.stdout)
    fields = [match[pattern[name]] for name in ("file", "line", "column", "severity", "code")]
    assert fields == ["算子 (new)/arch35/vector.h", "4", "5", "error", "default-template-wait"]
    assert "950" in match[pattern["message"]]


@needs("vim")
def test_vim_fills_its_quickfix_list(project):
    drop_template_arguments()
    write("../vim/compiler/ascend-lint.vim", (INTEGRATIONS / "ascend-lint.vim").read_bytes())
    commands = [
        "set runtimepath^=../vim",
        "compiler ascend-lint",
        "silent make!",
        "call writefile(map(getqflist(), {_, e -> join([bufname(e.bufnr), e.lnum, e.col, e.type])}), 'list')",
        "qall!",
    ]
    run(
        ["vim", "-N", "-u", "NONE", "-i", "NONE", "-es"],
        input="\n".join(commands),
        env=with_command_on_path(),
    )
    assert Path("list").read_text().splitlines() == [f"{VECTOR_H} 4 5 e"]
