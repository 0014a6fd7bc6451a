"""Deduces template parameters by matching a written pattern against arguments."""

from ascend_lint.semantics import expressions, names, templates, types
from ascend_lint.semantics.builds import decided
from ascend_lint.semantics.trace import Expr, Input
from ascend_lint.semantics.values import (
    MISSING,
    ArrayType,
    Basic,
    ClassTemplate,
    ClassType,
    Formula,
    Listed,
    PointerType,
    Scope,
    Value,
)
from ascend_lint.syntax import nodes as n


class Match:
    """Methods return False for a certain mismatch. An unknown argument fits, but clears `is_sure`."""

    def __init__(self, parameters: list[n.TemplateParameter], outer: Scope) -> None:
        self.scope = Scope(outer.run, outer)
        self.score = 0
        """How much the pattern demands; the more specialised pattern scores higher."""
        self.is_sure = True
        self._parameters = {each.name: each for each in parameters}
        self._later: list[tuple[n.Node, Value, Scope]] = []

    def all(self, patterns: list[n.Node], values: list[Value]) -> bool:
        for index, pattern in enumerate(patterns):
            if isinstance(pattern, n.Expansion):
                self.pack(pattern.pattern, values[index:])
                return True
            if index >= len(values) or not self.one(pattern, values[index]):
                return False
        self.score += len(patterns) >= len(values)
        return True

    def pack(self, pattern: n.Node, values: list[Value]) -> None:
        if isinstance(pattern, n.Name) and pattern.name in self._parameters:
            self.scope.names.setdefault(pattern.name, Listed(values))

    def one(self, pattern: n.Node, value: Value, is_call: bool = False) -> bool:
        """With `is_call`, the value is an argument's type, which may convert to the pattern."""
        if isinstance(pattern, n.PointerTo):
            if isinstance(value, (PointerType, ArrayType)):
                self.score += 1
                return self.one(pattern.target, getattr(value, "target", None) or value.element, is_call)  # type: ignore[union-attr]
            return self._unless_known(value) or is_call
        if isinstance(pattern, n.Name) and pattern.arguments is not None:
            return self._instance(pattern, pattern.arguments, value, is_call)
        if isinstance(pattern, n.Name) and pattern.scope is None and pattern.name in self._parameters:
            if pattern.name not in self.scope.names:
                self.scope.names[pattern.name] = value
                return True
            self.score += 1
            return is_call or self._equal(self.scope.names[pattern.name], value)
        if not is_call:
            self._later.append((pattern, value, self.scope))
        return True

    def _instance(self, pattern: n.Name, written: list[n.Node], value: Value, is_call: bool) -> bool:
        if pattern.scope is None and pattern.name in self._parameters:
            if type(value) is Basic and value.written:
                self.scope.names.setdefault(pattern.name, Basic(value.name, value.is_certain))
                return self.all(written[: len(types.arguments_of(value))], types.arguments_of(value))
            if not isinstance(value, ClassType):
                return self._unless_known(value)
            self.scope.names.setdefault(pattern.name, value.template)
            return self.all(written, value.arguments)
        template = None if self._mentions_parameter(pattern.scope) else names.resolve(pattern, self.scope)
        if isinstance(template, ClassType):
            template = template.template
        if isinstance(template, Formula) and (direct := _renamed(template)):
            template = direct
        if isinstance(template, ClassTemplate):
            if not isinstance(value, ClassType):
                # Left empty, a pack would hide the calls that it expands to.
                for pack in (each for each in written if is_call and isinstance(each, n.Expansion)):
                    self.pack(pack.pattern, [Input("an element of a pack")])
                return self._unless_known(value) or is_call
            for each in templates.ancestry(value) if is_call and value.template is not template else [value]:
                if each.template is template:
                    self.score += 2
                    return self.all(written, each.arguments)
            return is_call and not templates.is_fully_known(value)
        if (template is None or isinstance(template, Basic)) and not self._mentions_parameter(pattern.scope):
            if isinstance(value, Basic) and value.name == pattern.name:
                self.score += 2
                return self.all(written[: len(types.arguments_of(value))], types.arguments_of(value))
            return self._unless_known(value)
        if not is_call:
            self._later.append((pattern, value, self.scope))
        return True

    def _mentions_parameter(self, node: n.Node | None) -> bool:
        return isinstance(node, n.Name) and (
            node.name in self._parameters
            or node.arguments is not None
            or self._mentions_parameter(node.scope)
        )

    def _unless_known(self, value: Value) -> bool:
        is_unknown = isinstance(value, Expr) or (isinstance(value, Basic) and not value.is_certain)
        self.is_sure &= not is_unknown
        return is_unknown

    def _equal(self, expected: Value, value: Value) -> bool:
        if expected is MISSING:
            return False
        verdict = decided(types.same(expected, value, self.scope.run))
        self.is_sure &= verdict is not None
        return verdict is not False

    def finish(self) -> bool:
        """Give the undeduced parameters their defaults, then compare what could not be taken apart."""
        bound = self.scope.names
        for name, parameter in self._parameters.items():
            if name in bound and name:
                continue
            if parameter.is_pack:
                bound[name] = Listed([])
            else:
                bound[name] = (
                    templates.arguments([parameter.default], self.scope)[0]
                    if parameter.default
                    else Input(name)
                )
        for pattern, value, scope in self._later:
            self.score += 3
            if not self._equal(templates.arguments([pattern], scope)[0], value):
                return False
        return not any(each is MISSING for each in bound.values())

    def holds(self, written: n.Node | None) -> bool:
        """Whether a type such as `enable_if_t<...>` can be formed."""
        if not isinstance(written, (n.Name, n.PointerTo)) or (
            isinstance(written, n.Name) and not _may_fail(written)
        ):
            return True
        if isinstance(written, n.PointerTo):
            return self.holds(written.target)
        with self.scope.run.aside():
            formed = expressions.type_value(written, self.scope)
        self.is_sure &= not isinstance(formed, Expr) or formed is MISSING
        return formed is not MISSING


def _may_fail(written: n.Name) -> bool:
    return written.scope is not None or written.arguments is not None


def _renamed(formula: Formula) -> ClassTemplate | None:
    """Return the class template behind an alias that only passes its arguments on."""
    alias = formula.declarations[0]
    if not isinstance(alias, n.Alias) or not isinstance(alias.target, n.Name) or not alias.template:
        return None
    passed = [getattr(getattr(each, "pattern", each), "name", None) for each in alias.target.arguments or ()]
    if passed != [each.name for each in alias.template.parameters]:
        return None
    target = names.resolve(alias.target, formula.scope)
    return target if isinstance(target, ClassTemplate) else None
