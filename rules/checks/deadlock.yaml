name: deadlock
group: protocol
level: error
check: runs
summary: The cores wait for each other, or one waits more often than it is signalled.
explanation: |
  The AIC and the AIVs are run against each other on a model of the counters, with the telling values of
  each launch argument and tiling field. The finding comes with the run that hangs.

  It is an error when every run that uses the flag hangs, and the kernel has at most two inputs, so that
  their values were tried in all combinations. Otherwise the host may rule the run out, and it is a warning.
source: asc-devkit, the API pages of CrossCoreSetFlag and CrossCoreWaitFlag
cases:
  - id: cycle
    message: "{given}the cores wait for each other, and {core} never gets {what}"
    label: the set that answers this wait lies behind another wait
    help: let one side set before it waits, or prime the flag before the loop
  - id: own-set
    message: "{core} waits for {what} before it makes its own set of it, and hangs"
    label: the set that answers this wait lies behind it
    help: set the flag first, and then wait
  - id: starved
    message: "{given}{core} waits for {what} more often than it is set, and hangs"
    label: wait number {amount + 1} is never answered
    help: make as many sets as waits on every path, counting those before and after the loop
bad:
  platform: "a2"
  code: |
    __global__ __mix__(1, 2) void kernel()
    {
        if ASCEND_IS_AIC { CrossCoreWaitFlag(1); CrossCoreSetFlag<2, PIPE_FIX>(0); }
        if ASCEND_IS_AIV { CrossCoreWaitFlag(0); CrossCoreSetFlag<2, PIPE_MTE3>(1); }
    }
good:
  platform: "a2"
  code: |
    __global__ __mix__(1, 2) void kernel()
    {
        if ASCEND_IS_AIC { CrossCoreSetFlag<2, PIPE_FIX>(0); CrossCoreWaitFlag(1); }
        if ASCEND_IS_AIV { CrossCoreWaitFlag(0); CrossCoreSetFlag<2, PIPE_MTE3>(1); }
    }
