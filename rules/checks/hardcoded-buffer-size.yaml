name: hardcoded-buffer-size
group: core
level: warning
check: literal-capacities
summary: A chip's memory capacity is written as a literal and sizes a buffer or the tiling.
explanation: |
  UB is 192 KB on A2 and A3, 248 KB on the 950 and less on Kirin, and the other memories differ too. A
  literal wastes memory on one chip and overruns it on the next. This rule follows a literal UB, L1 or
  L0 capacity to an allocation or to tiling data. In host code it is enough that a function always puts
  it into a variable that is named after the memory.

  It is silent where an `#if`, a SoC test, an arch tag, an `archNN` folder or the constant's own name
  ties the value to one chip, and for fallbacks, for start values that a query overwrites, and for mock
  platforms in tests. A round size such as 64 KB counts only if its name says which memory it is.
strict: Every such literal, used or not, and L2 sizes too.
source: asc-devkit, include/utils/base/sys_constants.h and impl/utils/tiling/platform/platform_ascendc.cpp
cases:
  - id: tiling-data
    message: the tiling is computed from a literal {memory} size of {size}, not from the chip's
    help: &ask ask the chip, with PlatformAscendC::GetCoreMemSize(CoreMemType::{query}, size)
  - id: stand-in
    message: the host takes {memory} to hold a literal {size}, and does not ask the chip
    help: *ask
  - id: allocation
    message: a buffer is sized from a literal {memory} size of {size}, not from the chip's
    help: use ASC_{memory}_SIZE{' or GetUBSizeInBytes()' if memory == 'UB' and chip.arch == 3510 else ''}, or pass the host's GetCoreMemSize answer in the tiling data
  - id: checklist
    level: strict
    message: "{size} is a chip's {memory} size, written as a literal"
    help: "{'ask the chip with GetCoreMemSize' if is_host else 'use the ASC_*_SIZE constants, or pass the size in the tiling data'}"
bad:
  platform: "a2"
  code: |
    constexpr uint32_t UB_SIZE = 192 * 1024;
    __global__ __vector__ void kernel()
    {
        TPipe pipe;
        TBuf<TPosition::VECCALC> scratch;
        pipe.InitBuffer(scratch, UB_SIZE / 2);
    }
good:
  platform: "a2"
  code: |
    __global__ __vector__ void kernel()
    {
        TPipe pipe;
        TBuf<TPosition::VECCALC> scratch;
        pipe.InitBuffer(scratch, ASC_UB_SIZE / 2);
    }
