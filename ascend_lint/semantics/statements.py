"""Executes statements. Each function returns whether control reaches the statement's end."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import partial
from typing import Any

from ascend_lint.semantics import events, expressions, fold, invocation, lifetimes, names, objects, unsigned
from ascend_lint.semantics.builds import TILING_KEY, FewRows, Keyed, Undecided
from ascend_lint.semantics.flow import Target
from ascend_lint.semantics.run import Run
from ascend_lint.semantics.trace import FALSE, TRUE, Const, Expr, Input
from ascend_lint.semantics.values import VOID, Array, Cell, Object, Scope, Thing, Value
from ascend_lint.syntax import nodes as n
from ascend_lint.syntax.mentions import written_names
from ascend_lint.syntax.pieces import Span
from ascend_lint.syntax.source import IDENTIFIER

# A loop with a constant bound is unrolled while it stays this small, so that arrays get filled.
_MAX_UNROLLED_ROUNDS = 16
_MAX_UNROLLED_STEPS = 300
# Taking both arms of each template key can multiply the work.
_MAX_JOINED_STEPS = 15_000
_DISPATCH_DEPTH = 3
_ANY = Input("a condition that is not computed")


@dataclass(eq=False, slots=True)
class _Jump(Thing):
    """Stands in a scope under the name `break` or `continue`."""

    target: Target


def execute(node: n.Node, scope: Scope) -> bool:
    handler = _STATEMENTS.get(type(node))
    if handler:
        return handler(node, scope)
    expressions.place(node, scope)
    return True


def _owned(scope: Scope) -> list[Object]:
    return scope.frame.owned if scope.frame else []


def _sequence(block: n.Block, scope: Scope) -> bool:
    kept, temporaries = (scope.frame.kept, scope.frame.temporaries) if scope.frame else (None, None)
    for each in block.statements:
        if kept is None or each in kept:
            scope.run.steps_taken += 1
            handler = _STATEMENTS.get(type(each))
            if handler is None:
                expressions.place(each, scope)
            elif not handler(each, scope):
                return False
            if temporaries:
                lifetimes.end_statement(scope)
    return True


def _block(node: n.Block, outer: Scope) -> bool:
    if not node.declares:
        return _sequence(node, outer)
    scope, owned = outer.child(), _owned(outer)
    mark = len(owned)
    goes_on = _sequence(node, scope)
    if len(owned) > mark:
        if goes_on:
            lifetimes.end_locals(mark, scope)
        del owned[mark:]
    return goes_on


def _declare(node: n.Declare, scope: Scope) -> bool:
    for each in node.declarations:
        names.declare_local(each, scope)
    return True


def _arm(node: n.Node | None, scope: Scope) -> Value | None:
    return VOID if node is None or execute(node, scope) else None


def _condition(node: n.If, scope: Scope) -> Expr:
    run, frame = scope.run, scope.frame
    # A dispatch over hundreds of keys is passed again by each of them.
    is_dispatch = frame and not frame.this and run.depth <= _DISPATCH_DEPTH and not run.is_host
    key = (node, frame.at, frame.caller and frame.caller.at) if is_dispatch and frame else None
    if key in run.build.refuted:
        return FALSE
    if node.is_constexpr and not run.is_constant:
        with run.aside():
            condition = expressions.number(node.condition, scope)
    else:
        condition = expressions.number(node.condition, scope)
        lifetimes.end_statement(scope)
    if key and type(condition) is Const and not condition.value and not run.has_tested_core:
        is_fixed = (
            node.is_constexpr or node.at.piece.text.find(TILING_KEY, node.at.start, node.at.start + 30) >= 0
        )
        run.refuted.update([key] if is_fixed and not run.is_constant else ())
    return condition


def _if(node: n.If, scope: Scope) -> bool:
    run = scope.run
    while True:
        condition = _condition(node, scope)
        if not isinstance(condition, Const):
            break
        chosen = node.then if condition.value else node.otherwise
        if chosen is None or len(chosen.statements) != 1 or not isinstance(chosen.statements[0], n.If):
            return chosen is None or execute(chosen, scope)
        if scope.frame and scope.frame.kept is not None and chosen.statements[0] not in scope.frame.kept:
            return True
        node = chosen.statements[0]
    _settle_if_it_matters(condition, node.at, scope)
    then, otherwise = node.then, node.otherwise
    return (
        run.flow.branch(condition, lambda: _arm(then, scope), lambda: _arm(otherwise, scope), node.at)
        is not None
    )


def _settle_if_it_matters(condition: Expr, at: Span, scope: Scope) -> None:
    """Where the build chooses between whole kernels, each is evaluated on its own."""
    run = scope.run
    if run.flow.joins_builds:
        if isinstance(condition.choice, Keyed) and run.steps_taken > _MAX_JOINED_STEPS:
            raise Undecided(FewRows(condition.choice))
    elif condition.choice:
        is_inside = run.is_in_stage or (scope.frame and scope.frame.this)
        is_dispatch = not (is_inside and isinstance(condition.choice, Keyed))
        if is_dispatch and run.relevance.mentions_event(at):
            raise Undecided(condition.choice, at)
        run.has_open_key |= TILING_KEY in repr(condition)


def _jump(target: Target, result: Value, at: Span, scope: Scope) -> bool:
    lifetimes.end_statement(scope)
    lifetimes.end_locals(target.owned_mark, scope)
    scope.run.flow.leave(target, result, at)
    return False


def _return(node: n.Return, scope: Scope) -> bool:
    if not scope.frame or not scope.frame.target:
        return True
    return _jump(
        scope.frame.target, invocation.returned(node.value, scope) if node.value else VOID, node.at, scope
    )


def _break(node: n.Break | n.Continue, scope: Scope) -> bool:
    jump = names.lookup(scope, "break" if isinstance(node, n.Break) else "continue")
    return _jump(jump.target, VOID, node.at, scope) if isinstance(jump, _Jump) else True


def _with_target(word: str, outer: Scope, body: Callable[[Scope], bool]) -> bool:
    flow, scope = outer.run.flow, outer.child()
    target = flow.open(len(_owned(scope)))
    scope.names[word] = _Jump(target)
    return flow.close(target, VOID if body(scope) else None) is not None


def _round(node: n.Loop, scope: Scope) -> bool:
    goes_on = _with_target("continue", scope, lambda inner: execute(node.body, inner))
    return goes_on and (node.step is None or _is_sketched(node, scope.run) or execute(node.step, scope))


def _is_sketched(node: n.Loop, run: Run) -> bool:
    """Whether its condition and step are left out. `while (Iterate())` may do all of a kernel's work."""
    return run.is_sketch and not run.is_constant and not any(map(run.relevance.mentions_event, node.head))


