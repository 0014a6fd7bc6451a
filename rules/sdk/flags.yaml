# The calls that set or wait on a cross-core flag, and the ids that the toolkit takes for itself.
# Sources, in asc-devkit 9.1.0: impl/basic_api/dav_c220/ and dav_3510/kernel_operator_sync_impl.h,
# impl/basic_api/kernel_operator_block_sync_intf_impl.h, include/c_api/sync/sync.h,
# impl/adv_api/detail/kfc/kfc_register_obj.h and impl/adv_api/detail/matmul/utils/matmul_utils.h.
calls:
  - {names: [CrossCoreSetFlag], kind: flag-set, template: [mode, pipe], arguments: [id]}
  - names: [CrossCoreWaitFlag]
    kind: flag-wait
    template: [mode, pipe]
    arguments: [id]
    defaults: {mode: "0", pipe: PIPE_S}
  - {names: [NotifyEvent], kind: flag-set, template: [pipe, mode], arguments: [id], defaults: {mode: "2"}}
  - names: [WaitEvent]
    kind: flag-wait
    template: [pipe, mode]
    arguments: [id]
    defaults: {mode: "0", pipe: PIPE_S}

  - names: [ffts_cross_core_sync]
    kind: flag-set
    arguments: [pipe, config]
    computed: {mode: config >> 4 & 3, id: config >> 8 & 15}
  - {names: [wait_flag_dev], kind: flag-wait, arguments: [id], computed: {mode: "0", pipe: PIPE_S}}
  - {names: [wait_flag_dev], kind: flag-wait, arguments: [pipe, id], computed: {mode: "0"}}
  - {names: [asc_sync_inter_arrive], kind: flag-set, arguments: [pipe, id], computed: {mode: "0"}}
  - {names: [asc_sync_subblock_arrive], kind: flag-set, arguments: [pipe, id], computed: {mode: "1"}}
  - {names: [asc_sync_block_arrive], kind: flag-set, arguments: [pipe, id], computed: {mode: "2"}}
  - names: [asc_sync_inter_wait, asc_sync_subblock_wait, asc_sync_block_wait]
    kind: flag-wait
    arguments: [pipe, id]
    computed: {mode: "0"}
  - {names: [set_intra_block, asc_sync_intra_arrive], kind: flag-set, arguments: [pipe, id], computed: {mode: "4"}}
  - {names: [wait_intra_block, asc_sync_intra_wait], kind: flag-wait, arguments: [pipe, id], computed: {mode: "4"}}

  - {names: [SyncAll], kind: barrier, template: [vector_only, config], defaults: {vector_only: "true"}}
  # These overloads are done in software and use no flag.
  - {names: [SyncAll], kind: software-barrier, arguments: [workspace, scratch]}
  - {names: [SyncAll], kind: software-barrier, arguments: [workspace, scratch, count]}
  # The prelude's registration macros expand to this.
  - {names: [RegisterMatmulObjects], kind: matmul-registration, arguments: [objects, shares_inputs, uses_ssbuffer]}

# `when` and `ids` are expressions over the call's fields, `chip`, and `aivs`, the AIVs of one block.
# `cores` are those whose counter receives the signal; ids are given as an AIV sees them.
taken_ids:
  - {call: barrier, when: vector_only, bank: ffts, ids: "[14]", cores: [AIV]}
  - {call: barrier, when: vector_only and core == 'AIC' and chip.arch == 2201, bank: ffts, ids: "[14]", cores: [AIC]}
  - {call: barrier, when: not vector_only, bank: ffts, ids: "[11]", cores: [AIC]}
  - {call: barrier, when: not vector_only and (chip.arch == 2201 or aivs < 2), bank: ffts, ids: "[12]", cores: [AIC]}
  - {call: barrier, when: not vector_only and (chip.arch == 2201 or aivs < 2), bank: ffts, ids: "[13]", cores: [AIV]}
  - {call: barrier, when: not vector_only and chip.arch == 3510 and aivs == 2, bank: intra, ids: "[12]", cores: [AIC]}
  - {call: barrier, when: not vector_only and chip.arch == 3510 and aivs == 2, bank: intra, ids: "[13]", cores: [AIV]}
  - call: matmul-registration
    when: not (uses_ssbuffer and chip.arch == 3510 and aivs == 2)
    bank: ffts
    ids: range(2 * objects) + [15] + ([9] if shares_inputs else [])
    cores: [AIC, AIV]
  - call: matmul-registration
    when: uses_ssbuffer and chip.arch == 3510 and aivs == 2
    bank: intra
    ids: range(objects + 2) + [15]
    cores: [AIC, AIV]
