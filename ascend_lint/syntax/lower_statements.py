"""tree-sitter's statements -> nodes."""

import re

from tree_sitter import Node as Tree

from ascend_lint.syntax import nodes as n
from ascend_lint.syntax.lower_declarations import DeclarationLowering
from ascend_lint.syntax.lower_expressions import UNKNOWN
from ascend_lint.syntax.pieces import Span
from ascend_lint.syntax.source import IDENTIFIER

_TEMPLATE_FIRST = re.compile(r"[\w\s:]+<(?!<)")
_NESTED = ("compound_statement", "else_clause", "case_statement")


class StatementLowering(DeclarationLowering):
    def statement(self, tree: Tree | None) -> n.Node:
        if tree is None:
            return UNKNOWN
        if tree.has_error and (tree.is_error or self._has_own_error(tree)):
            if tree.type in ("expression_statement", "declaration") and _TEMPLATE_FIRST.match(
                self.text(tree)
            ):
                return self.reread(self.span(tree))
            inner = [child for child in tree.named_children if child.type.endswith(("_statement", "_clause"))]
            return n.Damaged(self.span(tree), [self.statement(child) for child in inner])
        return self.lower(tree)

    @staticmethod
    def _has_own_error(tree: Tree) -> bool:
        """Whether the mistake lies outside the statements that this one holds."""
        if tree.type in _NESTED:
            return False
        return any(
            child.has_error and not child.type.endswith(("_statement", "else_clause"))
            for child in tree.children
        )

    def block(self, trees: list[Tree]) -> n.Block:
        return n.Block([self.statement(each) for each in trees], [self.span(each) for each in trees])

    def _body(self, tree: Tree | None) -> n.Block:
        if tree is not None and tree.type in ("compound_statement", "else_clause"):
            children = tree.named_children
            return self._body(children[0]) if len(children) == 1 else self.block(children)
        return self.block([tree] if tree else [])

    def _after(self, first: list[Tree], node: n.Node, tree: Tree) -> n.Node:
        """Put a statement in a block behind what its brackets declare."""
        if not first:
            return node
        block = self.block(first)
        return n.Block(
            [*block.statements, node], [*block.spans, self.span(tree).part(start=block.spans[-1].end)]
        )

    def on_compound_statement(self, tree: Tree) -> n.Block:
        return self.block(tree.named_children)

    def on_parenthesized_expression(self, tree: Tree) -> n.Node:
        inner = super().on_parenthesized_expression(tree)
        if type(inner) is not n.Block or not inner.statements:
            return inner
        # `({ ...; value; })` is read as a lambda that is called at once.
        at = self.span(tree)
        if tree.named_children[-1].named_children[-1].type == "expression_statement":
            inner.statements[-1] = n.Return(inner.statements[-1], inner.spans[-1])
        return n.Call(n.Lambda(n.Signature(n.Name("lambda", at), [], None), inner, (), []), [], at)

    def on_expression_statement(self, tree: Tree) -> n.Node:
        node = self.lower(tree.named_children[0]) if tree.named_child_count else UNKNOWN
        if isinstance(node, n.Binary) and node.symbol in "<,>>" and _TEMPLATE_FIRST.match(self.text(tree)):
            # No statement compares and drops the result: the grammar misread template arguments.
            return self.reread(self.span(tree))
        if isinstance(node, n.Call):
            node.is_statement = True
        return node

    def reread(self, at: Span) -> n.Node:
        raise NotImplementedError

    def on_else_clause(self, tree: Tree) -> n.Node:
        return self.statement(tree.named_children[-1]) if tree.named_child_count else UNKNOWN

    on_labeled_statement = on_attributed_statement = on_else_clause

    def on_try_statement(self, tree: Tree) -> n.Node:
        return self.statement(tree.child_by_field_name("body"))

    def on_goto_statement(self, tree: Tree) -> n.Node:
        return n.Damaged(self.span(tree), [])

    def on_declaration(self, tree: Tree) -> n.Node:
        return n.Declare(self.declarations(tree, [], local=True))

    on_alias_declaration = on_type_definition = on_using_declaration = on_declaration
    on_namespace_alias_definition = on_declaration

    def on_enum_specifier(self, tree: Tree) -> n.Node:
        return self.on_declaration(tree) if tree.child_by_field_name("body") else self.field(tree, "name")

    def _condition(self, tree: Tree) -> tuple[list[Tree], n.Node]:
        """Return what the brackets declare, and the value that they test."""
        clause = tree.child_by_field_name("condition")
        if clause is None or clause.type != "condition_clause":
            return [], self.lower(clause)
        before, value = clause.children_by_field_name("initializer"), clause.child_by_field_name("value")
        if value and value.type == "declaration":
            declarator = self._declarator(value.child_by_field_name("declarator"), UNKNOWN)
            return [*before, value], self.name(declarator.name)
        return before, self.lower(value)

    def on_if_statement(self, tree: Tree) -> n.Node:
        before, condition = self._condition(tree)
        then, alternative = tree.child_by_field_name("consequence"), tree.child_by_field_name("alternative")
        otherwise = self._body(alternative) if alternative else None
        is_constexpr = tree.children[1].type == "constexpr"
        branch = n.If(condition, self._body(then), otherwise, self.span(tree), is_constexpr)
        return self._after(before, branch, tree)

    def on_while_statement(self, tree: Tree) -> n.Node:
        before, condition = self._condition(tree)
        body = self._body(tree.child_by_field_name("body"))
        at = self.span(tree)
        if not before:
            return n.Loop(condition, None, body, at, tree.type != "do_statement", self._head(tree))
        # `while (T x = f()) body` is `for (;;) { T x = f(); if (x) {} else break; body }`.
        first = self.block(before)
        test = n.If(condition, n.Block([], []), n.Block([n.Break(at)], [first.spans[-1]]), at)
        spans = [*first.spans, first.spans[-1], *body.spans]
        return n.Loop(None, None, n.Block([*first.statements, test, *body.statements], spans), at)

    def _head(self, loop: Tree) -> tuple[Span, ...]:
        return tuple(
            self.span(each) for each in map(loop.child_by_field_name, ("condition", "update")) if each
        )

    on_do_statement = on_while_statement

    def on_for_statement(self, tree: Tree) -> n.Node:
        body = self._body(tree.child_by_field_name("body"))
        loop = n.Loop(
            self.optional(tree, "condition"),
            self.optional(tree, "update"),
            body,
            self.span(tree),
            head=self._head(tree),
        )
        return self._after(tree.children_by_field_name("initializer"), loop, tree)

    def on_for_range_loop(self, tree: Tree) -> n.Node:
        variable = next(iter(self.declarations(tree, [], local=True)), UNKNOWN)
        body = self._body(tree.child_by_field_name("body"))
        return n.RangeLoop(variable, self.field(tree, "right"), body, self.span(tree))

    def on_switch_statement(self, tree: Tree) -> n.Node:
        before, subject = self._condition(tree)
        body = tree.child_by_field_name("body")
        cases: list[tuple[n.Node | None, n.Block]] = []
        for case in body.named_children if body else ():
            value = case.child_by_field_name("value") if case.type == "case_statement" else None
            statements = [child for child in case.named_children if child != value]
            label = self.lower(value) if value else None if case.type == "case_statement" else UNKNOWN
            cases.append((label, self.block(statements if case.type == "case_statement" else [case])))
        return self._after(before, n.Switch(subject, cases, self.span(tree)), tree)

    def on_return_statement(self, tree: Tree) -> n.Node:
        return n.Return(
            self.lower(tree.named_children[0]) if tree.named_child_count else None, self.span(tree)
        )

    def on_break_statement(self, tree: Tree) -> n.Node:
        return n.Break(self.span(tree))

    def on_continue_statement(self, tree: Tree) -> n.Node:
        return n.Continue(self.span(tree))

    def on_lambda_expression(self, tree: Tree) -> n.Node:
        signature = self.signature(n.Name("lambda", self.span(tree)), tree.child_by_field_name("declarator"))
        if parameters := tree.child_by_field_name("template_parameters"):
            signature.templates = [n.Template(self.template_parameters(parameters))]
        listed = tree.child_by_field_name("captures")
        captures = [
            n.Variable(
                self.text(name),
                UNKNOWN,
                self.span(name),
                self.optional(capture, "right") or self.lower(name),
                is_reference=self._text[: name.start_byte].rstrip().endswith("&"),
            )
            for capture in (listed.named_children if listed else ())
            if (name := capture.child_by_field_name("left") or capture).type == "identifier"
        ]
        body = tree.child_by_field_name("body")
        copies = self.text(listed)[1:].lstrip().startswith("=")
        copied = tuple(dict.fromkeys(IDENTIFIER.findall(self.text(body)))) if copies else ()
        return n.Lambda(signature, self._body(body), copied, captures)
