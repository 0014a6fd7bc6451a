"""tree-sitter's expressions and types -> nodes."""

from bisect import bisect_right
from collections.abc import Callable
from typing import Any

from tree_sitter import Node as Tree

from ascend_lint.arithmetic import BINARY, WORD_OPERATORS, integer_literal
from ascend_lint.syntax import nodes as n
from ascend_lint.syntax.dialect import EMPTY_BRACES, INSERTED
from ascend_lint.syntax.outline import operator_name
from ascend_lint.syntax.pieces import Piece, Span
from ascend_lint.syntax.source import IDENTIFIER

UNKNOWN = n.Unknown()
_CASTS = frozenset({"static_cast", "reinterpret_cast", "const_cast", "dynamic_cast"})
_PLAIN_NAMES = (
    "identifier",
    "type_identifier",
    "field_identifier",
    "namespace_identifier",
    "primitive_type",
    "auto",
)


def _call(callee: n.Node, arguments: list[n.Node], at: Span) -> n.Node:
    if type(callee) is n.Name and callee.name in _CASTS and callee.arguments and arguments:
        return n.Cast(callee.arguments[0], arguments[0])
    return n.Call(callee, arguments, at)


class ExpressionLowering:
    """Each `on_<type>` method lowers the tree-sitter nodes of that type."""

    _handlers: dict[str, Callable[[Any, Tree], n.Node]]

    def __init_subclass__(cls) -> None:
        cls._handlers = {name[3:]: getattr(cls, name) for name in dir(cls) if name.startswith("on_")}
        cls._handlers |= dict.fromkeys(_PLAIN_NAMES, cls._plain_name)

    def __init__(self, text: str, piece: Piece, base: int, insertions: list[int]) -> None:
        self._text = text
        self._piece = piece
        self._base = base
        self._insertions = insertions

    def lower(self, tree: Tree | None) -> n.Node:
        handler = self._handlers.get(tree.type) if tree else None
        return handler(self, tree) if handler and tree else UNKNOWN

    def field(self, tree: Tree, name: str) -> n.Node:
        return self.lower(tree.child_by_field_name(name))

    def optional(self, tree: Tree, name: str) -> n.Node | None:
        child = tree.child_by_field_name(name)
        return self.lower(child) if child else None

    def items(self, tree: Tree | None) -> list[n.Node]:
        return [self.lower(child) for child in tree.named_children] if tree else []

    def text(self, tree: Tree | None) -> str:
        return self._text[tree.start_byte : tree.end_byte] if tree else ""

    def span(self, tree: Tree) -> Span:
        start, end = tree.start_byte, tree.end_byte
        if self._insertions:
            start -= len(INSERTED) * bisect_right(self._insertions, start)
            end -= len(INSERTED) * bisect_right(self._insertions, end)
        return Span(self._piece, self._base + start, self._base + end)

    def name(self, tree: Tree | None) -> n.Name:
        node = self.lower(tree)
        return node if isinstance(node, n.Name) else n.Name("", Span(self._piece, self._base, self._base))

    def _plain_name(self, tree: Tree) -> n.Node:
        name = self._text[tree.start_byte : tree.end_byte]
        return (
            n.Braces(None, [], [], self.span(tree)) if name == EMPTY_BRACES else n.Name(name, self.span(tree))
        )

    def _only_child(self, tree: Tree) -> n.Node:
        return self.lower(tree.named_children[-1]) if tree.named_child_count else UNKNOWN

    def on_parenthesized_expression(self, tree: Tree) -> n.Node:
        return self._only_child(tree)

    on_dependent_name = on_dependent_type = _only_child
    on_placeholder_type_specifier = on_init_statement = on_trailing_return_type = _only_child

    def on_destructor_name(self, tree: Tree) -> n.Node:
        return n.Name("".join(self.text(tree).split()), self.span(tree))

    def on_operator_name(self, tree: Tree) -> n.Node:
        return n.Name(operator_name(self.text(tree).removeprefix("operator")), self.span(tree))

    def on_sized_type_specifier(self, tree: Tree) -> n.Node:
        words = self.text(tree).split()
        bits = 8 if "char" in words else 16 if "short" in words else 64 if "long" in words else 32
        return n.Name(f"{'u' if 'unsigned' in words else ''}int{bits}_t", self.span(tree))

    def on_template_type(self, tree: Tree) -> n.Node:
        name = self.name(tree.child_by_field_name("name"))
        name.arguments = self.items(tree.child_by_field_name("arguments"))
        return name

    on_template_function = on_template_method = on_template_type

    def on_qualified_identifier(self, tree: Tree) -> n.Node:
        scope = self.optional(tree, "scope") or n.Global()
        name = outermost = self.name(tree.children_by_field_name("name")[-1])
        while isinstance(outermost.scope, n.Name):
            outermost = outermost.scope
        outermost.scope = scope
        return name

    def on_nested_namespace_specifier(self, tree: Tree) -> n.Node:
        scope: n.Node | None = None
        for word in IDENTIFIER.findall(self.text(tree)):
            scope = n.Name(word, self.span(tree), None, scope)
        return scope or UNKNOWN

    def on_struct_specifier(self, tree: Tree) -> n.Node:
        return self.field(tree, "name")

    on_class_specifier = on_union_specifier = on_enum_specifier = on_struct_specifier

    def on_decltype(self, tree: Tree) -> n.Node:
        return n.TypeOf(self._only_child(tree))

    def on_type_descriptor(self, tree: Tree) -> n.Node:
        return self._apply_abstract(self.field(tree, "type"), tree.child_by_field_name("declarator"))

    def _apply_abstract(self, node: n.Node, declarator: Tree | None) -> n.Node:
        """Among template arguments, `f(x)` and `a[i]` arrive in the form of types."""
        if declarator is None:
            return node
        inner = declarator.child_by_field_name("declarator")
        if declarator.type == "abstract_pointer_declarator":
            return self._apply_abstract(n.PointerTo(node), inner)
        if inner is not None and inner.type == "abstract_parenthesized_declarator":
            # `void (*)(int)`, of which only the pointer matters.
            return n.PointerTo(node)
        node = self._apply_abstract(node, inner)
        if declarator.type == "abstract_array_declarator":
            return n.Index(node, self.field(declarator, "size"))
        if declarator.type == "abstract_function_declarator":
            return _call(
                node, self.items(declarator.child_by_field_name("parameters")), self.span(declarator)
            )
        return node

    on_parameter_declaration = on_type_descriptor

    def on_number_literal(self, tree: Tree) -> n.Node:
        written = self.text(tree)
        value = integer_literal(written.lstrip("+-"))
        return UNKNOWN if value is None else n.Number(-value if written[0] == "-" else value, self.span(tree))

    def on_true(self, tree: Tree) -> n.Node:
        return n.Number(int(tree.type == "true"), self.span(tree))

    on_false = on_null = on_true

    def on_this(self, tree: Tree) -> n.Node:
        return n.This()

    def on_field_expression(self, tree: Tree) -> n.Node:
        return n.Member(self.field(tree, "argument"), self.name(tree.child_by_field_name("field")))

    def on_subscript_expression(self, tree: Tree) -> n.Node:
        positions = self.items(tree.child_by_field_name("indices"))
        return n.Index(self.field(tree, "argument"), positions[-1] if positions else UNKNOWN)

    def on_call_expression(self, tree: Tree) -> n.Node:
        callee = self.field(tree, "function")
        listed = tree.child_by_field_name("arguments")
        arguments = self.items(listed)
        if type(callee) is n.Call and callee.at.text.endswith(">>>"):
            return n.Launch(callee.callee, callee.arguments, arguments, self.span(tree))
        return _call(callee, arguments, self.span(tree))

    def on_compound_literal_expression(self, tree: Tree) -> n.Node:
        braces = self.field(tree, "value")
        if isinstance(braces, n.Braces):
            braces.type, braces.at = self.field(tree, "type"), self.span(tree)
        return braces

    def on_initializer_list(self, tree: Tree) -> n.Node:
        pairs = [child for child in tree.named_children if child.type == "initializer_pair"]
        fields = [self.text(pair.child_by_field_name("designator")).strip(". ") for pair in pairs]
        return n.Braces(None, self.items(tree), fields, self.span(tree))

    def on_initializer_pair(self, tree: Tree) -> n.Node:
        return self.field(tree, "value")

    def _symbol(self, tree: Tree) -> str:
        symbol = self.text(tree.child_by_field_name("operator"))
        return WORD_OPERATORS.get(symbol, symbol)

    def on_unary_expression(self, tree: Tree) -> n.Node:
        symbol, operand = self._symbol(tree), self.field(tree, "argument")
        if (
            symbol == "~"
            and isinstance(operand, n.Number)
            and "u" in (suffix := self.text(tree)[-3:].lower())
        ):
            return n.Number(~operand.value % (1 << (64 if "l" in suffix else 32)), self.span(tree))
        return n.Unary(symbol, operand)

    on_pointer_expression = on_unary_expression

    def on_binary_expression(self, tree: Tree) -> n.Node:
        symbol, left, right = self._symbol(tree), self.field(tree, "left"), self.field(tree, "right")
        if symbol in ("*", "<<") and isinstance(left, n.Number) and isinstance(right, n.Number):
            factors = (*(left.factors or (left.value,)), *(right.factors or (right.value,)))
            return n.Number(BINARY[symbol](left.value, right.value), self.span(tree), factors)
        return n.Binary(symbol, left, right, self.span(tree)) if symbol in BINARY else UNKNOWN

    def on_comma_expression(self, tree: Tree) -> n.Node:
        return n.Binary(",", self.field(tree, "left"), self.field(tree, "right"), self.span(tree))

    def on_assignment_expression(self, tree: Tree) -> n.Node:
        symbol = self._symbol(tree)[:-1]
        value = self.field(tree, "right") if not symbol or symbol in BINARY else UNKNOWN
        return n.Assign(symbol if symbol in BINARY else "", self.field(tree, "left"), value, self.span(tree))

    def on_update_expression(self, tree: Tree) -> n.Node:
        at = self.span(tree)
        postfix = tree.children[0].is_named
        return n.Assign(
            self._symbol(tree)[0], self.field(tree, "argument"), n.Number(1, at), at, True, postfix
        )

    def on_conditional_expression(self, tree: Tree) -> n.Node:
        return n.Conditional(
            *(self.field(tree, each) for each in ("condition", "consequence", "alternative"))
        )

    def on_cast_expression(self, tree: Tree) -> n.Node:
        return n.Cast(self.field(tree, "type"), self.field(tree, "value"))

    def on_sizeof_expression(self, tree: Tree) -> n.Node:
        operand = self.optional(tree, "type") or self.field(tree, "value")
        return n.Unary("...", operand) if tree.children[1].type == "..." else n.SizeOf(operand)

    def on_parameter_pack_expansion(self, tree: Tree) -> n.Node:
        return n.Expansion(self.field(tree, "pattern"), frozenset(IDENTIFIER.findall(self.text(tree))))

    def on_fold_expression(self, tree: Tree) -> n.Node:
        symbol = self._symbol(tree)
        sides = [
            n.Expansion(self.lower(side), frozenset(IDENTIFIER.findall(self.text(side))), symbol)
            for side in tree.named_children
        ]
        if symbol != "," and symbol not in BINARY:
            return UNKNOWN
        return sides[0] if len(sides) == 1 else n.Binary(symbol, sides[0], sides[-1], self.span(tree))
