name: cross-core-race
group: pipeline
level: warning
check: paths
summary: A cross-core flag does not cover the write that it announces, or the read that it guards.
explanation: |
  A set goes out when the work before it on its own pipe is done, so it announces only what that pipe has
  written or waited for. On the 950 a wait holds only its own pipe, so a reader on another pipe goes ahead.

  The rule compares what one kind of core writes with what the other reads: a global tensor with the same
  address on both, or the same on-chip buffer.
source: asc-devkit, the API pages of CrossCoreSetFlag and CrossCoreWaitFlag
cases:
  - id: signal-first
    message: this flag is set before {call} writes {name}, which the {peer} reads after its wait
    help: set it after the {call}, on PIPE_{pipe}
  - id: other-pipe
    message: this flag does not wait for the {call} that writes {name} on {pipe}, and the {peer} reads it
    help: set it on PIPE_{pipe}
  - id: pipe-not-held
    message: this wait does not hold {pipe}, where {call} reads the {name} that the {peer} writes
    help: wait on PIPE_{pipe}
  - id: read-first
    message: "{call} reads {name} before this wait, while the {peer} may still be writing it"
    help: wait before the {call}
bad:
  platform: "a2"
  code: |
    __global__ __mix__(1, 2) void kernel(GM_ADDR workspace)
    {
        GlobalTensor<float> shared;
        shared.SetGlobalBuffer((__gm__ float*)workspace);
        if ASCEND_IS_AIC {
            LocalTensor<float> product(TPosition::CO1, 0, 256);
            Fixpipe(shared, product, FixpipeParamsV220(16, 16, 16, 16, false));
            CrossCoreSetFlag<2, PIPE_M>(0);
        }
        if ASCEND_IS_AIV {
            LocalTensor<float> scores(TPosition::VECCALC, 0, 256);
            CrossCoreWaitFlag(0);
            DataCopy(scores, shared, 256);
        }
    }
good:
  platform: "a2"
  code: |
    __global__ __mix__(1, 2) void kernel(GM_ADDR workspace)
    {
        GlobalTensor<float> shared;
        shared.SetGlobalBuffer((__gm__ float*)workspace);
        if ASCEND_IS_AIC {
            LocalTensor<float> product(TPosition::CO1, 0, 256);
            Fixpipe(shared, product, FixpipeParamsV220(16, 16, 16, 16, false));
            CrossCoreSetFlag<2, PIPE_FIX>(0);
        }
        if ASCEND_IS_AIV {
            LocalTensor<float> scores(TPosition::VECCALC, 0, 256);
            CrossCoreWaitFlag(0);
            DataCopy(scores, shared, 256);
        }
    }
