"""Picks the statements of a followed function that an effect depends on, by the names in them."""

from __future__ import annotations

import re
from collections.abc import Callable, Iterator
from dataclasses import dataclass

from ascend_lint.syntax import nodes as n
from ascend_lint.syntax import parser
from ascend_lint.syntax.mentions import reference_names, written_names
from ascend_lint.syntax.outline import Chunk
from ascend_lint.syntax.pieces import Span
from ascend_lint.syntax.source import IDENTIFIER

# Matched against reversed text, so that each search starts at a bracket and not at every word.
_CALLED_BACKWARDS = re.compile(r"\(\s*(?:>[^;(){}=|&]*<\s*)?(\w+|[}\]]|\)\s*\()")
_CALLS_THROUGH_POINTER = re.compile(r"\(\s*\*[^;=]*\)\s*\(")
_LAMBDA = re.compile(r"[=(,]\s*\[")
_WRITES_RESULT = re.compile(r"^[\w.>-]+\([^;{=]*\)\s*[-+|^]?=(?!=)")
_NUMBER_TYPE = re.compile(r"u?int\d*(_t)?|float|bool|size_t")
_ADDRESSED = re.compile(r"[(,=]\s*&\s*(\w+)")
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


@dataclass(eq=False, slots=True)
class Item:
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


def _blocks(node: n.Node) -> list[n.Block]:
    if isinstance(node, n.Block):
        return [node]
    inner: list[n.Node | None] = []
    if isinstance(node, n.If):
        inner = [node.then, node.otherwise]
    elif isinstance(node, (n.Loop, n.RangeLoop)):
        inner = [node.body]
    elif isinstance(node, n.Switch):
        inner = [body for _, body in node.cases]
    return [each for each in inner if isinstance(each, n.Block)]


def _own_text(at: Span, blocks: list[n.Block]) -> str:
    text, position, parts = at.piece.text, at.start, []
    for block in blocks:
        if block.spans:
            parts.append(text[position : block.spans[0].start])
            position = max(position, block.spans[-1].end)
    return ";".join([*parts, text[position : at.end]])


def _items(block: n.Block, parent: Item | None = None, loops: tuple[Item, ...] = ()) -> Iterator[Item]:
    for node, at in zip(block.statements, block.spans, strict=True):
        blocks = _blocks(node)
        text = "" if isinstance(node, n.Block) else _own_text(at, blocks)
        plain, members = (
            written_names(text) if "=" in text or "++" in text or "--" in text else (set(), set())
        )
        plain.update(_ADDRESSED.findall(text) if "&" in text else ())
        for each in node.declarations if isinstance(node, n.Declare) else ():
            plain.update(
                getattr(each, "names", None) or getattr(each, "members", ()), [getattr(each, "name", "")]
            )
        calls = frozenset(each[::-1] for each in _CALLED_BACKWARDS.findall(text[::-1])) - _NOT_CALLS
        if _CALLS_THROUGH_POINTER.match(text):
            calls |= {"*"}
        item = Item(node, at, parent, frozenset(IDENTIFIER.findall(text)), frozenset(plain | members), calls)
        if isinstance(node, (n.Break, n.Continue)):
            left = (
                each for each in loops if isinstance(node, n.Break) or not isinstance(each.node, n.Switch)
            )
            item.jump_from = next(left, None)
        yield item
        inner = (item, *loops) if isinstance(node, (n.Loop, n.RangeLoop, n.Switch)) else loops
        for each in blocks:
            yield from _items(each, item, inner)


class Body:
    """What pruning needs to know of one function."""

    def __init__(self, block: n.Block, text: str) -> None:
        self.items = list(_items(block))
        self.names = frozenset().union(*(each.names for each in self.items))
        self.has_lambda = bool(_LAMBDA.search(text))
        references = reference_names(text)
        for item in self.items:
            writes_outside = not references.isdisjoint(item.writes) and not isinstance(item.node, n.Declare)
            is_directive = "using" in item.names and "namespace" in item.names
            item.is_always_kept = is_directive or isinstance(item.node, (n.Return, n.Damaged))
            item.writes_outside = (
                writes_outside
                or item.at.text.startswith("*")
                or _WRITES_RESULT.search(item.at.text, 0, 200) is not None
            )


def body_of(chunk: Chunk) -> Body:
    if not isinstance(chunk.pruning, Body):
        chunk.pruning = Body(parser.body(chunk), chunk.at.text)
    return chunk.pruning


def _shapes_the_code(item: Item) -> bool:
    """Whether it declares a type, a constant or an object, rather than computing a number."""
    return isinstance(item.node, n.Declare) and not all(
        isinstance(each, n.Variable)
        and not each.is_static
        and _NUMBER_TYPE.fullmatch(getattr(each.type, "name", ""))
        for each in item.node.declarations
    )


def kept(
    all_items: list[Item], is_root: Callable[[Item], bool], with_output: frozenset[str], is_sketch: bool
) -> set[n.Node]:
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
    if is_sketch:
        all_items = [each for each in all_items if _shapes_the_code(each)]
    count = 0
    while count != len(chosen):
        count = len(chosen)
        for item in reversed(all_items):
            if item not in chosen and (
                not needed.isdisjoint(item.writes)
                or item.jump_from in chosen
                or not (with_output.isdisjoint(item.calls) or needed.isdisjoint(item.names - item.calls))
            ):
                keep(item)
    return {item.node for item in chosen}
