"""Decides which calls the evaluator follows.

At first it follows only the functions that can reach an event, judged by the names that they mention. A
skipped call's result, and a field that a skipped function writes, read as unknown values that say what
they want. Where the sliced Trace depends on one, the want is granted and the kernel is evaluated again.
"""

from collections.abc import Container, Iterable
from functools import cached_property
from itertools import filterfalse

from ascend_lint.catalog.sdk import Sdk
from ascend_lint.semantics import pruning
from ascend_lint.semantics.outputs import Outputs
from ascend_lint.semantics.trace import Want
from ascend_lint.semantics.unit import Unit
from ascend_lint.syntax.mentions import Mentions
from ascend_lint.syntax.nodes import CALL_OPERATOR
from ascend_lint.syntax.outline import Chunk, operator_name
from ascend_lint.syntax.pieces import Piece, Span
from ascend_lint.syntax.source import IDENTIFIER

HOLDER = "holder "
"""Before a class's name, wants it treated as a carrier: one of its objects was handed something callable."""
_PAIRED_KINDS = (
    "event-set",
    "event-wait",
    "mode",
    "control-write",
    "reservation",
    "queue-alloc",
    "enqueue",
    "dequeue",
    "queue-free",
)
_WRITING_OPERATORS = frozenset(map(operator_name, ("=", "++", "--", "+=", "-=")))
_IMPLICIT_OPERATORS = _WRITING_OPERATORS | {CALL_OPERATOR}


def _holders(wants: set[Want]) -> set[Want]:
    return {each for each in wants if isinstance(each, str) and each.startswith(HOLDER)}


class _Spread:
    """Some functions, with all that may call them."""

    def __init__(self, unit: Unit) -> None:
        self._unit = unit
        self.functions: dict[Chunk, Mentions] = {}
        self.names: set[str] = set()
        self.carriers: set[str] = set()
        """The types that can bring one of the functions into play without its name being written."""

    def add(self, functions: Iterable[Mentions]) -> None:
        pending = list(functions)
        while pending:
            function = pending.pop()
            if function.chunk in self.functions:
                continue
            self.functions[function.chunk] = function
            is_implicit = function.is_lifecycle or function.name in _IMPLICIT_OPERATORS
            pending += self._callers(self._carriers(function.owner) if is_implicit else [function.name])

    def add_carrier(self, name: str) -> None:
        self.add(self._callers(self._carriers(name)))

    def add_holders_of_methods(self) -> None:
        """A class that names one of the methods as a template argument may call it under another name."""
        if not self._unit.mentions("::*"):
            return
        methods = {each.name for each in self.functions.values() if each.owner and not each.is_lifecycle}
        for name in filter(self._unit.has_as_template_argument, sorted(methods)):
            for holder in self._unit.types_mentioning(name):
                self.add_carrier(holder)

    def _callers(self, names: list[str]) -> list[Mentions]:
        new = [each for each in names if each not in self.names]
        self.names.update(new)
        return [function for name in new for function in self._unit.mentioning(name)]

    def _carriers(self, name: str) -> list[str]:
        added = [] if name in self.carriers else [name]
        self.carriers.update(added)
        for each in added:
            holders = [holder for holder in self._unit.types_mentioning(each) if holder not in self.carriers]
            self.carriers.update(holders)
            added += dict.fromkeys(holders)
        return added


