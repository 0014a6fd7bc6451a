"""What is known of the toolkit, indexed for the evaluator."""

import re
from collections.abc import Callable, Iterable
from copy import copy
from fnmatch import translate
from functools import cached_property
from typing import Any

from ascend_lint.catalog.hardware import Call, CallFile, Enumeration, Language, Names, TakenIds
from ascend_lint.catalog.rules import Rule

_INCLUDE_GUARD = re.compile(r"_(H|HPP)_*$")


def _any_of(patterns: str) -> re.Pattern[str]:
    return re.compile("|".join(translate(pattern) for pattern in patterns.split()))


def _members(enumeration: Enumeration) -> list[str]:
    """List the members by value, with blanks where `NAME=VALUE` skips some."""
    found: list[str] = []
    for word in enumeration.members.split():
        name, _, value = word.partition("=")
        found += [""] * (int(value or 0) - len(found)) + [name]
    return found


def _declaration(name: str, enumeration: Enumeration) -> str:
    return f"enum {'class ' * enumeration.scoped}{name} {{ {', '.join(enumeration.members.split())} }};"


class Sdk:
    def __init__(
        self, language: Language, names: Names, files: Iterable[CallFile], read: Callable[[str], str]
    ) -> None:
        self.language = language
        self.names = names
        self.calls: dict[str, list[Call]] = {}
        self.taken_ids: list[TakenIds] = []
        self.tables: dict[str, Any] = {}
        self.signs: dict[str, tuple[str, ...]] = {}
        self.on_demand: set[str] = set()
        """The kinds whose calls only an evaluation that records them knows."""
        self.tensor_kinds: set[str] = set()
        self.traces_tensors = False
        self.tensor_prelude = ""
        enumerations = dict(language.enumerations)
        for file in files:
            self.taken_ids += file.taken_ids
            self.tables |= file.tables
            self.signs |= file.signs
            self.on_demand.update(call.kind for call in file.calls if file.on_demand)
            self.tensor_kinds.update(call.kind for call in file.calls if file.needs_tensors)
            enumerations |= file.enumerations
            self.tensor_prelude += "".join(_declaration(*each) + "\n" for each in file.enumerations.items())
            self.tensor_prelude += read(file.prelude) if file.prelude else ""
            for call in file.calls:
                self.describe(call)
        self.declared_by_user: set[str] = set()
        """Wrappers from a team's rule files. They count as described, whatever their bodies do."""
        self.namespaces = frozenset(names.namespaces.split())
        self.types = frozenset(names.types.split())
        self.functions = frozenset(names.functions.split())
        self.writers = frozenset(names.writers.split())
        self.type_bits = {name: bits for _, name, bits in language.data_types.values()}
        self.type_of_code = {code: name for code, name, _ in language.data_types.values()}
        self.kernel_types = {each.code: each for each in language.kernel_types}
        self.members = {name: _members(each) for name, each in enumerations.items()}
        self.members_of_field = {
            field: self.members[name] for name, each in enumerations.items() for field in each.fields
        }
        self.code_of_type = {name: code for code, name in self.type_of_code.items()}
        self.members_of_field["dtype"] = [self.type_of_code.get(code, "") for code in range(64)]
        self.prelude = "\n".join([*self._generated_prelude(), read("prelude.h")])
        self._function_pattern = re.compile(names.function_pattern, re.VERBOSE)
        self._provided = _any_of(names.provided_headers)
        self._toolkit = _any_of(names.toolkit_headers)
        self._inputs = re.compile("|".join(f"({pattern})" for pattern in language.build_inputs))

    def _generated_prelude(self) -> Iterable[str]:
        for name, enumeration in self.language.enumerations.items():
            yield _declaration(name, enumeration)
        for name, (code, _, _) in self.language.data_types.items():
            yield f"#define {name} {code}\nconstexpr int C_{name} = {code};"
        for each in self.language.kernel_types:
            yield f"enum {{ KERNEL_TYPE_{each.name} = {each.code}, ASCENDC_TPL_{each.name} = {each.code} }};"

    def describe(self, call: Call) -> None:
        for name in call.names:
            self.calls.setdefault(name, []).append(call)

    def recording(self, kinds: frozenset[str]) -> Sdk:
        """What an evaluation for these kinds knows, so that the other kinds cannot change its result."""
        view = copy(self)
        view.traces_tensors = not self.tensor_kinds.isdisjoint(kinds)
        view.calls = {}
        for name, calls in self.calls.items():
            recorded = [each for each in calls if each.kind in kinds]
            others = [each for each in calls if each.kind not in kinds and each.kind not in self.on_demand]
            if known := recorded + others:
                view.calls[name] = known
        return view

    @cached_property
    def may_order(self) -> Callable[[str], object]:
        """Tests the name of a toolkit call that is not described, and that is handed no tensor."""
        return re.compile(self.tables["may_order"], re.VERBOSE).fullmatch

    def element_bits(self, name: str) -> int:
        return self.type_bits[name] >> (name in self.tables["packed_types"])

    def memory_of(self, position: str | None, arch: int) -> str | None:
        by_chip = self.tables["memory_by_chip"].get(arch, {})
        memory: str | None = self.tables["memory_of_position"].get(position) or by_chip.get(position)
        return memory

    @property
    def kinds(self) -> list[str]:
        return sorted({call.kind for calls in self.calls.values() for call in calls})

    def described_as(self, word: str) -> list[Call]:
        """The calls that have this kind or this name."""
        return [call for name, calls in self.calls.items() for call in calls if word in (name, call.kind)]

    def kinds_tested_by(self, rule: Rule) -> frozenset[str]:
        """The kinds of event that a rule's declarative cases need."""
        words = {word for case in rule.cases for word in case.calls}
        return frozenset(call.kind for word in words for call in self.described_as(word))

    def call_names(self, kinds: Iterable[str]) -> frozenset[str]:
        wanted = set(kinds)
        return frozenset(name for name, calls in self.calls.items() if any(c.kind in wanted for c in calls))

    def is_function(self, name: str) -> bool:
        return name in self.functions or name in self.types or bool(self._function_pattern.match(name))

    def always_provides(self, header: str) -> bool:
        return bool(self._provided.match(header))

    def may_provide(self, header: str) -> bool:
        return "." not in header or self.always_provides(header) or bool(self._toolkit.match(header))

    def is_build_input(self, name: str) -> bool:
        return bool(self._inputs.fullmatch(name)) and not _INCLUDE_GUARD.search(name)

    def first_value(self, build_input: str) -> int:
        match = self._inputs.fullmatch(build_input)
        return (
            list(self.language.build_inputs.values())[match.lastindex - 1] if match and match.lastindex else 0
        )
