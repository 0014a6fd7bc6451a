"""Overload sets, and choosing the overload that a call means."""

from ascend_lint.semantics import expressions, matching, names, templates, types
from ascend_lint.semantics.builds import decided
from ascend_lint.semantics.trace import FALSE, TRUE, Const, Expr
from ascend_lint.semantics.values import (
    Basic,
    Bound,
    ClassType,
    EnumType,
    Function,
    Listed,
    Namespace,
    Overloads,
    PointerType,
    Scope,
    Value,
)
from ascend_lint.syntax import nodes as n
from ascend_lint.syntax import parser
from ascend_lint.syntax.outline import Chunk
from ascend_lint.syntax.pieces import Span


def overloads(name: str, signatures: list[tuple[n.Signature, Chunk]], scope: Scope) -> Overloads:
    owner = scope if isinstance(scope, ClassType) else None
    found = [
        Function(signature, scope, chunk, owner, signature.templates[-1] if signature.templates else None)
        for signature, chunk in signatures
    ]
    declared = [each for each in found if each.chunk and not each.chunk.body]
    defined = [each for each in found if each not in declared]
    if owner and declared:
        defined += _defined_outside(owner, name)
    for definition in defined:
        definition.declaration = _declaration_of(definition, declared)
    taken = {each.declaration for each in defined}
    return Overloads(name, defined + [each for each in declared if each not in taken])


def special_members(owner: ClassType, prefix: str) -> list[Function]:
    """The constructors, or with a prefix of `~`, the destructor."""
    key = f"{prefix} special"
    if key not in owner.members:
        templates.settle(owner)
        name = prefix + owner.template.name
        signatures = [
            (node, chunk)
            for chunk in (
                owner.definition[1].members_named(name.lstrip("~"), name) if owner.definition else ()
            )
            for node in parser.declarations(chunk)
            if isinstance(node, n.Signature) and node.name.name == name
        ]
        owner.members[key] = overloads(name, signatures, owner)
    found = owner.members[key]
    return found.functions if isinstance(found, Overloads) else []


def _declaration_of(definition: Function, declared: list[Function]) -> Function | None:
    signature = definition.signature
    if signature.name.arguments is not None:
        return None
    alike = [
        each
        for each in declared
        if len(each.signature.parameters) == len(signature.parameters)
        and _template_size(each) == _template_size(definition)
    ]
    written = [each.name for each in signature.parameters]
    return max(alike, key=lambda each: [p.name for p in each.signature.parameters] == written, default=None)


def _template_size(function: Function) -> int:
    return len(function.template.parameters) if function.template else 0


def _defined_outside(owner: ClassType, name: str) -> list[Function]:
    """The definitions written after the class, of the closest specialisation that has any."""
    run = owner.run
    home = owner.definition[1] if owner.definition else None
    chunks = run.context.unit.defined_outside(owner.template.name, name)
    beside = [each for each in chunks if home and home.path[: len(each.path)] == each.path]
    nearest = max((len(each.path) for each in beside), default=0)
    found: list[tuple[int, Function]] = []
    for chunk in [each for each in beside if len(each.path) == nearest] or chunks:
        for signature in parser.declarations(chunk):
            if not isinstance(signature, n.Signature) or not isinstance(signature.name.scope, n.Name):
                continue
            pattern = signature.name.scope.arguments
            levels = signature.templates[_class_levels(signature.name.scope) :]
            parameters = [
                p
                for each in signature.templates[: _class_levels(signature.name.scope)]
                for p in each.parameters
            ]
            match = matching.Match(parameters if pattern is not None else [], owner)
            if pattern is None or (match.all(pattern, owner.arguments) and match.finish()):
                found.append(
                    (
                        match.score,
                        Function(signature, match.scope, chunk, owner, levels[-1] if levels else None),
                    )
                )
    return [each for score, each in found if not any(s > score and _is_twin(each, f) for s, f in found)]


