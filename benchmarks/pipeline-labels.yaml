# Every error, and up to 30 warnings of each Pipeline rule drawn at random, on the benchmark repositories.
# Each verdict is model-labelled from the lines around the finding; nothing was run on an NPU.
- repository: asc-devkit
  path: examples/01_simd_cpp_api/03_basic_api/00_data_movement/reg_load_store_unalign/ld_st_reg_unalign.asc
  line: 48
  rule: misaligned-access
  verdict: true as worded
  reason: The constant length is no multiple of 32 bytes.
- repository: asc-devkit
  path: examples/01_simd_cpp_api/03_basic_api/00_data_movement/reg_load_store_unalign/ld_st_reg_unalign.asc
  line: 62
  rule: misaligned-access
  verdict: true as worded
  reason: The constant length is no multiple of 32 bytes.
- repository: asc-devkit
  path: examples/01_simd_cpp_api/03_basic_api/01_memory_vector_compute/select/select.asc
  line: 57
  rule: misaligned-access
  verdict: true as worded
  reason: The constant length is no multiple of 32 bytes.
- repository: asc-devkit
  path: examples/01_simd_cpp_api/05_best_practices/03_fusion_compute/matmul_gelu_high_performance/mmad_gelu.asc
  line: 598
  rule: missing-pipe-sync
  verdict: true as worded
  reason: No event between these two pipes stands between the two accesses.
- repository: cann-samples
  path: Samples/2_Performance/full_quant_fused_infer_attention_score_story/include/block/flash_attention_score_block_vec_base.h
  line: 1436
  rule: event-unpaired
  verdict: true as worded
  reason: A primed event is not waited for on the way to an exit.
- repository: cann-samples
  path: Samples/2_Performance/full_quant_fused_infer_attention_score_story/include/memcopy/buffer.h
  line: 133
  rule: event-unpaired
  verdict: true as worded
  reason: A primed event is not waited for on the way to an exit.
- repository: cann-samples
  path: Samples/2_Performance/matmul_story/matmul_recipes/include/kernel/matmul_kernel_streamk.h
  line: 138
  rule: mode-not-restored
  verdict: true as worded
  reason: No call restores the setting before the exit.
- repository: cann-samples
  path: Samples/2_Performance/matmul_story/matmul_recipes/include/kernel/matmul_kernel_swat.h
  line: 123
  rule: mode-not-restored
  verdict: true as worded
  reason: No call restores the setting before the exit.
- repository: cann-samples
  path: Samples/2_Performance/moe_dispatch_and_combine_story/include/moe_distribute_dispatch.h
  line: 309
  rule: mode-not-restored
  verdict: true as worded
  reason: No call restores the setting before the exit.
- repository: cann-samples
  path: Samples/2_Performance/moe_dispatch_and_combine_story/include/moe_distribute_dispatch_non_quant.h
  line: 314
  rule: mode-not-restored
  verdict: true as worded
  reason: No call restores the setting before the exit.
- repository: catlass
  path: include/catlass/conv/block/block_conv3d_pingpong_bias.hpp
  line: 517
  rule: event-unpaired
  verdict: true as worded
  reason: The constructor has primed this id.
- repository: catlass
  path: include/catlass/conv/block/block_conv3d_pingpong_bias.hpp
  line: 526
  rule: event-unpaired
  verdict: true as worded
  reason: The constructor has primed this id.
- repository: catlass
  path: include/catlass/epilogue/block/block_epilogue_mla_tp1_rescale_o.hpp
  line: 223
  rule: event-unpaired
  verdict: true as worded
  reason: The kernel has primed this id, and takes it back only at its end.
- repository: catlass
  path: include/catlass/epilogue/block/block_epilogue_per_group_per_block.hpp
  line: 499
  rule: event-unpaired
  verdict: doubtful
  reason: The wait stands under the same test in another function; the path between was not read.
- repository: catlass
  path: include/catlass/gemm/block/block_mmad_gemm.hpp
  line: 251
  rule: missing-pipe-sync
  verdict: 'false'
  reason: The path gave a tile a depth that its loop rules out, so the load reached the next slot.
- repository: catlass
  path: include/catlass/gemm/kernel/matrix_inverse.hpp
  line: 951
  rule: missing-pipe-sync
  verdict: true as worded
  reason: The row is zeroed and then copied over with no V_MTE2 event.
- repository: catlass
  path: include/catlass/gemv/block/block_gemv_aiv.hpp
  line: 112
  rule: event-unpaired
  verdict: true as worded
  reason: The constructor has primed this id for the input.
- repository: catlass
  path: tests/optest/kernels/19_mla/mla_kernel_tp1_spec.cpp
  line: 413
  rule: missing-pipe-sync
  verdict: doubtful
  reason: The copy of the next Q waits for no MTE1_MTE2 event, but the calls in between may always give one.
