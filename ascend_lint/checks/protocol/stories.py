"""Puts a run that goes wrong into words."""

from ascend_lint.checks.counters import AIC
from ascend_lint.checks.hits import blamed
from ascend_lint.checks.kernel import BARRIER
from ascend_lint.checks.protocol.faults import HANGS, Fault, Kind
from ascend_lint.checks.protocol.machine import Core, Move
from ascend_lint.checks.protocol.parting import Parting, Replay
from ascend_lint.checks.protocol.runner import Runner, Trial
from ascend_lint.results import Location, Remark
from ascend_lint.semantics.blame import written_site
from ascend_lint.semantics.trace import Branch, Const, Input

_MOST_NAMED = 4
_LONGEST_BUILD, _LONGEST_INPUTS = 40, 80


def core_in_words(core: Core, trial: Trial) -> str:
    name = "the AIC" if core.name == AIC else core.name
    return name if trial.values[0] == 1 else f"{name} of block {core.block}"


def _spelling(value: Input) -> str:
    name = value.name.removeprefix("tiling.")
    indices = value.operands if name.count("[]") == len(value.operands) else ()
    for each in indices:
        name = name.replace("[]", f"[{each.value if isinstance(each, Const) else '...'}]", 1)
    return name


def inputs_in_words(runner: Runner, trial: Trial) -> str:
    """Such as `with 2 blocks and tiles = 1`; empty where the run depends on nothing."""
    given = list(zip(runner.inputs, trial.values, strict=True))[1:]
    named = given if len(given) <= _MOST_NAMED else [each for each in given if each[1] != 1]
    words = [f"{trial.values[0]} blocks"] * (trial.values[0] > 1)
    words += (f"{_spelling(each)} = {value}" for each, value in named)
    if len(named) < len(given):
        words.append("every other input 1" if named else "every input 1")
    return f"with {' and '.join(filter(None, [', '.join(words[:-1]), words[-1]]))}" if words else ""


def condition_in_words(runner: Runner, trial: Trial, names_inputs: bool) -> str:
    """The build and the inputs, short enough for a message. The story names them in full."""
    builds = runner.kernel.trace.builds
    build = "" if not builds else f"for {builds[0]}" if len(builds[0]) <= _LONGEST_BUILD else "in some builds"
    inputs = inputs_in_words(runner, trial) * names_inputs
    return f"{build} {inputs if len(inputs) <= _LONGEST_INPUTS else 'with some inputs'}".strip()


def place_of(runner: Runner, move: Move) -> Location:
    return blamed(runner.events[move.action.event], "id").location


def call_in_words(runner: Runner, move: Move) -> str:
    event = runner.events[move.action.event]
    if event.kind == BARRIER:
        return f"{'signals' if move.action.is_set else 'waits'} here in {event.name}"
    return (
        f"sets flag {move.action.id} here" if move.action.is_set else f"waits here for flag {move.action.id}"
    )


def story(runner: Runner, fault: Fault, trial: Trial, parting: Parting | None) -> list[Remark]:
    def step(move: Move, ending: str = "") -> Remark:
        words = f"{core_in_words(move.core, trial)} {call_in_words(runner, move)}{ending}"
        return Remark(place_of(runner, move), words)

    def turn(branch: Branch | None, words: str) -> list[Remark]:
        return [Remark(written_site(branch.at).location, words)] if branch and branch.at else []

    build = "".join(f" ({each})" for each in runner.kernel.trace.builds[:1])
    start = f"the kernel{build} starts {inputs_in_words(runner, trial)}".strip()
    steps = [Remark(written_site(runner.kernel.trace.at).location, start)]
    absent = core_in_words(fault.absent, trial) if fault.absent else ""
    if fault.kind is Kind.CYCLE:
        steps += (step(each) for each in (fault.move, *fault.others[:-1]))
        steps.append(step(fault.others[-1], ", but only after its own wait has returned"))
    elif fault.kind is Kind.STARVED:
        steps += (step(each, " for the last time") for each in fault.others)
        giver = fault.absent and _last_chance(runner, fault, trial)
        steps += turn(giver, f"{absent} turns away here, and sets it no more")
        steps.append(step(fault.move, ", which never comes"))
    elif fault.kind in (Kind.SKIPPED_SET, Kind.SKIPPED_WAIT):
        steps += turn(parting and parting.branch, f"{absent} takes the other way here")
        is_one_call = fault.others[0].action.event == fault.move.action.event
        steps += [] if is_one_call else [step(fault.move, f", and {absent} does not")]
        steps.append(
            step(fault.others[0], ", for ever" if fault.kind in HANGS else f", and {absent} keeps it")
        )
    elif fault.kind is Kind.LEFTOVER:
        steps += (step(each, " for the last time") for each in fault.others)
        steps.append(step(fault.move, f", and {absent} exits without taking it"))
    elif fault.kind in (Kind.OVERFLOW, Kind.BACKLOG):
        steps.append(step(fault.move, f", while {absent} still holds 15 of its signals"))
    else:
        steps += (step(fault.others[0]), step(fault.move, ", before that signal is taken as meant"))
    return steps


def _last_chance(runner: Runner, fault: Fault, trial: Trial) -> Branch | None:
    if fault.absent is None or not fault.others:
        return None
    return Replay(runner, trial).last_turn(fault.absent, fault.others[0].action.event)
