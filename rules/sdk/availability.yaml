# The calls that only some chips have, and what replaces them.
# Sources, in asc-devkit 9.1.0: docs/zh/guide/跨代迁移兼容性指南/3510架构迁移指导/, the support list on each
# call's page, and include/basic_api/kernel_operator_sys_var_intf.h.
on_demand: true

calls:
  - {names: [SetLoadDataBoundary, CheckLocalMemoryIA], kind: retired-call, more: true}
  - {names: [SetSparseIndex], method: true, kind: retired-call, more: true}
  - {names: [DataCopyL1ToUB, GetSsbufBaseAddr, AllocMutexID, NdDmaDci, SetLoopModePara], kind: new-call, more: true}
  - {names: [SetTensorScaleA, SetTensorScaleB], method: true, kind: new-call, more: true}
  - {names: [VF_CALL], namespace: Simt, kind: new-call, more: true}
  - {names: [RegTensor, VF_CALL, asc_vf_call], kind: register-call, more: true}
  - {names: [GetUBSizeInBytes], kind: ub-size-query}

signs:
  new-call: [DataCopyL1ToUB, GetSsbufBaseAddr, AllocMutexID, NdDmaDci, SetLoopModePara, SetTensorScale, "Simt::VF_CALL"]

tables:
  # A kernel is evaluated for one of these kinds only if it is built for such a chip.
  absent_on:
    retired-call: [3510]
    new-call: [2201, 2002, 3002, 1001]
    register-call: [2201, 2002, 3002, 1001]
    ub-size-query: [2201, 2002, 3002, 1001]
  instead:
    SetLoadDataBoundary: split the LoadData where it would wrap round in L1
    CheckLocalMemoryIA: remove the call, and check accesses with the sanitizer
    SetSparseIndex: expand the matrix and multiply it as a dense one
    DataCopyL1ToUB: copy from L1 to GM on the AIC, and from GM to UB on the AIV
    GetSsbufBaseAddr: pass messages through a workspace in GM
    AllocMutexID: order the pipes with SetFlag and WaitFlag
    NdDmaDci: remove it along with the multi-dimensional DataCopy, and loop over DataCopyPad
    SetLoopModePara: write the loop out round DataCopyPad
    SetTensorScaleA: dequantise to half or bfloat16_t before the Matmul
    SetTensorScaleB: dequantise to half or bfloat16_t before the Matmul
    VF_CALL: use the vector calls on LocalTensor
    asc_vf_call: use the vector calls on LocalTensor
    RegTensor: use the vector calls on LocalTensor
