"""A team's own rule files: declarative rules, and descriptions of its own calls."""

from collections.abc import Callable, Iterable, Mapping
from typing import Any

import yaml
from msgspec import Struct, inspect
from msgspec.structs import replace

from ascend_lint.catalog.hardware import Call
from ascend_lint.catalog.rules import Rule
from ascend_lint.catalog.sdk import Sdk
from ascend_lint.catalog.validation import Mistake, validate_call, validate_rule
from ascend_lint.catalog.yaml_file import YamlFile, boolean, choice, is_empty, items, path_pattern
from ascend_lint.errors import UsageError, suggestion

_BUILT_IN_ONLY = ("check", "id", "takes", "namespace", "stores", "unaligned", "may_order", "has_result")
_RENAMED_KINDS = {"cube-copy": "copy"}
"""Stored rule files may have the names on the left."""
_YIELDING_GROUPS = ("pipeline",)
"""A stored rule file may be older than these built-in rules, so its rule takes the place of a namesake."""


class _Document(Struct):
    rules: tuple[Rule, ...] = ()
    calls: tuple[Call, ...] = ()


class TeamFiles:
    def __init__(self, texts: Iterable[tuple[str, str]]) -> None:
        """Takes each file's path and text."""
        self._rules: list[Rule] = []
        self._calls: list[Call] = []
        self._sources: dict[int, tuple[YamlFile, yaml.Node, dict[str, yaml.Node]]] = {}
        for path, text in texts:
            file = YamlFile(path, text)
            if not file.documents:
                raise UsageError(f"{path}: this rule file is empty")
            for node in file.documents:
                # A document may also be one rule, as the built-in files are.
                is_rule = not {"name", "cases"}.isdisjoint(dict(file.pairs(node, str.lower)))
                read = self._read(file, node, inspect.type_info(Rule if is_rule else _Document))
                self._rules += [read] if is_rule else read.rules
                self._calls += [] if is_rule else read.calls

    def added_to(self, built_in: Mapping[str, Rule], sdk: Sdk) -> dict[str, Rule]:
        """Describe the team's calls to the `sdk`, and return all rules."""
        try:
            known_kinds = sdk.kinds
            for call in self._calls:
                _declare(call, sdk)
            rules = dict(built_in)
            for rule in self._rules:
                validate_rule(rule, sdk)
                if rule.name in rules and not _yields(rules[rule.name], built_in):
                    raise Mistake(rule, "name", f"there is already a rule '{rule.name}'")
                rules[rule.name] = replace(rule, paths=tuple(map(path_pattern, rule.paths)))
            # Otherwise a misspelt `flag-set` would pass for a new kind, and hide the wrapper's flags.
            tested = {kind for rule in self._rules for kind in sdk.kinds_tested_by(rule)}
            for call in self._calls:
                if call.kind not in known_kinds and call.kind not in tested:
                    hint = suggestion(call.kind, [*known_kinds, *tested])
                    raise Mistake(call, "kind", f"'{call.kind}' is not built in and no rule tests it{hint}")
        except Mistake as mistake:
            file, node, by_key = self._sources[id(mistake.owner)]
            raise file.error(by_key.get(mistake.key, node), str(mistake)) from mistake
        return rules

    def _read(self, file: YamlFile, node: yaml.Node, shape: inspect.Type) -> Any:
        match shape:
            case inspect.StructType():
                return self._read_struct(file, node, shape)
            case inspect.VarTupleType():
                return tuple(self._read(file, each, shape.item_type) for each in items(node))
            case inspect.DictType():
                return {key: self._read(file, each, shape.value_type) for key, each in file.pairs(node, str)}
            case inspect.UnionType():
                lists = [each for each in shape.types if isinstance(each, inspect.VarTupleType)]
                return self._read(file, node, (lists or shape.types)[0])
        return file.value(node, _scalar_reader(shape))

    def _read_struct(self, file: YamlFile, node: yaml.Node, shape: inspect.StructType) -> Any:
        fields = {each.name: each for each in shape.fields if each.name not in _BUILT_IN_ONLY}
        pairs = file.pairs(node, lambda key: choice(key, fields, "key"))
        given = {key: value for key, value in pairs if not is_empty(value)}
        for name, field in fields.items():
            if field.required and name not in given:
                raise file.error(node, f"this {shape.cls.__name__.lower()} needs '{name}'")
        values = {key: self._read(file, value, fields[key].type) for key, value in given.items()}
        made = shape.cls(**{key: _migrated(key, value) for key, value in values.items()})
        if not isinstance(made, _Document):
            self._sources[id(made)] = (file, node, given)
        return made


def _yields(namesake: Rule, built_in: Mapping[str, Rule]) -> bool:
    return namesake is built_in.get(namesake.name) and namesake.group in _YIELDING_GROUPS


def _migrated(key: str, value: Any) -> Any:
    if key == "call":
        return tuple(_RENAMED_KINDS.get(each, each) for each in value)
    return _RENAMED_KINDS.get(value, value) if key == "kind" else value


def _scalar_reader(shape: inspect.Type) -> Callable[[str], object]:
    if isinstance(shape, inspect.LiteralType):
        levels = [str(each) for each in shape.values if each]
        return lambda text: choice(text, levels, "level")
    return boolean if isinstance(shape, inspect.BoolType) else str


def _declare(call: Call, sdk: Sdk) -> None:
    validate_call(call)
    for name in call.names:
        for other in sdk.calls.get(name, ()):
            if len(other.arguments) == len(call.arguments) and other.kind not in sdk.on_demand:
                raise Mistake(call, "names", f"{name} is already described, as the kind '{other.kind}'")
        # The team's function takes the place of its namesake in the SDK.
        sdk.calls[name] = [each for each in sdk.calls.get(name, ()) if each.kind not in sdk.on_demand]
    sdk.describe(call)
    sdk.declared_by_user.update(call.names)
