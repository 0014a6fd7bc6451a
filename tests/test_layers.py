"""Data flows one way through the packages."""

import ast
from pathlib import Path

import ascend_lint

ROOT = Path(ascend_lint.__file__).parent
LAYERS = [
    "catalog",
    "project",
    "syntax",
    "semantics",
    "checks",
    "engine",
    "report",
    "adoption",
    "server",
    "cli",
]


def imports():
    for path in ROOT.glob("*/**/*.py"):
        for node in ast.walk(ast.parse(path.read_text("utf-8"))):
            if isinstance(node, ast.ImportFrom):
                names = [f"{node.module}.{each.name}" for each in node.names]
            else:
                names = [each.name for each in node.names] if isinstance(node, ast.Import) else []
            for name in names:
                yield path.relative_to(ROOT), name.split(".")


def test_a_package_imports_only_those_before_it():
    backwards = [
        (str(path), name[1])
        for path, name in imports()
        if name[0] == "ascend_lint" and name[1] in LAYERS[LAYERS.index(path.parts[0]) + 1 :]
    ]
    assert backwards == []


def test_only_syntax_imports_tree_sitter():
    assert {path.parts[0] for path, name in imports() if name[0].startswith("tree_sitter")} == {"syntax"}


def test_checks_never_see_nodes():
    parsed = ("nodes", "parser", "outline")
    seen = [str(path) for path, name in imports() if path.parts[0] == "checks" and set(name) & set(parsed)]
    assert seen == []
