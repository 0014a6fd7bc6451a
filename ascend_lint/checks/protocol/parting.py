"""Finds the branch at which a core turned away from a call."""

from collections.abc import Iterable
from typing import NamedTuple

from ascend_lint.checks.counters import kind_of
from ascend_lint.checks.protocol.inputs import BY_BLOCK, BY_SUB_BLOCK, numbers_in, sources
from ascend_lint.checks.protocol.machine import Core
from ascend_lint.checks.protocol.runner import Runner, Trial
from ascend_lint.results import Remark
from ascend_lint.semantics.blame import written_site
from ascend_lint.semantics.trace import (
    BLOCKS,
    SUB_BLOCK,
    Branch,
    Event,
    Input,
    Leave,
    Region,
    Step,
    Var,
    parts_of,
)
from ascend_lint.syntax.pieces import Span


class Parting(NamedTuple):
    branch: Branch
    is_by_block: bool
    is_by_sub_block: bool
    inputs: list[Input]
    """The launch arguments and unknown values that its condition reads."""
    arm: list[Step]
    """The one that leads away from the call."""


def deciding(program: list[Step], event: Event) -> set[Branch]:
    """The branches that enclose an event, or a jump out of a region that does."""
    paths: dict[Step, tuple[Step, ...]] = {}
    pending: list[tuple[list[Step], tuple[Step, ...]]] = [(program, ())]
    for steps, path in pending:
        for step in steps:
            if isinstance(step, Branch):
                pending.append((step.then + step.otherwise, (*path, step)))
            elif isinstance(step, Region):
                pending.append((step.body, (*path, step)))
            elif step is event or isinstance(step, Leave):
                paths[step] = path
    own = paths.get(event, ())
    jumps = (path for step, path in paths.items() if isinstance(step, Leave) and step.region in own)
    return {each for path in (own, *jumps) for each in path if isinstance(each, Branch)}


def aiv1_turn(program: list[Step], event: Event) -> Span | None:
    """The last test of the sub-block index alone on the way to a call."""
    tests = (
        each.at
        for each in deciding(program, event)
        if each.at
        and {part for part in parts_of(each.condition, set()) if isinstance(part, Input | Var)} == {SUB_BLOCK}
    )
    return max(tests, key=lambda each: (each.piece is event.calls[0].piece, each.start), default=None)


def turn_in_words(turn: Span) -> Remark:
    return Remark(written_site(turn).location, "AIV1 takes the other way here")


class Replay:
    """One run again, with the arm that each branch took."""

    def __init__(self, runner: Runner, trial: Trial) -> None:
        self._runner = runner
        self._logs = runner.model.logs(trial, narrates=True)[0] or {}

    def _turns(self, core: Core, event: int) -> list[tuple[Branch, int]]:
        script = self._runner.scripts[kind_of(core.name)]
        branches, fitting = list(script.branches), deciding(script.program, self._runner.events[event])
        taken = ((branches[~number], arm) for number, arm in self._logs.get(core, ()) if number < 0)
        return [each for each in taken if each[0] in fitting]

    def last_turn(self, core: Core, event: int) -> Branch | None:
        """Where a core last had the chance of making a call."""
        turns = self._turns(core, event)
        return turns[-1][0] if turns else None

    def parting(self, makes: Core, skips: Core, event: int) -> Parting | None:
        """Where two cores with the same program first go different ways, on the way to a call."""
        pairs: Iterable[tuple[tuple[Branch, int], tuple[Branch, int]]] = zip(
            self._turns(makes, event), self._turns(skips, event), strict=False
        )
        branch, arm = next((mine for mine, theirs in pairs if mine != theirs), (None, 0))
        if branch is None:
            return None
        script, inputs = self._runner.scripts[kind_of(makes.name)], self._runner.inputs
        bits = sources(script).get(script.branches[branch], 0)
        read = [inputs[each] for each in numbers_in(bits) if inputs[each] is not BLOCKS]
        is_by_sub_block = bool(bits & BY_SUB_BLOCK) and makes.block == skips.block
        is_by_block = bool(bits & BY_BLOCK) and not is_by_sub_block
        return Parting(branch, is_by_block, is_by_sub_block, read, branch.otherwise if arm else branch.then)
