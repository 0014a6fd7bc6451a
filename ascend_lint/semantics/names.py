"""Name lookup: from a name in a scope to what it declares."""

from ascend_lint.semantics import (
    builtins,
    construction,
    expressions,
    fold,
    functions,
    objects,
    operands,
    templates,
    views,
)
from ascend_lint.semantics.builds import Undecided
from ascend_lint.semantics.run import Run
from ascend_lint.semantics.trace import Const, Expr, Input, Origin
from ascend_lint.semantics.values import (
    MISSING,
    Array,
    Basic,
    Cell,
    ClassType,
    EnumType,
    Field,
    Formula,
    Namespace,
    Object,
    Overloads,
    Scope,
    TypeChoice,
    Value,
)
from ascend_lint.syntax import nodes as n
from ascend_lint.syntax import parser
from ascend_lint.syntax.outline import Chunk
from ascend_lint.syntax.pieces import Span


def lookup(scope: Scope, name: str) -> Value | None:
    current = scope
    while type(current) is Scope:
        if name in current.names:
            return current.names[name]
        if current.usings:
            for used in current.usings:
                if (found := member(used, name)) is not None:
                    return found
        if current.parent is None:
            return provided(scope.run, name)
        current = current.parent
    found = current.names.get(name)
    if found is None and name not in current.absent:
        found = member(current, name)
        if found is None:
            found = lookup(current.parent, name) if current.parent else provided(scope.run, name)
        run = scope.run
        if name not in run.declaring and name not in run.given and not name.startswith("__lint_"):
            if found is None:
                current.absent.add(name)
            else:
                current.names[name] = found
    return found


def provided(run: Run, name: str) -> Value | None:
    """Return what the toolkit or the compiler declares."""
    found = member(run.prelude, name)
    return builtins.named(run, name) if found is None else found


def resolve(node: n.Name, scope: Scope) -> Value | None:
    """Look a name up, leaving its own template arguments aside. None means that nothing declares it."""
    if node.scope is None:
        return lookup(scope, node.name)
    run = scope.run
    owner = run.root if type(node.scope) is n.Global else expressions.type_value(node.scope, scope)
    if owner is MISSING:
        return MISSING
    if isinstance(owner, TypeChoice) and owner.selector.choice:
        raise Undecided(owner.selector.choice)
    if isinstance(owner, Scope) and (found := member(owner, node.name)) is not None:
        return found
    if isinstance(owner, ClassType):
        return MISSING if templates.is_fully_known(owner) else Input(f"{owner.template.name}::{node.name}")
    is_namespace = isinstance(owner, Namespace) or (
        isinstance(owner, Basic) and owner.written is None and not owner.is_certain
    )
    if is_namespace:
        return provided(run, node.name)
    if (
        run.sdk.traces_tensors
        and isinstance(owner, Basic)
        and (found := operands.member_type(owner, node.name))
    ):
        return found
    if isinstance(owner, Basic) and owner.written is None:
        return fold.Enumerator(f"{owner.name}::{node.name}")
    return Input(f"{getattr(owner, 'name', 'type')}::{node.name}")


def is_in_toolkit(name: n.Name, run: Run) -> bool:
    qualifier = name.scope
    while isinstance(qualifier, n.Name):
        if qualifier.name in run.sdk.namespaces or qualifier.name in run.sdk.types:
            return True
        qualifier = qualifier.scope
    return False


def member(owner: Scope, name: str) -> Value | None:
    if type(owner) is not ClassType and type(owner) is not Namespace:
        return _enumerator(owner, name) if type(owner) is EnumType else None
    if name not in owner.members:
        if isinstance(owner, ClassType):
            templates.settle(owner)
        # While a declaration is evaluated, its own name means whatever it hides.
        owner.members[name] = None
        with owner.run.declaring.of(name):
            found = _in_namespace(owner, name) if isinstance(owner, Namespace) else _in_class(owner, name)
        owner.members[name] = found
    return owner.members[name]