- repository: ops-nn
  path: conv/common/op_kernel/arch35/conv_common_func_arch35.h
  line: 555
  rule: mode-not-restored
  verdict: true as worded
  reason: No call restores the setting before the exit.
- repository: ops-nn
  path: conv/common/op_kernel/arch35/conv_common_func_arch35.h
  line: 556
  rule: mode-not-restored
  verdict: true as worded
  reason: No call restores the setting before the exit.
- repository: ops-nn
  path: conv/conv2d_v2/op_kernel/arch35/conv2d_v2_depthwise_simplify.h
  line: 257
  rule: mode-not-restored
  verdict: true as worded
  reason: No call restores the setting before the exit.
- repository: ops-nn
  path: conv/conv2d_v2/op_kernel/arch35/conv2d_v2_depthwise_simplify.h
  line: 258
  rule: mode-not-restored
  verdict: true as worded
  reason: No call restores the setting before the exit.
- repository: ops-nn
  path: conv/conv2d_v2/op_kernel/arch35/conv2d_v2_depthwise_simplify.h
  line: 435
  rule: event-unpaired
  verdict: true as worded
  reason: A primed event is not waited for on the way to an exit.
- repository: ops-nn
  path: conv/conv3d_backprop_filter_v2/op_kernel/arch22/conv3d_backprop_filter_impl/conv_bp_func.h
  line: 428
  rule: mode-not-restored
  verdict: true as worded
  reason: No call restores the setting before the exit.
- repository: ops-nn
  path: conv/conv3d_backprop_filter_v2/op_kernel/arch35/conv3d_backprop/winograd/conv_bp_wino_transdata.h
  line: 188
  rule: misaligned-access
  verdict: 'false'
  reason: The offset of 1 comes from a value that the path assumed, not from the code.
- repository: ops-nn
  path: conv/conv3d_backprop_input_v2/op_kernel/arch22/conv3d_backprop_input_impl/conv3d_bp_func.h
  line: 487
  rule: mode-not-restored
  verdict: doubtful
  reason: End turns it off, and only a core that skips End leaves it on.
- repository: ops-nn
  path: experimental/activation/hard_sigmoid_grad_v3/op_kernel/hard_sigmoid_grad_v3.h
  line: 112
  rule: queue-misuse
  verdict: true as worded
  reason: The path allocates again before the only buffers are freed.
- repository: ops-nn
  path: experimental/activation/hard_swish_v2/op_kernel/hard_swish_v2.h
  line: 125
  rule: buffer-not-initialized
  verdict: true as worded
  reason: The buffer gets memory only for bfloat16_t, and is used for half too.
- repository: ops-nn
  path: experimental/index/index/op_kernel/index_kernel.h
  line: 243
  rule: missing-pipe-sync
  verdict: true as worded
  reason: The queue orders the vector unit, and the buffer is only used by two copies.
- repository: ops-nn
  path: experimental/loss/lp_loss/op_kernel/lp_loss.h
  line: 210
  rule: queue-misuse
  verdict: true as worded
  reason: The next tile is fetched before the first is computed, with one buffer.
- repository: ops-nn
  path: experimental/loss/sigmoid_cross_entropy_with_logits_grad_v2/op_kernel/sigmoid_cross_entropy_with_logits_grad_v2.cpp
  line: 145
  rule: queue-misuse
  verdict: true as worded
  reason: The path allocates again before the only buffers are freed.
- repository: ops-nn
  path: experimental/optim/adam_apply_one/op_kernel/adam_apply_one.h
  line: 161
  rule: queue-misuse
  verdict: true as worded
  reason: More than 8 tensors of the position are allocated before any is freed.
- repository: ops-nn
  path: experimental/optim/adam_apply_one_with_decay_assign/op_kernel/adam_apply_one_with_decay_assign.h
  line: 170
  rule: queue-misuse
  verdict: true as worded
  reason: It is the ninth AllocTensor in a row on VECIN.
- repository: ops-nn
  path: experimental/optim/optimized_transducer/op_kernel/optimized_transducer.h
  line: 470
  rule: missing-pipe-sync
  verdict: true as worded
  reason: The Cast is copied out with no EnQue and no event.
- repository: ops-nn
  path: index/embedding_bag/op_kernel/arch35/embedding_bag_regbase_2d.h
  line: 150
  rule: queue-misuse
  verdict: true as worded
  reason: The sum takes the buffer and never queues it again for the next round.
- repository: ops-nn
  path: index/embedding_bag/op_kernel/embedding_bag.h
  line: 171
  rule: missing-pipe-sync
  verdict: true as worded
  reason: Duplicate is followed by the copy out with no event.
- repository: ops-nn
  path: index/embedding_bag/op_kernel/embedding_bag_fp16.h
  line: 280
  rule: missing-pipe-sync
  verdict: true as worded
  reason: Duplicate is followed by the copy out with no event.
- repository: ops-nn
  path: index/index_put_with_sort_v2/op_kernel/arch35/index_put_with_sort_v2_simd.h
  line: 593
  rule: buffer-not-initialized
  verdict: true as worded
  reason: The InitBuffer is under a compile-time condition that the use is not.