def _loop(node: n.Loop, outer: Scope) -> bool:
    return _with_target("break", outer, lambda scope: _unroll(node, scope))


def _unroll(node: n.Loop, scope: Scope) -> bool:
    run = scope.run
    if not node.tests_first:
        runs_once = isinstance(node.condition, n.Number) and not node.condition.value
        return _round(node, scope) if runs_once else _repeat(node, scope)
    if run.is_sketch and not run.is_constant:
        return _repeat(node, scope)
    budget = run.steps_taken + _MAX_UNROLLED_STEPS
    while (rounds := _rounds_left(node.condition, scope, budget)) is not None:
        if not rounds:
            return True
        run.descend("a loop")
        run.depth -= 1
        if not _round(node, scope):
            return False
    return _repeat(node, scope)


def _rounds_left(condition: n.Node | None, scope: Scope, budget: int) -> int | None:
    """Make a loop's test, and estimate its rounds. None, with the test undone, unless it is unrolled."""
    if not isinstance(condition, n.Binary) or any(sign in condition.at.text for sign in ("++", "--")):
        return None
    run = scope.run
    before = run.flow.open(0)
    rounds = _gap(condition, scope)
    is_long = rounds and not run.is_constant and (rounds > _MAX_UNROLLED_ROUNDS or run.steps_taken > budget)
    if rounds is None or is_long:
        run.flow.take_back(before)
        return None
    return rounds


def _gap(test: n.Binary, scope: Scope) -> int | None:
    if test.symbol not in unsigned.SEES_SIGN:
        holds = expressions.number(test, scope)
        return holds.value if isinstance(holds, Const) else None
    left, right = expressions.number(test.left, scope), expressions.number(test.right, scope)
    holds, gap = unsigned.binary(test, left, right, scope), fold.binary("-", left, right)
    if isinstance(holds, Const) and not holds.value:
        return 0
    return max(1, abs(gap.value)) if isinstance(holds, Const) and isinstance(gap, Const) else None


