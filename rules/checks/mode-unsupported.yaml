name: mode-unsupported
group: core
level: error
summary: A cross-core call uses a mode that the chip lacks.
explanation: |
  A2 and A3 have modes 0, 1 and 2, and the 950 adds mode 4. Mode 3 exists nowhere. Nothing checks this:
  A2 and A3 keep two bits of the mode, so a set in mode 4 becomes a set in mode 0 and its partner is
  never signalled. The other chips have no cross-core flags at all.
source: asc-devkit, impl/basic_api/dav_c220/kernel_operator_sync_impl.h
cases:
  - call: [flag-set, flag-wait]
    when: len(chip.flag_modes) == 0
    message: there are no cross-core flags, so {call} does not work
    help: guard it with `#if __NPU_ARCH__`, or synchronise through global memory with SyncAll(gm, ub)
  - call: barrier
    when: chip.arch in [2002, 1001]
    message: there is no hardware barrier, so this SyncAll holds no core back
    help: use the software form, SyncAll(gmWorkspace, ubWorkspace, usedCores)
  - call: flag-set
    when: mode not in chip.flag_modes
    blame: mode
    message: there is no mode {mode}, so this set does not reach its partner
    label: "{'mode 4 silently becomes mode 0 here' if mode == 4 else 'the chip has only these modes:'} {'' if mode == 4 else chip.flag_modes}"
    help: "{'use mode 2 without the + 16 calls, or build this code for the 950 only' if mode == 4 else 'use mode 2 between an AIC and its AIVs'}"
bad:
  platform: a2
  code: |
    __global__ __mix__(1, 2) void kernel()
    {
        if ASCEND_IS_AIC { CrossCoreSetFlag<4, PIPE_FIX>(0); }
        if ASCEND_IS_AIV { CrossCoreWaitFlag<4, PIPE_V>(0); }
    }
good:
  platform: a2
  code: |
    __global__ __mix__(1, 2) void kernel()
    {
        if ASCEND_IS_AIC { CrossCoreSetFlag<2, PIPE_FIX>(0); }
        if ASCEND_IS_AIV { CrossCoreWaitFlag<2, PIPE_V>(0); }
    }