- repository: ops-nn
  path: index/scatter_update/op_kernel/arch35/scatter_update_mask_simd.h
  line: 157
  rule: missing-pipe-sync
  verdict: true as worded
  reason: The queue orders the vector unit, and the value is read by the scalar unit.
- repository: ops-nn
  path: loss/cross_entropy_loss/op_kernel/arch35/cross_entropy_loss_full_load.h
  line: 250
  rule: buffer-not-initialized
  verdict: true as worded
  reason: The InitBuffer is under a compile-time condition that the use is not.
- repository: ops-nn
  path: loss/mse_loss_v2/op_kernel/mse_loss_v2_sum.h
  line: 111
  rule: misaligned-access
  verdict: true as worded
  reason: The tensor is indexed by one element.
- repository: ops-nn
  path: loss/mse_loss_v2/op_kernel/mse_loss_v2_sum.h
  line: 232
  rule: misaligned-access
  verdict: true as worded
  reason: The tensor is indexed by one element.
- repository: ops-nn
  path: matmul/dual_level_quant_batch_matmul/op_kernel/arch35/dual_level_quant_batch_matmul_cube_compute.h
  line: 123
  rule: event-unpaired
  verdict: true as worded
  reason: A primed event is not waited for on the way to an exit.
- repository: ops-nn
  path: matmul/dual_level_quant_batch_matmul/op_kernel/arch35/dual_level_quant_batch_matmul_vec_compute.h
  line: 122
  rule: event-unpaired
  verdict: true as worded
  reason: A primed event is not waited for on the way to an exit.
- repository: ops-nn
  path: matmul/mat_mul_v3/op_kernel/mat_mul_sc_splitk_kernel_gm_to_l1.h
  line: 410
  rule: event-id-misuse
  verdict: true as worded
  reason: The id comes from the pool of another HardEvent.
- repository: ops-nn
  path: matmul/mat_mul_v3/op_kernel/mat_mul_sc_splitk_kernel_gm_to_l1.h
  line: 411
  rule: event-id-misuse
  verdict: true as worded
  reason: The id comes from the pool of another HardEvent.
- repository: ops-nn
  path: matmul/quant_batch_matmul_v3/op_kernel/quant_batch_matmul_v3.cpp
  line: 257
  rule: missing-pipe-sync
  verdict: true as worded
  reason: Init copies the buffer out, and Process fills it again with no MTE3_V event.
- repository: ops-nn
  path: matmul/quant_batch_matmul_v3/op_kernel/quant_batch_matmul_v3_basic_epilogue.h
  line: 162
  rule: queue-misuse
  verdict: true as worded
  reason: For a float bias the tensor is freed and then added.
- repository: ops-nn
  path: matmul/quant_batch_matmul_v4/op_kernel/arch35/quant_batch_matmul_v4_reg_base_common.h
  line: 1324
  rule: event-unpaired
  verdict: true as worded
  reason: The ids are primed, and released with no wait.
- repository: ops-nn
  path: norm/ada_layer_norm_grad/op_kernel/ada_layer_norm_grad_determinstic_compute.h
  line: 213
  rule: misaligned-access
  verdict: true as worded
  reason: The stride of the loop is no multiple of 32 bytes.
- repository: ops-nn
  path: norm/ada_layer_norm_grad/op_kernel/ada_layer_norm_grad_determinstic_compute.h
  line: 214
  rule: misaligned-access
  verdict: true as worded
  reason: The stride of the loop is no multiple of 32 bytes.
- repository: ops-nn
  path: norm/add_layer_norm/op_kernel/add_layer_norm_single_row_less_tensor.h
  line: 322
  rule: queue-misuse
  verdict: 'false'
  reason: It needs float inputs with a half output, which the operator does not list.
- repository: ops-nn
  path: norm/add_layer_norm_grad/op_kernel/add_layer_norm_determinstic_compute.h
  line: 210
  rule: misaligned-access
  verdict: true as worded
  reason: The stride of the loop is no multiple of 32 bytes.
- repository: ops-nn
  path: norm/add_layer_norm_grad/op_kernel/add_layer_norm_determinstic_compute.h
  line: 211
  rule: misaligned-access
  verdict: true as worded
  reason: The stride of the loop is no multiple of 32 bytes.
- repository: ops-nn
  path: norm/add_layer_norm_grad/op_kernel/add_layer_norm_grad_cut_d.h
  line: 387
  rule: queue-misuse
  verdict: true as worded
  reason: AllocTensor stands inside the loop over rows, with no free.
- repository: ops-nn
  path: norm/add_layer_norm_grad/op_kernel/add_layer_norm_grad_utils.h
  line: 130
  rule: missing-pipe-sync
  verdict: true as worded
  reason: SetValue is followed by the copy out with no S_MTE3 event.
