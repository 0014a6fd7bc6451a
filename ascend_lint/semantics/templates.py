"""Template arguments: binding them, and choosing among specialisations."""

from collections.abc import Callable

from ascend_lint.semantics import expressions, matching, names, types
from ascend_lint.semantics.trace import Input
from ascend_lint.semantics.values import (
    MISSING,
    Basic,
    ClassTemplate,
    ClassType,
    Formula,
    Listed,
    Scope,
    Value,
)
from ascend_lint.syntax import nodes as n
from ascend_lint.syntax.outline import Chunk


def declare_class(name: str, declarations: list[tuple[n.ClassHead, Chunk]], scope: Scope) -> Value:
    primaries = [head.template for head, _ in declarations if head.template and head.template.pattern is None]
    # Default arguments stand on the first declaration only.
    primary = max(primaries, key=lambda each: sum(bool(p.default) for p in each.parameters), default=None)
    is_template = any(head.template for head, _ in declarations)
    template = ClassTemplate(name, declarations, scope, primary.parameters if primary else None)
    return template if is_template else ClassType(template, [])


def arguments(nodes: list[n.Node], scope: Scope) -> list[Value]:
    run = scope.run
    if run.is_constant and not run.is_unevaluated:
        return expressions.listed(nodes, scope, expressions.value)
    with run.aside():
        return expressions.listed(nodes, scope, expressions.value)


def instantiate(template: Value, nodes: list[n.Node], scope: Scope) -> Value:
    if isinstance(template, ClassType):
        template = template.template
    if isinstance(template, Basic) and template.written is None:
        return Basic(template.name, template.is_certain, (nodes, scope.captured()), None, template.is_toolkit)
    if not isinstance(template, (ClassTemplate, Formula)):
        return template
    return apply(template, arguments(nodes, scope))


def apply(template: ClassTemplate | Formula, given: list[Value]) -> Value:
    key = types.key(given)
    found = template.instances.get(key)
    if found is not None:
        return found
    with template.scope.run.declaring.of():
        if isinstance(template, Formula):
            template.instances[key] = Input("a template that refers to itself")
            found = _evaluate_formula(template, given)
        else:
            found = _instance(template, _with_defaults(template.parameters or [], given, template.scope))
    template.instances[key] = found
    return found


def _instance(template: ClassTemplate, complete: list[Value]) -> Value:
    if any(each is MISSING for each in complete):
        return MISSING
    # Inside a class its own name is that of the instance, unless a template is expected.
    wanted = {index for index, each in enumerate(template.parameters or ()) if each.is_template}
    complete = [
        each.template if index in wanted and isinstance(each, ClassType) else each
        for index, each in enumerate(complete)
    ]
    key = types.key(complete)
    if key not in template.instances:
        template.instances[key] = ClassType(template, complete)
    return template.instances[key]


def _with_defaults(parameters: list[n.TemplateParameter], given: list[Value], outer: Scope) -> list[Value]:
    if len(given) >= len(parameters):
        return given
    scope, complete = Scope(outer.run, outer), list(given)
    for index, parameter in enumerate(parameters):
        if parameter.is_pack:
            break
        if index == len(complete):
            complete += (
                arguments([parameter.default], scope) if parameter.default else [Input(parameter.name)]
            )
        scope.names[parameter.name] = complete[index]
    return complete


def bind(parameters: list[n.TemplateParameter], given: list[Value]) -> dict[str, Value]:
    bound: dict[str, Value] = {}
    for index, parameter in enumerate(parameters):
        if parameter.is_pack:
            bound[parameter.name] = Listed(given[index:])
        elif index < len(given):
            bound[parameter.name] = given[index]
    return bound


