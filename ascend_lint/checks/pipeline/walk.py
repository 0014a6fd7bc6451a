"""Follows one path through a program. Inputs stay symbols; each condition on them is answered by choice.

Loop counters and ping-pong indices become plain numbers, so the path shows which buffer each round uses.
"""

from collections.abc import Callable
from random import Random
from typing import NamedTuple

from msgspec import Struct

from ascend_lint.arithmetic import BOOLEAN
from ascend_lint.checks.pipeline.assumptions import Assumptions, Question
from ascend_lint.checks.pipeline.forms import ZERO, Form, Forms
from ascend_lint.checks.pipeline.layout import Arm, Layout
from ascend_lint.semantics.builds import Equals, Keyed
from ascend_lint.semantics.slicing import Slice
from ascend_lint.semantics.trace import (
    SUB_BLOCK,
    UNSET,
    Assign,
    Branch,
    Const,
    Event,
    Expr,
    Input,
    Leave,
    Op,
    Pick,
    Region,
    Step,
    Var,
    parts_of,
)
from ascend_lint.semantics.values import Foreign

MOST_ROUNDS = 20
"""Of a short loop whose bound the path is not free to choose."""
_LOOP_STEPS = 400
_SPARE_STEPS, _STEPS_FOR_EACH = 1500, 6
_SMALL_MODULUS = 4


class Plan(NamedTuple):
    """What a path does wherever it is free to choose."""

    rounds: dict[Region, int]
    wishes: dict[Branch, bool]
    seed: int = 0
    goals: tuple[Arm, ...] = ()
    """The arms that it is for. Their conditions are settled first, lest an earlier question rule them out."""


class _Loop(Struct):
    wanted: int
    done: int = 0
    question: Question | None = None
    is_endless: bool = True


