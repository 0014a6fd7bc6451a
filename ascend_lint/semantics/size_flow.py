"""Traces the functions that a literal capacity flows into, and nothing else."""

import re
from collections.abc import Callable, Iterator
from functools import partial

from msgspec.structs import replace

from ascend_lint.catalog.sdk import Sdk
from ascend_lint.semantics import pruning, roots
from ascend_lint.semantics.builds import Build
from ascend_lint.semantics.capacities import Literal
from ascend_lint.semantics.exploring import Explorer
from ascend_lint.semantics.relevance import Relevance
from ascend_lint.semantics.run import Context
from ascend_lint.semantics.trace import Trace, Want
from ascend_lint.semantics.unit import Unit
from ascend_lint.semantics.units import WHOLE_CORE, Units, Variant
from ascend_lint.syntax.mentions import Mentions, written_names
from ascend_lint.syntax.outline import Chunk
from ascend_lint.syntax.source import IDENTIFIER, SourceFile

_LONGEST_FLOW = 4
_STATEMENT = re.compile(r"(?:[^;{}]+|\{[^;{}]*\})+")
_SINK = re.compile(r"<<<|InitBuf|Tensor|set_|(?i:tiling|info)\w*\W*(?:\.|->)[^=]*=|^\s*[\w.>-]+\s*\(")
_INITIALISED = re.compile(r"\w\s+(\w+)\s*[({]")


class _SizeRelevance(Relevance):
    """Follows the value forwards by name. Each function that it reaches is a root of its own."""

    def __init__(self, unit: Unit, sdk: Sdk, literals: list[Literal]) -> None:
        super().__init__(unit, sdk, frozenset())
        spellings = (r"\s*".join(map(re.escape, re.findall(r"\w+|\S", each.site.text))) for each in literals)
        self._literal = re.compile("|".join(spellings))
        self.derived: set[str] = set()
        self._local: dict[Chunk, set[str]] = {}
        self.holders: dict[Chunk, Mentions] = {}
        files = [file for file in unit.files if self._literal.search(file.outline.piece.text)]
        functions = [
            each for file in files for each in file.functions if self._literal.search(each.chunk.at.text)
        ]
        for _ in range(_LONGEST_FLOW):
            before = set(self.derived)
            for file in unit.files:
                if file in files or any(name in file.outline.piece.text for name in before):
                    for chunk in file.variables:
                        self.derived.update(chunk.names[:1] if self._holds(chunk.at.text, before) else ())
            for function in functions:
                self._follow(function)
            functions = [each for name in sorted(self.derived - before) for each in unit.mentioning(name)]
            self.holders |= {each.chunk: each for each in functions}
            if self.derived == before:
                break
        self.granted.update(self.derived)

    def holds(self, text: str) -> bool:
        return self._holds(text, self.derived)

    def _holds(self, text: str, names: set[str]) -> bool:
        is_named = any(map(text.__contains__, names)) and not names.isdisjoint(IDENTIFIER.findall(text))
        return is_named or bool(self._literal.search(text))

    def _follow(self, function: Mentions) -> None:
        self.holders[function.chunk] = function
        local = self._local[function.chunk] = set(self.derived)
        for statement in _STATEMENT.findall(function.chunk.body.text[1:] if function.chunk.body else ""):
            if not self._holds(statement, local):
                continue
            written = set().union(*written_names(statement), _INITIALISED.findall(statement)[:1])
            local |= written
            self.derived.update(each for each in written if function.may_write(each))
            gives_result = "return" in statement and not re.search(
                "[<>=]=|return +(ge::|true|false)", statement
            )
            if gives_result or (function.takes_number and written and "&" in function.chunk.head):
                self.effectful[function.chunk] = function
                self.derived.add(function.name)

    def grant(self, wants: set[Want]) -> bool:
        return False

    def kept_statements(self, chunk: Chunk, carries: bool) -> pruning.Kept | None:
        names = self.derived | self._local.get(chunk, set())

        def is_root(item: pruning.Item) -> bool:
            return not names.isdisjoint(item.names) or bool(self._literal.search(item.at.text, 0, 300))

        return pruning.kept(pruning.body_of(chunk).items, is_root, frozenset(), is_sketch=False)

    def may_use(self, chunk: Chunk) -> bool:
        """Whether a function may put a derived value into a buffer or into tiling data, or keep it."""
        text = chunk.at.text
        return chunk.kind == "statement" or any(
            _SINK.search(each) and self._holds(each, self._local.get(chunk, self.derived))
            for each in text.split(";")
        )


def size_traces(
    units: Units,
    sdk: Sdk,
    variant: Variant,
    kinds: frozenset[str],
    capacities: frozenset[int],
    literals_of: Callable[[SourceFile], list[Literal]],
    done: dict[object, list[Trace]],
) -> Iterator[Trace]:
    """`done` holds what earlier calls have traced."""
    sdk = sdk.recording(kinds)
    for read in {id(each): each for each in variant.by_core.values()}.values():
        literals = [each for file in read.files for each in literals_of(file) if not each.is_tied]
        pieces = tuple(read.pieces)
        if not literals or pieces in done:
            yield from done.get(pieces, ())
            continue
        done[pieces] = []
        unit = units.unit(read.pieces)
        relevance = _SizeRelevance(unit, sdk, literals)
        context = Context(
            sdk, unit, units.prelude, read.macros, partial(_given, relevance), kinds, False, {}, capacities
        )
        groups: dict[str, list[Chunk]] = {}
        for chunk in sorted(relevance.holders, key=lambda each: (each.at.piece.file.path, each.at.start)):
            groups.setdefault(roots.group_name(chunk), []).append(chunk)
        bare = unit.files[-1].statements if unit.files else []
        groups.setdefault(roots.FREE_CODE, []).extend(each for each in bare if relevance.holds(each.at.text))
        for name, group in groups.items():
            key = (tuple(group), tuple(each.site for each in literals))
            if key not in done and any(map(relevance.may_use, group)):
                root = partial(roots.run_functions, name=name, group=group)
                traces = Explorer(sdk).exact_traces({WHOLE_CORE: context}, Build(), root, group[0].at)
                done[key] = [replace(each, is_open=True) for each in traces]
            done[pieces] += done.get(key, ())
        yield from done[pieces]


def _given(relevance: Relevance) -> Relevance:
    return relevance
