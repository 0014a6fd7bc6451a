# Every error, and up to 30 warnings of each Pipeline rule drawn at random, on the benchmark repositories less
# catlass. Each verdict is model-labelled from the lines around the finding; nothing was run on an NPU.
- repository: asc-devkit
  path: examples/01_simd_cpp_api/04_advanced_api/01_activation/softmaxgrad/softmaxgrad.asc
  line: 226
  rule: missing-pipe-sync
  verdict: true as worded
  reason: No event between these two pipes stands between the two accesses.
- repository: asc-devkit
  path: examples/01_simd_cpp_api/05_best_practices/03_fusion_compute/matmul_gelu_high_performance/mmad_gelu.asc
  line: 598
  rule: missing-pipe-sync
  verdict: true as worded
  reason: No event between these two pipes stands between the two accesses.
- repository: cann-samples
  path: Samples/2_Performance/kimi_delta_attn_lite_story/src/v3/kernel/kdalite_state_update_single_lane_aic.h
  line: 78
  rule: missing-pipe-sync
  verdict: true as worded
  reason: A fill and a copy over it follow each other with no barrier.
- repository: ops-nn
  path: activation/swiglu_group_quant_grad/op_kernel/swiglu_group_quant_grad.h
  line: 481
  rule: missing-pipe-sync
  verdict: true as worded
  reason: No event between these two pipes stands between the two accesses.
- repository: ops-nn
  path: conv/conv2d_v2/op_kernel/arch35/conv2d_v2_depthwise_simplify.h
  line: 513
  rule: missing-pipe-sync
  verdict: true as worded
  reason: No event between these two pipes stands between the two accesses.
- repository: ops-nn
  path: conv/conv3d_backprop_filter_v2/op_kernel/arch35/conv3d_backprop/impl/conv_bp_sub_func_deterministic_calculate.h
  line: 124
  rule: missing-pipe-sync
  verdict: true as worded
  reason: No event between these two pipes stands between the two accesses.
- repository: ops-nn
  path: experimental/index/index_fill/op_kernel/index_fill_front_p.h
  line: 106
  rule: missing-pipe-sync
  verdict: true as worded
  reason: No event between these two pipes stands between the two accesses.
- repository: ops-nn
  path: experimental/norm/group_norm/op_kernel/group_norm_kernel.h
  line: 351
  rule: missing-pipe-sync
  verdict: true as worded
  reason: No event between these two pipes stands between the two accesses.
- repository: ops-nn
  path: experimental/norm/layer_normalization_grad/op_kernel/layer_normalization_grad.h
  line: 826
  rule: missing-pipe-sync
  verdict: true as worded
  reason: No event between these two pipes stands between the two accesses.
- repository: ops-nn
  path: foreach/foreach_utils/op_kernel/arch35/foreach_regbase_unary.h
  line: 79
  rule: missing-pipe-sync
  verdict: 'false'
  reason: Two addresses that are read from different tensor lists are taken to be equal.
- repository: ops-nn
  path: index/embedding_bag/op_kernel/embedding_bag.h
  line: 277
  rule: missing-pipe-sync
  verdict: true as worded
  reason: No event between these two pipes stands between the two accesses.
- repository: ops-nn
  path: index/top_k_top_p_sample_v2/op_kernel/top_k_top_p_sample_v2.h
  line: 1378
  rule: missing-pipe-sync
  verdict: true as worded
  reason: No event between these two pipes stands between the two accesses.
- repository: ops-nn
  path: index/unique_consecutive/op_kernel/arch35/unique_consecutive_multi_core_kernel.h
  line: 303
  rule: missing-pipe-sync
  verdict: true as worded
  reason: No event between these two pipes stands between the two accesses.
- repository: ops-nn
  path: index/unique_consecutive/op_kernel/arch35/unique_consecutive_single_core_kernel.h
  line: 109
  rule: missing-pipe-sync
  verdict: true as worded
  reason: No event between these two pipes stands between the two accesses.
- repository: ops-nn
  path: loss/ctc_loss_v3/op_kernel/ctc_loss_v3.h
  line: 633
  rule: missing-pipe-sync
  verdict: true as worded
  reason: No event between these two pipes stands between the two accesses.
