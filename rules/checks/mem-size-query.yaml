name: mem-size-query
group: cube
level: warning
check: host-queries
summary: The chip is asked for a capacity or its name, but the answer is lost or cannot be the one that is meant.
explanation: |
  A query protects the tiling only if its answer is used, and is about the right memory. Names tell which
  memory is meant: the variable's, or that of the field that it is copied to.

  In a kernel, `GetUBSizeInBytes()` returns 0 on every chip but the 950 and Kirin. `GetSocVersion()` answers
  `ASCEND910B` on A3 too, so `ASCEND910_93` never matches; that is not reported beside a test for `ASCEND910B`.
source: asc-devkit, impl/utils/tiling/platform/platform_ascendc.cpp and include/basic_api/kernel_operator_sys_var_intf.h
cases:
  - id: other-memory
    message: this asks for the size of {asked}, but the answer goes to {name}, which names {meant}
    help: ask for the memory that is meant, or rename the variable
  - id: overwritten
    message: the {asked} size in {variable} is overwritten before it is read
    help: remove the assignment, or the query
  - id: discarded
    message: the {asked} size in {variable} is never read
    help: compute the tiling from it, or remove the query
  - id: never-true
    message: GetSocVersion() never returns ASCEND910_93, since A3 answers ASCEND910B
    help: compare with ASCEND910B, or read the short SoC name from the platform information
  - call: ub-size-query
    when: chip.arch in tables.absent_on['ub-size-query']
    message: GetUBSizeInBytes() returns 0
    help: use ASC_UB_SIZE, or pass the host's GetCoreMemSize answer in the tiling data
bad:
  platform: "a2"
  file: tiling.cpp
  code: |
    void Tile(PlatformAscendC &chip, TilingData &tiling)
    {
        uint64_t ubSize = 0;
        chip.GetCoreMemSize(CoreMemType::L1, ubSize);
        tiling.set_tileBytes(ubSize / 4);
    }
good:
  platform: "a2"
  file: tiling.cpp
  code: |
    void Tile(PlatformAscendC &chip, TilingData &tiling)
    {
        uint64_t ubSize = 0;
        chip.GetCoreMemSize(CoreMemType::UB, ubSize);
        tiling.set_tileBytes(ubSize / 4);
    }
