"""tree-sitter's declarations -> nodes."""

from typing import NamedTuple

from tree_sitter import Node as Tree

from ascend_lint.syntax import nodes as n
from ascend_lint.syntax.lower_expressions import UNKNOWN, ExpressionLowering
from ascend_lint.syntax.outline import operator_name

_RECORDS = ("struct_specifier", "class_specifier", "union_specifier")
_WRAPPERS = ("reference_declarator", "abstract_reference_declarator", "variadic_declarator")


class _Declarator(NamedTuple):
    name: Tree | None
    type: n.Node
    is_reference: bool
    function: Tree | None


class DeclarationLowering(ExpressionLowering):
    def declarations(self, tree: Tree, templates: list[n.Template], local: bool = False) -> list[n.Node]:
        kind = tree.type
        template = templates[-1] if templates else None
        if kind == "template_declaration":
            own = n.Template(self.template_parameters(tree.child_by_field_name("parameters")))
            return self.declarations(tree.named_children[-1], [*templates, own])
        if kind == "linkage_specification":
            return self.declarations(tree.named_children[-1], templates)
        if kind in ("alias_declaration", "namespace_alias_definition"):
            target, name = tree.named_children[-1], self.text(tree.child_by_field_name("name"))
            record = target.child_by_field_name("type")
            if record and record.type in _RECORDS and record.child_by_field_name("body"):
                return [self._class_head(name, record, template)]
            return [n.Alias(name, self.lower(target), template)]
        if kind == "using_declaration":
            used = self.name(tree.named_children[-1])
            return [
                n.UsingNamespace(used) if tree.children[1].type == "namespace" else n.Alias(used.name, used)
            ]
        if kind in _RECORDS or kind == "enum_specifier":
            return self._defined_type(tree, template)
        return self._declared(tree, templates, local)

    def _defined_type(self, tree: Tree, template: n.Template | None) -> list[n.Node]:
        body = tree.child_by_field_name("body")
        name = self.name(tree.child_by_field_name("name"))
        if tree.type == "enum_specifier":
            members = {
                self.text(each.child_by_field_name("name")): (self.optional(each, "value"), self.span(each))
                for each in (body.named_children if body else ())
            }
            return [n.Enum(name.name, tree.children[1].type in ("class", "struct"), members)] if body else []
        if template:
            template.pattern = name.arguments
        return [self._class_head(name.name, tree, template)]

    def _class_head(self, name: str, record: Tree, template: n.Template | None) -> n.ClassHead:
        clauses = [child for child in record.children if child.type == "base_class_clause"]
        bases = [base for clause in clauses for base in self.items(clause) if base is not UNKNOWN]
        return n.ClassHead(name, bases, template, record.type == "union_specifier")

    def _declared(self, tree: Tree, templates: list[n.Template], local: bool) -> list[n.Node]:
        specifier = tree.child_by_field_name("type")
        base = self.lower(specifier)
        found: list[n.Node] = []
        if specifier and specifier.child_by_field_name("body"):
            found += self._defined_type(specifier, None)
        words = {
            self.text(child) for child in tree.children if child.type.endswith(("qualifier", "s_specifier"))
        }
        for written in tree.children_by_field_name("declarator"):
            declarator = self._declarator(written, base if local else self._narrowed(base, written))
            name = self.name(declarator.name)
            if tree.type == "type_definition":
                found.append(n.Alias(name.name, declarator.type))
            elif declarator.function and not local:
                found.append(self._signature(tree, declarator, templates, "static" in words))
            elif declarator.name and declarator.name.type == "structured_binding_declarator":
                names = [self.text(each) for each in declarator.name.named_children]
                found.append(n.Unpack(names, self.field(written, "value"), declarator.is_reference))
            else:
                variable = n.Variable(name.name, declarator.type, self.span(declarator.name or written))
                variable.is_reference = declarator.is_reference
                variable.is_const = "constexpr" in words or ("const" in words and declarator.type is base)
                variable.is_const |= "const" in words and isinstance(declarator.type, n.ArrayOf)
                variable.is_static = "static" in words or "constexpr" in words
                if templates and not name.scope:
                    variable.template = n.Template(templates[-1].parameters, name.arguments)
                self._initialise(variable, written, declarator.function)
                found.append(variable)
        return found

    def _narrowed(self, declared: n.Node, declarator: Tree) -> n.Node:
        after = declarator.next_named_sibling
        if after is None or after.type != "bitfield_clause":
            return declared
        return n.BitsOf(declared, self._only_child(after))

    def _initialise(self, variable: n.Variable, declarator: Tree, function: Tree | None) -> None:
        value = declarator.child_by_field_name("value")
        if function:
            value = function.child_by_field_name("parameters")
        elif not value and (after := declarator.next_named_sibling) and not after.type.endswith("declarator"):
            introduced = after.prev_sibling is not None and after.prev_sibling.type == "="
            value = after if introduced or after.type == "initializer_list" else None
        if value and value.type in ("argument_list", "parameter_list"):
            variable.arguments = self.items(value)
        elif value:
            variable.value = self.lower(value)

    def _declarator(self, tree: Tree | None, declared: n.Node) -> _Declarator:
        is_reference, function = False, None
        while tree and tree.type.endswith("declarator") and tree.type != "structured_binding_declarator":
            kind = tree.type
            if kind.endswith("pointer_declarator"):
                # Inside the brackets of `void (*f)()`, it makes a variable of what read as a function.
                declared, function = n.PointerTo(declared), None
            elif kind.endswith("array_declarator"):
                declared = n.ArrayOf(declared, self.optional(tree, "size"))
            elif kind.endswith("function_declarator"):
                function = tree
            is_reference |= kind.endswith("reference_declarator")
            if kind in _WRAPPERS or kind == "parenthesized_declarator":
                tree = tree.named_children[-1] if tree.named_child_count else None
            else:
                tree = tree.child_by_field_name("declarator")
        if tree and tree.type == "operator_cast":
            function = tree.child_by_field_name("declarator")
        return _Declarator(tree, declared, is_reference, function)

    def on_operator_cast(self, tree: Tree) -> n.Node:
        return n.Name(operator_name("type"), self.span(tree))

    def _signature(
        self, tree: Tree, declarator: _Declarator, templates: list[n.Template], is_static: bool
    ) -> n.Signature:
        signature = self.signature(self.name(declarator.name), declarator.function)
        signature.returns = signature.returns or declarator.type
        signature.returns_reference |= declarator.is_reference
        signature.templates, signature.is_static = templates, is_static
        signature.initialisers = [
            n.Call(self.lower(each.named_children[0]), self.items(each.named_children[-1]), self.span(each))
            for child in tree.children
            if child.type == "field_initializer_list"
            for each in child.named_children
            if each.named_child_count > 1
        ]
        return signature

    def signature(self, name: n.Name, function: Tree | None) -> n.Signature:
        signature = n.Signature(name, [], None)
        for child in function.children if function else ():
            if child.type == "trailing_return_type":
                signature.returns = self.lower(child)
                signature.returns_reference = self.text(child).endswith("&")
            elif child.type == "type_qualifier":
                signature.is_const |= self.text(child) == "const"
            elif child.type == "parameter_list":
                written = [each for each in child.named_children if self.text(each) != "void"]
                signature.parameters = [self._parameter(each) for each in written]
                signature.open_ended = any(each.type == "..." for each in child.children)
        return signature

    def _parameter(self, tree: Tree) -> n.Variable:
        declarator = self._declarator(tree.child_by_field_name("declarator"), self.field(tree, "type"))
        declared = declarator.type
        return n.Variable(
            self.text(declarator.name),
            n.PointerTo(declared.element) if isinstance(declared, n.ArrayOf) else declared,
            self.span(declarator.name or tree),
            self.optional(tree, "default_value"),
            is_reference=declarator.is_reference,
            is_const=any(self.text(child) == "const" for child in tree.children),
            is_pack=tree.type.startswith("variadic"),
        )

    def template_parameters(self, tree: Tree | None) -> list[n.TemplateParameter]:
        return [self._template_parameter(each) for each in tree.named_children] if tree else []

    def _template_parameter(self, tree: Tree) -> n.TemplateParameter:
        if tree.type == "template_template_parameter_declaration":
            parameter = self._template_parameter(tree.named_children[-1])
            parameter.is_template = True
            return parameter
        if "type_parameter" not in tree.type:
            value = self._parameter(tree)
            return n.TemplateParameter(value.name, value.type, value.value, value.is_pack)
        default = tree.child_by_field_name("default_type")
        name = next((child for child in tree.named_children if child != default), None)
        return n.TemplateParameter(
            self.text(name), None, self.lower(default) if default else None, tree.type.startswith("variadic")
        )
