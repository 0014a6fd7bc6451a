name: pipe-wrong-core
group: core
level: error
check: wrong-pipes
summary: A flag call names a pipe that the core running it does not have.
explanation: |
  An AIV has the pipes S, V, MTE2 and MTE3. An AIC has S, M, MTE1, MTE2 and FIX, and on A2 and A3 also
  MTE3. On the 950 a call on any other pipe compiles to nothing: an error where a partner is left
  waiting, else a warning. A2 and A3 emit such a set unchecked and ignore a wait's pipe.

  Code that both kinds of core run may rely on the call vanishing on one of them, and is not reported.
source: asc-devkit, impl/basic_api/kernel_event.h
cases:
  - id: hangs
    message: the {core} has no {pipe}, so this set compiles to nothing and its partner waits for ever
    help: use the pipe that wrote the data; the {core} has {pipes}
  - id: dropped
    level: warning
    message: the {core} has no {pipe}, so this {verb} compiles to nothing
    help: use one of the {core}'s pipes, which are {pipes}, or delete the call
  - id: unchecked
    level: warning
    message: the {core} has no {pipe}, yet this {verb} is queued on it
    help: use the pipe that wrote the data; the {core} has {pipes}
bad:
  platform: "950"
  code: |
    __global__ __mix__(1, 2) void kernel()
    {
        if ASCEND_IS_AIC { CrossCoreSetFlag<2, PIPE_MTE3>(3); }
        if ASCEND_IS_AIV { CrossCoreWaitFlag<2, PIPE_V>(3); }
    }
good:
  platform: "950"
  code: |
    __global__ __mix__(1, 2) void kernel()
    {
        if ASCEND_IS_AIC { CrossCoreSetFlag<2, PIPE_FIX>(3); }
        if ASCEND_IS_AIV { CrossCoreWaitFlag<2, PIPE_V>(3); }
    }
