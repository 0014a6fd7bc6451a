"""How an expression sees its object: as which class, and whether as const.

A reference is evaluated to the object itself, so only its declaration tells.
"""

from dataclasses import dataclass

from ascend_lint.semantics import expressions, names, templates
from ascend_lint.semantics.values import Cell, ClassType, Field, Object, Pointer, PointerType, Scope, Thing
from ascend_lint.syntax import nodes as n

_DECLARATION_OF = "declaration of "


@dataclass(eq=False, slots=True)
class _Declaration(Thing):
    variable: n.Variable


def note(variable: n.Variable, scope: Scope) -> None:
    """Remember how a local or a parameter was declared, if it holds an object or points to one."""
    held = scope.names[variable.name]
    if type(held.value if type(held) is Cell else held) in (Object, Pointer):
        scope.names[_DECLARATION_OF + variable.name] = _Declaration(variable)


def _declaration(name: n.Name, scope: Scope) -> tuple[n.Variable, Scope] | None:
    if name.scope is None and (inner := scope.declaring_local(name.name)):
        noted = inner.names.get(_DECLARATION_OF + name.name)
        return (noted.variable, inner) if isinstance(noted, _Declaration) else None
    found = names.resolve(name, scope)
    return (found.variable, found.owner) if isinstance(found, Field) else None


def _subject(node: n.Node) -> n.Node:
    """Less a `*` or a `this->`."""
    if type(node) is n.Unary and node.symbol == "*":
        return node.operand
    return node.member if type(node) is n.Member and type(node.owner) is n.This else node


def seen_as(node: n.Node, actual: ClassType, scope: Scope) -> ClassType:
    """The object's class, or the base that the expression refers to it by."""
    node = _subject(node)
    if type(node) is n.Cast:
        declared = expressions.declared_type(node.type, scope)
    elif type(node) is n.Name and (found := _declaration(node, scope)):
        declared = expressions.declared_type(found[0].type, found[1])
    else:
        return actual
    declared = declared.target if type(declared) is PointerType else declared
    if type(declared) is ClassType and declared is not actual and declared in templates.ancestry(actual):
        return declared
    return actual


def is_const(node: n.Node, scope: Scope) -> bool:
    node = _subject(node)
    if type(node) is n.Member or type(node) is n.Index:
        return is_const(node.owner, scope)
    if type(node) is n.Name and (found := _declaration(node, scope)):
        variable, home = found
        is_part = type(home) is ClassType and not (
            variable.is_reference or type(variable.type) is n.PointerTo
        )
        return variable.is_const or (is_part and is_const(n.This(), scope))
    function = scope.frame.function if scope.frame else None
    return type(node) is n.This and function is not None and function.signature.is_const
