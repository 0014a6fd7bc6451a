name: unsupported-pipe
group: core
level: error
summary: A flag call names PIPE_ALL, or PIPE_S where that is not allowed.
explanation: |
  A set is queued on one pipe, behind that pipe's work. PIPE_ALL is no queue, and the scalar pipe can
  carry a set only in mode 4. On the 950 a wait on PIPE_ALL compiles to nothing. A2 and A3 ignore a
  wait's pipe, so there it is only a trap for the port.

  PIPE_S is the default pipe of a wait and is legal there.
strict: Any PIPE_S that is written out.
source: asc-devkit, the API pages of CrossCoreSetFlag and CrossCoreWaitFlag
cases:
  - call: flag-set
    when: pipe == 'PIPE_ALL'
    blame: pipe
    message: a flag cannot be set on PIPE_ALL, so its partner is not signalled
    help: name the pipe that wrote the data, such as PIPE_FIX on the AIC or PIPE_MTE3 on an AIV
  - call: flag-set
    when: pipe == 'PIPE_S' and mode in [0, 1, 2]
    blame: pipe
    message: a flag cannot be set on PIPE_S in mode {mode}
    help: name the pipe that wrote the data, such as PIPE_FIX on the AIC or PIPE_MTE3 on an AIV
  - call: flag-wait
    when: pipe == 'PIPE_ALL' and chip.flags_hold_one_pipe
    blame: pipe
    message: a wait on PIPE_ALL compiles to nothing, so the core does not wait
    help: name the pipe that reads the data, or PIPE_S to hold them all
  - call: flag-wait
    when: pipe == 'PIPE_ALL'
    blame: pipe
    level: warning
    message: PIPE_ALL on a wait is ignored, and on the 950 it would remove the wait
    help: name the pipe that reads the data, or PIPE_S to hold them all
  - call: [flag-set, flag-wait]
    when: pipe == 'PIPE_S' and written.pipe
    blame: pipe
    level: strict
    message: this flag call names PIPE_S
    help: name the pipe that writes or reads the data
bad:
  platform: "a2"
  code: |
    __global__ __mix__(1, 2) void kernel()
    {
        if ASCEND_IS_AIC { CrossCoreSetFlag<2, PIPE_ALL>(3); }
        if ASCEND_IS_AIV { CrossCoreWaitFlag<2, PIPE_V>(3); }
    }
good:
  platform: "a2"
  code: |
    __global__ __mix__(1, 2) void kernel()
    {
        if ASCEND_IS_AIC { CrossCoreSetFlag<2, PIPE_FIX>(3); }
        if ASCEND_IS_AIV { CrossCoreWaitFlag<2, PIPE_V>(3); }
    }
