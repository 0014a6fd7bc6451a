"""Parses a declaration or a function body the first time that it is needed."""

import re
from functools import cache

import tree_sitter_cpp
from tree_sitter import Language, Parser
from tree_sitter import Node as Tree

from ascend_lint.syntax import dialect
from ascend_lint.syntax import nodes as n
from ascend_lint.syntax.lower_statements import StatementLowering
from ascend_lint.syntax.outline import Chunk
from ascend_lint.syntax.pieces import Span

_FUNCTION = "void f()"
_CLASS = "struct C{"


@cache
def _parser() -> Parser:
    return Parser(Language(tree_sitter_cpp.language()))


class _Lowering(StatementLowering):
    def reread(self, at: Span) -> n.Node:
        """Force `A<...> a;` to read as a declaration, and `f<...>(x);` as a call."""
        text = dialect.smooth(at.text, is_body=True)
        is_call = re.search(r">\s*\([^<]*\)\s*;$", text) is not None
        tree, lowering = _parse(_FUNCTION + ("{x.template " if is_call else "{volatile "), text, "}", at)
        body = tree.children[0].child_by_field_name("body")
        first = body.named_children[0] if body and not tree.has_error else None
        if first is None:
            return n.Damaged(at, [])
        node = lowering.lower(first.named_children[0] if is_call else first)
        if isinstance(node, n.Call) and isinstance(node.callee, n.Member):
            return n.Call(node.callee.member, node.arguments, at.part(end=at.end - 1), is_statement=True)
        return node if isinstance(node, n.Declare) else n.Damaged(at, [])


def _parse(before: str, text: str, after: str, at: Span) -> tuple[Tree, StatementLowering]:
    marked, insertions = dialect.mark_method_templates(before + text + after)
    tree = _parser().parse(marked.encode()).root_node
    return tree, _Lowering(marked, at.piece, at.start - len(before), insertions)


def statements(at: Span) -> n.Block:
    tree, lowering = _parse(_FUNCTION + "{;", dialect.smooth(at.text, is_body=True), "}", at)
    body = tree.children[0].child_by_field_name("body")
    if body and tree.child_count == 1:
        return lowering.block(body.named_children[1:])
    inner = [lowering.statement(child) for child in (body or tree.children[0]).named_children]
    return n.Block([n.Damaged(at, inner)], [at])


def expression(at: Span) -> n.Node:
    tree, lowering = _parse(_FUNCTION + "{return ", dialect.smooth(at.text, is_body=True), ";}", at)
    body = tree.children[0].child_by_field_name("body")
    result = lowering.lower(body.named_children[0]) if body and not tree.has_error else None
    return result.value if isinstance(result, n.Return) and result.value else n.Unknown()


def body(chunk: Chunk) -> n.Block:
    if chunk.parsed_body is None:
        block = statements(chunk.body) if chunk.body else n.Block([], [])
        only = block.statements[0] if len(block.statements) == 1 else None
        chunk.parsed_body = only if isinstance(only, n.Block) else block
    return chunk.parsed_body


def declarations(chunk: Chunk) -> list[n.Node]:
    """Return what the chunk declares; nothing if it does not parse."""
    if chunk.parsed is None:
        written = chunk.at.text
        if chunk.body and chunk.kind != "enum":
            start, end = chunk.body.start - chunk.at.start, chunk.body.end - chunk.at.start
            rest = " " * (end - start - 2) + written[end:] if written[end:].strip("; ") else ""
            written = written[:start] + "{}" + (rest or ";" * (chunk.kind == "class"))
        written = dialect.smooth(written, is_body=False)
        chunk.parsed = _declarations(chunk, written)
        if chunk.parsed is None:
            repairs = (_declarations(chunk, each) for each in dialect.repairs(written))
            chunk.parsed = next(filter(None, repairs), [])
    return chunk.parsed


def _declarations(chunk: Chunk, written: str) -> list[n.Node] | None:
    tree, lowering = _parse(*((_CLASS, written, "};") if chunk.owner else ("", written, "")), chunk.at)
    if tree.has_error:
        return None
    members = tree.children[0].child_by_field_name("body") if chunk.owner else tree
    return [each for child in (members or tree).named_children for each in lowering.declarations(child, [])]