- repository: ops-nn
  path: norm/add_layer_norm_quant/op_kernel/add_layer_norm_dual_static_quant_single_row_kernel.h
  line: 294
  rule: queue-misuse
  verdict: doubtful
  reason: A helper may free the buffer under another name.
- repository: ops-nn
  path: norm/add_rms_norm/op_kernel/add_rms_norm_merge_n.h
  line: 221
  rule: queue-misuse
  verdict: true as worded
  reason: The function frees the tensor and then uses it.
- repository: ops-nn
  path: norm/add_rms_norm/op_kernel/add_rms_norm_multi_n.h
  line: 181
  rule: queue-misuse
  verdict: true as worded
  reason: The caller may free the tensor just before it hands it over.
- repository: ops-nn
  path: norm/add_rms_norm/op_kernel/add_rms_norm_multi_n.h
  line: 220
  rule: queue-misuse
  verdict: true as worded
  reason: The caller may free the tensor just before it hands it over.
- repository: ops-nn
  path: norm/add_rms_norm/op_kernel/add_rms_norm_single_n.h
  line: 167
  rule: event-unpaired
  verdict: real
  reason: Two sets of one id come with no wait between them.
- repository: ops-nn
  path: norm/add_rms_norm_dynamic_quant/op_kernel/arch35/add_rms_norm_dynamic_quant_regbase_single_row.h
  line: 290
  rule: queue-misuse
  verdict: true as worded
  reason: This arm is for an absent second scale, which is then not queued.
- repository: ops-nn
  path: norm/add_rms_norm_quant/op_kernel/add_rms_norm_quant.h
  line: 218
  rule: buffer-not-initialized
  verdict: true as worded
  reason: The InitBuffer is under a compile-time condition that the use is not.
- repository: ops-nn
  path: norm/batch_norm_grad/op_kernel/arch35/batch_norm_grad_full_load_regbase.h
  line: 159
  rule: event-unpaired
  verdict: true as worded
  reason: A primed event is not waited for on the way to an exit.
- repository: ops-nn
  path: norm/batch_norm_grad_v3/op_kernel/arch35/batch_norm_grad_v3_full_load_regbase.h
  line: 155
  rule: event-unpaired
  verdict: true as worded
  reason: A primed event is not waited for on the way to an exit.
- repository: ops-nn
  path: norm/batch_norm_grad_v3/op_kernel/arch35/batch_norm_grad_v3_full_load_regbase.h
  line: 563
  rule: queue-misuse
  verdict: true as worded
  reason: The function frees the tensor and then uses it.
- repository: ops-nn
  path: norm/batch_norm_grad_v3/op_kernel/batch_norm_grad_v3_splitLoad_common.h
  line: 331
  rule: missing-pipe-sync
  verdict: true as worded
  reason: The event is S_MTE3, but the helper first casts on the vector unit.
- repository: ops-nn
  path: norm/batch_norm_v3/op_kernel/arch35/batch_norm_v3_infer_small_ab1.h
  line: 87
  rule: missing-pipe-sync
  verdict: true as worded
  reason: The offsets are written by SetValue with no S_V event, and the build turns auto sync off.
- repository: ops-nn
  path: norm/batch_norm_v3/op_kernel/arch35/batch_norm_v3_welford.h
  line: 369
  rule: queue-misuse
  verdict: true as worded
  reason: The queue is never freed, and each round allocates.
- repository: ops-nn
  path: norm/deep_norm_grad/op_kernel/deep_norm_grad_common.h
  line: 370
  rule: missing-pipe-sync
  verdict: true as worded
  reason: Duplicate is followed by the copy out with no event.
- repository: ops-nn
  path: norm/group_norm_silu/op_kernel/arch35/group_norm_silu_regbase_welford_generalized.h
  line: 230
  rule: event-id-misuse
  verdict: true as worded
  reason: The id comes from the pool of another HardEvent.
- repository: ops-nn
  path: norm/group_norm_silu_quant/op_kernel/arch35/group_norm_silu_quant_regbase_r_partial_load.h
  line: 169
  rule: event-id-misuse
  verdict: true as worded
  reason: The id comes from the pool of another HardEvent.
- repository: ops-nn
  path: norm/group_norm_swish/op_kernel/arch35/group_norm_swish_large_b16.h
  line: 95
  rule: missing-pipe-sync
  verdict: true as worded
  reason: The operator has no event after its scalar writes, and its build turns auto sync off.
- repository: ops-nn
  path: norm/group_norm_swish/op_kernel/arch35/group_norm_swish_large_b32.h
  line: 95
  rule: missing-pipe-sync
  verdict: true as worded
  reason: The operator has no event after its scalar writes, and its build turns auto sync off.
- repository: ops-nn
  path: norm/group_norm_swish/op_kernel/arch35/group_norm_swish_norm_b16.h
  line: 77
  rule: missing-pipe-sync
  verdict: true as worded
  reason: The operator has no event after its scalar writes, and its build turns auto sync off.
