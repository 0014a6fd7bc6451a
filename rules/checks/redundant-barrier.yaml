name: redundant-barrier
group: pipeline
level: warning
check: paths
summary: Three in ten or more of a kernel's PipeBarriers order nothing.
explanation: |
  A barrier stalls its pipe. It orders something if a later call on that pipe, or for PIPE_ALL on any pipe,
  may touch what an earlier one wrote or read. One before a flag, a change of mode or a call that is not known
  counts as needed.
strict: the whole rule, which is house style
source: the cross-core checklist
cases:
  - id: share
    level: strict
    message: "{idle} of the {every} PipeBarriers in {kernel} order nothing"
    help: remove them
bad:
  platform: "a2"
  strict: true
  code: |
    __global__ __vector__ void kernel()
    {
        LocalTensor<float> ones(TPosition::VECCALC, 0, 256);
        Duplicate(ones, 1.0f, 256);
        PipeBarrier<PIPE_V>();
        PipeBarrier<PIPE_V>();
        Exp(ones, ones, 256);
    }
good:
  platform: "a2"
  strict: true
  code: |
    __global__ __vector__ void kernel()
    {
        LocalTensor<float> ones(TPosition::VECCALC, 0, 256);
        Duplicate(ones, 1.0f, 256);
        PipeBarrier<PIPE_V>();
        Exp(ones, ones, 256);
    }
