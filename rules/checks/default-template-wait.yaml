name: default-template-wait
group: core
level: error
check: pairing
summary: A wait leaves out its template arguments, and the default mode does not fit its set.
explanation: |
  `CrossCoreWaitFlag(id)` means `CrossCoreWaitFlag<0, PIPE_S>(id)`. That is right against a set in mode
  0, 1 or 2, and the vendor's operators do it everywhere. Against a set in mode 4 it waits in the other
  bank of counters and never returns.
strict: Every wait that leaves out its template arguments.
source: asc-devkit, include/basic_api/kernel_operator_block_sync_intf.h
cases:
  - id: other-bank
    message: "this wait never returns: it defaults to mode {mode}, and flag {id} is set in mode {set_mode}"
    label: "{cores} waits on flag {id} in mode {mode}, the default"
    help: write {call}<{mode_name}, {pipe}>
  - id: among-mode-4
    message: this wait defaults to mode {mode}, while all the other flag calls of this code are in mode 4
    label: "{cores} waits in mode {mode}, the default"
    help: if its set is in mode 4 too, write {call}<4, {pipe}>
  - call: flag-wait
    when: not written.mode
    blame: mode
    level: strict
    message: this wait relies on the default mode and pipe
    help: spell out the set's mode and the pipe to hold, as in {call}<2, PIPE_S>
bad:
  platform: "950"
  code: |
    __global__ __mix__(1, 2) void kernel()
    {
        if ASCEND_IS_AIC {
            CrossCoreSetFlag<4, PIPE_FIX>(3);
            CrossCoreSetFlag<4, PIPE_FIX>(3 + 16);
        }
        if ASCEND_IS_AIV { CrossCoreWaitFlag(3); }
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
