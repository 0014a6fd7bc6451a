"""The names that the compiler and the build define, and the `__lint_` names that the prelude uses."""

from ascend_lint.semantics import (
    events,
    expressions,
    fold,
    names,
    objects,
    registers,
    reservations,
    templates,
    types,
)
from ascend_lint.semantics.builds import CORE_TYPE, BuildInput, decided
from ascend_lint.semantics.run import Run
from ascend_lint.semantics.trace import BLOCK, BLOCKS, FALSE, SUB_BLOCK, TRUE, Const, Expr, Input
from ascend_lint.semantics.values import INTEGER_TYPES, VOID, Basic, ClassType, Scope, TypeChoice, Value
from ascend_lint.syntax import nodes as n

PRELUDE_PATH = "<prelude>"

_SPELLINGS = {"int": "int32_t", "char": "int8_t", "ssize_t": "int64_t", "uintptr_t": "uint64_t"}
_CORE_CODES = {"AIC": 1, "AIV": 2}


def named(run: Run, name: str) -> Value | None:
    if name.startswith("__lint_"):
        return _core_value(run, name) if "block" in name else None
    sdk = run.sdk
    spelling = _SPELLINGS.get(name, name)
    if spelling in sdk.type_bits or spelling in sdk.types:
        return INTEGER_TYPES.get(spelling) or run.toolkit_types.setdefault(spelling, Basic(spelling))
    if name in ("block_idx", "block_num"):
        return BLOCK if name == "block_idx" else BLOCKS
    if name not in run.given:
        if name != CORE_TYPE and (run.is_open or not sdk.is_build_input(name)):
            return None
        run.given[name] = _given(run, name)
    if run.declaring:
        run.premises[_input_of(name)] = run.build.says(_input_of(name), run.core)
    return run.given[name]


def _input_of(name: str) -> str:
    return "ORIG_" + name if name.startswith("DTYPE_") else name


def _given(run: Run, name: str) -> Value:
    if name == CORE_TYPE:
        run.has_tested_core = True
        return Input(name) if run.context.capacities else Const(_CORE_CODES.get(run.core, 0))
    key = _input_of(name)
    value = run.build.values.get(key)
    if value is None:
        return BuildInput(key, run.build.excluded.get(key, frozenset()))
    return Const(value) if key == name else data_type(Const(value), run)


def data_type(code: Expr, run: Run) -> Value:
    if not isinstance(code, Const):
        return code
    name = run.sdk.type_of_code.get(code.value)
    return Basic(name) if name else types.SOME_TYPE


def _core_value(run: Run, name: str) -> Value:
    if name == "__lint_blocks":
        return BLOCKS
    aivs = 1
    if run.core == "AIV":
        stated = run.program.kernel_type
        aivs = run.program.assumed_aivs = max(1, stated.aiv) if stated else 2
    if name == "__lint_sub_blocks":
        return Const(aivs)
    if name == "__lint_sub_block":
        return SUB_BLOCK if aivs > 1 else FALSE
    return fold.AIV_BLOCK if aivs > 1 else BLOCK


def call(node: n.Call, callee: n.Name, scope: Scope) -> Value:
    run, name = scope.run, callee.name.removeprefix("__lint_")
    if name == "with_element_of":
        pointer, made = (expressions.place(each, scope) for each in node.arguments)
        return reservations.with_element_of(pointer, made, scope)
    if name == "pointed_to":
        return reservations.pointed_to(expressions.place(node.arguments[0], scope), scope) or Input(name)
    if name == "simd":
        return registers.block(node, scope)
    if name == "register_matmul":
        return _register_matmul(node, scope)
    if name == "has_template_keys":
        return Const(run.has_template_keys)
    if name == "kernel_type":
        return _state_kernel_type(node, scope)
    given = templates.arguments(callee.arguments or [], scope)
    if name == "tiling":
        whole = Input("tiling", "argument")
        return objects.viewed_as(whole, given[0], run) if given and isinstance(given[0], ClassType) else whole
    if name == "conditional" and len(given) == 3:
        return _conditional(expressions.as_number(given[0], scope), given[1], given[2])
    if name in ("is_number", "is_empty") and given:
        return _trait(name, given[0], run)
    if len(given) != 2:
        return Input(name)
    if name == "same":
        return types.same(given[0], given[1], run)
    derived, base = given
    if isinstance(derived, ClassType):
        # An argument that the build decides may make a class the same as another.
        found: Expr = FALSE
        for each in templates.ancestry(derived):
            is_akin = isinstance(base, ClassType) and each.template is base.template
            found = fold.binary("||", found, types.same(each, base, run)) if is_akin else found
        if found is TRUE or base in templates.ancestry(derived) or templates.is_fully_known(derived):
            return found
    return Input(f"{types.describe(derived)} derives from {types.describe(base)}", "argument")


