name: flag-reused
group: protocol
level: warning
check: reuse
summary: An id serves a second purpose while a signal of the first can be outstanding.
explanation: |
  Modes 0, 1 and 2 share their counters, and a wait cannot tell which set raised one. An id may be used
  again only once it is drained. Two constants with one value count as two purposes when each has its own
  sets and waits.
strict: Any id that is set in two modes or under two names.
source: asc-devkit, the API page of CrossCoreSetFlag
cases:
  - id: other-mode
    message: "{what} is set in mode {mode} while a signal of mode {other_mode} can be outstanding on {absent}, so a wait may take the wrong one"
    help: give each use its own id, or take the first signal before the second can be set
  - id: other-purpose
    message: "{given}this wait for {name} takes a signal that was set as {other_name}, since both are {what}"
    help: give each purpose its own id, or drain the first before the second begins
  - id: checklist
    level: strict
    message: flag {id} serves a second purpose
    help: give each purpose its own id
bad:
  platform: "a2"
  code: |
    __global__ __mix__(1, 2) void kernel()
    {
        if ASCEND_IS_AIC { CrossCoreSetFlag<2, PIPE_FIX>(3); }
        if ASCEND_IS_AIV { CrossCoreSetFlag<1, PIPE_V>(3); CrossCoreWaitFlag(3); CrossCoreWaitFlag(3); }
    }
good:
  platform: "a2"
  code: |
    __global__ __mix__(1, 2) void kernel()
    {
        if ASCEND_IS_AIC { CrossCoreSetFlag<2, PIPE_FIX>(3); }
        if ASCEND_IS_AIV { CrossCoreSetFlag<1, PIPE_V>(4); CrossCoreWaitFlag(4); CrossCoreWaitFlag(3); }
    }
