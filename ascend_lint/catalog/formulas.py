"""The conditions and `{...}` fields of rule files: a small part of Python's syntax, never executed.

A fact that is not known is None. It makes whatever depends on it None too, and None reports nothing.
"""

import ast
import operator
import re
from collections.abc import Callable, Mapping
from functools import cache
from typing import Any

_FIELD = re.compile(r"\{\{|\}\}|\{([^{}]+)\}")
_MAX_LENGTH = 2000
_Reader = Callable[[Mapping[str, Any]], Any]
_OPERATORS: dict[type, Callable[..., Any]] = {
    ast.Add: operator.add,
    ast.Sub: operator.sub,
    ast.Mult: lambda a, b: operator.index(a) * operator.index(b),
    ast.FloorDiv: operator.floordiv,
    ast.Mod: lambda a, b: operator.index(a) % b,
    ast.Eq: operator.eq,
    ast.NotEq: operator.ne,
    ast.Lt: operator.lt,
    ast.LtE: operator.le,
    ast.Gt: operator.gt,
    ast.GtE: operator.ge,
    ast.In: lambda item, items: _listed(item) in (_listed(items) if isinstance(items, list) else items),
    ast.NotIn: lambda item, items: not _OPERATORS[ast.In](item, items),
    ast.Not: operator.not_,
    ast.USub: operator.neg,
}
_FUNCTIONS: dict[str, Callable[..., Any]] = {
    "range": lambda *bounds: list(range(*bounds)[:256]),
    "max": max,
    "min": min,
    "len": len,
}
_FORMS = (
    *(ast.Constant, ast.Name, ast.Attribute, ast.Subscript, ast.List, ast.Tuple, ast.Call, ast.IfExp),
    *(ast.BinOp, ast.UnaryOp, ast.BoolOp, ast.Compare, ast.And, ast.Or, ast.Load, *_OPERATORS),
)


class FormulaError(Exception):
    pass


def _listed(value: Any) -> Any:
    return [_listed(each) for each in value] if isinstance(value, list | tuple) else value


@cache
def _parse(formula: str) -> ast.expr:
    if len(formula) > _MAX_LENGTH:
        raise FormulaError(f"a formula is longer than {_MAX_LENGTH} characters")
    try:
        tree = ast.parse(f"({formula}\n)", mode="eval").body
    except (SyntaxError, ValueError, RecursionError, MemoryError) as error:
        raise FormulaError(f"cannot read '{formula}': {getattr(error, 'msg', error)}") from error
    for node in ast.walk(tree):
        is_foreign_call = isinstance(node, ast.Call) and getattr(node.func, "id", "") not in _FUNCTIONS
        if not isinstance(node, _FORMS) or is_foreign_call or getattr(node, "attr", "").startswith("_"):
            raise FormulaError(f"'{formula}' uses a form that formulas do not have")
    return tree


def facts_read(formula: str) -> set[str]:
    """Check the formula's form, and return its facts as written: `dst` and `dst.type`."""
    nodes = (node for node in ast.walk(_parse(formula)) if isinstance(node, ast.Name | ast.Attribute))
    return {ast.unparse(node) for node in nodes} - {*_FUNCTIONS, "true", "false"}


def fields_of(template: str) -> list[str]:
    return [formula for formula in _FIELD.findall(template) if formula]


def evaluate(formula: str, facts: Mapping[str, Any]) -> Any:
    return _reader(formula)(facts)


def fill(template: str, facts: Mapping[str, Any]) -> str:
    def replace(match: re.Match[str]) -> str:
        return _show(evaluate(match[1], facts)) if match[1] else match[0][0]

    return " ".join(_FIELD.sub(replace, template).split())


def _show(value: Any) -> str:
    if isinstance(value, list | tuple):
        words = [_show(each) for each in value]
        return " and ".join(filter(None, [", ".join(words[:-1]), *words[-1:]]))
    return "?" if value is None else str(value)


def _apply(function: Callable[..., Any], *operands: Any) -> Any:
    for operand in operands:
        if operand is None:
            return None
    try:
        return function(*operands)
    except TypeError, ValueError, LookupError, ArithmeticError:
        return None


def _attribute(owner: Any, name: str) -> Any:
    if isinstance(owner, Mapping):
        return owner.get(name)
    return getattr(owner, name) if name in getattr(owner, "__struct_fields__", ()) else None


@cache
def _reader(formula: str) -> _Reader:
    return _compiled(_parse(formula))


def _applied(function: Callable[..., Any], *nodes: ast.expr) -> _Reader:
    operands = [_compiled(each) for each in nodes]
    return lambda facts: _apply(function, *[each(facts) for each in operands])


def _combined(operands: list[_Reader], decisive: bool) -> _Reader:
    def read(facts: Mapping[str, Any]) -> bool | None:
        result: bool | None = not decisive
        for operand in operands:
            value = operand(facts)
            if value is None:
                result = None
            elif bool(value) == decisive:
                return decisive
        return result

    return read


def _compiled(node: ast.expr) -> _Reader:
    match node:
        case ast.Constant(value=value):
            return lambda _: value
        case ast.Name(id=name):
            return (lambda _: name == "true") if name in ("true", "false") else lambda facts: facts.get(name)
        case ast.Attribute(attr=name):
            owner = _compiled(node.value)
            return lambda facts: _attribute(owner(facts), name)
        case ast.Subscript():
            return _applied(operator.getitem, node.value, node.slice)
        case ast.List() | ast.Tuple():
            return _applied(lambda *items: list(items), *node.elts)
        case ast.Call(func=ast.Name(id=name)):
            return _applied(_FUNCTIONS[name], *node.args)
        case ast.IfExp():
            test, then, otherwise = map(_compiled, (node.test, node.body, node.orelse))
            return lambda facts: (then if test(facts) else otherwise)(facts)
        case ast.BinOp():
            return _applied(_OPERATORS[type(node.op)], node.left, node.right)
        case ast.UnaryOp():
            return _applied(_OPERATORS[type(node.op)], node.operand)
        case ast.BoolOp():
            return _combined([_compiled(each) for each in node.values], isinstance(node.op, ast.Or))
        case ast.Compare():
            links = zip(node.ops, (node.left, *node.comparators), node.comparators, strict=False)
            return _combined([_applied(_OPERATORS[type(op)], a, b) for op, a, b in links], False)
    return lambda _: None
