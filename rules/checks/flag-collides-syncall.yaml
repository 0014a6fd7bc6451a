name: flag-collides-syncall
group: core
level: warning
check: barrier-collisions
summary: A flag may be outstanding while SyncAll uses its id.
explanation: |
  `SyncAll()` takes id 14. `SyncAll<false>()` takes 11, 12 and 13; on the 950 with two AIVs, 12 and 13
  are mode-4 ids. A signal that is outstanding on one of them lets the barrier open early. An id that
  is set and waited for between the same two barriers is drained, and may be reused.
strict: Ids 11 to 14 in any kernel that calls SyncAll.
source: asc-devkit, impl/basic_api/dav_c220/kernel_operator_sync_impl.h
cases:
  - id: shared
    message: flag {id} may be outstanding while SyncAll uses the same counter, so either may pass early
    label: SyncAll takes {taken}
    help: use a free id, such as {free}
  - id: checklist
    level: strict
    message: flag {id} lies in 11 to 14, which the forms of SyncAll take
    help: use an id below 11
bad:
  platform: "a2"
  code: |
    __schedmode__(1) __global__ __mix__(1, 2) void kernel()
    {
        if ASCEND_IS_AIC { CrossCoreSetFlag<2, PIPE_FIX>(13); }
        SyncAll<false>();
        if ASCEND_IS_AIV { CrossCoreWaitFlag<2, PIPE_V>(13); }
    }
good:
  platform: "a2"
  code: |
    __schedmode__(1) __global__ __mix__(1, 2) void kernel()
    {
        if ASCEND_IS_AIC { CrossCoreSetFlag<2, PIPE_FIX>(3); }
        SyncAll<false>();
        if ASCEND_IS_AIV { CrossCoreWaitFlag<2, PIPE_V>(3); }
    }