def _trait(name: str, subject: Value, run: Run) -> Expr:
    if isinstance(subject, ClassType) and templates.is_fully_known(subject):
        return Const(name == "is_empty" and not objects.all_fields(subject))
    if subject is types.SOME_NUMBER or (isinstance(subject, Basic) and subject.name in run.sdk.type_bits):
        is_integer = subject is types.SOME_NUMBER or "int" in getattr(subject, "name", "")
        return (
            FALSE
            if name == "is_empty"
            else TRUE
            if is_integer
            else Input(f"{name}<{types.describe(subject)}>")
        )
    return Input(f"{name}<{types.describe(subject)}>", "argument")


def _conditional(condition: Expr, then: Value, otherwise: Value) -> Value:
    condition = fold.truth(condition)
    if not isinstance(condition, Const) and isinstance(then, Basic) and isinstance(otherwise, Basic):
        is_alike = then.name == otherwise.name
        name = then.name if is_alike else f"{then.name} or {otherwise.name}"
        return TypeChoice(name, is_alike and then.is_certain, selector=condition, options=(otherwise, then))
    verdict = decided(condition)
    return (
        Input("a type that unknown arguments choose") if verdict is None else then if verdict else otherwise
    )


def _state_kernel_type(node: n.Call, scope: Scope) -> Value:
    run = scope.run
    code, is_for_key = (expressions.number(each, scope) for each in node.arguments[-2:])
    run.flow.settle_choices()
    if decided(fold.binary(">=", code, FALSE)) and isinstance(code, Const) and not run.program.type_is_final:
        run.program.kernel_type = run.sdk.kernel_types.get(code.value)
        run.program.type_is_final = bool(decided(is_for_key))
    return VOID


def _register_matmul(node: n.Call, scope: Scope) -> Value:
    """Return whether this core stays inside the registration."""
    run = scope.run
    macros = run.context.macros
    if run.core not in _CORE_CODES or run.is_open:
        return FALSE
    if "ASCENDC_CUBE_ONLY" in macros:
        return TRUE if run.core == "AIV" else FALSE
    is_asked = node.arguments and run.context.may_set_flags and not run.is_sketch
    operands = _operand_types(node.arguments[0], scope) if is_asked else []
    shared = [names.member(each, "ibShare") if isinstance(each, ClassType) else None for each in operands[:2]]
    both_shared = len(shared) == 2 and all(
        getattr(getattr(each, "value", None), "value", 0) for each in shared
    )
    ssbuffer = macros.get("ENABLE_CV_COMM_VIA_SSBUF")
    fields = {
        "objects": Const((len(node.arguments) + 1) // 2),
        "shares_inputs": Const(both_shared),
        "uses_ssbuffer": Const(ssbuffer is not None and ssbuffer.body.text in ("1", "true")),
    }
    events.emit("matmul-registration", "REGIST_MATMUL_OBJ", fields, node.at, scope)
    if run.context.unit.mentions("enableMixDualMaster"):
        # Then the AIC may go on, and only the Matmul configuration would tell.
        events.unfollowed("REGIST_MATMUL_OBJ with enableMixDualMaster", node.at, scope)
        return FALSE
    return TRUE if run.core == "AIC" else FALSE


def _operand_types(matmul: n.Node, scope: Scope) -> list[Value]:
    actual = types.type_of(expressions.place(matmul, scope))
    if not isinstance(actual, Basic) or not actual.written:
        return []
    written, home = actual.written
    return templates.arguments(written[:2], home)