class Relevance:
    def __init__(self, unit: Unit, sdk: Sdk, seeds: frozenset[str], lacks_headers: bool = False) -> None:
        """Whatever mentions one of the `seeds` may be an event."""
        self._sdk = sdk
        self._lacks_headers = lacks_headers
        self._unit = unit
        first = [each for name in sorted(seeds) for each in unit.mentioning(name)]
        self.making = {each.chunk for each in first}
        """The functions that name an event's call themselves."""
        self._reaching, self._effectful = _Spread(unit), _Spread(unit)
        for spread in (self._reaching, self._effectful):
            spread.add(first)
            spread.add_holders_of_methods()
        self.reaching = self._reaching.functions
        self.reaching_names = seeds | self._reaching.names
        self.effectful = self._effectful.functions
        """The functions that reach an event or write a wanted field."""
        self.carriers = self._effectful.carriers
        self.constructors: set[Chunk] = set()
        """Those that write a wanted field. Unlike other writers, they matter only to the new object."""
        self.granted: set[Want] = set()
        self._writers: dict[str, list[Mentions]] = {}
        self._seeds = seeds
        self._granted_calls: dict[Piece, list[Span]] = {}
        self.is_sketch = False
        """Keep only what decides which calls are made, and compute no run-time value."""
        self._kept: dict[tuple[Chunk, bool], pruning.Kept] = {}
        self._is_function: dict[str, bool] = {}
        self._mentions_event: dict[Span, bool] = {}

    def grant(self, wants: set[Want]) -> bool:
        """Return whether any want is new."""
        new = wants - self.granted - {HOLDER + each for each in self.carriers}
        if self.is_sketch:
            new = _holders(new)
        self.granted |= new
        for call in (each for each in new if isinstance(each, Span)):
            self._granted_calls.setdefault(call.piece, []).append(call)
        if new:
            self._kept.clear()
        for name in sorted(each for each in new if isinstance(each, str)):
            if name.startswith(HOLDER):
                self._effectful.add_carrier(name.removeprefix(HOLDER))
                continue
            for writer in self._writers_of(name):
                if writer.is_lifecycle and not self._unit.declared(writer.chunk.path, name):
                    self.constructors.add(writer.chunk)
                else:
                    self._effectful.add([writer])
        return bool(new)

    def _writers_of(self, name: str) -> list[Mentions]:
        if name not in self._writers:
            self._writers[name] = [
                each
                for each in self._unit.mentioning(name)
                if each.may_write(name) or name in self.outputs.handed_on_by(each)
            ]
        return self._writers[name]

    def is_stale(self, name: str) -> bool:
        """Whether a skipped statement may write a field or global of this name."""
        return name not in self.granted and not self.is_sketch and bool(self._writers_of(name))

    def kept_statements(self, chunk: Chunk, carries: bool) -> pruning.Kept | None:
        """With `carries`, any call of the project's own may be handed a carrier."""
        if (chunk, carries) not in self._kept:
            body = pruning.body_of(chunk)
            calls = frozenset(
                each.start
                for each in self._granted_calls.get(chunk.at.piece, ())
                if chunk.at.start <= each.start < chunk.at.end
            )
            is_lenient = carries or body.has_lambda or not self.carriers.isdisjoint(body.names)
            is_harmless = self._sdk.is_function if is_lenient else self._is_known
            self._kept[chunk, carries] = body.kept_for(
                pruning.Interest(
                    effects=body.names.intersection(self._seeds) | (body.names & self._effectful.names),
                    unknown_calls=frozenset(filterfalse(is_harmless, body.calls)),
                    fields=body.names & self.granted,
                    wanted_calls=calls,
                    outputs=self.outputs.among(body.calls),
                    keeps_objects=is_lenient,
                    keeps_writes=is_lenient and self._has_event_in_operator,
                    is_sketch=self.is_sketch,
                )
            )
        return self._kept[chunk, carries]

    @cached_property
    def _has_event_in_operator(self) -> bool:
        return any(each.name in _WRITING_OPERATORS for each in self.reaching.values())

    @cached_property
    def outputs(self) -> Outputs:
        described = (name for name, calls in self._sdk.calls.items() if calls[0].writes)
        return Outputs(self._unit, self._sdk.writers.union(described))

    def _is_known(self, name: str) -> bool:
        """Whether a called name is a function or type that needs following only for its effects."""
        if name not in self._is_function:
            is_declared = (
                name in self._unit.callable_names
                or name in self._sdk.type_bits
                or (len(name) == 1 and name.isupper())
            )
            self._is_function[name] = (is_declared and name not in self._opaque_names) or (
                not is_declared and self._sdk.is_function(name)
            )
        return self._is_function[name]

    @cached_property
    def _opaque_names(self) -> set[str]:
        return {each.name for each in self.calling_undefined.values()}

    @cached_property
    def callback_holders(self) -> dict[str, str]:
        """The classes that hand the toolkit a function with events, as a template argument, and its name."""
        holders: dict[str, str] = {}
        for name in sorted({each.name for each in self.reaching.values() if not each.owner}):
            if self._unit.has_as_template_argument(name):
                found = list(self._unit.types_mentioning(name))
                for each in found:
                    holders[each] = name
                    found += set(self._unit.types_mentioning(each)).difference(found)
        return holders

    @cached_property
    def syncing(self) -> dict[Chunk, Mentions]:
        """The functions below which an event or a queue is used."""
        spread = _Spread(self._unit)
        spread.add(
            each
            for name in sorted(self._sdk.call_names(_PAIRED_KINDS))
            for each in self._unit.mentioning(name)
        )
        return spread.functions

    @cached_property
    def reaching_pieces(self) -> set[Piece]:
        """The headers, as their `#if`s left them, that hold a function on the way to an event."""
        return {each.at.piece for each in self.reaching} - {self._unit.files[-1].outline.piece}

    def written_below(self, loop: Span) -> Container[str]:
        """The names that the functions called from a loop may assign to."""
        return () if self.is_sketch or not self.granted else self._unit.written_below(loop)

    def has_effect(self, name: str) -> bool:
        return name in self._effectful.names

    def is_assigned(self, name: str) -> bool:
        return any(not each.is_lifecycle for each in self._writers_of(name))

    def mentions_event(self, at: Span) -> bool:
        if at not in self._mentions_event:
            # One by one, since the first of a chain of `else if` spans all the others.
            words = (each[0] for each in IDENTIFIER.finditer(at.piece.text, at.start, at.end))
            self._mentions_event[at] = not self.reaching_names.isdisjoint(words)
        return self._mentions_event[at]

    def may_reach_event(self, entry: Chunk) -> bool:
        return entry in self.reaching or (entry.is_template and bool(self.carriers))

    def outermost(self, among: set[Chunk] | None = None) -> list[Chunk]:
        """The functions with an effect that no other of them calls, in the order of the source."""
        functions = (each for each in self._unit.functions if among is None or each.chunk in among)
        chosen = [each for each in functions if self._may_matter(each)]
        called = set().union(*(each.names - {each.name} for each in chosen))
        return [each.chunk for each in chosen if each.name not in called or each.is_lifecycle]

    def _may_matter(self, function: Mentions) -> bool:
        return function.chunk in self.effectful or (function.name == CALL_OPERATOR and bool(function.owner))

    @cached_property
    def calling_undefined(self) -> dict[Chunk, Mentions]:
        """The functions below which lies a call to something that nothing declares."""
        known = self._unit.declared_names
        spread = _Spread(self._unit)
        if not self._lacks_headers:
            return {}
        spread.add(
            each
            for each in self._unit.functions
            if not each.is_lifecycle and not all(map(self._sdk.is_function, each.free_calls - known))
        )
        return spread.functions


class WholeRelevance(Relevance):
    """Where tensors are traced nearly every statement matters, so all are executed, in one pass."""

    def grant(self, wants: set[Want]) -> bool:
        return super().grant(_holders(wants))

    def is_stale(self, name: str) -> bool:
        return False

    def kept_statements(self, chunk: Chunk, carries: bool) -> None:
        return None

    def written_below(self, loop: Span) -> Container[str]:
        return self._unit.written_below(loop)
