"""Finds the place where an author chose the value of an event's field."""

from collections.abc import Iterator, Mapping
from functools import cached_property

from ascend_lint.catalog.hardware import Call
from ascend_lint.semantics import builtins
from ascend_lint.semantics.trace import Argument
from ascend_lint.semantics.values import Frame
from ascend_lint.syntax import nodes as n
from ascend_lint.syntax.pieces import Span
from ascend_lint.syntax.source import Site


def call_stack(at: Span, frame: Frame | None) -> tuple[Span, ...]:
    calls = [at]
    while frame:
        if frame.at:
            calls.append(frame.at)
        frame = frame.caller
    return tuple(calls)


def written_site(at: Span) -> Site:
    """Map a span back to the project's own text, out of any macro of the prelude."""
    site = at.site
    while site.via and site.file.path == builtins.PRELUDE_PATH:
        site = site.via
    return site


class Arguments(Mapping[str, Argument]):
    """Finds each place when it is asked for, which few are."""

    def __init__(self, described: Call, call: n.Call, name: n.Name, frame: Frame | None) -> None:
        self._described = described
        self._call = call
        self._name = name
        self._frame = frame

    @cached_property
    def _given(self) -> dict[str, n.Node]:
        stated = zip(self._described.template, self._name.arguments or (), strict=False)
        return dict([*stated, *zip(self._described.arguments, self._call.arguments, strict=False)])

    @cached_property
    def _found(self) -> dict[str, Argument | None]:
        described = self._described
        stated = described.template[: len(self._name.arguments or ())]
        return dict.fromkeys([*stated, *described.arguments, *described.defaults, *described.computed])

    def __getitem__(self, field: str) -> Argument:
        found = self._found[field] = self._found[field] or self._find(field)
        return found

    def _find(self, field: str) -> Argument:
        """A computed field is chosen where its source is. With none, the spelling of the call decides it."""
        formula = self._described.computed.get(field)
        source = field if formula is None else next(filter(str(formula).__contains__, self._given), "")
        found = _argument(self._given.get(source), self._call.at, self._frame)
        return found if source else found._replace(is_defaulted=False)

    def __iter__(self) -> Iterator[str]:
        return iter(self._found)

    def __len__(self) -> int:
        return len(self._found)


def _argument(node: n.Node | None, call: Span, frame: Frame | None) -> Argument:
    """Climb through the wrappers that only hand the value on."""
    while node and frame and frame.function and frame.call and isinstance(root := _root(node), n.Name):
        signature, template = frame.function.signature, frame.function.template
        callee = getattr(frame.call.callee, "member", frame.call.callee)
        lists = [
            ([each.name for each in signature.parameters], frame.call.arguments),
            (
                [each.name for each in template.parameters] if template else [],
                getattr(callee, "arguments", None) or [],
            ),
        ]
        passed = next(((names.index(root.name), nodes) for names, nodes in lists if root.name in names), None)
        if passed is None:
            break
        index, nodes = passed
        node, call, frame = nodes[index] if index < len(nodes) else None, frame.call.at, frame.caller
    site = written_site(call)
    at = getattr(node, "at", None) or getattr(getattr(node, "member", None), "at", None)
    if first := _leftmost(node):
        # A macro's argument keeps its place in the invocation.
        chosen = first.at.site
        while site.via and site.via is not chosen.via and _encloses(site.via, chosen):
            site = site.via
    return Argument(site, written_site(at) if at else None, node is None)


def _encloses(invocation: Site, site: Site) -> bool:
    if invocation.file is site.file and invocation.start <= site.start < invocation.end:
        return True
    return (invocation.via is not None and _encloses(invocation.via, site)) or (
        site.via is not None and site.via is not invocation and _encloses(invocation, site.via)
    )


def _leftmost(node: n.Node | None) -> n.Name | n.Number | None:
    while isinstance(node, n.Binary):
        node = node.left
    return _root(node) if node else None


def _root(node: n.Node) -> n.Name | n.Number | None:
    """The name that a value is, but for a cast, one field or an added constant."""
    if isinstance(node, n.Cast):
        return _root(node.operand)
    if isinstance(node, n.Binary) and node.symbol in "+-":
        is_offset = isinstance(node.right, n.Number) or getattr(node.right, "name", "").isupper()
        return _root(node.left) if is_offset else None
    if isinstance(node, n.Member):
        node = node.owner
    return node if isinstance(node, (n.Name, n.Number)) else None