- repository: ops-nn
  path: norm/add_layer_norm_grad/op_kernel/add_layer_norm_grad_utils.h
  line: 133
  rule: missing-pipe-sync
  verdict: true as worded
  reason: No event between these two pipes stands between the two accesses.
- repository: ops-nn
  path: norm/add_layer_norm_quant/op_kernel/add_layer_norm_static_quant_single_row_kernel.h
  line: 308
  rule: missing-pipe-sync
  verdict: doubtful
  reason: The two accesses lie in different helpers, and the events between them were not all read.
- repository: ops-nn
  path: norm/deep_norm_grad/op_kernel/deep_norm_grad_large_n_small_d.h
  line: 137
  rule: missing-pipe-sync
  verdict: true as worded
  reason: No event between these two pipes stands between the two accesses.
- repository: ops-nn
  path: norm/rms_norm/op_kernel/rms_norm_merge_n.h
  line: 278
  rule: missing-pipe-sync
  verdict: true as worded
  reason: No event between these two pipes stands between the two accesses.
- repository: ops-nn
  path: norm/rms_norm/op_kernel/rms_norm_whole_reduce_sum.h
  line: 101
  rule: missing-pipe-sync
  verdict: doubtful
  reason: The two accesses lie in different helpers, and the events between them were not all read.
- repository: ops-nn
  path: norm/rms_norm_grad/op_kernel/rms_norm_grad_whole_reduce_d.h
  line: 122
  rule: missing-pipe-sync
  verdict: true as worded
  reason: No event between these two pipes stands between the two accesses.
- repository: ops-nn
  path: pooling/adaptive_avg_pool3d/op_kernel/adaptive_avg_pool3d_split_c.h
  line: 290
  rule: missing-pipe-sync
  verdict: true as worded
  reason: No event between these two pipes stands between the two accesses.
- repository: ops-nn
  path: pooling/max_pool_with_argmax_v3/op_kernel/arch35/max_pool_with_argmax_v3_big_kernel_mul_core.h
  line: 437
  rule: missing-pipe-sync
  verdict: true as worded
  reason: No event between these two pipes stands between the two accesses.
- repository: ops-nn
  path: quant/dynamic_quant_update_scatter/op_kernel/dynamic_quant_update_scatter_comm.h
  line: 314
  rule: missing-pipe-sync
  verdict: true as worded
  reason: No event between these two pipes stands between the two accesses.
- repository: ops-nn
  path: quant/dynamic_quant_update_scatter/op_kernel/dynamic_quant_update_scatter_each_core_large_batch_large_quant.h
  line: 91
  rule: missing-pipe-sync
  verdict: true as worded
  reason: No event between these two pipes stands between the two accesses.
- repository: ops-nn
  path: rnn/bidirection_lstm/op_kernel/lstm_bidir_fp16.cpp
  line: 1569
  rule: missing-pipe-sync
  verdict: true as worded
  reason: No event between these two pipes stands between the two accesses.
- repository: ops-transformer
  path: attention/flash_attention_score_grad/op_kernel/flash_attention_score_grad_ngs1s2_bn.h
  line: 1056
  rule: missing-pipe-sync
  verdict: true as worded
  reason: No event between these two pipes stands between the two accesses.
- repository: ops-transformer
  path: ffn/ffn/op_kernel/ffn_nonquant_nz.h
  line: 276
  rule: missing-pipe-sync
  verdict: true as worded
  reason: No event between these two pipes stands between the two accesses.
- repository: ops-transformer
  path: moe/moe_init_routing_v2_grad/op_kernel/moe_init_routing_v2_grad_with_pos_drop_and_pad_zero.h
  line: 212
  rule: missing-pipe-sync
  verdict: true as worded
  reason: No event between these two pipes stands between the two accesses.
