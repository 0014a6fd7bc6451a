# What runs on each pipe of a core, which memory it touches, and what orders the pipes.
# Sources, in asc-devkit 9.1.0, where B is impl/basic_api: include/basic_api/kernel_operator_*_intf.h,
# B/kernel_event.h, B/kernel_tquebind_impl.h, B/kernel_tpipe_impl.h and include/c_api/sync/sync.h.
#
# A call with `stores` writes those operands and reads every other tensor that it is handed. A call of the
# toolkit that is not described here, and that is handed a tensor, may have ordered anything.
on_demand: true
needs_tensors: true

enumerations:
  HardEvent:
    scoped: true
    fields: [event]
    members: >-
      MTE2_MTE1 MTE1_MTE2 MTE1_M M_MTE1 MTE2_V V_MTE2 MTE3_V V_MTE3 M_V V_M V_V MTE3_MTE1 MTE1_MTE3 MTE1_V MTE2_M
      M_MTE2 V_MTE1 M_FIX FIX_M MTE3_MTE2 MTE2_MTE3 S_V V_S S_MTE2 MTE2_S S_MTE3 MTE3_S MTE2_FIX FIX_MTE2 FIX_S M_S
      FIX_MTE3 MTE1_FIX FIX_MTE1 FIX_FIX FIX_V V_FIX
  # Numbered so that each equals the bool of the older overload.
  HF32Mode: {scoped: true, members: DISABLE ENABLE}
  HF32TransMode: {scoped: true, members: NEAREST_EVEN NEAREST_ZERO}

calls:
  # The memories of its operands decide a copy's pipe.
  - {names: [DataCopy], kind: copy, arguments: [dst, src, count], stores: [dst]}
  - {names: [DataCopy, DataCopyPad, DataCopyL1ToUB], kind: copy, arguments: [dst, src], more: true, stores: [dst]}

  - &vector
    names:
      [Abs, AbsSub, Add, AddDeqRelu, AddRelu, AddReluCast, Adds, And, Ands, Axpy, Brcb, Cast, CastDeq, CastDequant,
       Compare, CompareScalar, Compares, Div, Divs, Duplicate, Exp, ExpSub, FusedAbsSub, FusedExpSub, FusedMulAdd,
       FusedMulAddRelu, Gather, GatherMask, Gatherb, LeakyRelu, Ln, Max, Maxs, Min, Mins, Mul, MulAddDst, MulAddRelu,
       MulCast, Muls, Neg, Not, Or, Ors, Prelu, Reciprocal, Relu, Rsqrt, Scatter, Select, ShiftLeft, ShiftRight,
       Sort32, Sqrt, Sub, SubRelu, SubReluCast, Subs, Transpose, Truncate]
    kind: vector
    arguments: [dst, operand]
    more: true
    takes: {dst: [LocalTensor]}
    stores: [dst]
  - {<<: *vector, names: [Copy], takes: {dst: [LocalTensor], operand: [LocalTensor]}}
  - {<<: *vector, names: [Interleave, DeInterleave, Mull, Extract], stores: [dst, operand]}
  - <<: *vector
    names:
      [BlockReduceMax, BlockReduceMin, BlockReduceSum, PairReduceSum, ReduceDataBlock, ReducePairElem, ReduceRepeat,
       RepeatReduceSum, WholeReduceMax, WholeReduceMin, WholeReduceSum]
    unaligned: [dst]
  # These are made of vector calls alone.
  - <<: *vector
    names:
      [Acos, Asin, Atan, Ceil, ClampMax, ClampMin, Cos, Cosh, Erf, Erfc, FasterGelu, FasterGeluV2, Floor, Frac, GeGLU,
       Gelu, Log, ReGlu, Round, Sigmoid, Sign, Silu, Sin, Sinh, SwiGLU, Swish, Tan, Tanh, Trunc, Xor]
  # These start on the vector unit, and may wait for it inside.
  - <<: *vector
    names:
      [Arange, ArithProgression, AscendDequant, AscendQuant, BroadCast, Broadcast, CreateVecIndex, CumSum, Mean, Power,
       ReduceMax, ReduceMin, ReduceSum, SimpleSoftMax, SoftMax, SoftmaxFlashV2, SoftmaxGradFront, Sort, Sum]
    unaligned: [dst, operand]
    may_order: true
  # Each fills the free end of UB on the vector unit, and copies it out.
  - {names: [InitGlobalMemory, InitOutput, Fill], kind: fill-global, arguments: [dst, length, value], stores: [dst]}
  - {names: [InitOutput], kind: fill-global, arguments: [dst, length], computed: {value: "0"}, stores: [dst]}
  - {names: [VF_CALL, asc_vf_call, __VEC_SCOPE__], kind: register-code, more: true}
  - {names: [GetValue, SetValue], kind: scalar, namespace: LocalTensor}
  - {names: [IBSet, IBWait, WaitPreBlock, NotifyNextBlock], kind: unknown-order, more: true}

  - {names: [SetFlag], kind: event-set, template: [event], arguments: [id]}
  - {names: [WaitFlag], kind: event-wait, template: [event], arguments: [id]}
  - {names: [set_flag, asc_sync_notify], kind: event-set, arguments: [pipe, target, id]}
  - {names: [wait_flag, asc_sync_wait], kind: event-wait, arguments: [pipe, target, id]}
  - &fetch {names: [FetchEventID], kind: event-fetch, template: [event], has_result: true}
  - {<<: *fetch, method: true}
  - {<<: *fetch, method: true, template: [], arguments: [event]}
  - &alloc {names: [AllocEventID], kind: event-alloc, template: [event], has_result: true}
  - {<<: *alloc, method: true}
  - &release {names: [ReleaseEventID], kind: event-release, template: [event], arguments: [id]}
  - {<<: *release, method: true}
  - {names: [PipeBarrier], kind: pipe-barrier, template: [pipe]}
  - {names: [pipe_barrier, asc_sync_pipe], kind: pipe-barrier, arguments: [pipe]}
  - {names: [asc_sync], kind: pipe-barrier, computed: {pipe: PIPE_ALL}}
  - {names: [Lock], kind: lock, template: [pipe], arguments: [id]}
  - {names: [Unlock], kind: unlock, template: [pipe], arguments: [id]}
  - {names: [asc_lock, get_buf], kind: lock, arguments: [pipe, id], more: true}
  - {names: [asc_unlock, rls_buf], kind: unlock, arguments: [pipe, id], more: true}
  - {names: [AllocMutexID], kind: mutex-alloc, has_result: true}

  - {names: [AllocTensor], method: true, kind: queue-alloc, more: true}
  - {names: [EnQue], method: true, kind: enqueue, arguments: [tensor]}
  - {names: [DeQue], method: true, kind: dequeue, more: true}
  - {names: [FreeTensor], method: true, kind: queue-free, arguments: [tensor]}
  - {names: [FreeAllEvent], method: true, kind: queue-drain}
  - {names: [HasTensorInQue, GetTensorCountInQue, HasIdleBuffer], method: true, kind: queue-question}
  - {names: [Get, GetWithOffset], method: true, kind: buffer-get, more: true}

  # `state` numbers an entry of `states` below. A value of 0 is the one that a kernel starts with.
  - {names: [SetAtomicAdd, SetAtomicMax, SetAtomicMin, set_atomic_add], kind: mode, computed: {state: 0, value: 1}}
  - {names: [SetAtomicNone, DisableDmaAtomic, set_atomic_none], kind: mode, computed: {state: 0, value: 0}}
  - {names: [SetHF32Mode], kind: mode, arguments: [value], computed: {state: 1}}
  - {names: [SetHF32TransMode], kind: mode, arguments: [value], computed: {state: 2}}
  - {names: [SetCtrlSpr], kind: control-write, template: [first, last], arguments: [value]}
  - {names: [ResetCtrlSpr], kind: control-write, template: [first, last]}
  - {names: [GetCtrlSpr], kind: control-read, template: [first, last], has_result: true}

