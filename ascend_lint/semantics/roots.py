"""Evaluates code that no entry reaches. Whatever a caller would supply is a symbol."""

from collections.abc import Callable, Iterable

from ascend_lint.semantics import (
    events,
    expressions,
    functions,
    invocation,
    kernels,
    names,
    statements,
    templates,
    touches,
)
from ascend_lint.semantics.builds import CORE_TYPE
from ascend_lint.semantics.run import Context, Program, Run
from ascend_lint.semantics.slicing import sliced
from ascend_lint.semantics.trace import Const, Input
from ascend_lint.semantics.values import (
    Bound,
    ClassTemplate,
    ClassType,
    Frame,
    Function,
    Listed,
    Object,
    Overloads,
    Scope,
    Source,
    Value,
)
from ascend_lint.syntax import nodes as n
from ascend_lint.syntax import parser
from ascend_lint.syntax.outline import Chunk
from ascend_lint.syntax.pieces import Span

FREE_CODE = "functions and statements"

_CORES = ("AIC", "AIV")


def group_name(chunk: Chunk) -> str:
    owner = chunk.owner
    if owner is None:
        return "".join(chunk.qualifiers[-1:]) or FREE_CODE
    # Specialisations share a name, so their place tells them apart.
    return (
        f"{owner.name}@{owner.at.site.start}"
        if owner.head.count("<") > 1 and f"{owner.name}<" in "".join(owner.head.split()).partition(":")[0]
        else owner.name
    )


def _own_code(context: Context, path: str) -> list[Chunk]:
    """A file's functions, and its bare statements if there is an event among them."""
    files = [file for file in context.unit.files if file.outline.piece.file.path == path]
    bare = [each for file in files for each in file.statements]
    has_event = any(context.relevance.mentions_event(each.at) for each in bare)
    return (bare if has_event else []) + [each for file in files for each in file.outline.functions]


def _matters(chunk: Chunk, context: Context) -> bool:
    return chunk.kind == "statement" or chunk in context.relevance.reaching


def groups(context: Context, path: str, is_wanted: Callable[[Span], bool]) -> dict[str, Span]:
    """Name the classes of a file that hold wanted code. Its free code counts as one more."""
    wanted = (each for each in _own_code(context, path) if _matters(each, context) and is_wanted(each.at))
    return {group_name(each): each.at for each in reversed(list(wanted))}


class Group:
    def __init__(self, path: str, name: str) -> None:
        self._path = path
        self._name = name
        self._added: set[int] = set()
        self._visited: set[int] = set()
        self._called: set[Chunk] = set()

    def _members(self, context: Context) -> list[Chunk]:
        return [each for each in _own_code(context, self._path) if group_name(each) == self._name]

    def run(self, run: Run) -> None:
        members = self._members(run.context)
        outermost = run.relevance.outermost(set(members))
        chosen = [
            each
            for each in members
            if each.kind == "statement" or each in outermost or each.at.site.start in self._added
        ]
        if chosen:
            # What only prepares the object goes first, and the destructor last.
            chosen.sort(key=lambda each: (each.name.startswith("~"), _matters(each, run.context)))
            run_functions(run, self._name, chosen)
            self._visited.update(each.at.site.start for each in members if each in run.visited)
        self._called |= run.visited

    def is_loose(self, contexts: Iterable[Context]) -> bool:
        """Whether it is a file's free code, or leaves out some of that, which the toolkit may call back."""
        return self._name == FREE_CODE or any(
            group_name(each) == FREE_CODE and _matters(each, context) and each not in self._called
            for context in contexts
            for each in _own_code(context, self._path)
        )

    def add_unvisited(self, contexts: Iterable[Context], is_wanted: Callable[[Span], bool]) -> bool:
        done = self._visited | self._added
        left = {
            chunk.at.site.start
            for context in contexts
            for chunk in self._members(context)
            if chunk.kind == "function" and _matters(chunk, context) and is_wanted(chunk.at)
        }
        self._added |= left - done
        return bool(left - done)