- repository: ops-nn
  path: norm/group_norm_swish/op_kernel/arch35/group_norm_swish_small_b32.h
  line: 72
  rule: missing-pipe-sync
  verdict: true as worded
  reason: The operator has no event after its scalar writes, and its build turns auto sync off.
- repository: ops-nn
  path: norm/group_norm_swish/op_kernel/group_norm_swish_hw1_b16.h
  line: 271
  rule: missing-pipe-sync
  verdict: true as worded
  reason: The operator has no event after its scalar writes, and its build turns auto sync off.
- repository: ops-nn
  path: norm/group_norm_swish/op_kernel/group_norm_swish_hw1_b32.h
  line: 129
  rule: missing-pipe-sync
  verdict: true as worded
  reason: The operator has no event after its scalar writes, and its build turns auto sync off.
- repository: ops-nn
  path: norm/group_norm_swish/op_kernel/group_norm_swish_hw1_b32.h
  line: 271
  rule: missing-pipe-sync
  verdict: true as worded
  reason: The operator has no event after its scalar writes, and its build turns auto sync off.
- repository: ops-nn
  path: norm/group_norm_v2/op_kernel/arch35/group_norm_v2_regbase_welford_generalized.h
  line: 217
  rule: event-id-misuse
  verdict: true as worded
  reason: The id comes from the pool of another HardEvent.
- repository: ops-nn
  path: norm/layer_norm_grad_v3/op_kernel/layer_norm_grad_v3_determinstic_compute.h
  line: 146
  rule: misaligned-access
  verdict: true as worded
  reason: The stride of the loop is no multiple of 32 bytes.
- repository: ops-nn
  path: norm/layer_norm_grad_v3/op_kernel/layer_norm_grad_v3_determinstic_compute.h
  line: 147
  rule: misaligned-access
  verdict: true as worded
  reason: The stride of the loop is no multiple of 32 bytes.
- repository: ops-nn
  path: norm/masked_softmax_with_rel_pos_bias/op_kernel/masked_softmax_with_rel_pos_bias_B.h
  line: 83
  rule: queue-misuse
  verdict: real
  reason: The path has no EnQue left for this DeQue.
- repository: ops-nn
  path: norm/masked_softmax_with_rel_pos_bias/op_kernel/masked_softmax_with_rel_pos_bias_B.h
  line: 233
  rule: queue-misuse
  verdict: true as worded
  reason: The path allocates again before the only buffers are freed.
- repository: ops-nn
  path: norm/masked_softmax_with_rel_pos_bias/op_kernel/masked_softmax_with_rel_pos_bias_B.h
  line: 481
  rule: queue-misuse
  verdict: true as worded
  reason: On this chip the unaligned CopyOut is empty, so nothing takes the queued buffer.
- repository: ops-nn
  path: norm/rms_norm/op_kernel/rms_norm_merge_n.h
  line: 230
  rule: missing-pipe-sync
  verdict: true as worded
  reason: The queue orders the vector unit, and the values are written by SetValue.
- repository: ops-nn
  path: norm/rms_norm_dynamic_quant/op_kernel/rms_norm_dynamic_quant_cut_d_kernel.h
  line: 154
  rule: queue-misuse
  verdict: true as worded
  reason: The one buffer is still held for x.
- repository: ops-nn
  path: norm/rms_norm_grad/op_kernel/rms_norm_grad_whole_reduce_d.h
  line: 122
  rule: missing-pipe-sync
  verdict: true as worded
  reason: No event between these two pipes stands between the two accesses.
- repository: ops-nn
  path: optim/fused_mul_apply_momentum/op_kernel/arch35/fused_mul_apply_momentum_kernel.h
  line: 487
  rule: missing-pipe-sync
  verdict: true as worded
  reason: The round ends with a Cast of the buffer, and the next copies into it with no V_MTE2 event.
- repository: ops-nn
  path: pooling/adaptive_avg_pool3d/op_kernel/adaptive_avg_pool3d_split_w.h
  line: 154
  rule: missing-pipe-sync
  verdict: true as worded
  reason: GatherMask is followed by the copy out with no event.
- repository: ops-nn
  path: pooling/max_pool_with_argmax_v3/op_kernel/max_pool_with_argmax_v3.cpp
  line: 124
  rule: queue-misuse
  verdict: true as worded
  reason: The arm declares a TPipe while that of the entry is alive.
- repository: ops-nn
  path: pooling/max_pool_with_argmax_v3/op_kernel/max_pool_with_argmax_v3.cpp
  line: 131
  rule: queue-misuse
  verdict: true as worded
  reason: The arm declares a TPipe while that of the entry is alive.
- repository: ops-nn
  path: pooling/max_pool_with_argmax_v3/op_kernel/max_pool_with_argmax_v3.cpp
  line: 159
  rule: queue-misuse
  verdict: true as worded
  reason: The arm declares a TPipe while that of the entry is alive.
