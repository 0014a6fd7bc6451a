"""Register-level and SIMT code counts as one vector operation on the memory that it is handed.

Its body is not evaluated. Whether it writes through a pointer is read from its text; in doubt it only reads.
"""

import re
from collections.abc import Iterable
from functools import lru_cache

from ascend_lint.semantics import events, expressions, names, templates, tensors, touches
from ascend_lint.semantics.values import VOID, Cell, Field, Function, Overloads, Scope, Value
from ascend_lint.syntax import nodes as n
from ascend_lint.syntax.outline import Chunk
from ascend_lint.syntax.pieces import Span
from ascend_lint.syntax.source import IDENTIFIER

REGISTER_CODE = "register-code"
KINDS = frozenset({REGISTER_CODE, "simt-call"})

_QUALIFIER = re.compile(r"__sim[dt]_(?:vf|callee)__")
_CAST = r"(?:\(\s*\(?[\w\s:]+\*\s*&?\)\s*|\(|\w+_cast<[^>]*>\s*\()*"
_STORED = re.compile(
    rf"(?:DataCopy|Store|Scatter|CopyOut|vst)\w*\s*(?:<[^;()]*>\s*)?\(\s*{_CAST}(\w+)|\b(\w+)\[[^;=]*\]\s*[-+]?=(?!=)"
)
_DERIVED = re.compile(rf"\b(\w+)\s*=\s*{_CAST}(\w+)\s*[-+;.)]")
_REGISTER = re.compile(r"\bRegTensor\b")


def is_register_code(chunk: Chunk) -> bool:
    head = chunk.head
    return "__sim" in head and _QUALIFIER.search(head) is not None


@lru_cache(maxsize=256)
def _stored_names(text: str) -> set[str]:
    stored = {first or second for first, second in _STORED.findall(text)}
    for copy, original in reversed(_DERIVED.findall(text)):
        stored.update([original] if copy in stored else ())
    return stored


def _record(
    kind: str, name: str, handed: Iterable[tuple[str, str, Value]], text: str, at: Span, scope: Scope
) -> Value:
    """`handed` holds each value with its names inside and outside the code."""
    memory = [(*each[:2], tensor) for each in handed if (tensor := tensors.as_tensor(each[2], scope.run))]
    stored = _stored_names(text) if memory else set()
    if event := events.emit(kind, name, {}, at, scope):
        found = [touches.touch(tensor, outer, inner in stored) for inner, outer, tensor in memory]
        event.touches = tuple(sorted(found, key=lambda each: each.is_write))
    return VOID


def block(node: n.Call, scope: Scope) -> Value:
    """`__VEC_SCOPE__ { ... }`, which the parser has folded into a call."""
    text = node.at.text
    if not scope.run.sdk.traces_tensors:
        if register := _REGISTER.search(text):
            at = Span(node.at.piece, node.at.start + register.start(), node.at.start + register.end())
            name = n.Name(register[0], at)
            events.described_call(n.Call(name, [], at), name, None, [], scope)
        return VOID
    mentioned = dict.fromkeys(IDENTIFIER.findall(text))
    handed = ((each, each, found) for each in mentioned if (found := _variable(each, node.at, scope)))
    return _record(REGISTER_CODE, "__VEC_SCOPE__", handed, text, node.at, scope)


def _variable(name: str, at: Span, scope: Scope) -> Value | None:
    """A local or a member. Looking any other name up could instantiate a template for nothing."""
    if inner := scope.declaring_local(name):
        found = inner.names[name]
        return found if type(found) is Cell else None
    owner = scope.frame and scope.frame.function and scope.frame.function.owner
    declared = owner and owner.definition and owner.definition[1].members_named(name)
    is_field = owner and declared and declared[0].kind == "other" and type(names.member(owner, name)) is Field
    return expressions.place(n.Name(name, at), scope) if is_field else None


def _handed(
    function: Function | None, given: list[Value], written: list[n.Node]
) -> list[tuple[str, str, Value]]:
    parameters = [each.name for each in function.signature.parameters] if function else [""] * len(given)
    return list(zip(parameters, map(touches.name_of, written), given, strict=False))


def function_call(function: Function, given: list[Value], node: n.Call | None, scope: Scope) -> Value:
    if node is None or function.chunk is None:
        return VOID
    handed = _handed(function, given, node.arguments)
    return _record(REGISTER_CODE, function.chunk.name, handed, function.chunk.at.text, node.at, scope)


def indirect_call(kind: str, node: n.Call, name: n.Name, given: list[Value], scope: Scope) -> Value:
    """`VF_CALL<function>(arguments)`. For SIMT code the number of threads comes first."""
    named = templates.arguments(name.arguments[:1], scope)[0] if name.arguments else None
    function = named.functions[0] if isinstance(named, Overloads) else None
    skipped = int(kind != REGISTER_CODE)
    handed = _handed(function, given[skipped:], node.arguments[skipped:])
    text = function.chunk.at.text if function and function.chunk else ""
    return _record(kind, name.name, handed, text, node.at, scope)