- repository: vllm-ascend
  path: csrc/attention/recurrent_gated_delta_rule_v310/op_kernel/recurrent_gated_delta_rule_v310.h
  line: 581
  rule: missing-pipe-sync
  verdict: doubtful
  reason: A prefetch whose events were not all read.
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
- repository: ops-nn
  path: conv/conv2d_v2/op_kernel/arch35/conv2d_v2_depthwise_simplify.h
  line: 435
  rule: event-unpaired
  verdict: true as worded
  reason: A primed event is not waited for on the way to an exit.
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
- repository: vllm-ascend
  path: csrc/attention/lightning_indexer/op_kernel/arch35/lightning_indexer_service_vector.h
  line: 263
  rule: event-unpaired
  verdict: true as worded
  reason: Two sets of one id come with no wait between them.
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
  path: csrc/moe/hc_pre/op_kernel/hc_pre_cube_compute_arch35.h
  line: 81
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
  path: norm/group_norm_v2/op_kernel/arch35/group_norm_v2_regbase_welford_generalized.h
  line: 217
  rule: event-id-misuse
  verdict: true as worded
  reason: The id comes from the pool of another HardEvent.
- repository: ops-transformer
  path: attention/flash_attention_score_grad/op_kernel/flash_attention_score_grad_s1s2_bn2gs1s2.h
  line: 2395
  rule: event-id-misuse
  verdict: true as worded
  reason: The id comes from the pool of another HardEvent.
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
- repository: ops-nn
  path: experimental/activation/hard_sigmoid_grad_v3/op_kernel/hard_sigmoid_grad_v3.h
  line: 112
  rule: queue-misuse
  verdict: true as worded
  reason: The path allocates again before the only buffers are freed.
- repository: ops-nn
  path: experimental/activation/hard_sigmoid_grad_v3/op_kernel/hard_sigmoid_grad_v3.h
  line: 113
  rule: queue-misuse
  verdict: true as worded
  reason: The path allocates again before the only buffers are freed.
- repository: ops-nn
  path: experimental/loss/sigmoid_cross_entropy_with_logits_grad_v2/op_kernel/sigmoid_cross_entropy_with_logits_grad_v2.cpp
  line: 110
  rule: queue-misuse
  verdict: true as worded
  reason: The path allocates again before the only buffers are freed.
- repository: ops-nn
  path: experimental/loss/sigmoid_cross_entropy_with_logits_grad_v2/op_kernel/sigmoid_cross_entropy_with_logits_grad_v2.cpp
  line: 145
  rule: queue-misuse
  verdict: true as worded
  reason: The path allocates again before the only buffers are freed.
- repository: ops-nn
  path: experimental/loss/sigmoid_cross_entropy_with_logits_grad_v2/op_kernel/sigmoid_cross_entropy_with_logits_grad_v2.cpp
  line: 301
  rule: queue-misuse
  verdict: true as worded
  reason: The path has no EnQue left for this DeQue.
- repository: ops-nn
  path: experimental/optim/adam_apply_one/op_kernel/adam_apply_one.h
  line: 161
  rule: queue-misuse
  verdict: true as worded
  reason: More than 8 tensors of the position are allocated before any is freed.
- repository: ops-nn
  path: matmul/quant_batch_matmul_v3/op_kernel/quant_batch_matmul_v3_bf16_basic.h
  line: 334
  rule: queue-misuse
  verdict: true as worded
  reason: The function frees the tensor and then uses it.
- repository: ops-nn
  path: matmul/quant_batch_matmul_v3/op_kernel/quant_batch_matmul_v3_pertoken.h
  line: 448
  rule: queue-misuse
  verdict: true as worded
  reason: The function frees the tensor and then uses it.
- repository: ops-nn
  path: norm/add_layer_norm_quant/op_kernel/add_layer_norm_dual_static_quant_single_row_kernel.h
  line: 294
  rule: queue-misuse
  verdict: doubtful
  reason: A helper may free the buffer under another name.
- repository: ops-nn
  path: norm/add_layer_norm_quant/op_kernel/arch35/add_layer_norm_static_quant_regbase_full_load_kernel.h
  line: 316
  rule: queue-misuse
  verdict: true as worded
  reason: More than 8 tensors of the position are allocated before any is freed.
- repository: ops-nn
  path: norm/add_rms_norm/op_kernel/add_rms_norm_merge_n.h
  line: 221
  rule: queue-misuse
  verdict: true as worded
  reason: The function frees the tensor and then uses it.