- repository: ops-nn
  path: quant/dequant_swiglu_quant/op_kernel/arch35/dequant_swiglu_quant_static.h
  line: 558
  rule: queue-misuse
  verdict: true as worded
  reason: The buffer is allocated before the loop and freed in each round.
- repository: ops-nn
  path: quant/dynamic_quant/op_kernel/dynamic_quant_large_shape_opt.h
  line: 88
  rule: missing-pipe-sync
  verdict: true as worded
  reason: The queue orders the vector unit, and the scales are written by SetValue.
- repository: ops-nn
  path: rnn/dynamic_rnn/op_kernel/dynamic_rnn_common.h
  line: 527
  rule: queue-misuse
  verdict: true as worded
  reason: The function frees the tensor and then uses it.
- repository: ops-nn
  path: rnn/gru/op_kernel/gru_fp32.h
  line: 863
  rule: missing-pipe-sync
  verdict: true as worded
  reason: Only a PipeBarrier on the vector unit stands before the copy out.
- repository: ops-transformer
  path: attention/common/op_kernel/arch32/fia_block_vec_flashdecode.h
  line: 152
  rule: event-id-misuse
  verdict: real
  reason: The constant is above 7, the last id of an event.
- repository: ops-transformer
  path: attention/common/op_kernel/arch32/fia_block_vec_flashdecode.h
  line: 153
  rule: event-id-misuse
  verdict: real
  reason: The constant is above 7, the last id of an event.
- repository: ops-transformer
  path: attention/common/op_kernel/arch32/fia_block_vec_flashdecode.h
  line: 154
  rule: event-id-misuse
  verdict: real
  reason: The constant is above 7, the last id of an event.
- repository: ops-transformer
  path: attention/common/op_kernel/arch32/fia_block_vec_flashdecode.h
  line: 155
  rule: event-id-misuse
  verdict: real
  reason: The constant is above 7, the last id of an event.
- repository: ops-transformer
  path: attention/common/op_kernel/arch32/fia_block_vec_flashdecode.h
  line: 156
  rule: event-id-misuse
  verdict: real
  reason: The constant is above 7, the last id of an event.
- repository: ops-transformer
  path: attention/common/op_kernel/arch32/fia_block_vec_flashdecode.h
  line: 164
  rule: event-id-misuse
  verdict: real
  reason: The constant is above 7, the last id of an event.
- repository: ops-transformer
  path: attention/common/op_kernel/arch32/fia_block_vec_flashdecode.h
  line: 165
  rule: event-id-misuse
  verdict: real
  reason: The constant is above 7, the last id of an event.
- repository: ops-transformer
  path: attention/common/op_kernel/arch32/fia_block_vec_flashdecode.h
  line: 166
  rule: event-id-misuse
  verdict: real
  reason: The constant is above 7, the last id of an event.
- repository: ops-transformer
  path: attention/common/op_kernel/arch32/fia_block_vec_flashdecode.h
  line: 167
  rule: event-id-misuse
  verdict: real
  reason: The constant is above 7, the last id of an event.
- repository: ops-transformer
  path: attention/common/op_kernel/arch32/fia_block_vec_flashdecode.h
  line: 168
  rule: event-id-misuse
  verdict: real
  reason: The constant is above 7, the last id of an event.
- repository: ops-transformer
  path: attention/common/op_kernel/arch32/fia_block_vec_flashdecode.h
  line: 298
  rule: event-id-misuse
  verdict: real
  reason: The constant is above 7, the last id of an event.
- repository: ops-transformer
  path: attention/common/op_kernel/arch32/fia_block_vec_flashdecode.h
  line: 307
  rule: event-id-misuse
  verdict: real
  reason: The constant is above 7, the last id of an event.
- repository: ops-transformer
  path: attention/common/op_kernel/arch32/fia_block_vec_flashdecode.h
  line: 308
  rule: event-id-misuse
  verdict: real
  reason: The constant is above 7, the last id of an event.
- repository: ops-transformer
  path: attention/common/op_kernel/arch32/fia_block_vec_flashdecode.h
  line: 329
  rule: event-id-misuse
  verdict: real
  reason: The constant is above 7, the last id of an event.
- repository: ops-transformer
  path: attention/flash_attention_score/op_kernel/flash_attention_score_drop_mask_adapter.h
  line: 147
  rule: misaligned-access
  verdict: true as worded
  reason: The stride of the loop is no multiple of 32 bytes.
- repository: ops-transformer
  path: attention/flash_attention_score_grad/op_kernel/flash_attention_score_grad_s1s2_bn2gs1s2.h
  line: 2395
  rule: event-id-misuse
  verdict: true as worded
  reason: The id comes from the pool of another HardEvent.
- repository: ops-transformer
  path: attention/flash_attention_score_grad/op_kernel/flash_attention_score_grad_s1s2_bn2gs1s2.h
  line: 2453
  rule: event-id-misuse
  verdict: true as worded
  reason: It is released under another HardEvent than it was allocated for.
