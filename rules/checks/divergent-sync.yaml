name: divergent-sync
group: protocol
level: error
check: runs
summary: Some cores skip a barrier, set or wait that the others make.
explanation: |
  A barrier opens when every core has reached it, and in mode 2 the AIC is released when both AIVs have
  set. A core that returns early, or whose loop is empty because of its block or sub-block index, leaves the
  others waiting. An AIV that skips a wait keeps the signal, and its next wait passes too early.

  It is an error when no input avoids it, and otherwise a warning. A bound on the block index is not
  reported when the host launches with that very value, or when the host code does not tell.
source: asc-devkit, the API pages of SyncAll and CrossCoreSetFlag
cases:
  - id: skipped-barrier
    message: "{given}{absent} skips this barrier, so {core} waits in it for ever"
    help: let idle cores reach the barrier too, or launch only as many blocks as have work
  - id: skipped-set
    message: "{given}{absent} skips this set of {what}, which counts only when both AIVs make it"
    help: make the set on both AIVs, also on one that has no work
  - id: skipped-twin
    level: warning
    message: "{given}{absent} skips this call on {what}, while the AIC answers both AIVs alike"
    help: make the call on both AIVs, or let the AIC leave out its call for AIV1 too
  - id: skipped-among-twins
    level: warning
    message: "{absent} skips this call on {what}, although it makes the other mode-4 calls of this code"
    help: make the call on both AIVs, unless the AIC leaves out its call for AIV1 too
  - id: never-waits
    level: warning
    message: "{absent} never waits for {what}, although it gets the signal and takes the AIC's others"
    help: make the wait on both AIVs, also on one that has no work
  - id: skipped-wait
    level: warning
    message: "{given}{absent} skips this wait for {what} and keeps the signal, so its next wait passes early"
    help: make the wait on both AIVs, also on one that has no work
bad:
  platform: "a2"
  code: |
    __schedmode__(1) __global__ __mix__(1, 2) void kernel(uint32_t busy)
    {
        if (GetBlockIdx() >= busy) { return; }
        SyncAll<false>();
    }
good:
  platform: "a2"
  code: |
    __schedmode__(1) __global__ __mix__(1, 2) void kernel(uint32_t busy)
    {
        SyncAll<false>();
        if (GetBlockIdx() >= busy) { return; }
    }
