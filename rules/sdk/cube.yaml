# The calls of the cube unit, and what each chip accepts. Tables are keyed by `arch`.
# Paths are in asc-devkit 9.1.0; B is impl/basic_api.
on_demand: true
needs_tensors: true
prelude: cube.h

enumerations:
  CO2Layout: {scoped: true, fields: [format], members: NZ ROW_MAJOR COLUMN_MAJOR}
  Hardware: {scoped: true, members: GM UB L1 L0A L0B L0C BIAS FIXBUF}
  # The compiler keeps the real numbers to itself. Ours start high, so that a cast number is not misread.
  QuantMode_t:
    fields: [quantPre]
    members: >-
      NoQuant F322F16=100 F322BF16 DEQF16 VDEQF16 REQ8 VREQ8 QF322B8_PRE VQF322B8_PRE QF322F16_PRE
      VQF322F16_PRE QF322BF16_PRE VQF322BF16_PRE QF322F32_PRE VQF322F32_PRE QS322BF16_PRE VQS322BF16_PRE
      QF322FP8_PRE VQF322FP8_PRE QF322HIF8_PRE VQF322HIF8_PRE QF322HIF8_PRE_HYBRID VQF322HIF8_PRE_HYBRID

# Sources: include/basic_api/kernel_operator_{mm,fixpipe,data_copy}_intf.h and include/tensor_api/.
# The first entry that fits a call is taken.
calls:
  - names: [Mmad]
    kind: mmad
    arguments: [params, dst, left, right]
    more: true
    takes: {params: [MmadParams]}
    computed: &on_m {pipe: PIPE_M}
    stores: [dst]
  - {names: [Mad], kind: mmad, arguments: [atom, dst, left, right, params], computed: *on_m, stores: [dst]}
  - {names: [Mmad], namespace: Te, kind: mmad, arguments: [params, dst, left, right], more: true, computed: *on_m, stores: [dst]}
  - {names: [Mmad, MmadMx, MmadWithSparse], kind: mmad, arguments: [dst, left, right, params], computed: *on_m, stores: [dst]}
  - {names: [Mmad, MmadMx], kind: mmad, arguments: [dst, left, right, bias, params], computed: *on_m, stores: [dst]}

  - &fixpipe
    names: [Fixpipe]
    kind: fixpipe
    template: [dst_type, src_type, config]
    arguments: [dst, src, params]
    defaults: {config: CFG_ROW_MAJOR}
    computed: &on_fix {pipe: PIPE_FIX}
    stores: [dst]
  - {<<: *fixpipe, arguments: [dst, src, scales, params]}
  - &tensor_copy
    names: [Copy]
    kind: fixpipe
    stores: [dst]
    arguments: [atom, dst, src, params]
    takes: {params: [FixpipeParams]}
    computed: *on_fix
  - {<<: *tensor_copy, arguments: [params, dst, src]}
  - {<<: *tensor_copy, arguments: [params, dst, src, scales], more: true}

  - {names: [DataCopy], kind: copy, arguments: [dst, src, params], takes: {params: [DataCopyCO12DstParams]}, stores: [dst]}

  - names: [LoadData, LoadDataWithTranspose, LoadDataWithStride, LoadDataWithSparse]
    kind: load
    arguments: [dst, src]
    more: true
    computed: {pipe: PIPE_MTE1}
    stores: [dst]
  - {names: [InitConstValue, Fill], kind: fill, arguments: [dst, value], takes: {dst: [LocalTensor]}, stores: [dst]}

# What a file must hold to be worth evaluating for a kind, where the names of its calls say too little.
signs:
  mmad: ["Mmad(?:Mx|WithSparse)?\\s*[(<]", "Te::Mad\\b"]
  fixpipe: ["Fixpipe\\s*[(<]", "CopyL0C2(?:GM|UB)\\b"]
  fill: []

