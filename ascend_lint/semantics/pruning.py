"""Picks the statements of a followed function that an effect depends on, by the names in them."""

import re
from collections.abc import Callable, Iterator
from typing import NamedTuple

from msgspec import Struct

from ascend_lint.syntax import nodes as n
from ascend_lint.syntax import parser
from ascend_lint.syntax.mentions import reference_names, without_objects, written_names
from ascend_lint.syntax.outline import Chunk
from ascend_lint.syntax.pieces import Span
from ascend_lint.syntax.source import IDENTIFIER

# Matched against reversed text, so that each search starts at a bracket and not at every word.
_CALLED_BACKWARDS = re.compile(r"\(\s*(?:>[^;(){}=|&]*<\s*)?(\w+|[}\]]|\)\s*\()")
_CALLS_THROUGH_POINTER = re.compile(r"\((?:\s*|[^;=()]*(?:->|\.))\*[^;=]{0,300}\)\s*\(")
_LAMBDA = re.compile(r"[=(,]\s*\[")
_WRITES_RESULT = re.compile(r"(?:\+\+|--)[\w.>-]+\(|[\w.:<>-]+\([^;{=]*\)\s*(?:[-+|^]?=(?!=)|\+\+|--)")
_NUMBER_TYPE = re.compile(r"u?int\d*(_t)?|float|bool|size_t")
_ADDRESSED = re.compile(r"[(,=]\s*&\s*(\w+)")
_NONE: frozenset[str] = frozenset()
_NOT_CALLS = frozenset(
    [
        "if",
        "for",
        "while",
        "switch",
        "return",
        "sizeof",
        "decltype",
        "constexpr",
        "static_cast",
        "reinterpret_cast",
        "const_cast",
        "alignof",
        "auto",
        "bool",
        "char",
        "int",
        "long",
        "short",
        "unsigned",
        "size_t",
        "else",
    ]
)


class Item(Struct, eq=False, gc=False):
    """A statement, less the statements inside it."""

    node: n.Node
    at: Span
    parent: Item | None
    names: frozenset[str]
    writes: frozenset[str]
    calls: frozenset[str]
    jump_from: Item | None = None
    """The loop or switch that a `break` or `continue` leaves."""
    is_always_kept: bool = False
    writes_outside: bool = False
    names_reference: bool = False
    """To a number of the caller's, which a callee may then write."""


def _blocks(node: n.Node) -> list[n.Block]:
    inner: list[n.Node | None]
    if type(node) is n.If:
        inner = [node.then, node.otherwise]
    elif type(node) is n.Loop or type(node) is n.RangeLoop:
        inner = [node.body]
    elif type(node) is n.Switch:
        inner = [body for _, body in node.cases]
    else:
        return [node] if type(node) is n.Block else []
    return [each for each in inner if type(each) is n.Block]


def _own_text(at: Span, blocks: list[n.Block]) -> str:
    text, position, parts = at.piece.text, at.start, []
    for block in blocks:
        if block.spans:
            parts.append(text[position : block.spans[0].start])
            position = max(position, block.spans[-1].end)
    return ";".join([*parts, text[position : at.end]])


def _declared_by(node: n.Node) -> Iterator[str]:
    for each in node.declarations if type(node) is n.Declare else ():
        yield from getattr(each, "names", None) or getattr(each, "members", ())
        yield getattr(each, "name", "")


def _item(node: n.Node, at: Span, text: str, parent: Item | None) -> Item:
    written = set().union(*written_names(text)) if "=" in text or "++" in text or "--" in text else set()
    if "&" in text:
        written.update(_ADDRESSED.findall(text))
    written.update(_declared_by(node))
    if type(node) is n.RangeLoop and getattr(node.variable, "is_reference", False):
        written.update(IDENTIFIER.findall(text))
    calls = _NONE
    if "(" in text:
        calls = (
            frozenset([each[::-1] for each in _CALLED_BACKWARDS.findall(text[::-1])]) - _NOT_CALLS or _NONE
        )
        calls = calls | {"*"} if _CALLS_THROUGH_POINTER.search(text) else calls
    names = frozenset(IDENTIFIER.findall(text))
    return Item(node, at, parent, names, frozenset(written) if written else _NONE, calls)


def _references_unpacked(item: Item) -> list[str]:
    declared = getattr(item.node, "declarations", None) or [getattr(item.node, "variable", None)]
    return [name for each in declared if type(each) is n.Unpack and each.is_reference for name in each.names]


def _add_items(items: list[Item], block: n.Block, parent: Item | None, loops: tuple[Item, ...]) -> None:
    for node, at in zip(block.statements, block.spans, strict=True):
        blocks, kind = _blocks(node), type(node)
        item = _item(
            node, at, "" if kind is n.Block else _own_text(at, blocks) if blocks else at.text, parent
        )
        items.append(item)
        if kind is n.Break or kind is n.Continue:
            left = (each for each in loops if kind is n.Break or type(each.node) is not n.Switch)
            item.jump_from = next(left, None)
        for each in blocks:
            _add_items(
                items, each, item, (item, *loops) if kind in (n.Loop, n.RangeLoop, n.Switch) else loops
            )


