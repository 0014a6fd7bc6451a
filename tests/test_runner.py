"""A Trace can be run without its source: the cores' programs meet on one model of the counters."""

import pytest

from ascend_lint.checks.counters import bank_of, barrier_actions, kind_of
from ascend_lint.checks.kernel import Kernel
from ascend_lint.checks.protocol.runner import Runner, obstacle
from ascend_lint.engine import lint
from ascend_lint.project.settings import Settings

THREE_SLOTS = """
constexpr uint16_t FULL[3] = {0, 1, 2};
constexpr uint16_t FREE = 8;
__aicore__ inline void Take(uint32_t step)
{
    CrossCoreWaitFlag(FULL[(step + LAG) % 3]);
    CrossCoreSetFlag<2, PIPE_V>(FREE);
}
__global__ __mix__(1, 2) void ring(uint32_t tasks)
{
    if ASCEND_IS_AIV { for (int i = 0; i < 3; ++i) { CrossCoreSetFlag<2, PIPE_V>(FREE); } }
    uint32_t step = 0;
    for (uint32_t t = GetBlockIdx() / GetSubBlockNum(); t < tasks; t += GetBlockNum(), ++step) {
        if ASCEND_IS_AIC {
            CrossCoreWaitFlag(FREE);
            CrossCoreSetFlag<2, PIPE_FIX>(FULL[step % 3]);
        } else if (step >= 1) {
            Take(step);
        }
    }
    if ASCEND_IS_AIV { if (step > 0) { Take(step); } }
    if ASCEND_IS_AIC { for (int i = 0; i < 3; ++i) { CrossCoreWaitFlag(FREE); } }
}
"""

EVERY_FIFTEENTH = """
struct Flag { uint16_t id, reverse; uint32_t count = 0; };
__global__ __mix__(1, 2) void stream(uint32_t tiles)
{
    Flag flag{1, 2};
    for (uint32_t t = 0; t < tiles; ++t) {
        if ASCEND_IS_AIC {
            CrossCoreSetFlag<2, PIPE_FIX>(flag.id);
            if (++flag.count >= 15) { CrossCoreWaitFlag(flag.reverse); flag.count = 0; }
        } else {
            CrossCoreWaitFlag(flag.id);
            if (++flag.count >= 15) { CrossCoreSetFlag<2, PIPE_MTE3>(flag.reverse); flag.count = 0; }
        }
    }
}
"""


@pytest.fixture
def runner_of(tmp_path, monkeypatch):
    def make(code, chip="a2"):
        kernels, build = [], Kernel.__init__

        def record(self, *arguments, **named):
            build(self, *arguments, **named)
            kernels.append(self)

        monkeypatch.setattr(Kernel, "__init__", record)
        (tmp_path / "kernel.asc").write_text(code)
        lint([str(tmp_path / "kernel.asc")], Settings(chips=(chip,), cache=False, jobs=1))
        assert not obstacle(kernels[0])
        return Runner(kernels[0])

    return make


def taken_ids(machine, core, block=0):
    return [each.action.id for each in machine.order if each.core == (block, core) and not each.action.is_set]


@pytest.mark.parametrize("chip", ["a2", "950"])
def test_a_three_slot_pipeline_runs_to_the_end(runner_of, chip):
    runner = runner_of(THREE_SLOTS.replace("LAG", "2"), chip)
    for tasks in (0, 1, 2, 7, 40):
        machine = runner.model.run(runner.trial({"tasks": tasks}))
        assert not machine.stuck
        assert not any(slot.count for slot in machine.slots.values())
        assert taken_ids(machine, "AIV1") == [step % 3 for step in range(tasks)]


def test_blocks_share_out_the_tasks(runner_of):
    runner = runner_of(THREE_SLOTS.replace("LAG", "2"))
    machine = runner.model.run(runner.trial({"tasks": 7}, blocks=3))
    assert [len(taken_ids(machine, "AIV0", block)) for block in range(3)] == [3, 2, 2]


def test_a_pipeline_that_looks_at_the_wrong_slot_gets_stuck(runner_of):
    runner = runner_of(THREE_SLOTS.replace("LAG", "1"))
    machine = runner.model.run(runner.trial({"tasks": 1}))
    assert [(each.core.name, each.action.id) for each in machine.stuck] == [
        ("AIC", 8),
        ("AIV0", 2),
        ("AIV1", 2),
    ]


@pytest.mark.parametrize("tiles", [0, 14, 15, 16, 47])
def test_a_counter_that_waits_on_every_fifteenth_set_runs_to_the_end(runner_of, tiles):
    runner = runner_of(EVERY_FIFTEENTH)
    machine = runner.model.run(runner.trial({"tiles": tiles}))
    assert not machine.stuck
    assert taken_ids(machine, "AIV0") == [1] * tiles
    assert taken_ids(machine, "AIC") == [2] * (tiles // 15)


def test_an_endless_loop_is_cut_short(runner_of):
    runner = runner_of(EVERY_FIFTEENTH.replace("++t)", "t *= 2)"))
    assert runner.model.run(runner.trial({"tiles": 2})) is None


@pytest.mark.parametrize("chip", ["a2", "950"])
@pytest.mark.parametrize("aivs", [1, 2])
@pytest.mark.parametrize("call", ["SyncAll", "SyncAll<false>"])
def test_syncall_uses_the_ids_that_the_sdk_file_lists(runner_of, chip, aivs, call):
    runner = runner_of(f"__global__ __mix__(1, {aivs}) void meet() {{ {call}(); }}", chip)
    kernel = runner.kernel
    awaited = {
        (kind_of(core), bank_of(each.mode, kernel.chip), each.id % 16)
        for core in kernel.cores
        for each in barrier_actions(core, call == "SyncAll", kernel.chip, aivs)
        if not each.is_set
    }
    assert awaited == {(each.core_kind, each.bank, each.id) for each in kernel.taken}
    assert not runner.model.run(runner.trial({}, blocks=3)).stuck
