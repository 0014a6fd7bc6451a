"""Kernels whose comments say what the linter must find.

A fixture is a file or a folder in `fixtures/<rule>/`. Its comments hold these marks:

    // lint: --platform 950 --strict    the options; also -I, -D, --ignore RULE and --only FILE
    // error: RULE [on CHIP CHIP]       a finding on this line; or `warning:`
    // repair: OLD => NEW               the edit of this line that makes the kernel correct
    // notice: TEXT                     a notice with this text is expected
    // unresolved: WHY                  the sync call on this line cannot be resolved
"""

import re
from argparse import ArgumentParser
from pathlib import Path

from ascend_lint.catalog import load_catalog
from ascend_lint.engine import lint
from ascend_lint.project.settings import Settings

FIXTURES = sorted(Path(__file__).with_name("fixtures").glob("*/*"))

_OPTIONS = ArgumentParser()
for _option in ("--platform", "-I", "-D", "--only", "--ignore"):
    _OPTIONS.add_argument(_option, action="append", default=[])
_OPTIONS.add_argument("--strict", action="store_true")


def name_of(fixture):
    return f"{fixture.parent.name}/{fixture.name}"


def read(fixture):
    """Return the text of each file by its relative path."""
    if fixture.is_file():
        return {fixture.name: fixture.read_text("utf-8")}
    paths = sorted(each for each in fixture.rglob("*") if each.is_file())
    return {each.relative_to(fixture).as_posix(): each.read_text("utf-8") for each in paths}


def marks(files, kind):
    """Return the path, line and text of each mark of one kind."""
    return [
        (path, number, text)
        for path, content in files.items()
        for number, line in enumerate(content.split("\n"), 1)
        for text in re.findall(rf"// {kind}: (.*?)\s*(?=// |$)", line)
    ]


def repaired(files):
    lines = {path: content.split("\n") for path, content in files.items()}
    for path, number, repair in marks(files, "repair"):
        old, new = (each.strip() for each in repair.split("=>"))
        code = lines[path][number - 1].partition("//")[0]
        assert code.count(old) == 1, f"{path}:{number} must hold '{old}' once"
        lines[path][number - 1] = code.replace(old, new)
    return {path: "\n".join(each) for path, each in lines.items()}


def lint_files(folder, files, options=""):
    """Write the files, text or bytes, as a project of their own, and lint it."""
    (folder / ".git").mkdir(parents=True, exist_ok=True)
    for path, content in files.items():
        (folder / path).parent.mkdir(parents=True, exist_ok=True)
        (folder / path).write_bytes(content if isinstance(content, bytes) else content.encode())
    given = _OPTIONS.parse_args(options.split())
    settings = Settings(
        chips=tuple(load_catalog().chip_named(each).name for each in given.platform),
        include_dirs=tuple(str(folder / each) for each in given.I),
        defines=tuple(given.D),
        ignore=tuple(given.ignore),
        strict=given.strict,
        jobs=1,
        cache=False,
    )
    return lint([str(folder / each) for each in given.only or [""]], settings)


def options_of(files):
    return " ".join(text for _, _, text in marks(files, "lint"))


def place(folder, location):
    return Path(location.path).relative_to(folder).as_posix(), location.line


def described(folder, report):
    return [(*place(folder, each.location), each.level, each.rule) for each in report.findings]