def namespace(run: Run, path: tuple[str, ...]) -> Namespace:
    if path not in run.namespaces:
        run.namespaces[path] = Namespace(run, namespace(run, path[:-1]), path, is_prelude=False)
    return run.namespaces[path]


def _in_namespace(owner: Namespace, name: str) -> Value | None:
    run = owner.run
    if owner.is_prelude:
        return _declared(run.context.prelude.declared((), name), name, owner)
    unit = run.context.unit
    overloads = []
    for path, chunks in unit.visible(owner.path, name):
        if not chunks:
            return namespace(run, (*path, name))
        if path == owner.path:
            outside = unit.defined_outside(path[-1], name) if path else []
            found = _declared(chunks + outside, name, owner)
        else:
            found = member(namespace(run, path), name)
        if isinstance(found, Overloads):
            overloads += found.functions
        elif found is not None and not overloads:
            return found
    return Overloads(name, list(dict.fromkeys(overloads))) if overloads else None


def _in_class(owner: ClassType, name: str) -> Value | None:
    if owner.definition is None:
        return None
    if name == owner.template.name:
        return owner
    chunks = owner.definition[1].members_named(name)
    found = _declared(chunks, name, owner) if chunks else None
    if found is None:
        for base in templates.bases(owner):
            if isinstance(base, ClassType) and (found := member(base, name)) is not None:
                break
    return found


def _declared(chunks: list[Chunk], name: str, scope: Scope) -> Value | None:
    if len(chunks) == 1 and type(scope) is ClassType and len(nodes := parser.declarations(chunks[0])) == 1:
        only = nodes[0]
        if type(only) is n.Variable and only.name == name and not only.is_static:
            return Field(only, scope)
    signatures: list[tuple[n.Signature, Chunk]] = []
    classes: list[tuple[n.ClassHead, Chunk]] = []
    others: list[n.Alias | n.Variable] = []
    for chunk in chunks:
        for node in parser.declarations(chunk):
            if isinstance(node, n.Signature) and node.name.name == name:
                signatures.append((node, chunk))
            elif isinstance(node, n.ClassHead) and (node.name or chunk.name) == name:
                classes.append((node, chunk))
            elif isinstance(node, n.Enum) and (
                node.name == name or (name in node.members and not node.scoped)
            ):
                enumeration = _enum_type(node, scope)
                return enumeration if node.name == name else _enumerator(enumeration, name)
            elif isinstance(node, (n.Alias, n.Variable)) and node.name == name:
                others.append(node)
    if signatures:
        found = functions.overloads(name, signatures, scope)
        # `using Base::name;` adds to them.
        used = (resolve(each, scope) for each in map(_used_name, others) if each)
        found.functions += (each for more in used if isinstance(more, Overloads) for each in more.functions)
        return found
    if classes:
        return templates.declare_class(name, classes, scope)
    if not others:
        return None
    node = next((each for each in others if isinstance(each, n.Alias) or each.value), others[0])
    if isinstance(node, n.Variable) and node.is_static and not node.value and isinstance(scope, ClassType):
        outside = scope.run.context.unit.defined_outside(scope.template.name, name)
        defined = (
            each for chunk in outside for each in parser.declarations(chunk) if isinstance(each, n.Variable)
        )
        return define(next(defined, node), scope)
    if _brings_in_sdk_name(node, scope):
        return None
    if node.template:
        return Formula(others, scope)
    if isinstance(node, n.Variable) and isinstance(scope, ClassType) and not node.is_static:
        return Field(node, scope)
    return define(node, scope)


def _brings_in_sdk_name(node: n.Node, scope: Scope) -> bool:
    """Whether this is a `using AscendC::Name;` of something that the project does not declare."""
    used = _used_name(node)
    return used is not None and resolve(used, scope) is None


def _used_name(node: n.Node) -> n.Name | None:
    if not isinstance(node, n.Alias) or not isinstance(node.target, n.Name) or node.template:
        return None
    return node.target if node.target.name == node.name and node.target.arguments is None else None


