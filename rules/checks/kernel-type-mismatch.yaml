name: kernel-type-mismatch
group: core
level: error
summary: A kernel syncs with a kind of core that its type does not start.
explanation: |
  Modes 2 and 4 and `SyncAll<false>` need an AIC and its AIVs. A kernel of type AIV_ONLY, AIC_ONLY or
  MIX_*_1_0 starts one kind only, so the other half of the handshake never runs.

  By the manual, the ONLY types allow no cross-core sync at all. The vendor's own operators use SyncAll
  in them, so that is left to `--strict`.
strict: Any cross-core call outside the manual's table of modes and kernel types.
source: asc-devkit, the API pages of CrossCoreSetFlag and SyncAll
cases:
  - call: [flag-set, flag-wait]
    when: mode in [2, 4] and mode in chip.flag_modes and (kernel.aic == 0 or kernel.aiv == 0)
    message: a kernel of type {kernel.name} starts no {'AIC' if kernel.aic == 0 else 'AIV'}, so this call in mode {mode} has no partner
    help: declare the kernel as KERNEL_TYPE_MIX_AIC_1_2 or __mix__(1, 2)
  - call: barrier
    when: not vector_only and len(chip.flag_modes) > 0 and (kernel.aic == 0 or kernel.aiv == 0)
    message: a kernel of type {kernel.name} starts no {'AIC' if kernel.aic == 0 else 'AIV'}, so this barrier of both kinds never opens
    help: declare a mixed kernel type, or use SyncAll() for the AIVs alone
  - call: flag-set
    when: mode not in kernel.modes and mode in chip.flag_modes
    level: strict
    message: the manual does not list mode {mode} for kernels of type {kernel.name}
    help: declare a MIX kernel type that has this mode
  - call: barrier
    when: len(kernel.modes) == 0
    level: strict
    message: the manual does not list SyncAll for kernels of type {kernel.name}
    help: declare KERNEL_TYPE_MIX_AIV_1_0
bad:
  platform: "a2"
  code: |
    __global__ __vector__ void kernel()
    {
        if ASCEND_IS_AIC { CrossCoreSetFlag<2, PIPE_FIX>(3); }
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