def _choose[Declaration](
    declarations: list[Declaration],
    template_of: Callable[[Declaration], n.Template | None],
    given: list[Value],
    scope: Scope,
) -> tuple[Declaration, dict[str, Value]] | None:
    """Return the most specialised declaration that fits, or None if unknown arguments leave it open."""
    fitting: list[tuple[int, bool, Declaration, dict[str, Value]]] = []
    for declaration in declarations:
        template = template_of(declaration)
        if template is None or template.pattern is None:
            fitting.append((-1, True, declaration, bind(template.parameters if template else [], given)))
            continue
        match = matching.Match(template.parameters, scope)
        if match.all(template.pattern, given) and match.finish():
            fitting.append((match.score, match.is_sure, declaration, match.scope.names))
    best = max(fitting, key=lambda each: each[:2], default=None)
    if best is None or (not best[1] and len(fitting) > 1):
        return None
    return best[2], best[3]


def _evaluate_formula(formula: Formula, given: list[Value]) -> Value:
    primary = formula.declarations[0].template
    complete = _with_defaults(primary.parameters if primary else [], given, formula.scope)
    if any(each is MISSING for each in complete):
        return MISSING
    chosen = _choose(formula.declarations, lambda each: each.template, complete, formula.scope)
    if chosen is None:
        return Input(formula.declarations[0].name)
    scope = Scope(formula.scope.run, formula.scope)
    scope.names = chosen[1]
    return names.define(chosen[0], scope)


def settle(owner: ClassType) -> None:
    if owner.is_settled:
        return
    owner.is_settled = True
    template = owner.template
    defined = [each for each in template.declarations if each[1].body]
    if len(defined) > 1:
        # A primary template that only asserts is never the one meant.
        defined = [(head, chunk) for head, chunk in defined if not _only_asserts(head, chunk)]
    owner.run.descend(template.name)
    with owner.run.declaring.of():
        chosen = _choose(defined, lambda each: each[0].template, owner.arguments, template.scope)
    owner.run.depth -= 1
    if chosen:
        owner.definition = chosen[0]
        owner.names.update(chosen[1])


def _only_asserts(head: n.ClassHead, chunk: Chunk) -> bool:
    is_primary = head.template is not None and head.template.pattern is None
    return is_primary and not chunk.members and not head.bases and "static_assert" in chunk.at.text


def bases(owner: ClassType) -> list[Value]:
    if owner.bases is None:
        settle(owner)
        owner.bases = []
        if owner.definition and owner.definition[0].bases:
            # Looked up outside the class, so that its own members are not taken for absent too early.
            scope = Scope(owner.run, owner.parent)
            template = owner.definition[0].template
            scope.names = {
                p.name: owner.names[p.name]
                for p in (template.parameters if template else ())
                if p.name in owner.names
            }
            owner.run.descend(owner.template.name)
            with owner.run.declaring.of(), owner.run.aside():
                found = expressions.listed(owner.definition[0].bases, scope, expressions.type_value)
            owner.run.depth -= 1
            owner.bases = [Input("a base") if _is_endless(owner, base) else base for base in found]
    return owner.bases


def _is_endless(owner: ClassType, base: Value) -> bool:
    """A trait that peels its argument layer by layer never gets to the bottom of an unknown one."""
    if not isinstance(base, ClassType) or base.template is not owner.template:
        return False
    return base is owner or (
        len(base.arguments) == len(owner.arguments)
        and any(
            _is_unknown(own) and _is_unknown(its) and its not in owner.arguments
            for own, its in zip(owner.arguments, base.arguments, strict=True)
        )
    )


def _is_unknown(value: Value) -> bool:
    return isinstance(value, Input) or (isinstance(value, Basic) and not value.is_certain)


def ancestry(owner: ClassType) -> list[ClassType]:
    """The class and all its known bases."""
    found = [owner]
    for each in found:
        found += (base for base in bases(each) if isinstance(base, ClassType) and base not in found)
        owner.run.descend(owner.template.name)
        owner.run.depth -= 1
        if len(found) > 100:
            break
    return found


def namesakes(owner: ClassType, name: str) -> list[Chunk]:
    """The members of a class and of its bases that may have a name."""
    if owner.lineage is None:
        owner.lineage = [each.definition[1] for each in ancestry(owner) if each.definition]
    return [member for each in owner.lineage for member in each.members_named(name)]


def is_fully_known(owner: ClassType) -> bool:
    return all(
        each.definition is not None and all(isinstance(base, ClassType) for base in bases(each))
        for each in ancestry(owner)
    )
