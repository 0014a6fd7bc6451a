# The chips. Sources, all in asc-devkit 9.1.0:
#   spellings   cmake/asc/legacy_modules/host_config.cmake and bisheng_intf.cmake
#   macros      impl/utils/sys_macros.h, and how the vendor's operators test them
#   memories    include/utils/base/sys_constants.h; UB and L1 of 2201 are the physical sizes,
#               which shipped kernels use although the host query answers 256 bytes less
#   pipes       impl/basic_api/kernel_event.h
#   flag_modes  impl/basic_api/dav_c220/ and dav_3510/kernel_operator_sync_impl.h
# `core_counts` are those that the cross-core checklist gives for the models; the SDK lists none.
#
# `spellings` are patterns, matched without regard to case. Chips with one `arch` compile alike.
- &a2
  name: a2
  title: Atlas A2
  arch: 2201
  spellings: [atlasa2, ascend910b, "ascend910b[1-4]*", "910b*", "2201", dav-2201, "dav-c220*", arch22, arch32]
  folders: [arch22, arch32]
  tags: [AtlasA2]
  macros: [__CCE_AICORE__=220, CATLASS_ARCH=2201]
  cores:
    AIC:
      macros: [__DAV_CUBE__, SPLIT_CORE_CUBE, __DAV_C220_CUBE__]
      pipes: [PIPE_S, PIPE_M, PIPE_MTE1, PIPE_MTE2, PIPE_MTE3, PIPE_FIX]
    AIV:
      macros: [__DAV_VEC__, SPLIT_CORE_VEC, __DAV_C220_VEC__]
      pipes: [PIPE_S, PIPE_V, PIPE_MTE2, PIPE_MTE3]
  flag_modes: [0, 1, 2]
  memories: {UB: 192, L1: 512, L0A: 64, L0B: 64, L0C: 128, BT: 1}
  withheld: {UB: 256, L1: 256}
  core_counts: [20, 24, 40, 48]

- <<: *a2
  name: a3
  title: Atlas A3
  spellings: [atlasa3, "ascend910_93*", "910_93*", 910c]

- name: "950"
  title: Ascend 950
  arch: 3510
  spellings:
    [a5, "ascend950*", "950pr*", "950dt*", "ascend910_95*", "910_95*", "ascend350*", "350", "3510", dav-3510,
     "dav-c310*", arch35]
  folders: [arch35]
  tags: [Ascend950, AtlasA5]
  macros: [__CCE_AICORE__=310, __DAV_C310__, CATLASS_ARCH=3510]
  cores:
    AIC:
      macros: [__DAV_CUBE__, SPLIT_CORE_CUBE, __DAV_C310_CUBE__]
      pipes: [PIPE_S, PIPE_M, PIPE_MTE1, PIPE_MTE2, PIPE_FIX]
    AIV:
      macros: [__DAV_VEC__, SPLIT_CORE_VEC, __DAV_C310_VEC__]
      pipes: [PIPE_S, PIPE_V, PIPE_MTE2, PIPE_MTE3]
  flag_modes: [0, 1, 2, 4]
  flags_hold_one_pipe: true
  memories: {UB: 248, L1: 512, L0A: 64, L0B: 64, L0C: 256, BT: 4}
  core_counts: [28, 32, 56, 64]

- name: 310p
  title: Ascend 310P
  arch: 2002
  spellings: ["ascend310p*", "310p*", "2002", dav-2002, "dav-m200*", arch20]
  folders: [arch20]
  macros: [__CCE_AICORE__=200, __DAV_M200__]
  memories: {UB: 256, L1: 1024, L0A: 64, L0B: 64, L0C: 256}

- name: 310b
  title: Ascend 310B
  arch: 3002
  spellings: ["ascend310b*", "310b*", "3002", dav-3002, "dav-m300*"]
  macros: [__CCE_AICORE__=300, __DAV_M300__]
  memories: {UB: 248, L1: 1024, L0A: 64, L0B: 64, L0C: 128, BT: 1}

- name: 910a
  title: Ascend 910A
  arch: 1001
  spellings: [ascend910, "910", ascend910a, "ascend910pro*", "ascend910premium*", "1001", dav-1001, dav-c100]
  macros: [__CCE_AICORE__=100, __DAV_C100__]
  memories: {UB: 256, L1: 1024, L0A: 64, L0B: 64, L0C: 256}

- name: kirinx90
  title: Kirin X90
  arch: 3003
  spellings: [x90, "3003", dav-3003, dav-l300]
  macros: [__CCE_AICORE__=300, __DAV_L300__]
  memories: {UB: 128, L1: 1024, L0A: 64, L0B: 64, L0C: 128, BT: 1}

- name: kirin9030
  title: Kirin 9030
  arch: 3113
  spellings: ["9030", "3113", dav-3113, dav-l311]
  macros: [__CCE_AICORE__=311, __DAV_L311__]
  memories: {UB: 128, L1: 512, L0A: 32, L0B: 32, L0C: 64, BT: 1}