def _repeat(node: n.Loop, outer: Scope) -> bool:
    run = outer.run
    flow = run.flow

    def test(target: Target, scope: Scope) -> bool:
        is_sketched = _is_sketched(node, run)
        condition = (
            _ANY if is_sketched else expressions.number(node.condition, scope) if node.condition else TRUE
        )
        if condition.choice:
            condition = fold.without_choice(condition)
        return (
            flow.branch(condition, lambda: VOID, lambda: flow.leave(target, VOID, node.at), node.at)
            is not None
        )

    def round_(target: Target) -> Value | None:
        scope = outer.child()
        scope.names["break"] = _Jump(target)
        if node.tests_first:
            return VOID if test(target, scope) and _round(node, scope) else None
        return VOID if _round(node, scope) and test(target, scope) else None

    varying = run.context.varying.get(node.at)
    if varying is None:
        varying = run.context.varying[node.at] = set().union(*written_names(node.at.text))
    return flow.loop(round_, varying, run.relevance.written_below(node.at), len(_owned(outer)), node.at)


def _range_loop(node: n.RangeLoop, outer: Scope) -> bool:
    loop = n.Loop(n.Unknown(), None, node.body, node.at)
    whole = expressions.place(node.range, outer)
    items = objects.parts(whole, outer.run)
    if type(whole) is Object:
        # Only a wrapper of one array, as `std::array` is, tells its range without being asked.
        items = objects.parts(items[0], outer.run) if [*map(type, items)] == [Array] else []

    def rounds(scope: Scope) -> bool:
        if not 0 < len(items) <= _MAX_UNROLLED_ROUNDS:
            names.bind(node.variable, Input(getattr(node.variable, "name", "an element")), scope)
            return _repeat(loop, scope)
        for item in items:
            names.bind(node.variable, item, scope)
            if not _round(loop, scope):
                return False
        return True

    return _with_target("break", outer, rounds)


def _switch(node: n.Switch, outer: Scope) -> bool:
    subject = expressions.number(node.subject, outer)
    labelled = [index for index, (label, _) in enumerate(node.cases) if label]
    default = next((index for index, (label, _) in enumerate(node.cases) if not label), len(node.cases))

    def run_from(index: int, scope: Scope) -> Value | None:
        inner = scope.child()
        return VOID if all(_sequence(body, inner) for _, body in node.cases[index:]) else None

    def dispatch(remaining: list[int], scope: Scope) -> Value | None:
        matches: Expr = FALSE
        for count, index in enumerate(remaining, 1):
            label, body = node.cases[index]
            matches = fold.binary(
                "||", matches, fold.binary("==", subject, expressions.number(label or node, scope))
            )
            if (body.statements or index + 1 not in remaining) and not (
                isinstance(matches, Const) and not matches.value
            ):
                _settle_if_it_matters(matches, node.at, scope)
                arms = partial(run_from, index, scope), partial(dispatch, remaining[count:], scope)
                return scope.run.flow.branch(matches, *arms, node.at)
        return run_from(default, scope)

    return _with_target("break", outer, lambda scope: dispatch(labelled, scope) is not None)


def _damaged(node: n.Damaged, scope: Scope) -> bool:
    run = scope.run
    events.damaged(node.at, scope)
    own_text = node.at.text.partition("{")[0] if node.inner else node.at.text
    for name in dict.fromkeys(IDENTIFIER.findall(own_text)):
        if name in written_names(own_text)[0] or not node.inner:
            found = names.lookup(scope, name)
            if isinstance(found, Cell):
                objects.forget(found, "a statement that does not parse", run)
    for each in node.inner:
        run.flow.branch(
            Input("a condition that does not parse"), partial(_arm, each, scope), lambda: VOID, node.at
        )
    return True


_STATEMENTS: dict[type, Callable[[Any, Scope], bool]] = {
    n.Block: _block,
    n.Declare: _declare,
    n.If: _if,
    n.Loop: _loop,
    n.RangeLoop: _range_loop,
    n.Switch: _switch,
    n.Return: _return,
    n.Break: _break,
    n.Continue: _break,
    n.Damaged: _damaged,
}
