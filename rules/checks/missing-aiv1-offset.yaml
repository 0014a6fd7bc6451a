name: missing-aiv1-offset
group: core
level: error
check: pairing
summary: In mode 4 the AIC talks to AIV0 and forgets AIV1.
explanation: |
  In mode 4 the AIC's id k is AIV0's k, and its id k + 16 is AIV1's k. If AIV1 waits on k and the AIC
  sets k + 16 never, or less often than k, AIV1 hangs. If AIV1 sets k and the AIC does not wait on
  k + 16, the AIC may go on while AIV1 is still at work, and signals are left over: a warning.

  Nothing is reported where AIV1 has left early or the kernel has one AIV to a block.
source: asc-devkit, the API page of CrossCoreSetFlag
cases:
  - id: never-set
    message: AIV1 waits for ever on flag {id}, since the AIC never sets {twin}
    label: this signals AIV0 only
    help: set {twin} as well, or send AIV1 away with `if (GetSubBlockIdx() != 0) return;`
  - id: maybe-never-set
    level: warning
    message: if AIV1 reaches its wait on flag {id} it hangs, since the AIC is not seen to set {twin}
    label: this signals AIV0 only
    help: set {twin} as well, or send AIV1 away with `if (GetSubBlockIdx() != 0) return;`
  - id: fewer-sets
    message: both AIVs wait on flag {id} alike, but here the AIC does not set {twin}, so AIV1 is left a signal short
    label: this signals AIV0 only
    help: set {twin} as well
  - id: never-waited
    level: warning
    message: AIV1 sets flag {id} too, but the AIC never waits on {twin}, so it may overtake AIV1
    label: this waits for AIV0 only
    help: wait on {twin} as well
  - id: fewer-waits
    level: warning
    message: both AIVs set flag {id} alike, but here the AIC does not wait on {twin}, so AIV1's signal is not taken
    label: this waits for AIV0 only
    help: wait on {twin} as well
bad:
  platform: "950"
  code: |
    __global__ __mix__(1, 2) void kernel()
    {
        if ASCEND_IS_AIC { CrossCoreSetFlag<4, PIPE_FIX>(3); }
        if ASCEND_IS_AIV { CrossCoreWaitFlag<4, PIPE_V>(3); }
    }
good:
  platform: "950"
  code: |
    __global__ __mix__(1, 2) void kernel()
    {
        if ASCEND_IS_AIC {
            CrossCoreSetFlag<4, PIPE_FIX>(3);
            CrossCoreSetFlag<4, PIPE_FIX>(3 + 16);
        }
        if ASCEND_IS_AIV { CrossCoreWaitFlag<4, PIPE_V>(3); }
    }