- repository: ops-transformer
  path: attention/nsa_compress_attention/op_kernel/nsa_compress_attention_s1s2_bn2gs1_sab.h
  line: 865
  rule: event-unpaired
  verdict: real
  reason: Two sets of one id come with no wait between them.
- repository: ops-transformer
  path: attention/nsa_selected_attention_grad/basic_modules/vec_op.h
  line: 385
  rule: event-unpaired
  verdict: true as worded
  reason: Two sets of one id come with no wait between them.
- repository: ops-transformer
  path: attention/nsa_selected_attention_grad/op_kernel/nsa_selected_attention_grad_bs1.h
  line: 711
  rule: event-unpaired
  verdict: true as worded
  reason: Two sets of one id come with no wait between them.
- repository: ops-transformer
  path: attention/nsa_selected_attention_grad/op_kernel/nsa_selected_attention_grad_bs1.h
  line: 1134
  rule: event-id-misuse
  verdict: true as worded
  reason: The id comes from the pool of another HardEvent.
- repository: ops-transformer
  path: attention/nsa_selected_attention_grad/op_kernel/nsa_selected_attention_grad_bs1.h
  line: 1219
  rule: event-id-misuse
  verdict: true as worded
  reason: The id comes from the pool of another HardEvent.
- repository: ops-transformer
  path: gmm/grouped_matmul/op_kernel/grouped_matmul_antiquant_a8w4_pre.h
  line: 121
  rule: event-unpaired
  verdict: true as worded
  reason: Two sets of one id come with no wait between them.
- repository: ops-transformer
  path: gmm/grouped_matmul/op_kernel/grouped_matmul_antiquant_a8w4_pre.h
  line: 150
  rule: event-unpaired
  verdict: true as worded
  reason: Two sets of one id come with no wait between them.
- repository: ops-transformer
  path: gmm/grouped_matmul_swiglu_quant/op_kernel/grouped_matmul_swiglu_quant_a8w4_msd_post.h
  line: 214
  rule: queue-misuse
  verdict: true as worded
  reason: The path has no EnQue left for this DeQue.
- repository: ops-transformer
  path: mc2/3rd/mat_mul_v3/op_kernel/mat_mul_sc_splitk_kernel_gm_to_l1.h
  line: 389
  rule: event-id-misuse
  verdict: true as worded
  reason: The id comes from the pool of another HardEvent.
- repository: ops-transformer
  path: mc2/3rd/mat_mul_v3/op_kernel/mat_mul_sc_splitk_kernel_gm_to_l1.h
  line: 390
  rule: event-id-misuse
  verdict: true as worded
  reason: The id comes from the pool of another HardEvent.
- repository: ops-transformer
  path: mc2/3rd/weight_quant_batch_matmul_v2/op_kernel/weight_quant_batch_matmul_v2_custom_nz_splitk.h
  line: 1193
  rule: event-id-misuse
  verdict: true as worded
  reason: The id comes from the pool of another HardEvent.
- repository: ops-transformer
  path: mc2/3rd/weight_quant_batch_matmul_v2/op_kernel/weight_quant_batch_matmul_v2_custom_nz_splitk.h
  line: 1194
  rule: event-id-misuse
  verdict: true as worded
  reason: The id comes from the pool of another HardEvent.
- repository: ops-transformer
  path: mc2/3rd/weight_quant_batch_matmul_v2/op_kernel/weight_quant_batch_matmul_v2_custom_nz_splitk.h
  line: 1287
  rule: event-id-misuse
  verdict: true as worded
  reason: The id comes from the pool of another HardEvent.
- repository: ops-transformer
  path: mc2/3rd/weight_quant_batch_matmul_v2/op_kernel/weight_quant_batch_matmul_v2_custom_nz_splitk.h
  line: 1288
  rule: event-id-misuse
  verdict: true as worded
  reason: The id comes from the pool of another HardEvent.
- repository: ops-transformer
  path: mc2/moe_distribute_combine_v2/op_kernel/moe_distribute_combine_v2.h
  line: 857
  rule: missing-pipe-sync
  verdict: true as worded
  reason: Only an MTE2_S event follows the Duplicate.
- repository: ops-transformer
  path: mc2/moe_distribute_dispatch/op_kernel/check_winsize.h
  line: 34
  rule: misaligned-access
  verdict: true as worded
  reason: The constant length is no multiple of 32 bytes.
- repository: ops-transformer
  path: mc2/moe_distribute_dispatch/op_kernel/moe_distribute_dispatch_a2.h
  line: 386
  rule: missing-pipe-sync
  verdict: true as worded
  reason: The event before the copy is S_MTE3, and the writer is the vector unit.
- repository: ops-transformer
  path: moe/moe_token_permute_with_ep/op_kernel/moe_token_permute_with_ep.cpp
  line: 67
  rule: queue-misuse
  verdict: true as worded
  reason: The entry declares three TPipes in a row.
