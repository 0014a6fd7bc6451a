name: missing-batch-mode
group: protocol
level: warning
check: batch-mode
summary: A kernel has a barrier of all cores, but its blocks are not started together.
explanation: |
  By default a block starts as soon as a core is free. When two streams each hold some of the cores, and
  each kernel waits in SyncAll or on a mode-0 flag for blocks that have not started, both hang. In batch
  mode a kernel starts only when all of its cores are free.

  An operator's host code is read chip by chip: a call in an `arch32` folder does not serve the 950.
  Nothing is reported when the host code is absent, or launches a single block.
source: asc-devkit, the API page of SyncAll and the description of `__schedmode__`
cases:
  - id: operator
    message: "{kernel} has a barrier of all cores but its host code never asks for batch mode, so it can hang beside another stream"
    help: call context->SetScheduleMode(1) in the tiling function
  - id: direct
    message: "{kernel} has a barrier of all cores but no __schedmode__(1), so it can hang beside another stream"
    help: write __schedmode__(1) before __global__
bad:
  platform: "a2"
  code: |
    __global__ __mix__(1, 2) void kernel() { SyncAll<false>(); }
good:
  platform: "a2"
  code: |
    __schedmode__(1) __global__ __mix__(1, 2) void kernel() { SyncAll<false>(); }
