name: unmatched-wait
group: core
level: error
check: pairing
summary: A core waits on a flag that nothing sets.
explanation: |
  A wait returns only when its counter is above zero. This rule reports a wait for which no core of the
  same kernel, under the same tiling key, has a set that raises that counter. In modes 0 to 2 a counter
  that the AIVs raise needs a set from each of them.

  A set whose id is unknown, or a call that could not be followed, might be the partner. Then the rule
  stays silent, and the summary says so.
source: asc-devkit, the API page of CrossCoreWaitFlag
cases:
  - id: never-set
    message: this wait never returns, since nothing sets flag {id} for {cores}
    label: "{cores} waits on flag {id}"
    help: add the set, or correct the id; `ascend-lint flags` shows who sets what
  - id: some-ids
    level: warning
    message: this wait's id may be {id}, which nothing sets for {cores}
    help: make both sides go through the same ids; `ascend-lint flags` shows who sets what
  - id: one-aiv
    message: this wait never returns, since flag {id} needs a set from both AIVs and {absent} makes none
    label: "{cores} waits on flag {id}"
    help: let both AIVs set the flag, or on the 950 use mode 4
  - id: barrier
    message: this barrier of all cores never opens, since {absent} does not call it
    label: only {cores} gets here
    help: call it on the AIC and on both AIVs, or use SyncAll() for the AIVs alone
bad:
  platform: "a2"
  code: |
    __global__ __mix__(1, 2) void kernel()
    {
        if ASCEND_IS_AIC { CrossCoreSetFlag<2, PIPE_FIX>(3); }
        if ASCEND_IS_AIV { CrossCoreWaitFlag<2, PIPE_V>(4); }
    }
good:
  platform: "a2"
  code: |
    __global__ __mix__(1, 2) void kernel()
    {
        if ASCEND_IS_AIC { CrossCoreSetFlag<2, PIPE_FIX>(3); }
        if ASCEND_IS_AIV { CrossCoreWaitFlag<2, PIPE_V>(3); }
    }
