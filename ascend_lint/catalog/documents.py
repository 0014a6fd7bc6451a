"""Reads YAML into typed values, with errors that name the file, the key and the nearest known key."""

from __future__ import annotations

import re
from typing import Any, TypeVar

import msgspec
import yaml

from ascend_lint.errors import UsageError, suggestion

_Shape = TypeVar("_Shape")
_MAX_ALIASES = 100


def parse_documents(text: str, path: str) -> list[Any]:
    if len(re.findall(r"[\s\[,]\*\w", text)) > _MAX_ALIASES:
        raise UsageError(f"{path}: more than {_MAX_ALIASES} YAML aliases")
    try:
        loader = getattr(yaml, "CSafeLoader", yaml.SafeLoader)
        return [document for document in yaml.load_all(text, loader) if document is not None]
    except (yaml.YAMLError, RecursionError, ValueError) as error:
        raise UsageError(f"{path}: {' '.join(str(error).split())}") from error


def convert(document: Any, shape: type[_Shape], path: str) -> _Shape:
    try:
        return msgspec.convert(document, shape)
    except msgspec.ValidationError as error:
        unknown = re.search(r"unknown field `(.*?)`", str(error))
        hint = suggestion(unknown[1], _keys(msgspec.inspect.type_info(shape))) if unknown else ""
        raise UsageError(f"{path}: {error}{hint}") from error


def _keys(shape: object) -> set[str]:
    """Every key of a shape and of the shapes inside it."""
    fields = getattr(shape, "fields", ())
    inner = [*(field.type for field in fields), *getattr(shape, "types", ())]
    inner += [getattr(shape, name) for name in ("item_type", "value_type") if hasattr(shape, name)]
    return {field.name for field in fields}.union(*map(_keys, inner))