def run_functions(run: Run, name: str, group: list[Chunk]) -> None:
    """Run the functions of one class on one object, or a file's free functions and bare statements."""
    run.is_open = not run.is_host
    run.program = Program(name.partition("@")[0], group[0].at)
    owner = _class_of(group[0], run) if run.is_open and name != FREE_CODE else None
    this = Object(owner, 0, Source(name, "unknown", keeps_defaults=True)) if owner else None
    fragment = Scope(run, run.root, Frame(None, None))
    if this and owner:
        for constructor in functions.special_members(owner, "")[-1:]:
            _run_function(constructor, this)
    for chunk in group:
        if chunk.kind == "statement":
            statements.execute(parser.statements(chunk.at), fragment)
        elif chunk not in run.visited and (function := _function(chunk, owner, run)):
            _run_function(function, this)
            # The callers that are not seen may order anything between two of these.
            events.emit(touches.UNKNOWN_ORDER, chunk.name, {}, chunk.at, fragment)
    if run.is_open:
        run.program.steps = sliced(run.flow.steps, run.wants, with_conditions=False)
        run.launched[name] = run.program


def _symbols(parameters: list[n.TemplateParameter], scope: Scope) -> dict[str, Value]:
    bound: dict[str, Value] = {}
    for each in parameters:
        if isinstance(each.default, n.Name) and each.default.name == CORE_TYPE:
            bound[each.name] = expressions.value(each.default, scope)
        else:
            bound[each.name] = Listed([]) if each.is_pack else Input(each.name)
    return bound


def _class_of(function: Chunk, run: Run) -> ClassType | None:
    if function.owner:
        return _open_class(function.owner, run)
    if not function.qualifiers:
        return None
    found = names.lookup(names.namespace(run, function.path), function.qualifiers[-1])
    template = found.template if isinstance(found, ClassType) else found
    if not isinstance(template, ClassTemplate):
        return None
    holders = [chunk for _, chunk in template.declarations if chunk.members_named(function.name)]
    nearby = [chunk for chunk in holders if chunk.at.piece is function.at.piece]
    return _open_class((nearby or holders)[0], run) if holders else None


def _open_class(chunk: Chunk, run: Run) -> ClassType | None:
    outer = _open_class(chunk.owner, run) if chunk.owner else names.namespace(run, chunk.path)
    head = next((each for each in parser.declarations(chunk) if isinstance(each, n.ClassHead)), None)
    found = names.member(outer, chunk.name) if outer else None
    if head is None or outer is None or head.template is None or not isinstance(found, ClassTemplate):
        return found if isinstance(found, ClassType) else None
    scope = Scope(run, outer)
    scope.names = _symbols(head.template.parameters, outer)
    pattern = head.template.pattern
    made = ClassType(
        found, list(scope.names.values()) if pattern is None else templates.arguments(pattern, scope)
    )
    made.is_settled, made.definition = True, (head, chunk)
    made.names.update(scope.names)
    return made


def _function(chunk: Chunk, owner: ClassType | None, run: Run) -> Function | None:
    if owner is None:
        return kernels.function_of(chunk, names.namespace(run, chunk.path))
    if chunk.name.lstrip("~") == owner.template.name:
        candidates = functions.special_members(owner, chunk.name.removesuffix(owner.template.name))
    else:
        found = names.member(owner, chunk.name)
        candidates = found.functions if isinstance(found, Overloads) else []
    return next((each for each in candidates if each.chunk is chunk), None) or kernels.function_of(
        chunk, owner
    )


def _run_function(function: Function, this: Object | None) -> None:
    run = function.scope.run
    written = templates.arguments(function.signature.name.arguments or [], function.scope)
    for each in [*written, *(function.owner.arguments if function.owner else ())]:
        # A specialisation for one kind of core runs on no other.
        if (
            isinstance(each, Const)
            and each.origins
            and each.origins[0].name in _CORES
            and each.origins[0].name != run.core
        ):
            return
    scope = Scope(run, function.scope)
    scope.names = _symbols(functions.template_parameters(function), scope)
    bound = Bound(function, scope)
    given = kernels.unknown_arguments(bound, Source("", "unknown"))
    invocation.invoke(bound, this, given, run.root, None, is_root=True)
