"""Asks git for an earlier state of the work tree, and changes nothing in the repository."""

import os
import shutil
import subprocess
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from dataclasses import dataclass
from pathlib import Path

from ascend_lint.errors import UsageError, suggestion
from ascend_lint.project.listing import SOURCE_SUFFIXES
from ascend_lint.project.tree import Tree

_DEEPEN = (
    "this is a shallow clone, so fetch the history first: git fetch --unshallow, "
    "`fetch-depth: 0` on GitHub, or `GIT_DEPTH: 0` on GitLab"
)


class _GitFailed(UsageError):
    pass


@dataclass(frozen=True)
class Revision:
    """The commit at which the work tree's history left a reference."""

    root: str
    commit: str

    def renames(self) -> dict[str, str]:
        """Return the present path of each file that was renamed since, by its old path."""
        fields = _git(self.root, "diff", "--name-status", "-z", "-M", "--diff-filter=R", self.commit, "--")
        names = fields.split("\0")
        return dict(zip(names[1::3], names[2::3], strict=True))

    @contextmanager
    def exported(self) -> Iterator[str]:
        """Yield a temporary folder that holds the commit's files."""
        with tempfile.TemporaryDirectory(prefix="ascend-lint-") as scratch:
            tree = os.path.join(os.path.realpath(scratch), os.path.basename(self.root))
            # The marker makes the copy a project root, as the original is.
            os.makedirs(os.path.join(tree, ".git"))
            index = {"GIT_INDEX_FILE": os.path.join(scratch, ".index"), "GIT_LFS_SKIP_SMUDGE": "1"}
            _git(self.root, "read-tree", self.commit, **index)
            _git(self.root, "checkout-index", "--all", f"--prefix={tree}/", **index)
            self._copy_unversioned(tree)
            yield tree

    def _copy_unversioned(self, tree: str) -> None:
        """Add today's sources from submodules and ignored folders, since includes resolve into them."""
        staged = _git(self.root, "ls-files", "-z", "--stage").split("\0")
        submodules = [entry.partition("\t")[2] for entry in staged if entry.startswith("160000")]
        ignored = _git(self.root, "ls-files", "-z", "-o", "--ignored", "--exclude-standard", "--directory")
        for name in filter(None, [*submodules, *ignored.split("\0")]):
            path = os.path.normpath(os.path.join(self.root, name))
            for source in Tree(path).files if os.path.isdir(path) else [path]:
                copy = os.path.join(tree, os.path.relpath(source, self.root))
                # What the commit has stays, and a link in it must not lead the copy out of the folder.
                is_free = not os.path.lexists(copy) and os.path.realpath(copy) == copy
                if is_free and source.lower().endswith(SOURCE_SUFFIXES):
                    # The engine has already reported a file that cannot be read.
                    with suppress(OSError):
                        os.makedirs(os.path.dirname(copy), exist_ok=True)
                        shutil.copyfile(source, copy)


def fork_point(reference: str, path: str) -> Revision:
    """Look the reference up in the repository that holds `path`."""
    folder = next(folder for folder in (Path(path), *Path(path).absolute().parents) if folder.is_dir())
    try:
        root = os.path.realpath(_git(str(folder), "rev-parse", "--show-toplevel"))
    except _GitFailed as error:
        raise UsageError(f"--changed-since needs a git work tree ({error})") from error
    try:
        commit = _git(root, "rev-parse", "--verify", "--end-of-options", f"{reference}^{{commit}}")
    except _GitFailed as error:
        names = _git(root, "for-each-ref", "--format=%(refname:short)").split()
        remedy = f": {_DEEPEN}" if _is_shallow(root) else suggestion(reference, [*names, "HEAD"])
        raise UsageError(f"--changed-since: git knows no commit '{reference}'{remedy}") from error
    try:
        return Revision(root, _git(root, "merge-base", commit, "HEAD"))
    except _GitFailed as error:
        remedy = f": {_DEEPEN}" if _is_shallow(root) else ""
        raise UsageError(f"--changed-since: '{reference}' and HEAD share no commit{remedy}") from error


def _is_shallow(root: str) -> bool:
    return _git(root, "rev-parse", "--is-shallow-repository") == "true"


def _git(folder: str, *arguments: str, **environment: str) -> str:
    try:
        done = subprocess.run(
            ["git", "-C", folder, *arguments],
            env={**os.environ, **environment},
            stdin=subprocess.DEVNULL,
            capture_output=True,
        )
    except OSError as error:
        raise UsageError(f"--changed-since cannot run git: {error.strerror}") from error
    if done.returncode:
        raise _GitFailed(f"git {arguments[0]}: {' '.join(os.fsdecode(done.stderr).split())}")
    return os.fsdecode(done.stdout).removesuffix("\n")
