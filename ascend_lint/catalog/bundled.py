"""The files in `rules/`. Parsing them, with the import of the parser, takes a tenth of a short run."""

import os
from glob import glob
from importlib import import_module
from typing import Any

import msgspec

from ascend_lint.errors import UsageError

DATA_FOLDER = import_module("ascend_lint.rules").__path__[0]

Documents = dict[str, dict[str, Any]]
"""What the YAML files hold, by folder and file name."""

_documents: Documents = {}


def read(*path: str) -> str:
    """Bytes that are not UTF-8 become U+FFFD, which is harmless in a comment and rejected in a value."""
    with open(os.path.join(DATA_FOLDER, *path), encoding="utf-8-sig", errors="replace") as file:
        return file.read()


def yaml_files(folder: str) -> list[str]:
    return sorted(glob("*.yaml", root_dir=os.path.join(DATA_FOLDER, folder)))


def _parse(*path: str) -> Any:
    import yaml

    try:
        return yaml.load(read(*path), getattr(yaml, "CSafeLoader", yaml.SafeLoader))
    except yaml.YAMLError as error:
        raise UsageError(f"{os.path.join(DATA_FOLDER, *path)}: {error}") from error


def documents() -> Documents:
    if not _documents:
        folders = ("", "checks", "sdk")
        adopt({folder: {name: _parse(folder, name) for name in yaml_files(folder)} for folder in folders})
    return _documents


def adopt(parsed: Documents) -> None:
    """Take what an earlier run has parsed."""
    _documents.update(parsed)


def load[Shape](shape: type[Shape], folder: str, name: str) -> Shape:
    try:
        return msgspec.convert(documents()[folder][name], shape)
    except msgspec.ValidationError as error:
        raise UsageError(f"{os.path.join(DATA_FOLDER, folder, name)}: {error}") from error
