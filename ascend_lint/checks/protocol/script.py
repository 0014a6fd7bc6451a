"""Writes a Trace's program as a Python function, since a kernel is run on many inputs.

The text holds only integers and numbered names: nothing of the linted source gets into it. Programs with
the same text behave alike, so it also serves as the key under which builds share their runs.
"""

from collections.abc import Callable, Sequence
from functools import lru_cache
from typing import Any

from ascend_lint.arithmetic import BINARY, BOOLEAN
from ascend_lint.semantics.builds import Keyed
from ascend_lint.semantics.trace import (
    BLOCK,
    BLOCKS,
    FALSE,
    SUB_BLOCK,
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
    steps_in,
)

Log = list[tuple[int, int]]
"""Each event's number with its flag id. A narrated run adds ~n with the arm that branch n took."""
Function = Callable[[Sequence[int], int, int, int, int, Log], int]
"""Takes the inputs, their slope, the block, the sub-block, the loop rounds allowed and the log.

Returns the rounds that are left, or -1 if they ran out.
"""

Operation = tuple[str, int | str, int | str, str]
"""An operator, its operands and its result. The operator `=` passes a value on."""

_SILENT = "pass #"
_HELPERS = {"/": "divide", "%": "remainder", "<<": "left", ">>": "right", "*": "multiply"}
_WORDS = {"&&": "(1 if {} and {} else 0)", "||": "(1 if {} or {} else 0)"}
_Term = tuple[int | str, int]
"""A number or a Python name, with a bit for each variable that it is computed from."""


class Numbering:
    """Numbers what the programs of one Trace share."""

    def __init__(self, counted_per_block: int) -> None:
        """`counted_per_block` is what each block adds to `GetBlockNum()`."""
        self.inputs: dict[tuple[object, ...], int] = {}
        self.input_values: list[Input] = []
        self.events: dict[Event, int] = {}
        self.counted_per_block = counted_per_block

    def of_input(self, value: Input) -> int:
        """Loads from different tensors, or from different fixed places, are different inputs."""
        fixed = (each for each in value.operands if _is_fixed(each))
        key = (value.name, *(each.value if isinstance(each, Const) else repr(each) for each in fixed))
        if key not in self.inputs:
            self.inputs[key] = len(self.inputs)
            self.input_values.append(value)
        return self.inputs[key]


def _is_aiv_index(value: Op) -> bool:
    """A test of it sets blocks apart, and not the two AIVs of each."""
    doubled, added = value.operands
    is_doubled = isinstance(doubled, Op) and doubled.symbol == "*" and doubled.operands[0] is BLOCK
    return is_doubled and added is SUB_BLOCK and value.symbol == "+" and repr(doubled.operands[1]) == "2"


def _is_fixed(operand: Expr) -> bool:
    return isinstance(operand, Const) or (
        isinstance(operand, Input) and operand.kind == "unknown" and not operand.operands
    )


def _iterations(loop: Region) -> dict[Branch, Input]:
    """The test of `while (mm.Iterate())`, with the call. Its value says how often it answers yes."""
    return {
        step: call
        for step in loop.body
        if isinstance(step, Branch) and step.at == loop.at and isinstance(step.condition, Op)
        for call, other in [step.condition.operands]
        if step.condition.symbol == "!=" and other is FALSE
        if isinstance(call, Input) and call.name.endswith("()")
    }


