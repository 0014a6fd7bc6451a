"""Decides, by names alone, which calls the evaluator follows.

A call is skipped if it can neither reach an event nor write what one depends on. A field that some
skipped function writes is `stale` and reads as unknown, so a wrong guess here costs precision only.
"""

from __future__ import annotations

from collections.abc import Callable
from functools import cached_property

from ascend_lint.catalog.sdk import Sdk
from ascend_lint.semantics.unit import Unit
from ascend_lint.syntax.mentions import Mentions
from ascend_lint.syntax.nodes import CALL_OPERATOR
from ascend_lint.syntax.outline import Chunk
from ascend_lint.syntax.pieces import Span
from ascend_lint.syntax.source import IDENTIFIER

_KEYWORDS = frozenset(
    "if for while switch return sizeof decltype constexpr static_cast reinterpret_cast const_cast alignof "
    "auto bool char int long short unsigned float double size_t else do case goto using".split()
)


class Relevance:
    def __init__(self, unit: Unit, sdk: Sdk, seeds: frozenset[str], also: Callable[[Mentions], bool] = lambda _: False, follows_values: bool = True) -> None:
        """Events are the calls named in `seeds`, and whatever the functions that `also` accepts do."""
        self._follows_values = follows_values
        self._sdk = sdk
        self._unit = unit
        self.functions = [each for file in unit.files for each in file.mentions]
        self._by_name: dict[str, list[Mentions]] = {}
        for function in self.functions:
            self._by_name.setdefault(function.name, []).append(function)
        first = [each for each in self.functions if not seeds.isdisjoint(each.names) or also(each)]
        reaching = self._with_callers(first, set())
        self.reaching = {each.chunk for each in reaching}
        self.reaching_names = seeds | {each.name for each in reaching}
        self._reaching = reaching
        self._mentions_event: dict[Span, bool] = {}
        self._whole = {each for each in first if also(each)}

    def outermost_first(self, among: Callable[[Mentions], bool] = lambda _: True) -> list[Chunk]:
        """The functions with an effect, those that no other calls first, and else in the source's order."""
        chosen = [each for each in self.functions if each in self._closure[0] and among(each)]
        called = set().union(*(each.names - {each.name} for each in chosen))
        return [each.chunk for each in sorted(chosen, key=lambda each: each.name in called)]

    def mentions_event(self, at: Span) -> bool:
        if at not in self._mentions_event:
            self._mentions_event[at] = not self.reaching_names.isdisjoint(IDENTIFIER.findall(at.text))
        return self._mentions_event[at]

    @cached_property
    def _object_users(self) -> list[Mentions]:
        """The functions that may run a constructor or an `operator()` without naming it."""
        sdk, known = self._sdk, _KEYWORDS | self._by_name.keys() | self._sdk.type_bits.keys()
        return [
            each
            for each in self.functions
            if each.calls_temporary
            or not all(map(sdk.is_function, each.free_calls - known))
            or not sdk.types.issuperset(each.local_types - known)
        ]

    def _with_callers(self, added: list[Mentions], found: set[Mentions], events: bool = True) -> set[Mentions]:
        added = [each for each in added if each not in found]
        uses_objects = False
        while added:
            found.update(added)
            names = {each.name for each in added}
            implicit = CALL_OPERATOR in names or (events and any(each.is_lifecycle for each in added))
            added = [each for each in self.functions if not names.isdisjoint(each.names) and each not in found]
            if implicit and not uses_objects:
                uses_objects = True
                added += [each for each in self._object_users if each not in found]
        return found

    @cached_property
    def _writes(self) -> dict[Mentions, frozenset[str]]:
        """What each function writes, through the output parameters of its callees too."""
        outputs = self._outputs
        return {
            each: each.writes
            if outputs.isdisjoint(each.names)
            else each.writes.union(*(s.outer_names for s in each.statements if not outputs.isdisjoint(s.names)))
            for each in self.functions
        }

    @cached_property
    def _outputs(self) -> frozenset[str]:
        return frozenset(each.name for each in self.functions if each.has_output)

    @cached_property
    def _closure(self) -> tuple[set[Mentions], set[Mentions]]:
        """Return the functions that have a needed effect, and all that are followed."""
        effectful, followed = set(self._reaching), set(self._reaching)
        effects, needed = set(self.reaching_names), set()
        changed = set(followed) if self._follows_values else set()
        while changed:
            new = set().union(*(self._reads(each, effects, needed) for each in changed)) - needed
            needed |= new
            writers = [each for each, writes in self._writes.items() if not new.isdisjoint(writes)]
            before = set(effectful)
            self._with_callers([each for each in writers if not each.is_lifecycle], effectful, events=False)
            new_effects = {each.name for each in effectful - before} - effects
            effects |= new_effects
            changed = (effectful - before).union(writers, *(self._by_name.get(name, ()) for name in new))
            changed.update(each for each in followed if not new_effects.isdisjoint(each.names))
            followed |= changed
        return effectful, followed

    def _reads(self, function: Mentions, effects: set[str], needed: set[str]) -> set[str]:
        """The outer names that the function's part in the events depends on."""
        gives_value = function.name in needed
        local: set[str] = set()
        if gives_value and function.has_output:
            local |= function.locals
        found: set[str] = set()
        remaining = function.statements
        count = -1
        while count != len(remaining):
            count, rest = len(remaining), []
            for each in remaining:
                if (
                    each.controls
                    or function in self._whole
                    or (each.returns and gives_value)
                    or not effects.isdisjoint(each.names)
                    or not local.isdisjoint(each.writes)
                    or not needed.isdisjoint(each.writes - function.locals)
                    or not (self._outputs.isdisjoint(each.names) or local.isdisjoint(each.names))
                ):
                    local |= each.names
                    found |= each.outer_names
                else:
                    rest.append(each)
            remaining = rest
        return found

    @cached_property
    def followed(self) -> frozenset[Chunk]:
        return frozenset(each.chunk for each in self._closure[1])

    @cached_property
    def effectful(self) -> frozenset[Chunk]:
        return frozenset(each.chunk for each in self._closure[0])

    @cached_property
    def stale(self) -> frozenset[str]:
        effectful, followed = self._closure
        return frozenset().union(
            *(
                writes
                for each, writes in self._writes.items()
                if each not in (followed if each.is_lifecycle else effectful)
            )
        )

    @cached_property
    def written(self) -> frozenset[str]:
        return frozenset().union(*(writes for each, writes in self._writes.items() if not each.is_lifecycle))

    @cached_property
    def has_lifecycle_effects(self) -> bool:
        """Whether members must be constructed at once and in order, and later destroyed."""
        followed = self._closure[1]
        counters = {
            name
            for each in followed
            for written in each.writes
            if self._unit.declared(each.chunk.path, written)
            for name in (each.name, written)
        }
        return any(
            each in self._reaching or not counters.isdisjoint(each.names) for each in followed if each.is_lifecycle
        )

    @cached_property
    def calling_undefined(self) -> frozenset[Chunk]:
        """The functions below which lies a call to something that nothing declares."""
        declared = {name for file in self._unit.files for table in file.names.values() for name in table}
        known = _KEYWORDS | declared | self._by_name.keys() | self._sdk.type_bits.keys()
        first = [
            each
            for each in self.functions
            if any(
                name[0].isupper() and not name.isupper() and not self._sdk.is_function(name)
                for name in each.free_calls - known - each.locals
            )
        ]
        return frozenset(each.chunk for each in self._with_callers(first, set(), events=False))