class Interest(NamedTuple):
    """What an evaluation looks for among the names of one function. Most units and passes agree on it."""

    effects: frozenset[str]
    unknown_calls: frozenset[str]
    fields: frozenset[str]
    wanted_calls: frozenset[int]
    """By their offsets."""
    outputs: frozenset[str]
    """The functions that may write what they are handed."""
    keeps_objects: bool
    keeps_writes: bool
    """An assignment may call an operator that has an event."""
    is_sketch: bool

    def is_root(self, item: Item) -> bool:
        if not (self.effects.isdisjoint(item.names) and self.unknown_calls.isdisjoint(item.calls)):
            return True
        if self.keeps_objects and type(item.node) is n.Declare and "=" not in item.at.text:
            return True
        if self.keeps_writes and item.writes:
            return True
        return not self.is_sketch and (
            item.writes_outside
            or not self.fields.isdisjoint(item.writes)
            or (
                bool(self.wanted_calls) and any(item.at.start <= at < item.at.end for at in self.wanted_calls)
            )
            or (
                not self.outputs.isdisjoint(item.calls)
                and (item.names_reference or not self.fields.isdisjoint(item.names))
            )
        )


class Kept(NamedTuple):
    statements: set[n.Node]
    changed: frozenset[str] = _NONE
    """In a sketch, the names that the other statements may write."""
    undeclared: frozenset[str] = _NONE
    """In a sketch, the locals that the other statements declare."""


class Body:
    """What pruning needs to know of one function."""

    def __init__(self, block: n.Block, text: str) -> None:
        self.items: list[Item] = []
        _add_items(self.items, block, None, ())
        self.names = frozenset().union(*(each.names for each in self.items))
        self.calls = frozenset().union(*(each.calls for each in self.items))
        self._kept: dict[Interest, Kept] = {}
        self.has_lambda = bool(_LAMBDA.search(text))
        references = reference_names(text).union(*map(_references_unpacked, self.items))
        numbers = without_objects(references, text)
        for item in self.items:
            kind, start = (
                type(item.node),
                item.at.piece.text[item.at.start : min(item.at.start + 200, item.at.end)],
            )
            is_directive = "using" in item.names and "namespace" in item.names
            item.is_always_kept = is_directive or kind in (n.Return, n.Damaged)
            item.names_reference = not numbers.isdisjoint(item.names)
            item.writes_outside = (
                (not references.isdisjoint(item.writes) and kind is not n.Declare)
                or start.startswith("*")
                or _WRITES_RESULT.match(start) is not None
            )

    def kept_for(self, interest: Interest) -> Kept:
        if interest not in self._kept:
            self._kept[interest] = kept(self.items, interest.is_root, interest.outputs, interest.is_sketch)
        return self._kept[interest]


def body_of(chunk: Chunk) -> Body:
    if not isinstance(chunk.pruning, Body):
        chunk.pruning = Body(parser.body(chunk), chunk.at.text)
    return chunk.pruning


def _shapes_the_code(item: Item) -> bool:
    """Whether it declares a type, a constant, a switch or an object, rather than computing a number."""
    return isinstance(item.node, n.Declare) and not all(
        isinstance(each, n.Variable)
        and not each.is_static
        and not (each.is_const and getattr(each.type, "name", "") == "bool")
        and _NUMBER_TYPE.fullmatch(getattr(each.type, "name", ""))
        for each in item.node.declarations
    )


def kept(
    all_items: list[Item], is_root: Callable[[Item], bool], with_output: frozenset[str], is_sketch: bool
) -> Kept:
    """Return the roots, with the statements that enclose them, jump past them or write what they read."""
    chosen: set[Item] = set()
    needed: set[str] = set()

    def keep(item: Item | None) -> None:
        while item and item not in chosen:
            chosen.add(item)
            needed.update(item.names)
            item = item.parent

    for item in all_items:
        if item.is_always_kept or is_root(item):
            keep(item)
    candidates = list(filter(_shapes_the_code, all_items)) if is_sketch else all_items
    count = 0
    while count != len(chosen):
        count = len(chosen)
        for item in reversed(candidates):
            if item not in chosen and (
                not needed.isdisjoint(item.writes)
                or item.jump_from in chosen
                or not (with_output.isdisjoint(item.calls) or needed.isdisjoint(item.names - item.calls))
            ):
                keep(item)
    statements = {item.node for item in chosen}
    if not is_sketch:
        return Kept(statements)
    others = [each for each in all_items if each not in chosen]
    changed = (each.writes if with_output.isdisjoint(each.calls) else each.names for each in others)
    undeclared = (name for each in others for name in _declared_by(each.node))
    return Kept(statements, _NONE.union(*changed), frozenset(needed.intersection(undeclared)))