def _is_twin(first: Function, second: Function) -> bool:
    return len(first.signature.parameters) == len(second.signature.parameters) and (
        (first.signature.name.arguments is None) == (second.signature.name.arguments is None)
    )


def _class_levels(qualifier: n.Node | None) -> int:
    if not isinstance(qualifier, n.Name):
        return 0
    return (qualifier.arguments is not None) + _class_levels(qualifier.scope)


def default_of(function: Function, index: int) -> n.Node | None:
    own = function.signature.parameters[index].value
    return own or (function.declaration.signature.parameters[index].value if function.declaration else None)


def template_parameters(function: Function) -> list[n.TemplateParameter]:
    own = function.template.parameters if function.template else []
    earlier = function.declaration.template if function.declaration else None
    if not earlier:
        return own
    return [
        n.TemplateParameter(each.name, each.type, each.default or other.default, each.is_pack)
        for each, other in zip(own, earlier.parameters, strict=False)
    ]


def takes(function: Function, count: int) -> bool:
    signature = function.signature
    parameters = signature.parameters
    if count > len(parameters):
        return signature.open_ended or (bool(parameters) and parameters[-1].is_pack)
    return count == len(parameters) or parameters[count].is_pack or default_of(function, count) is not None


def choose(
    functions: list[Function], explicit: list[Value] | None, given: list[Value], is_contested: bool = False
) -> Bound | None:
    """`is_contested` says that the SDK has a call of this name too, so even a lone overload must fit."""
    candidates = [
        each for each in functions if each.signature.name.arguments is None and takes(each, len(given))
    ]
    is_contested |= len(candidates) > 1
    if len(candidates) == 1 and not is_contested and candidates[0].template is None:
        return Bound(candidates[0], candidates[0].scope)
    if not candidates:
        return None
    # Template libraries ask the same question at every use of a small helper.
    answers = candidates[0].scope.run.chosen
    types_given = map(_seen_by_overloads, given)
    constants = [(each.value, each.origins) if type(each) is Const else each for each in explicit or ()]
    question = (*functions, is_contested, len(given), *types_given, *constants)
    if question not in answers:
        fitting = [bound for each in candidates if (bound := _fit(each, explicit, given, is_contested))]
        best = max(fitting, key=lambda each: each.rank, default=None)
        answers[question] = best and _specialised(best, functions, given)
    return answers[question]


def _seen_by_overloads(given: Value) -> object:
    if given is TRUE or given is FALSE:
        return given
    return _named_at(given) or types.type_of(given)


def _named_at(given: Value) -> Span | None:
    """Where a constant is declared, which for an enumerator is all that tells its type."""
    return given.origins[0].at if type(given) is Const and given.origins else None


def _fit(
    function: Function, explicit: list[Value] | None, given: list[Value], is_contested: bool
) -> Bound | None:
    parameters = template_parameters(function)
    if explicit and len(explicit) > len(parameters) and not any(each.is_pack for each in parameters):
        return None if is_contested else Bound(function, function.scope)
    match = matching.Match(parameters, function.scope)
    if explicit:
        bound = templates.bind(parameters, explicit)
        match.scope.names |= {k: v for k, v in bound.items() if not isinstance(v, Listed) or v.items}
    written = function.signature.parameters
    for index, parameter in enumerate(written[: len(given) + 1]):
        if parameter.is_pack:
            match.pack(parameter.type, [types.type_of(each) for each in given[index:]])
        elif (
            index < len(given)
            and not match.one(parameter.type, types.type_of(given[index]), True)
            and is_contested
        ):
            return None
    undeduced = [p for p in parameters if p.name not in match.scope.names and not p.default and not p.is_pack]
    if not match.finish() and is_contested:
        return None
    if not is_contested:
        return Bound(function, match.scope)
    if any(p.type is not None for p in undeduced) and not written:
        return None
    if not all(map(match.holds, [function.signature.returns, *(each.type for each in parameters)])):
        return None
    closeness = [
        _closeness(p, value, match.scope) for p, value in zip(written, given, strict=False) if not p.is_pack
    ]
    if -1 in closeness:
        return None
    is_loose = function.signature.open_ended or any(each.is_pack for each in written)
    has_body = function.chunk is None or function.chunk.body is not None
    rank = (not undeduced, not is_loose, sum(closeness), match.score, match.is_sure, not parameters, has_body)
    return Bound(function, match.scope, rank)


