name: mode-mismatch
group: core
level: error
check: pairing
summary: A wait and its set name different modes.
explanation: |
  On the 950 each core has two banks of counters: one for modes 0, 1 and 2, and one for mode 4. A wait
  in one bank never sees a set in the other. On every chip a set in mode 0 or 1 stays among cores of
  its own kind, so it never releases the other kind. Both are errors.

  Modes 0, 1 and 2 share one wait instruction, so any other difference works today. It is a warning,
  since it misleads the reader and breaks when one side moves to mode 4.
strict: A wait that spells out mode 0, the default, against a set in another mode.
source: asc-devkit, impl/basic_api/dav_3510/kernel_operator_sync_impl.h
cases:
  - id: other-bank
    message: this wait in mode {mode} never sees flag {id}, which is set in mode {set_mode}
    label: "{cores} waits on flag {id} in mode {mode}"
    help: use the same mode on both sides, as in {call}<{mode_name}, {pipe}>
  - id: wrong-audience
    message: a set in mode {set_mode} stays among cores of one kind, so {cores} waits for ever on flag {id}
    label: "{setters} sets flag {id} in mode {set_mode}"
    help: set it in mode {wanted}, which goes between an AIC and its AIVs
  - id: differs
    level: warning
    message: this wait names mode {mode}, but flag {id} is set in mode {set_mode}
    label: it works only because both modes count in one bank
    help: write {call}<{mode_name}, {pipe}>
  - id: zero
    level: strict
    message: this wait names mode 0, but flag {id} is set in mode {set_mode}
    help: write {call}<{mode_name}, {pipe}>
bad:
  platform: "950"
  code: |
    __global__ __mix__(1, 2) void kernel()
    {
        if ASCEND_IS_AIC {
            CrossCoreSetFlag<4, PIPE_FIX>(3);
            CrossCoreSetFlag<4, PIPE_FIX>(3 + 16);
        }
        if ASCEND_IS_AIV { CrossCoreWaitFlag<2, PIPE_V>(3); }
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
