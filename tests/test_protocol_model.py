"""The verdict on small random protocols agrees with a plain search of all interleavings.

The search below shares no code with the linter. It has one block: an AIC and two AIVs.
"""

import random
from collections import Counter
from pathlib import Path

import pytest
from marked_kernels import lint_files

from ascend_lint.catalog import load_catalog
from ascend_lint.checks.counters import Action
from ascend_lint.checks.protocol import machine
from ascend_lint.checks.protocol.machine import Core, Machine

CORES = ("AIC", "AIV0", "AIV1")
PIPES = {"AIC": ("", "PIPE_FIX", "PIPE_MTE2"), "AIV": ("", "PIPE_V", "PIPE_MTE3")}


def route(core, mode, flag):
    """Return the cores that must all set, and the counters that then rise."""
    if mode == 4:
        if core == "AIC":
            return [core], [("AIV1" if flag >= 16 else "AIV0", "intra", flag % 16)]
        return [core], [("AIC", "intra", flag + 16 * (core == "AIV1"))]
    team, others = (["AIC"], ["AIV0", "AIV1"]) if core == "AIC" else (["AIV0", "AIV1"], ["AIC"])
    return team, [(each, "ffts", flag) for each in (others if mode == 2 else team)]


def counter_of(core, mode, flag):
    return core, "intra" if mode == 4 else "ffts", flag


def explore(programs, capacity):
    """Return what is left in each final state, None for a hang; and whether some run never overflows."""
    calls = [(core, *call) for core in CORES for call in programs[core]]

    def signals(done):
        """For each counter: the signals that have arrived, the most that one core has set, and the waits."""
        made = Counter(calls[each][:4] for each in done)
        arrived, sent, taken = Counter(), Counter(), Counter()
        for (core, is_set, mode, flag), times in made.items():
            if not is_set:
                taken[counter_of(core, mode, flag)] += times
                continue
            team, counters = route(core, mode, flag)
            for counter in counters:
                arrived[counter] += min(made[each, True, mode, flag] for each in team) * (core == team[0])
                sent[counter] = max(sent[counter], times)
        return arrived, sent, taken

    def steps(done):
        arrived, _, taken = signals(done)
        for index, (core, is_set, mode, flag, pipe) in enumerate(calls):
            earlier = [each for each in range(index) if calls[each][0] == core and each not in done]
            is_next = index not in done and all(calls[each][4] not in ("", pipe) for each in earlier)
            counter = counter_of(core, mode, flag)
            if is_next and (is_set or arrived[counter] > taken[counter]):
                yield done | {index}

    def reachable(is_allowed):
        seen, pending = {frozenset()}, [frozenset()]
        while pending:
            done = pending.pop()
            following = list(steps(done))
            if not following:
                yield done
            pending += (new := {each for each in following if each not in seen and is_allowed(each)})
            seen |= new

    def left(done):
        arrived, _, taken = signals(done)
        return frozenset((arrived - taken).items()) if len(done) == len(calls) else None

    def fits(done):
        _, sent, taken = signals(done)
        return max((sent - taken).values(), default=0) <= capacity

    return set(map(left, reachable(lambda _: True))), any(left(each) is not None for each in reachable(fits))


def random_protocol(rng, has_intra):
    """Start from handshakes that pair up, then swap or drop a call now and then."""
    programs = {core: [] for core in CORES}
    usual_pipes = {}
    modes = [rng.choice([2, 2, 1, 0] + [4, 4] * has_intra) for _ in range(2)]
    givers = [rng.choice(CORES if mode in (2, 4) else CORES[1:]) for mode in modes]
    for _ in range(rng.randint(1, 4)):
        flag = rng.randrange(2)
        mode, giver = modes[flag], givers[flag]
        written = flag + 16 * (mode == 4 and giver == "AIC" and rng.random() < 0.5)
        team, counters = route(giver, mode, written)
        calls = [(core, True, written) for core in team] + [(core, False, seen) for core, _, seen in counters]
        for core, is_set, number in calls:
            pipe = rng.choice(PIPES[core[:3]][is_set:]) if has_intra else ""
            if rng.random() < 0.9:
                pipe = usual_pipes.setdefault((core, is_set), pipe)
            programs[core].append((is_set, mode, number, pipe))
    for program in programs.values():
        if rng.random() < 0.4:
            rng.shuffle(program)
        if program and rng.random() < 0.1:
            program.pop(rng.randrange(len(program)))
    return programs


@pytest.mark.parametrize("chip", ["a2", "950"])
def test_one_interleaving_decides_for_all(chip, monkeypatch):
    # A small counter lets a short protocol overflow it.
    monkeypatch.setattr(machine, "CAPACITY", 1)
    rng, described, met = random.Random(5), load_catalog().chips[chip], Counter()
    for _ in range(400):
        programs = random_protocol(rng, chip == "950")
        endings, can_fit = explore(programs, capacity=1)
        sequences = {Core(0, core): [Action(*call) for call in programs[core]] for core in CORES}
        played = Machine(sequences, described, by_pipe=True)
        left = frozenset(((s.core.name, s.bank, s.id), s.count) for s in played.slots.values() if s.count)
        ending = None if played.stuck else left
        if played.is_contested:
            assert ending in endings, programs
            continue
        assert endings == {ending}, programs
        bounded = Machine(sequences, described, by_pipe=True, is_bounded=True)
        assert bounded.is_contested or can_fit == (not bounded.stuck), programs
        met["hangs" if played.stuck else "overflows" if not can_fit else "left" if left else "clean"] += 1
    assert len(met) == 4 and min(met.values()) >= 5, met


def as_kernel(name, programs):
    def call(core, is_set, mode, flag, pipe):
        pipe = pipe or (PIPES[core[:3]][1] if is_set else "PIPE_S")
        return f"CrossCore{'Set' if is_set else 'Wait'}Flag<{mode}, {pipe}>({flag});\n"

    aic, aiv0, aiv1 = ("".join(call(core, *each) for each in programs[core]) for core in CORES)
    return (
        f"__schedmode__(1) __global__ __mix__(1, 2) void {name}() {{\n"
        f"if ASCEND_IS_AIC {{\n{aic}}} else if (GetSubBlockIdx() == 0) {{\n{aiv0}}} else {{\n{aiv1}}}\n}}\n"
    )


@pytest.mark.parametrize("chip", ["a2", "950"])
def test_the_linter_reports_the_protocols_that_hang(chip, tmp_path):
    rng = random.Random(6)
    protocols = {f"k{number}.asc": random_protocol(rng, chip == "950") for number in range(120)}
    files = {name: as_kernel(name[:-4], programs) for name, programs in protocols.items()}
    findings = lint_files(tmp_path, files, f"--platform {chip}").findings
    errors = {Path(each.location.path).name for each in findings if each.level == "error"}
    reported = errors | {Path(each.location.path).name for each in findings if each.rule == "deadlock"}
    endings = {name: explore(programs, 15)[0] for name, programs in protocols.items()}
    always = {name for name in endings if endings[name] == {None}}
    assert errors <= always <= reported <= {name for name in endings if None in endings[name]}
    assert 10 < len(errors) < 110
