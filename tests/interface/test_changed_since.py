import os
import shutil

from .support import (
    BARE_WAIT,
    CUBE_H,
    VECTOR_H,
    WAIT,
    cli,
    drop_sets,
    drop_template_arguments,
    edit,
    found,
    git,
    write,
)


def test_a_finding_that_the_change_causes_in_an_untouched_file(repository):
    drop_sets()
    git("add", CUBE_H)
    status = git("status", "--porcelain")
    assert found("--changed-since", "HEAD") == [("unmatched-wait", VECTOR_H, 4)]
    assert git("status", "--porcelain") == status


def test_an_old_finding_stays_hidden_when_it_moves_or_is_renamed(repository):
    drop_template_arguments()
    git("commit", "-qam", "Break it")
    git("mv", "op", "moved")
    edit("moved/arch35/vector.h", "__aicore__", "\n__aicore__")
    assert len(found()) == 1
    assert found("--changed-since", "HEAD") == found("--changed-since", "HEAD", cwd="moved") == []
    assert len(found("--changed-since", "HEAD~")) == 1


def test_an_untracked_copy_is_new(repository):
    drop_template_arguments()
    git("commit", "-qam", "Break it")
    shutil.copytree("op", "copy")
    assert found("--changed-since", "HEAD") == [("default-template-wait", "copy/arch35/vector.h", 4)]


def test_the_comparison_starts_where_the_branch_did(repository):
    drop_template_arguments()
    git("commit", "-qam", "Break it")
    git("branch", "topic")
    edit(VECTOR_H, BARE_WAIT, WAIT)
    git("commit", "-qam", "Repair it on main")
    git("switch", "-q", "topic")
    assert found("--changed-since", "main") == []


def test_the_old_code_sees_ignored_headers_and_the_configuration(repository):
    git("rm", "-q", "--cached", CUBE_H)
    os.mkdir("build")
    os.rename(CUBE_H, "build/cube.h")
    write(".gitignore", "build/\n")
    write(".ascend-lint.yaml", "include-dirs: [build, op/arch35]")
    drop_template_arguments()
    git("add", ".")
    git("commit", "-qm", "Generate a header")
    assert len(found()) == 1
    assert found("--changed-since", "HEAD") == []


def test_the_old_code_sees_a_submodule(repository):
    os.mkdir("library")
    os.rename(CUBE_H, "library/cube.h")
    for arguments in (["init", "-q"], ["add", "."], ["commit", "-qm", "Start"]):
        git("-C", "library", *arguments)
    drop_template_arguments()
    git("add", ".")
    git("commit", "-qm", "Move the sets to a submodule")
    assert len(found()) == 1
    assert found("--changed-since", "HEAD") == []


def test_removing_a_suppression_introduces_its_finding(repository):
    comment = " // ascend-lint: ignore[default-template-wait]"
    edit(VECTOR_H, f"{WAIT};", f"{BARE_WAIT};{comment}")
    git("commit", "-qam", "Silence it")
    edit(VECTOR_H, comment, "")
    assert len(found("--changed-since", "HEAD")) == 1


def test_a_shallow_clone_and_a_typo_are_explained(repository, workdir):
    git("commit", "-qm", "Second", "--allow-empty")
    git("clone", "-q", "--depth", "1", workdir.as_uri(), "../shallow")
    shallow = cli("check", "--changed-since", "HEAD~", cwd="../shallow")
    assert shallow.returncode == 2
    assert "fetch-depth: 0" in shallow.stderr
    assert "did you mean 'main'" in cli("check", "--changed-since", "mian").stderr
    assert cli("check", "--changed-since=--output=x").returncode == 2