class Walk:
    def __init__(self, layout: Layout, plan: Plan, forms: Forms, row: int, only: Slice | None) -> None:
        self._only = only
        self.arms: dict[Arm, None] = {}
        """Those taken, in order. That of a set would change with the addresses of its objects."""
        self.steps = 0
        self.round = 0
        """Counts the rounds of all loops."""
        self.layout = layout
        self.forms = forms
        self._variables: dict[Var, Form] = {}
        self._most_steps = _SPARE_STEPS + _STEPS_FOR_EACH * layout.size
        self.plan = plan
        self._row = row
        self._random = Random(plan.seed)
        self._assumptions = Assumptions(forms, self._random)
        self._wishes = {branch.condition: side for branch, side in plan.wishes.items()}
        self._fixed: dict[Expr, Form] = {SUB_BLOCK: (0, plan.seed % 2)}
        self._current: dict[Expr, Form] = {}
        """The values that hold only until a loop goes round."""
        self._answers: dict[Expr, bool] = {}
        self._varies = False
        self._loops: list[_Loop] = []

    def run(self, on_event: Callable[[Event], Form | None], on_cut: Callable[[int], None]) -> None:
        """`on_event` may give a call's result. `on_cut` is told the first step of a loop cut short."""
        self._on_event, self._on_cut = on_event, on_cut
        for branch, side in self.plan.goals:
            if not any(type(each) is Var for each in parts_of(branch.condition, set())):
                self.holds(branch.condition, side)
        self._run(self.layout.program)
        del self._on_event, self._on_cut

    def field(self, event: Event, name: str) -> Form:
        value = event.fields.get(name)
        if type(value) is Const:
            return 0, value.value
        return self.value(value) if isinstance(value, Expr) else (self.forms.unknown((event, name)), 0)

    def _run(self, steps: list[Step]) -> Region | None:
        """Return the region that a jump is leaving."""
        only = self._only
        for step in steps:
            if only and step not in only.kept:
                continue
            self.steps += 1
            left = None
            if type(step) is Event:
                result = self._on_event(step)
                if step.result:
                    self._variables[step.result] = result or (self.forms.unknown((step, self.steps)), 0)
            elif type(step) is Assign:
                values = {}
                for variable, value in step.pairs:
                    if not only or variable in only.needed:
                        values[variable] = self.value(value)
                self._variables |= values
            elif type(step) is Branch:
                left = self._run(step.then if self._choose(step) else step.otherwise)
            elif type(step) is Leave:
                return step.region
            elif type(step) is Region:
                left = self._repeat(step) if step.repeats else self._run(step.body)
                left = None if left is step else left
            if left:
                return left
        return None

    def _repeat(self, region: Region) -> Region | None:
        start, loop = self.steps, _Loop(self.plan.rounds[region] if self.steps < self._most_steps else 1)
        self._loops.append(loop)
        while (left := self._run(region.body)) is None:
            loop.done += 1
            self.round += 1
            self._current, self._answers = {}, {}
            is_patient = self.steps < min(self._most_steps, start + _LOOP_STEPS) and not loop.is_endless
            is_late = loop.done > 1 and self.steps > 2 * self._most_steps
            if is_late or loop.done > (MOST_ROUNDS if is_patient else loop.wanted + 2):
                self._on_cut(start)
                break
        self._loops.pop()
        self._assumptions.release(loop.question)
        return left

    def _choose(self, branch: Branch) -> bool:
        if branch in self.layout.tests:
            return self._goes_round(branch.condition, self._loops[-1])
        wish = self.plan.wishes[branch]
        if (ending := self.layout.breaks.get(branch)) is not None:
            loop = self._loops[-1]
            is_time = loop.done + 1 >= loop.wanted + loop.is_endless
            wish = ending == (is_time and (wish == ending or loop.is_endless))
        side = self.holds(branch.condition, wish)
        self.arms[branch, side] = None
        return side

    def _goes_round(self, condition: Expr, loop: _Loop) -> bool:
        assumptions, loop.is_endless = self._assumptions, False
        assumptions.latest = None
        assumptions.release(loop.question)
        goes_on = self.holds(condition, loop.done < loop.wanted, is_pulled=False)
        question: Question | None = assumptions.latest
        if question and goes_on:
            if question == loop.question and loop.done >= loop.wanted:
                # Nothing that the test reads has changed, so it polls or asks an object.
                return False
            assumptions.pull(question, ends=loop.done + 1 >= loop.wanted)
        loop.question = question
        return goes_on

    def holds(self, condition: Expr, wish: bool, is_pulled: bool = True) -> bool:
        """A loop's own test is not pulled, and is asked afresh in each round."""
        if not is_pulled:
            return self._decide(condition, wish, is_pulled)
        answer = self._answers.get(condition)
        if answer is None:
            answer = self._answers[condition] = self._decide(condition, wish, is_pulled)
        # The answer may have come from a variable.
        self._varies = True
        return answer

    def _decide(self, condition: Expr, wish: bool, is_pulled: bool) -> bool:
        if type(condition) is Op and condition.symbol in BOOLEAN:
            symbol, (left, right) = condition.symbol, condition.operands
            if symbol == "&&":
                return self._both(left, right, wish, is_pulled, True)
            if symbol == "||":
                return not self._both(left, right, not wish, is_pulled, False)
            if symbol in ("==", "!=") and _is_zero(right):
                return self.holds(left, wish == (symbol == "!="), is_pulled) == (symbol == "!=")
            return self._assumptions.compare(symbol, self.value(left), self.value(right), wish, is_pulled)
        if type(condition) is Equals:
            return self._assumptions.compare("==", self.value(condition.subject), (0, condition.value), wish)
        if type(condition) is Pick:
            return self.holds(self._picked(condition), wish)
        return self._assumptions.compare("!=", self.value(condition), ZERO, wish, is_pulled)

    def _both(self, left: Expr, right: Expr, wish: bool, is_pulled: bool, sought: bool) -> bool:
        """Whether both are as `sought`. Either of the two may be the one that fails."""
        spares_left = wish or (is_pulled and self._random.random() < 0.3)
        if self.holds(left, spares_left == sought, is_pulled) != sought:
            return False
        return self.holds(right, wish == sought, is_pulled) == sought

    def _picked(self, choice: Pick) -> Expr:
        operands = choice.operands
        index = self.value(operands[0])
        if not index[0]:
            return operands[index[1] + 1] if 0 <= index[1] < len(operands) - 1 else UNSET
        compare, options = self._assumptions.compare, operands[1:]
        return next((each for at, each in enumerate(options) if compare("==", index, (0, at), True)), UNSET)

    def value(self, expression: Expr) -> Form:
        if type(expression) is Const:
            return 0, expression.value
        if type(expression) is Var:
            self._varies = True
            return self._variables.get(expression, ZERO)
        if expression in self._current:
            self._varies = True
            return self._current[expression]
        if expression in self._fixed:
            return self._fixed[expression]
        outer, self._varies = self._varies, False
        if type(expression) is Pick:
            found = self.value(self._picked(expression))
        elif type(expression) is not Op:
            found = self._input(expression)
        elif (symbol := expression.symbol) in BOOLEAN:
            found = self._truth(expression)
        else:
            first, second = expression.operands
            left = self.value(first)
            right = (0, second.value) if type(second) is Const else self.value(second)
            if symbol in "/%&":
                found = self._divided(symbol, left, right)
            else:
                found = self.forms.apply(symbol, left, right)
        if self._varies:
            self._current[expression] = found
        else:
            self._fixed[expression] = found
            self._varies = outer
        return found

    def _divided(self, symbol: str, left: Form, right: Form) -> Form:
        if left[0] and not right[0] and symbol != "/":
            modulus = right[1] + (symbol == "&")
            if 1 < modulus <= _SMALL_MODULUS and (symbol == "%" or modulus != 3):
                return 0, self._assumptions.remainder(left, modulus)
        if right[0] and not left[0] and symbol != "&":
            right = self._assumptions.small(right, 1 + self.plan.seed // 2 % 2)
        return self.forms.apply(symbol, left, right)

    def _truth(self, expression: Expr) -> Form:
        wish = self._wishes.get(expression)
        if wish is None:
            # A guard against a size of 0 is seldom needed.
            is_zero_test = (
                type(expression) is Op and expression.symbol == "==" and _is_zero(expression.operands[1])
            )
            wish = self._random.random() < (0.1 if is_zero_test else 0.5)
        return (0, 1) if self.holds(expression, wish) else ZERO

    def _input(self, value: Expr) -> Form:
        forms = self.forms
        if type(value) is Keyed:
            return 0, next((each for each, rows in value.rows_by_value.items() if rows & self._row), 0)
        if not isinstance(value, Input) or type(value) is Equals:
            return self._truth(value)
        if value.address:
            return self.value(value.address)
        if value.operands:
            return forms.result_of(value.name, tuple(map(self.value, value.operands)))
        if isinstance(value, Foreign):
            return forms.unknown(value), 0
        # A name with blanks only describes a value, and many have the same.
        is_described = value.kind == "unknown" and " " in value.name
        return forms.unknown(value if is_described else value.name, is_described), 0


def _is_zero(value: Expr) -> bool:
    return type(value) is Const and not value.value