def define(node: n.Alias | n.Variable, scope: Scope) -> Value:
    """Evaluate an alias, a constant or a global variable."""
    run = scope.run
    if node in run.context.constants:
        return run.context.constants[node]
    run.descend(node.name)
    run.has_variables |= isinstance(node, n.Variable) and not node.is_const
    with run.aside(is_constant=isinstance(node, n.Alias) or node.is_const):
        if isinstance(node, n.Alias):
            value = expressions.type_value(node.target, scope)
        else:
            value = objects.declare(node, scope, birth=0)
    run.depth -= 1
    if (
        isinstance(node, n.Variable)
        and node.is_const
        and isinstance(node.value, n.Number)
        and isinstance(value, Cell)
        and getattr(value.type, "name", "") == getattr(node.type, "name", None)
    ):
        run.context.constants[node] = value
    return value


def declare_local(node: n.Node, scope: Scope) -> None:
    if isinstance(node, n.Variable) and node.is_static and not node.is_const:
        outside, key = scope.run.outside, f"static {id(node)}"
        if key not in outside:
            with scope.run.aside(is_constant=False):
                given = [expressions.place(node.value, scope)] if node.value else []
                outside[key] = construction.create(
                    expressions.declared_type(node.type, scope), node.name, given, 0, scope, node.at
                )
        scope.names[node.name] = outside[key]
    elif isinstance(node, n.Variable):
        scope.names[node.name] = objects.declare(node, scope, scope.run.flow.clock)
        views.note(node, scope)
        if scope.frame and node.name in scope.frame.changed:
            objects.distrust(scope.names[node.name], scope.run)
    elif isinstance(node, n.Alias) and not _brings_in_sdk_name(node, scope):
        scope.names[node.name] = define(node, scope)
    elif isinstance(node, n.Enum):
        enumeration = scope.names[node.name] = _enum_type(node, scope)
        for name in () if node.scoped else node.members:
            scope.names[name] = _enumerator(enumeration, name) or MISSING
    elif isinstance(node, n.UsingNamespace):
        used = expressions.type_value(node.target, scope)
        scope.usings += (used,) if isinstance(used, Namespace) else ()
    elif isinstance(node, n.Unpack):
        bind(node, expressions.value(node.value, scope), scope)


def bind(node: n.Node, whole: Value, scope: Scope) -> None:
    """Give a value to the variable of a range loop, or to a structured binding."""
    if not getattr(node, "is_reference", True) and isinstance(whole, (Cell, Object, Array)):
        whole = construction.copied(whole, getattr(node, "name", ""), scope.run.flow.clock, scope.run)
    if isinstance(node, n.Variable):
        scope.names[node.name] = whole
    elif isinstance(node, n.Unpack):
        parts = objects.parts(whole, scope.run)
        for index, name in enumerate(node.names):
            scope.names[name] = (
                parts[index] if index < len(parts) else Input(name, want=getattr(whole, "want", None))
            )


def named_constant(value: Expr, name: str, at: Span) -> Expr:
    if isinstance(value, Const):
        return Const(value.value, fold.merged((Origin(name, at, value.value),), value.origins))
    return value


def _enum_type(node: n.Enum, scope: Scope) -> EnumType:
    key = f"enum {id(node)}"
    found = scope.names.get(key)
    if not isinstance(found, EnumType):
        found = scope.names[key] = EnumType(scope.captured(), node)
    return found


def _enumerator(owner: EnumType, name: str) -> Value | None:
    members, shared = owner.declaration.members, owner.run.context.constants
    if name not in members:
        return None
    if (owner.declaration, name) in shared:
        return shared[owner.declaration, name]
    if not owner.names:
        value: Expr = Const(-1)
        owner.names[""] = value
        with owner.run.declaring.of(), owner.run.aside():
            for each, (written, at) in members.items():
                value = expressions.number(written, owner) if written else fold.binary("+", value, Const(1))
                owner.names[each] = named_constant(value, each, at)
                value = Const(value.value) if isinstance(value, Const) else value
        if all(written is None or isinstance(written, n.Number) for written, _ in members.values()):
            shared.update(((owner.declaration, each), owner.names[each]) for each in members)
    return owner.names.get(name)