- repository: ops-nn
  path: norm/batch_norm_grad_v3/op_kernel/arch35/batch_norm_grad_v3_full_load_regbase.h
  line: 563
  rule: queue-misuse
  verdict: true as worded
  reason: The function frees the tensor and then uses it.
- repository: ops-nn
  path: norm/batch_norm_grad_v3/op_kernel/batch_norm_grad_v3_splitLoad_common.h
  line: 321
  rule: queue-misuse
  verdict: doubtful
  reason: The free is under a test for the last channel of a group, which the caller may tie to a new allocation.
- repository: ops-nn
  path: norm/group_norm_grad/op_kernel/group_norm_grad_apt.cpp
  line: 144
  rule: queue-misuse
  verdict: true as worded
  reason: Both objects are in scope, with no Destroy between.
- repository: ops-nn
  path: norm/group_norm_silu/op_kernel/group_norm_silu_hw1_b32.h
  line: 410
  rule: queue-misuse
  verdict: doubtful
  reason: The EnQue is under a condition that the host may tie to this one.
- repository: ops-nn
  path: norm/masked_softmax_with_rel_pos_bias/op_kernel/masked_softmax_with_rel_pos_bias_B.h
  line: 232
  rule: queue-misuse
  verdict: true as worded
  reason: The path has no EnQue left for this DeQue.
- repository: ops-nn
  path: norm/masked_softmax_with_rel_pos_bias/op_kernel/masked_softmax_with_rel_pos_bias_B.h
  line: 233
  rule: queue-misuse
  verdict: true as worded
  reason: The path allocates again before the only buffers are freed.
- repository: ops-nn
  path: norm/masked_softmax_with_rel_pos_bias/op_kernel/masked_softmax_with_rel_pos_bias_B.h
  line: 480
  rule: queue-misuse
  verdict: true as worded
  reason: The path has no EnQue left for this DeQue.
- repository: ops-nn
  path: optim/apply_centered_rms_prop/op_kernel/arch35/apply_centered_rms_prop.h
  line: 312
  rule: queue-misuse
  verdict: true as worded
  reason: More than 8 tensors of the position are allocated before any is freed.
- repository: ops-nn
  path: pooling/max_pool3d_with_argmax_v2/op_kernel/max_pool3d_with_argmax_v2_huge_kernel.h
  line: 676
  rule: queue-misuse
  verdict: true as worded
  reason: The function frees the tensor and then uses it.
- repository: ops-nn
  path: pooling/max_pool_with_argmax_v3/op_kernel/max_pool_with_argmax_v3.cpp
  line: 138
  rule: queue-misuse
  verdict: true as worded
  reason: Both objects are in scope, with no Destroy between.
- repository: ops-nn
  path: pooling/max_pool_with_argmax_v3/op_kernel/max_pool_with_argmax_v3.cpp
  line: 152
  rule: queue-misuse
  verdict: true as worded
  reason: Both objects are in scope, with no Destroy between.
- repository: ops-nn
  path: rnn/dynamic_rnn/op_kernel/dynamic_rnn_common.h
  line: 527
  rule: queue-misuse
  verdict: true as worded
  reason: The function frees the tensor and then uses it.
- repository: ops-transformer
  path: gmm/grouped_matmul_swiglu_quant/op_kernel/grouped_matmul_swiglu_quant_a8w4_msd_post.h
  line: 214
  rule: queue-misuse
  verdict: true as worded
  reason: The path has no EnQue left for this DeQue.
- repository: ops-transformer
  path: mc2/3rd/quant_batch_matmul_v3/op_kernel/quant_batch_matmul_v3_bf16.h
  line: 430
  rule: queue-misuse
  verdict: true as worded
  reason: The function frees the tensor and then uses it.
- repository: ops-transformer
  path: mc2/3rd/quant_batch_matmul_v3/op_kernel/quant_batch_matmul_v3_pertoken.h
  line: 435
  rule: queue-misuse
  verdict: true as worded
  reason: The function frees the tensor and then uses it.
- repository: ops-transformer
  path: mc2/3rd/quant_batch_matmul_v3/op_kernel/quant_batch_matmul_v3_pertoken_basic.h
  line: 378
  rule: queue-misuse
  verdict: true as worded
  reason: The function frees the tensor and then uses it.
