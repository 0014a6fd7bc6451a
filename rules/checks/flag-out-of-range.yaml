name: flag-out-of-range
group: core
level: error
check: wrapping-ids
summary: A flag id is too large and wraps round.
explanation: |
  Ids have four bits, so they run from 0 to 15. Only an AIC in mode 4 has five: there 16 to 31 address
  AIV1. A larger id silently wraps. That is an error when the same core already uses the id that it
  lands on, as happens to every `id + 16` after a port from mode 4 to mode 2, and else a warning.
strict: Mode-4 ids outside 0 to 10 and 16 to 26, the range that older manuals give.
source: asc-devkit, the API page of CrossCoreSetFlag
cases:
  - id: collides
    message: flag {id} wraps round to {wrapped}, which this core also uses, so the two count as one
    label: the {core}'s ids end at {limit} here
    help: "{'an AIV uses the plain id; only the AIC adds 16' if is_intra and limit == 15 else 'choose a free id' if is_intra else 'in modes 0 to 2 one call serves both AIVs: delete the + 16 call, or choose a free id'}"
  - id: wraps
    level: warning
    message: flag {id} wraps round to {wrapped}
    label: the {core}'s ids end at {limit} here
    help: "{'an AIV uses the plain id; only the AIC adds 16' if is_intra and limit == 15 else 'choose a free id; `ascend-lint flags` lists them'}"
  - id: checklist
    level: strict
    message: mode-4 flag {id} lies outside 0 to 10 and 16 to 26
    help: the hardware allows it, but SyncAll and Matmul take some of the higher ids
bad:
  platform: "a2"
  code: |
    __global__ __mix__(1, 2) void kernel()
    {
        if ASCEND_IS_AIC {
            CrossCoreSetFlag<2, PIPE_FIX>(3);
            CrossCoreSetFlag<2, PIPE_FIX>(3 + 16);
        }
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
