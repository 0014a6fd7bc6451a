# The constants of the dialect and of the operator build.
# Source: include/basic_api/kernel_type.h and include/utils/tiling/template_argument.h in asc-devkit 9.1.0.

# Members count from 0. An event's field that is listed under `fields` is shown by its member's name.
enumerations:
  pipe_t:
    fields: [pipe]
    members: PIPE_S PIPE_V PIPE_M PIPE_MTE1 PIPE_MTE2 PIPE_MTE3 PIPE_ALL PIPE_MTE4 PIPE_MTE5 PIPE_V2 PIPE_FIX
  TPosition:
    scoped: true
    fields: [position]
    members: GM A1 A2 B1 B2 C1 C2 CO1 CO2 VECIN VECOUT VECCALC SPM TSCM C2PIPE2GM C2PIPE2LOCAL MAX
  CoreMemType:
    scoped: true
    fields: [memory]
    members: L0_A L0_B L0_C L1 L2 UB HBM FB BT

# name: [code, C type, bits]
data_types:
  DT_FLOAT: [0, float, 32]
  DT_FLOAT16: [1, half, 16]
  DT_INT8: [2, int8_t, 8]
  DT_INT32: [3, int32_t, 32]
  DT_UINT8: [4, uint8_t, 8]
  DT_INT16: [6, int16_t, 16]
  DT_UINT16: [7, uint16_t, 16]
  DT_UINT32: [8, uint32_t, 32]
  DT_INT64: [9, int64_t, 64]
  DT_UINT64: [10, uint64_t, 64]
  DT_DOUBLE: [11, double, 64]
  DT_BOOL: [12, bool, 8]
  DT_COMPLEX64: [16, complex64, 64]
  DT_BF16: [27, bfloat16_t, 16]
  DT_UNDEFINED: [28, void, 8]
  DT_INT4: [29, int4b_t, 4]
  DT_UINT1: [30, uint1b_t, 1]
  DT_INT2: [31, int2b_t, 2]
  DT_COMPLEX32: [33, complex32, 32]
  DT_HIFLOAT8: [34, hifloat8_t, 8]
  DT_FLOAT8_E5M2: [35, fp8_e5m2_t, 8]
  DT_FLOAT8_E4M3FN: [36, fp8_e4m3fn_t, 8]
  DT_FLOAT8_E8M0: [37, fp8_e8m0_t, 8]
  DT_FLOAT4_E2M1: [40, fp4x2_e2m1_t, 8]
  DT_FLOAT4_E1M2: [41, fp4x2_e1m2_t, 8]

# Macros that the build defines, by pattern, each with the value that is tried first. The other
# values that the source compares them with are tried too, once for each arm.
build_inputs:
  ORIG_DTYPE_\w+: 1
  DTYPE_\w+: 1
  FORMAT_\w+: 2
  TILING_KEY_VAR: -1
  ASC_DEVKIT_MAJOR: 9
  ASC_DEVKIT_MINOR: 1
  ASC_DEVKIT_PATCH: 0
  ASC_DEVKIT_VERSION_NUM: 90100000

# `code` is the value of ASCENDC_TPL_<name>. `aic` and `aiv` count the cores of one block.
# `modes` is the documented table of cross-core modes.
kernel_types:
  - {name: AIV_ONLY, code: 0, aic: 0, aiv: 1, modes: [], attribute: __vector__}
  - {name: AIC_ONLY, code: 1, aic: 1, aiv: 0, modes: [], attribute: __cube__}
  - {name: MIX_AIV_1_0, code: 4, aic: 0, aiv: 1, modes: [0], attribute: "__mix__(0,1)"}
  - {name: MIX_AIC_1_0, code: 5, aic: 1, aiv: 0, modes: [0], attribute: "__mix__(1,0)"}
  - {name: MIX_AIC_1_1, code: 6, aic: 1, aiv: 1, modes: [0, 1, 2], attribute: "__mix__(1,1)"}
  - {name: MIX_AIC_1_2, code: 7, aic: 1, aiv: 2, modes: [0, 1, 2, 4], attribute: "__mix__(1,2)"}