tables:
  # B/kernel_event.h, GetPhyType. C1, C2 and CO2 lie elsewhere on the chips without a Fixpipe.
  memory_of_position:
    {GM: GM, A1: L1, B1: L1, TSCM: L1, A2: L0A, B2: L0B, CO1: L0C, VECIN: UB, VECOUT: UB, VECCALC: UB}
  memory_by_chip:
    1001: &first_generation {C1: UB, C2: L0C, CO2: UB}
    2002: *first_generation
    3002: {C1: L1, C2: BT, CO2: UB}
    2201: &later {C1: L1, C2: BT, CO2: GM}
    3510: *later
    3003: *later
    3113: *later

  # B/dav_c220/kernel_operator_fixpipe_v2_impl.h, B/dav_3510/kernel_operator_fixpipe_impl.h, and the
  # manual's pages on Fixpipe for the other chips. The 310P and the 910A have no Fixpipe.
  fixpipe_destinations:
    {2201: [GM, L1], 3510: [GM, L1, UB], 3002: [GM, UB], 3003: [GM, L1], 3113: [GM, L1]}
  # include/basic_api/kernel_operator_fixpipe_intf.h
  fixpipe_structs:
    FixpipeParamsV220: [2201, 3510, 3002, 3003, 3113]
    FixpipeParamsArch3510: [3510]
  # B/kernel_operator_mm_check.h and B/dav_3510/kernel_operator_fixpipe_impl.h
  most: {mmad_size: 4095, nSize: 4095, row_major_v220_mSize: 8192, column_major_mSize: 32767}
  unit_flags: [0, 2, 3]
  # B/dav_3510/kernel_operator_fixpipe_impl.h, CheckFixpipeQuantParams: source and destination types.
  conversions:
    NoQuant: [[float, float], [int32_t, int32_t]]
    F322F16: &to_half [[float, half]]
    QF322F16_PRE: *to_half
    VQF322F16_PRE: *to_half
    F322BF16: &to_bfloat [[float, bfloat16_t]]
    QF322BF16_PRE: *to_bfloat
    VQF322BF16_PRE: *to_bfloat
    DEQF16: &dequantised [[int32_t, half]]
    VDEQF16: *dequantised
    REQ8: &requantised [[int32_t, int8_t], [int32_t, uint8_t]]
    VREQ8: *requantised
    QF322B8_PRE: &to_bytes [[float, int8_t], [float, uint8_t]]
    VQF322B8_PRE: *to_bytes
    QF322F32_PRE: &scaled [[float, float]]
    VQF322F32_PRE: *scaled
    QS322BF16_PRE: &integer_to_bfloat [[int32_t, bfloat16_t]]
    VQS322BF16_PRE: *integer_to_bfloat
    QF322FP8_PRE: &to_fp8 [[float, fp8_e4m3fn_t]]
    VQF322FP8_PRE: *to_fp8
    QF322HIF8_PRE: &to_hifloat [[float, hifloat8_t]]
    VQF322HIF8_PRE: *to_hifloat
    QF322HIF8_PRE_HYBRID: *to_hifloat
    VQF322HIF8_PRE_HYBRID: *to_hifloat
  # The manual's page on Fixpipe to GM.
  conversions_of_2201: [NoQuant, F322F16, F322BF16, DEQF16, VDEQF16, REQ8, VREQ8, QF322B8_PRE, VQF322B8_PRE]

  # Result, left, right. B/dav_c220/, dav_m200/ and dav_3510/kernel_operator_mm_impl.h, and the manual's
  # pages on Mmad and MmadMx.
  mmad_types:
    2201: &a2_types
      [[float, half, half], [float, bfloat16_t, bfloat16_t], [float, float, float], [int32_t, int8_t, int8_t],
       [int32_t, int4b_t, int4b_t]]
    3002: *a2_types
    3510:
      [[float, half, half], [float, bfloat16_t, bfloat16_t], [float, float, float], [int32_t, int8_t, int8_t],
       [float, hifloat8_t, hifloat8_t], [float, fp8_e4m3fn_t, fp8_e4m3fn_t], [float, fp8_e4m3fn_t, fp8_e5m2_t],
       [float, fp8_e5m2_t, fp8_e4m3fn_t], [float, fp8_e5m2_t, fp8_e5m2_t], [float, fp4x2_e2m1_t, fp4x2_e2m1_t],
       [float, fp4x2_e2m1_t, fp4x2_e1m2_t], [float, fp4x2_e1m2_t, fp4x2_e2m1_t], [float, fp4x2_e1m2_t, fp4x2_e1m2_t]]
    2002:
      [[half, half, half], [float, half, half], [int32_t, int8_t, int8_t], [int32_t, uint8_t, int8_t],
       [int32_t, uint8_t, uint8_t], [int32_t, int4b_t, int4b_t]]
    1001:
      [[half, half, half], [float, half, half], [int32_t, int8_t, int8_t], [int32_t, uint8_t, int8_t],
       [uint32_t, uint8_t, uint8_t]]
    3003: [[half, half, half], [int32_t, int8_t, int8_t]]
    3113: [[half, half, half]]
  # These hold the block scales' layout as well, and otherwise count as the plain type.
  element_aliases: {mx_fp8_e4m3_t: fp8_e4m3fn_t, mx_fp8_e5m2_t: fp8_e5m2_t}
  # A pair of these shares a byte.
  packed_types: [fp4x2_e2m1_t, fp4x2_e1m2_t]

  # Source and destination. B/dav_c220/ and dav_3510/kernel_operator_data_copy_impl.h.
  missing_copies:
    2201: [[L1, UB], [L0C, UB]]
    3510: [[L1, GM], [L0C, UB]]