def _closeness(parameter: n.Variable, given: Value, scope: Scope) -> int:
    """Return 2 for the same type, 1 or 0 for one that converts or is unknown, and -1 for none."""
    with scope.run.aside():
        wanted = expressions.type_value(parameter.type, scope)
    actual = types.type_of(given)
    if isinstance(wanted, ClassType):
        if isinstance(actual, ClassType):
            if actual is wanted:
                return 2
            if akin := [each for each in templates.ancestry(actual) if each.template is wanted.template]:
                return int(any(decided(types.same(each, wanted, scope.run)) is not False for each in akin))
            return (
                0
                if any(takes(each, 1) for each in special_members(wanted, "")) and _may_convert(parameter)
                else -1
            )
        is_known = actual is types.SOME_NUMBER or (isinstance(actual, Basic) and actual.is_certain)
        converts = _may_convert(parameter) and any(takes(each, 1) for each in special_members(wanted, ""))
        return -1 if is_known and not converts else 0
    if isinstance(wanted, EnumType):
        places = [at for _, at in wanted.declaration.members.values()]
        return 2 if actual is wanted or _named_at(given) in places else 1
    if isinstance(wanted, PointerType) and isinstance(actual, PointerType):
        # Another type may fit too, since a cast may have been dropped.
        return 2 if types.same(wanted.target, actual.target, scope.run) is TRUE else 1
    if isinstance(wanted, Basic) and wanted.is_certain:
        if isinstance(actual, ClassType):
            return 0 if names.member(actual, "operator_cast") or not templates.is_fully_known(actual) else -1
        if isinstance(actual, Basic) and actual.is_certain and actual.name != wanted.name:
            bits = scope.run.sdk.type_bits
            return (
                1
                if actual.name in bits and wanted.name in bits
                else -1
                if wanted.written or actual.written
                else 0
            )
        if given is TRUE or given is FALSE:
            return 2 if wanted.name == "bool" else 1
        return 2 if isinstance(actual, Basic) and actual.name == wanted.name else 1
    return 1


def _may_convert(parameter: n.Variable) -> bool:
    return parameter.is_const or not parameter.is_reference


def _specialised(bound: Bound, functions: list[Function], given: list[Value]) -> Bound:
    """Replace a template by its explicit specialisation for these arguments, if there is one."""
    template = bound.function.template
    for each in functions if template else ():
        written = each.signature.name.arguments
        if (
            written is None
            or template is None
            or (not takes(each, len(given)) and len(given) > len(each.signature.parameters))
        ):
            continue
        actual = [bound.scope.names[parameter.name] for parameter in template.parameters]
        pairs = zip(templates.arguments(written, each.scope), actual, strict=False)
        if all(decided(types.same(a, b, each.scope.run)) for a, b in pairs):
            primary = bound.function
            if len(primary.signature.parameters) == len(each.signature.parameters):
                each.declaration = Function(primary.signature, primary.scope, None)
                return Bound(each, each.scope)
    return bound


def by_argument_types(name: str, given: list[Value]) -> list[Function]:
    """The functions that argument-dependent lookup adds."""
    found: list[Function] = []
    for value in given:
        if not isinstance(value, Expr) and isinstance(actual := types.type_of(value), ClassType):
            home: Scope | None = actual
            while home and not isinstance(home, Namespace):
                home = home.parent
            if home and isinstance(more := names.member(home, name), Overloads):
                found += more.functions
    return found
