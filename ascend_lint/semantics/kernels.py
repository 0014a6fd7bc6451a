"""Evaluates a kernel from its entry, with template arguments from the tiling keys or from a launch."""

from ascend_lint.semantics import (
    blame,
    builtins,
    expressions,
    functions,
    invocation,
    names,
    objects,
    reservations,
    templates,
    types,
)
from ascend_lint.semantics.builds import Undecided, keyed
from ascend_lint.semantics.keys import KERNEL_TYPE, Keys
from ascend_lint.semantics.run import Program, Run
from ascend_lint.semantics.sampling import LAUNCHES_IN_FULL, traits_of
from ascend_lint.semantics.slicing import sliced
from ascend_lint.semantics.trace import Const, Expr, Input
from ascend_lint.semantics.values import VOID, Bound, Function, Overloads, Scope, Source, Value
from ascend_lint.syntax import nodes as n
from ascend_lint.syntax import parser
from ascend_lint.syntax.outline import Chunk


def function_of(chunk: Chunk, scope: Scope) -> Function | None:
    """Return the function that a chunk defines in a namespace or a class."""
    signature = next((each for each in parser.declarations(chunk) if isinstance(each, n.Signature)), None)
    return functions.overloads(chunk.name, [(signature, chunk)], scope).functions[0] if signature else None


def kernel_name(entry: Chunk) -> str:
    """The runtime starts `x_mix_aic` and `x_mix_aiv` together, as the halves of the kernel `x`."""
    return entry.name.removesuffix("_mix_aic").removesuffix("_mix_aiv")


def run_entry(run: Run, chunk: Chunk, keys: Keys | None) -> None:
    function = function_of(chunk, names.namespace(run, chunk.path))
    if function is None:
        return
    scope = Scope(run, function.scope)
    program = Program(kernel_name(chunk), function.signature.name.at)
    if keys and function.template:
        run.has_template_keys = True
        parameters = function.template.parameters
        by_name = all(each.name in keys.rows_by_value for each in parameters)
        for index, parameter in enumerate(parameters):
            column = parameter.name if by_name else "".join(keys.names[index : index + 1])
            value = _key_value(run, keys, column, parameter.name)
            scope.names[parameter.name] = value if parameter.type else builtins.data_type(value, run)
        if KERNEL_TYPE in keys.rows_by_value:
            stated = _key_value(run, keys, KERNEL_TYPE, "")
            if stated.choice:
                raise Undecided(stated.choice)
            if isinstance(stated, Const):
                program.kernel_type, program.type_is_final = run.sdk.kernel_types.get(stated.value), True
    run.launched[program.name] = _evaluate(run, Bound(function, scope), program)


def _key_value(run: Run, keys: Keys, column: str, name: str) -> Expr:
    table = {value: rows & run.build.rows for value, rows in keys.rows_by_value.get(column, {}).items()}
    unlisted = run.build.rows & ~sum(table.values())
    if unlisted:
        table[-1] = table.get(-1, 0) | unlisted
    value = keyed(table)
    return Input(name, "argument") if isinstance(value, Const) and value.value == -1 else value


def launch(node: n.Launch, scope: Scope) -> Value:
    """Evaluate the kernel that host code launches, if it is a template."""
    run = scope.run
    found = names.resolve(node.callee, scope) if isinstance(node.callee, n.Name) else None
    if "launch" in run.context.kinds and node.configuration:
        reservations.launched(node, found, scope)
    if not run.is_host or not isinstance(found, Overloads) or not isinstance(node.callee, n.Name):
        return VOID
    explicit = templates.arguments(node.callee.arguments or [], scope)
    bound = functions.choose(
        found.functions, explicit, expressions.listed(node.arguments, scope, expressions.place)
    )
    if bound is None or bound.function.template is None:
        return VOID
    run.flow.settle_choices()
    arguments = [bound.scope.names.get(each.name, VOID) for each in bound.function.template.parameters]
    identity = (bound.function.chunk, types.key(arguments))
    if identity not in run.instances:
        traits = set(traits_of(bound.function.chunk, arguments))
        if len(run.instances) >= LAUNCHES_IN_FULL and traits <= run.launch_traits:
            return VOID
        run.launch_traits |= traits
        name = f"{found.name}<{', '.join(types.describe(each, 0) for each in arguments)}>"
        run.is_host, host, run.relevance, run.carriers = False, run.relevance, run.kernel_relevance, {}
        with run.aside(is_constant=False):
            run.instances[identity] = _evaluate(run, bound, Program(name, bound.function.signature.name.at))
        run.is_host, run.relevance, run.carriers = True, host, {}
    # The cores may name their kernel differently, but they reach it by the same calls.
    path = tuple(at.site[:3] for at in blame.call_stack(node.at, scope.frame))
    run.launched[path, sum(isinstance(key, tuple) and key[0] == path for key in run.launched)] = (
        run.instances[identity]
    )
    return VOID


def _evaluate(run: Run, bound: Bound, program: Program) -> Program:
    outer, run.program = run.program, program
    head = "".join(bound.function.chunk.head.split()) if bound.function.chunk else ""
    for each in run.sdk.kernel_types.values():
        if each.attribute in head and not program.type_is_final:
            program.kernel_type, program.type_is_final = each, True
    if program.kernel_type is None:
        program.kernel_type = run.stated_types.get(program.name)
    given = unknown_arguments(bound, Source("", "argument"))
    invocation.invoke(bound, None, given, run.root, None, is_root=True)
    program.steps = sliced(run.flow.steps, run.wants)
    run.program = outer
    return program


def unknown_arguments(bound: Bound, source: Source) -> list[Value]:
    return [
        objects.unknown(
            expressions.declared_type(each.type, bound.scope),
            each.name,
            source.part(each.name),
            bound.scope.run.flow.clock,
        )
        for each in bound.function.signature.parameters
        if not each.is_pack
    ]
