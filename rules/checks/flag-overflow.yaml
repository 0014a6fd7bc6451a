name: flag-overflow
group: protocol
level: error
check: runs
summary: More than 15 signals of one flag can be outstanding.
explanation: |
  A counter holds 0 to 15, and a sixteenth set that has not been taken faults or hangs. A producer that
  can run further ahead needs a signal in the other direction, at least on every fifteenth set.

  It is an error when the counter overflows however the cores are timed. It is a warning when a loop sets
  the flag and nothing holds it back, so that it takes a long loop and a slow consumer.
source: asc-devkit, the API page of CrossCoreSetFlag
cases:
  - id: sure
    message: "{core} sets {what} a sixteenth time before {absent} can take any of the signals"
    help: take the signals earlier, or wait for an answer at least on every fifteenth set
  - id: unchecked
    level: warning
    message: "{core} sets {what} again and again without waiting for {absent}; the counter overflows if it gets 16 ahead"
    help: wait for an answer at least on every fifteenth set
bad:
  platform: "a2"
  code: |
    __global__ __mix__(1, 2) void kernel(uint32_t tiles)
    {
        for (uint32_t t = 0; t < tiles; ++t) {
            if ASCEND_IS_AIC { CrossCoreSetFlag<2, PIPE_FIX>(0); }
            if ASCEND_IS_AIV { CrossCoreWaitFlag(0); }
        }
    }
good:
  platform: "a2"
  code: |
    __global__ __mix__(1, 2) void kernel(uint32_t tiles)
    {
        for (uint32_t t = 0; t < tiles; ++t) {
            if ASCEND_IS_AIC { CrossCoreSetFlag<2, PIPE_FIX>(0); }
            if ASCEND_IS_AIV { CrossCoreWaitFlag(0); }
            if (t % 15 == 14) {
                if ASCEND_IS_AIV { CrossCoreSetFlag<2, PIPE_MTE3>(1); }
                if ASCEND_IS_AIC { CrossCoreWaitFlag(1); }
            }
        }
    }