- repository: ops-transformer
  path: moe/moe_token_permute_with_ep_grad/op_kernel/moe_token_permute_with_ep_grad.cpp
  line: 52
  rule: queue-misuse
  verdict: true as worded
  reason: Both objects are in scope, with no Destroy between.
- repository: vllm-ascend
  path: csrc/attention/indexer_compress_epilog_v2/op_kernel/indexer_compress_epilog_v2_multi_row.h
  line: 48
  rule: mode-not-restored
  verdict: true as worded
  reason: No call restores the setting before the exit.
- repository: vllm-ascend
  path: csrc/attention/indexer_compress_epilog_v2/op_kernel/indexer_compress_epilog_v2_single_row.h
  line: 46
  rule: mode-not-restored
  verdict: true as worded
  reason: No call restores the setting before the exit.
- repository: vllm-ascend
  path: csrc/attention/kv_quant_sparse_attn_sharedkv/op_kernel/arch35/kv_quant_sparse_attn_sharedkv_scfa_block_vector.h
  line: 1001
  rule: event-unpaired
  verdict: true as worded
  reason: The id is primed, set again after each wait, and never drained.
- repository: vllm-ascend
  path: csrc/attention/lightning_indexer/op_kernel/arch35/lightning_indexer_service_vector.h
  line: 263
  rule: event-unpaired
  verdict: true as worded
  reason: Two sets of one id come with no wait between them.
- repository: vllm-ascend
  path: csrc/attention/recurrent_gated_delta_rule_v310/op_kernel/recurrent_gated_delta_rule_v310.h
  line: 581
  rule: missing-pipe-sync
  verdict: true as worded
  reason: The prefetch follows the Cast of the same buffer with no V_MTE2 event.
- repository: vllm-ascend
  path: csrc/gmm/grouped_matmul_swiglu_quant/op_kernel/grouped_matmul_swiglu_quant_a8w4_msd_post.h
  line: 152
  rule: queue-misuse
  verdict: true as worded
  reason: customDataCopyIn has taken the buffer and has not queued it again.
- repository: vllm-ascend
  path: csrc/mc2/dispatch_ffn_combine_w4_a8/op_kernel/moe_init_routing_quant_v2/moe_v2_gather_dynamic_quant.h
  line: 171
  rule: queue-misuse
  verdict: true as worded
  reason: This function allocates and never frees.
- repository: vllm-ascend
  path: csrc/mc2/dispatch_ffn_combine_w4_a8/op_kernel/moe_init_routing_quant_v2/moe_v2_gather_dynamic_quant.h
  line: 244
  rule: buffer-not-initialized
  verdict: true as worded
  reason: The file has no InitBuffer for this queue.
- repository: vllm-ascend
  path: csrc/moe/add_rms_norm_bias/op_kernel/add_rms_norm_bias_single_n.h
  line: 85
  rule: event-unpaired
  verdict: true as worded
  reason: Two sets of one id come with no wait between them.
- repository: vllm-ascend
  path: csrc/moe/add_rms_norm_bias/op_kernel/add_rms_norm_bias_single_n.h
  line: 173
  rule: event-unpaired
  verdict: true as worded
  reason: Two sets of one id come with no wait between them.
- repository: vllm-ascend
  path: csrc/moe/hc_pre/op_kernel/hc_pre_cube_compute.h
  line: 463
  rule: mode-not-restored
  verdict: true as worded
  reason: Only SetHF32Mode is undone.
- repository: vllm-ascend
  path: csrc/moe/hc_pre/op_kernel/hc_pre_cube_compute_arch35.h
  line: 81
  rule: event-unpaired
  verdict: true as worded
  reason: A primed event is not waited for on the way to an exit.
- repository: vllm-ascend
  path: csrc/moe/hc_pre/op_kernel/hc_pre_cube_compute_arch35.h
  line: 88
  rule: mode-not-restored
  verdict: true as worded
  reason: No call restores the setting before the exit.
- repository: vllm-ascend
  path: csrc/moe/hc_pre/op_kernel/hc_pre_cube_compute_arch35.h
  line: 89
  rule: mode-not-restored
  verdict: true as worded
  reason: No call restores the setting before the exit.
- repository: ops-nn
  path: conv/conv3d_v2/op_kernel/conv3d/conv3d_common_func.h
  line: 369
  rule: buffer-not-initialized
  verdict: true as worded
  reason: In this build no InitBuffer of the queue comes before it.
- repository: ops-nn
  path: conv/conv3d_v2/op_kernel/conv3d/conv3d_common_init_func.h
  line: 282
  rule: mode-not-restored
  verdict: true as worded
  reason: HF32 mode is turned on, and not turned off.
- repository: catlass
  path: include/catlass/gemm/kernel/svd_quant_matmul_tla.hpp
  line: 80
  rule: mode-not-restored
  verdict: true as worded
  reason: It is the kernel's only write to the control register.