- repository: ops-transformer
  path: moe/moe_token_permute/op_kernel/moe_token_permute.cpp
  line: 63
  rule: queue-misuse
  verdict: true as worded
  reason: Both objects are in scope, with no Destroy between.
- repository: ops-transformer
  path: moe/moe_token_permute_with_ep_grad/op_kernel/moe_token_permute_with_ep_grad.cpp
  line: 52
  rule: queue-misuse
  verdict: true as worded
  reason: Both objects are in scope, with no Destroy between.
- repository: vllm-ascend
  path: csrc/gmm/grouped_matmul_swiglu_quant/op_kernel/grouped_matmul_swiglu_quant_a8w4_msd_post.h
  line: 208
  rule: queue-misuse
  verdict: true as worded
  reason: The path has no EnQue left for this DeQue.
- repository: ops-nn
  path: index/index_put_with_sort_v2/op_kernel/arch35/index_put_with_sort_v2_simd.h
  line: 593
  rule: buffer-not-initialized
  verdict: true as worded
  reason: The InitBuffer is under a compile-time condition that the use is not.
- repository: ops-nn
  path: loss/cross_entropy_loss/op_kernel/arch35/cross_entropy_loss_full_load.h
  line: 250
  rule: buffer-not-initialized
  verdict: true as worded
  reason: The InitBuffer is under a compile-time condition that the use is not.
- repository: ops-nn
  path: norm/add_rms_norm_quant/op_kernel/add_rms_norm_quant.h
  line: 218
  rule: buffer-not-initialized
  verdict: true as worded
  reason: The InitBuffer is under a compile-time condition that the use is not.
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
  path: conv/conv3d_backprop_filter_v2/op_kernel/arch22/conv3d_backprop_filter_impl/conv_bp_func.h
  line: 428
  rule: mode-not-restored
  verdict: true as worded
  reason: No call restores the setting before the exit.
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
- repository: ops-nn
  path: conv/conv3d_backprop_filter_v2/op_kernel/arch35/conv3d_backprop/winograd/conv_bp_wino_transdata.h
  line: 188
  rule: misaligned-access
  verdict: 'false'
  reason: The offset of 1 comes from a value that the path assumed, not from the code.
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
- repository: ops-transformer
  path: attention/flash_attention_score/op_kernel/flash_attention_score_drop_mask_adapter.h
  line: 147
  rule: misaligned-access
  verdict: true as worded
  reason: The stride of the loop is no multiple of 32 bytes.
- repository: ops-transformer
  path: mc2/moe_distribute_dispatch/op_kernel/check_winsize.h
  line: 34
  rule: misaligned-access
  verdict: true as worded
  reason: The constant length is no multiple of 32 bytes.
- repository: ops-nn
  path: norm/add_rms_norm/op_kernel/add_rms_norm_single_n.h
  line: 167
  rule: event-unpaired
  verdict: real
  reason: Two sets of one id come with no wait between them.
- repository: ops-nn
  path: norm/masked_softmax_with_rel_pos_bias/op_kernel/masked_softmax_with_rel_pos_bias_B.h
  line: 83
  rule: queue-misuse
  verdict: real
  reason: The path has no EnQue left for this DeQue.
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
  path: attention/flash_attention_score/op_kernel/flash_attention_var_len_score_sab.h
  line: 197
  rule: buffer-overflow
  verdict: real
  reason: The one buffer is declared larger than the memory.
- repository: ops-transformer
  path: attention/nsa_compress_attention/op_kernel/nsa_compress_attention_s1s2_bn2gs1_sab.h
  line: 865
  rule: event-unpaired
  verdict: real
  reason: Two sets of one id come with no wait between them.
- repository: ops-transformer
  path: gmm/grouped_matmul/op_kernel/grouped_matmul_antiquant_a8w4_pre.h
  line: 121
  rule: event-unpaired
  verdict: real
  reason: Two sets of one id come with no wait between them.
- repository: ops-transformer
  path: gmm/grouped_matmul/op_kernel/grouped_matmul_antiquant_a8w4_pre.h
  line: 150
  rule: event-unpaired
  verdict: real
  reason: Two sets of one id come with no wait between them.
