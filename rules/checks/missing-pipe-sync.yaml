name: missing-pipe-sync
group: pipeline
level: warning
check: paths
summary: Two pipes touch the same memory, one of them writing, and nothing orders them.
explanation: |
  The pipes of a core run out of step. Only an event, a queue, a barrier, a mutex or the unit flag makes one
  wait for another, and the compiler adds events only to and from the scalar unit. Without one, the result
  depends on timing. The later access may be in the next round of a loop.

  Two accesses count only if they surely overlap, and only if no path that was walked orders them. A call
  that is not known may have ordered anything. The finding points at the function that leads to both.
source: asc-devkit, the page on automatic synchronisation under intra-core synchronisation
cases:
  - id: two-pipes
    message: >-
      {call} {'writes' if writes else 'reads'} {name} on {pipe} while {other} may still be
      {'writing' if wrote else 'reading'} it on {other_pipe}
    label: no {other_pipe}_{pipe} event lies between the two
    help: put SetFlag and WaitFlag of HardEvent::{other_pipe}_{pipe} between them
  - id: scratch
    message: "{call} refills the toolkit's scratch buffer while {other} may still be copying another value out of it"
    help: put SetFlag and WaitFlag of HardEvent::MTE3_V between them
  - id: one-pipe
    message: "{call} writes {name} while {other} may still be writing it, and {pipe} does not keep their order"
    help: put PipeBarrier<PIPE_{pipe}>() between them
bad:
  platform: "a2"
  code: |
    __global__ __vector__ void kernel(GM_ADDR out)
    {
        GlobalTensor<float> result;
        result.SetGlobalBuffer((__gm__ float*)out);
        LocalTensor<float> ones(TPosition::VECCALC, 0, 256);
        Duplicate(ones, 1.0f, 256);
        DataCopy(result, ones, 256);
    }
good:
  platform: "a2"
  code: |
    __global__ __vector__ void kernel(GM_ADDR out)
    {
        GlobalTensor<float> result;
        result.SetGlobalBuffer((__gm__ float*)out);
        LocalTensor<float> ones(TPosition::VECCALC, 0, 256);
        Duplicate(ones, 1.0f, 256);
        SetFlag<HardEvent::V_MTE3>(EVENT_ID0);
        WaitFlag<HardEvent::V_MTE3>(EVENT_ID0);
        DataCopy(result, ones, 256);
    }