signs:
  copy: [DataCopy]
  vector: [LocalTensor, TBuf]
  buffer-get: []
  scalar: []
  lock: []
  unlock: []

tables:
  states:
    - {name: atomic mode, reset: SetAtomicNone()}
    - {name: HF32 mode, reset: SetHF32Mode(false), skipped_on: AIV}
    - {name: HF32 rounding mode, reset: SetHF32TransMode(false), skipped_on: AIV}
  # The pipe of a copy, by the memories of its source and destination.
  copy_pipes:
    GM: {UB: MTE2, L1: MTE2, L0A: MTE2, L0B: MTE2}
    UB: {GM: MTE3, L1: MTE3, UB: V}
    L1: {GM: MTE3, L0A: MTE1, L0B: MTE1, BT: MTE1, UB: MTE1}
    L0C: {GM: FIX, L1: FIX, UB: FIX}
  # GetBufferLogicPos: the two ends of a TQue. It gives VECCALC none, which then count as UB.
  queue_ends:
    {VECIN: [GM, UB], VECOUT: [UB, GM], VECCALC: [UB, UB], A1: [GM, L1], B1: [GM, L1], C1: [GM, L1], A2: [L1, L0A],
     B2: [L1, L0B], C2: [L1, BT], CO1: [L0C, GM]}
  # GetQueEvt: EnQue sets an event from the first pipe to the second, and FreeTensor one the other way.
  queue_pipes:
    GM: {UB: [MTE2, V], L1: [MTE2, MTE1], L0A: [MTE2, M], L0B: [MTE2, M]}
    UB: {GM: [V, MTE3], L1: [MTE3, MTE1], UB: [MTE2, MTE3]}
    L1: {UB: [MTE1, V], L0A: [MTE1, M], L0B: [MTE1, M], BT: [MTE1, M]}
    L0C: {GM: [M, FIX]}
  # GetPipeByPos: where EnQue and DeQue name VECCALC as one end, it stands for the vector unit.
  queue_pipes_by_position: {VECIN: {VECCALC: [MTE2, V]}, VECCALC: {VECOUT: [V, MTE3]}}
  event_ids: {1001: 4}
  most_event_ids: 8
  most_buffers: 64
  # impl/basic_api/dav_3510/kernel_tpipe_impl_c310_vec.h: these guard each buffer with a mutex of its own.
  queues_without_events: [3510]
  # The chips on whose cube unit a TPipe starts by setting M_MTE1 0, 1 and 2, and ends by waiting for them.
  primed_by_pipe: [2201, 3510, 3002, 3003, 3113]
  # The toolkit's calls that may order pipes although they are handed no tensor.
  may_order: >-
    Iterate\w* | GetTensorC | GetBatch\w*C | Wait\w* | End | \w*Sync\w* | Commit | Finalize | (Set|Wait)Flag\w* |
    \w*Barrier\w* | asc_sync_\w+ | (Get|Release|Rls)Buf\w*Impl | Post\w+ | Lock | Unlock | TransDataTo5HD | MrgSort\w*
