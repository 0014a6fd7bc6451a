# The calls that size a buffer, fill tiling data or ask the chip for a capacity.
# Sources, in asc-devkit 9.1.0: include/basic_api/kernel_tpipe.h and kernel_tensor.h,
# impl/utils/tiling/platform/platform_ascendc.cpp.
calls:
  - {names: [InitBuffer], method: true, kind: allocation, arguments: [buffer, count, bytes]}
  - {names: [InitBuffer, InitBufPool], method: true, kind: allocation, arguments: [buffer, bytes], computed: {count: "1"}}
  - {names: [LocalTensor], kind: allocation, arguments: [position, offset, elements]}
  - {names: [GetCoreMemSize, GetLocalMemSize], method: true, kind: size-query, arguments: [memory, answer], writes: answer}