class Script:
    def __init__(
        self,
        program: list[Step],
        row: int,
        wanted: set[Event],
        numbering: Numbering,
    ) -> None:
        self.program = program
        self.branches: dict[Branch, str] = {}
        """Those that are decided at run time, with the names of their conditions."""
        self.operations: list[Operation] = []
        self.reads: set[int] = set()
        """The numbers of its inputs."""
        self._row = row
        self._wanted = wanted
        self.numbering = numbering
        self._variables: dict[Var, int] = {}
        self._regions: dict[Region, int] = {}
        self._counted: dict[Branch, tuple[str, Input]] = {}
        """The loop tests that ask an object, each with the name of its counter and the call."""
        self._fixed: dict[Expr, _Term] = {BLOCK: ("block", 0), SUB_BLOCK: ("sub", 0)}
        self._current: dict[Expr, _Term] = {}
        """What has been computed from variables, and still holds at this point."""
        self._head: list[str] = []
        self._lines: list[str] = []
        self._indent = " "
        self._names = 0
        self._write(program)
        variables = [f"v{each}" for each in self._variables.values()]
        self.text = "\n".join(
            [
                "def run(inputs, slope, block, sub, rounds, log):",
                f" {' = '.join(['leaving', *variables])} = 0",
                " aiv = 2 * block + sub",
                *self._head,
                *self._lines,
                " return rounds",
            ]
        )

    def _line(self, text: str) -> None:
        self._lines.append(self._indent + text)

    def _write(self, steps: list[Step]) -> set[Region]:
        """Return the regions that the steps may leave."""
        left: set[Region] = set()
        indent, may_have_left = self._indent, False
        for step in steps:
            if may_have_left:
                self._indent = indent
                self._line("if not leaving:")
                self._indent += " "
                self._line("pass")
            leaves = self._step(step)
            left |= leaves
            may_have_left = bool(leaves)
        self._indent = indent
        return left

    def _step(self, step: Step) -> set[Region]:
        if isinstance(step, Branch):
            return self._branch(step)
        if isinstance(step, Region):
            return self._region(step)
        if isinstance(step, Leave):
            self._line(f"leaving = {self._regions[step.region]}")
            return {step.region}
        if isinstance(step, Assign):
            self._assign(step)
        elif step in self._wanted:
            number = self.numbering.events.setdefault(step, len(self.numbering.events))
            flag = self._term(step.fields["id"])[0] if "id" in step.fields else 0
            self._line(f"log.append(({number}, {flag}))")
        return set()

    def _assign(self, step: Assign) -> None:
        if step.pairs:
            values = [self._term(value)[0] for _, value in step.pairs]
            names = [str(self._term(variable)[0]) for variable, _ in step.pairs]
            self.operations += (("=", value, 0, name) for name, value in zip(names, values, strict=True))
            self._line(f"{', '.join(names)} = {', '.join(map(str, values))}")
            self._forget([step])

    def _forget(self, steps: list[Step]) -> None:
        changed = 0
        for step in steps_in(steps):
            for variable, _ in step.pairs if isinstance(step, Assign) else ():
                changed |= self._term(variable)[1]
        if changed:
            self._current = {value: term for value, term in self._current.items() if not term[1] & changed}

    def _nested(self, steps: list[Step], first: str) -> set[Region]:
        before = dict(self._current)
        self._indent += " "
        self._line(first)
        left = self._write(steps)
        self._indent = self._indent[:-1]
        self._current = before
        return left

    def _branch(self, step: Branch) -> set[Region]:
        condition = self._term(step.condition)[0]
        if isinstance(condition, int):
            return self._write(step.then if condition else step.otherwise)
        note = f"{_SILENT}log.append(({~len(self.branches)}, {{}}))"
        self.branches[step] = condition
        if step in self._counted:
            counter, call = self._counted[step]
            condition = f"({counter} := {counter} + 1) <= {self._term(call)[0]}"
        self._line(f"if {condition}:")
        left = self._nested(step.then, note.format(1))
        self._line("else:")
        left |= self._nested(step.otherwise, note.format(0))
        if self._current:
            self._forget([step])
        return left

    def _region(self, step: Region) -> set[Region]:
        number = self._regions[step] = len(self._regions) + 1
        if step.repeats:
            self._forget(step.body)
            for test, call in _iterations(step).items():
                self._counted[test] = f"asked{number}", call
                self._line(f"asked{number} = 0")
            self._line("while not leaving:")
            left = self._nested(step.body, "if (rounds := rounds - 1) < 0: return -1")
        else:
            before = dict(self._current)
            left = self._write(step.body)
            self._current = {
                value: term for value, term in before.items() if self._current.get(value) == term
            }
        self._line(f"if leaving == {number}: leaving = 0")
        return left - {step}

    def _term(self, value: Expr) -> _Term:
        if isinstance(value, Const):
            return value.value, 0
        term = self._fixed.get(value) or self._current.get(value)
        if term is None:
            term = self._compute(value)
            (self._current if term[1] and not isinstance(value, Var) else self._fixed)[value] = term
        return term

    def _compute(self, value: Expr) -> _Term:
        if isinstance(value, Var):
            number = self._variables[value] = len(self._variables)
            return f"v{number}", 1 << number
        if isinstance(value, Keyed):
            return next((each for each, rows in value.rows_by_value.items() if rows & self._row), 0), 0
        if isinstance(value, Op):
            return self._operation(value)
        if isinstance(value, Pick):
            return self._pick(value)
        assert isinstance(value, Input)
        # An element of a table grows with its index, or not, as the run chooses.
        operands = [self._term(each) for each in value.operands if not _is_fixed(each)]
        self.reads.add(number := self.numbering.of_input(value))
        given = f"inputs[{number}]"
        growth = f" + slope * ({' + '.join(str(each) for each, _ in operands)})" if operands else ""
        factor = f" * {self.numbering.counted_per_block}" if value is BLOCKS else ""
        term = self._named(given + factor + growth, operands)
        self.operations += (("=", each, 0, str(term[0])) for each, _ in ((given, 0), *operands))
        return term

    def _operation(self, value: Op) -> _Term:
        if _is_aiv_index(value):
            return "aiv", 0
        symbol, left = value.symbol, self._term(value.operands[0])
        if isinstance(left[0], int) and symbol == ("||" if left[0] else "&&"):
            return int(bool(left[0])), 0
        right = self._term(value.operands[1])
        a, b = left[0], right[0]
        if isinstance(a, int) and isinstance(b, int):
            return BINARY[symbol](a, b), 0
        if symbol in ("/", "%") and (isinstance(b, str) or b > 0):
            # Python rounds down where C rounds to zero, so only a negative operand needs the helper.
            is_plain = f"{a} >= 0" if isinstance(b, int) else f"{a} >= 0 < {b}"
            text = f"{a} {symbol.replace('/', '//')} {b} if {is_plain} else {_HELPERS[symbol]}({a}, {b})"
        elif symbol in _HELPERS and not (symbol == "*" and not (left[1] and right[1])):
            text = f"{_HELPERS[symbol]}({a}, {b})"
        else:
            text = _WORDS.get(symbol, f"{{}} {symbol} {{}}").format(a, b)
        term = self._named(text, [left, right])
        self.operations.append((symbol, a, b, str(term[0])))
        return term

    def _pick(self, value: Pick) -> _Term:
        selector, options = self._term(value.operands[0]), value.operands[1:]
        if isinstance(selector[0], int):
            return self._term(options[selector[0] % len(options)])
        terms = [self._term(each) for each in options]
        listed = ", ".join(str(each) for each, _ in terms)
        text = f"({listed},)[{selector[0]} % {len(terms)}]"
        if len(terms) == 2 and getattr(value.operands[0], "symbol", "") in BOOLEAN:
            text = f"{terms[1][0]} if {selector[0]} else {terms[0][0]}"
        term = self._named(text, [selector, *terms])
        self.operations += (("=", each, 0, str(term[0])) for each, _ in (selector, *terms))
        return term

    def _named(self, text: str, operands: list[_Term]) -> _Term:
        variables = 0
        for _, each in operands:
            variables |= each
        self._names += 1
        name = f"t{self._names}"
        if variables:
            self._line(f"{name} = {text}")
        else:
            self._head.append(f" {name} = {text}")
        return name, variables


@lru_cache(maxsize=16)
def compiled(text: str, narrates: bool) -> Function | None:
    """Return None if the program nests more deeply than Python allows."""
    text = text.replace(_SILENT, "") if narrates else text
    scope: dict[str, Any] = {name: BINARY[symbol] for symbol, name in _HELPERS.items()}
    scope["__builtins__"] = {}
    try:
        exec(compile(text, "<trace>", "exec"), scope)
    except SyntaxError, MemoryError:
        return None
    function: Function = scope["run"]
    return function
