# The calls that take on-chip memory or give it back.
# Sources, in asc-devkit 9.1.0: impl/basic_api/kernel_tpipe_impl.h, include/basic_api/kernel_tensor.h and
# the manual's page on GetRuntimeUBSize.
on_demand: true
needs_tensors: true

calls:
  - {names: [InitBuffer], method: true, kind: reservation, arguments: [buffer, count, bytes]}
  - {names: [InitBuffer, InitBufPool], method: true, kind: reservation, arguments: [buffer, bytes], computed: {count: "1"}}
  - {names: [InitStartBufHandle], method: true, kind: reservation, arguments: [handle, count, bytes]}
  - {names: [Alloc], method: true, kind: reservation, more: true}
  - {names: [Reset, Destroy, DestroyWithoutPipeAll], method: true, kind: release}
  - {names: [TPipe], kind: release}
  - {names: [LocalTensor], kind: placement, arguments: [position, offset, elements]}
  # Not a call: the qualifier of an array that the compiler places in UB.
  - {names: [__ubuf__], kind: raw-array}
  - {names: [VF_CALL], namespace: Simt, kind: simt-call, more: true}
  - {names: [asc_vf_call], kind: simt-call, arguments: [threads], more: true, takes: {threads: [dim3, Dim3]}}

signs:
  reservation: [InitBuf, InitStartBuf, LocalMemAllocator]
  release: []
  simt-call: []
  placement: ["LocalTensor<[^;]*>\\s*\\w*\\s*[({]\\s*(?:\\w+::)*TPosition::"]
  raw-array: ["__ubuf__\\s+\\w+\\s+(\\w+)\\s*\\["]

tables:
  address_spaces: {__ubuf__: VECCALC, __cbuf__: A1, __ca__: A2, __cb__: B2, __cc__: CO1}
  # KB of UB that a kernel with SIMT code keeps; the rest serves as its data cache.
  ub_with_simt: {3510: 216}
  # KB of UB beyond the capacity that the vector stack and the SDK keep, and that build options can free.
  ub_reserved: {3510: 8}
