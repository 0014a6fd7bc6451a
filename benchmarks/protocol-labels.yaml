# Warnings that come from running the cores, on the benchmark repositories: all of them, and some of
# missing-batch-mode drawn at random. Every verdict is model-labelled, and nothing was run on an NPU.
- repository: catlass
  path: include/catlass/epilogue/block/block_epilogue_amla_tp1_softmax.hpp
  line: 561
  rule: divergent-sync
  verdict: true as worded
  reason: AIV0 gets half of the heads, rounded down, and the call is in its row loop; the host picks this kernel
    only for many heads.
- repository: catlass
  path: include/catlass/epilogue/block/block_epilogue_mla_tp1_softmax.hpp
  line: 505
  rule: divergent-sync
  verdict: true as worded
  reason: AIV0 gets half of the heads, rounded down, and the call is in its row loop; the host picks this kernel
    only for many heads.
- repository: ops-nn
  path: matmul/weight_quant_batch_matmul_v2/op_kernel/weight_quant_batch_matmul_v2_msd_multicore.h
  line: 507
  rule: divergent-sync
  verdict: true as worded
  reason: With one row AIV0 gets none, and the wait is in the first pass of its row loop.
- repository: ops-nn
  path: quant/flat_quant/op_kernel/flat_quant_vec.h
  line: 201
  rule: divergent-sync
  verdict: true as worded
  reason: The AIVs take the rows in turn and wait at their first, so with an odd row AIV1 does not.
- repository: ops-nn
  path: quant/flat_quant/op_kernel/flat_quant_vec_one.h
  line: 215
  rule: divergent-sync
  verdict: true as worded
  reason: The AIVs take the rows in turn and wait at their first, so with an odd row AIV1 does not.
- repository: ops-transformer
  path: attention/mla_prolog/op_kernel/kernel_mla_prolog_split_n.h
  line: 1661
  rule: divergent-sync
  verdict: true as worded
  reason: With one token AIV0 returns before the loop of waits.
- repository: ops-transformer
  path: mc2/3rd/mat_mul_v3/op_kernel/mat_mul_optimized_fixpipe_algorithm.h
  line: 137
  rule: divergent-sync
  verdict: true as worded
  reason: An AIV whose share of a tile is empty returns before the set.
- repository: ops-transformer
  path: mc2/3rd/mat_mul_v3/op_kernel/mat_mul_optimized_fixpipe_algorithm.h
  line: 293
  rule: divergent-sync
  verdict: true as worded
  reason: An AIV whose share of a tile is empty returns before the set.
- repository: ops-transformer
  path: mc2/3rd/weight_quant_batch_matmul_v2/op_kernel/weight_quant_batch_matmul_v2_msd_multicore.h
  line: 510
  rule: divergent-sync
  verdict: true as worded
  reason: With one row AIV0 gets none, and the wait is in the first pass of its row loop.
- repository: asc-devkit
  path: examples/01_simd_cpp_api/05_best_practices/03_fusion_compute/matmul_gelu_high_performance/mmad_gelu.asc
  line: 563
  rule: flag-overflow
  verdict: true as worded
  reason: The AIC sets the flag for each tile and never waits.
- repository: cann-samples
  path: Samples/1_Features/hardware_features/cv_datapath/src/1_mix_scenario1.asc
  line: 66
  rule: flag-overflow
  verdict: true as worded
  reason: The AIC sets the flag for each of more than 15 tiles and never waits.
- repository: cann-samples
  path: Samples/1_Features/hardware_features/cv_datapath/src/2_mix_scenario2.asc
  line: 65
  rule: flag-overflow
  verdict: true as worded
  reason: The AIC sets the flag for each of more than 15 tiles and never waits.
- repository: ops-nn
  path: matmul/quant_batch_matmul_v3/op_kernel/quant_batch_matmul_v3_bf16_opt.h
  line: 573
  rule: flag-overflow
  verdict: true as worded
  reason: The AIC signals each tile and never waits for the AIVs.
- repository: ops-transformer
  path: mc2/3rd/quant_batch_matmul_v3/op_kernel/quant_batch_matmul_v3_bf16_opt.h
  line: 579
  rule: flag-overflow
  verdict: true as worded
  reason: The AIC signals each tile and never waits for the AIVs.
- repository: asc-devkit
  path: examples/01_simd_cpp_api/03_basic_api/05_sync_control/cross_core_set_wait_flag/cross_core_set_wait_flag.asc
  line: 17
  rule: missing-batch-mode
  verdict: true as worded
  reason: It reaches the barrier at cross_core_set_wait_flag.h:109, and has no __schedmode__.
- repository: asc-devkit
  path: examples/01_simd_cpp_api/03_basic_api/05_sync_control/cross_core_set_wait_flag/cross_core_set_wait_flag.asc
  line: 35
  rule: missing-batch-mode
  verdict: true as worded
  reason: It reaches the barrier at cross_core_set_wait_flag.h:327, and has no __schedmode__.
- repository: asc-devkit
  path: examples/01_simd_cpp_api/03_basic_api/05_sync_control/sync_all/sync_all.asc
  line: 112
  rule: missing-batch-mode
  verdict: true as worded
  reason: It reaches the barrier at sync_all.asc:60, and has no __schedmode__.
- repository: cann-samples
  path: Samples/2_Performance/full_quant_fused_infer_attention_score_story/src/0_naive.asc
  line: 26
  rule: missing-batch-mode
  verdict: true as worded
  reason: It reaches the barrier at flash_attention_score_kernel_infer.h:265, and has no __schedmode__.
- repository: cann-samples
  path: Samples/2_Performance/matmul_story/matmul_recipes/examples/matmul_a16w16/matmul_a16w16_streamk.asc
  line: 38
  rule: missing-batch-mode
  verdict: true as worded
  reason: It reaches the barrier at matmul_kernel_streamk.h:209, and has no __schedmode__.
- repository: cann-samples
  path: Samples/2_Performance/moe_init_routing_story/src/1_multi_core.asc
  line: 813
  rule: missing-batch-mode
  verdict: true as worded
  reason: It reaches the barrier at 1_multi_core.asc:155, and has no __schedmode__.
- repository: cann-samples
  path: Samples/2_Performance/moe_init_routing_story/src/4_ub_utilization.asc
  line: 825
  rule: missing-batch-mode
  verdict: true as worded
  reason: It reaches the barrier at 4_ub_utilization.asc:155, and has no __schedmode__.
- repository: catlass
  path: examples/19_mla/mla_kernel.cpp
  line: 736
  rule: missing-batch-mode
  verdict: true as worded
  reason: It reaches the barrier at mla_kernel.cpp:669, and has no __schedmode__.
- repository: catlass
  path: include/catlass/detail/kernel_adapter.hpp
  line: 19
  rule: missing-batch-mode
  verdict: true as worded
  reason: It reaches the barrier at padding_matmul.hpp:1146, and has no __schedmode__.
- repository: ops-nn
  path: experimental/activation/softmax_v2/op_kernel/softmax_v2.cpp
  line: 29
  rule: missing-batch-mode
  verdict: true as worded
  reason: It reaches the barrier at softmax_v2.h:369, and its host code has no SetScheduleMode.
- repository: ops-nn
  path: experimental/index/index_fill/op_kernel/index_fill.cpp
  line: 22
  rule: missing-batch-mode
  verdict: true as worded
  reason: It reaches the barrier at index_fill_base.h:92, and its host code has no SetScheduleMode.
- repository: ops-nn
  path: experimental/loss/l2_loss/op_kernel/l2_loss.cpp
  line: 17
  rule: missing-batch-mode
  verdict: true as worded
  reason: It reaches the barrier at l2_loss.h:121, and its host code has no SetScheduleMode.
- repository: ops-nn
  path: experimental/loss/nll_loss/op_kernel/nll_loss.cpp
  line: 25
  rule: missing-batch-mode
  verdict: true as worded
  reason: It reaches the barrier at nll_loss.h:483, and its host code has no SetScheduleMode.
- repository: ops-nn
  path: experimental/norm/batch_normalization_grad/op_kernel/batch_normalization_grad.cpp
  line: 28
  rule: missing-batch-mode
  verdict: true as worded
  reason: It reaches the barrier at batch_normalization_grad_bf16.h:496, and its host code has no SetScheduleMode.
- repository: ops-nn
  path: experimental/norm/layer_normalization_grad/op_kernel/layer_normalization_grad.cpp
  line: 31
  rule: missing-batch-mode
  verdict: true as worded
  reason: It reaches the barrier at layer_normalization_grad.h:941, and its host code has no SetScheduleMode.
- repository: ops-nn
  path: index/index_put_with_sort/op_kernel/index_put_with_sort.cpp
  line: 18
  rule: missing-batch-mode
  verdict: true as worded
  reason: It reaches the barrier at index_put_with_sort_scatter_data.h:545, and its host code has no SetScheduleMode.
- repository: ops-nn
  path: matmul/fused_linear_cross_entropy_loss_grad/op_kernel/fused_linear_cross_entropy_loss_grad.cpp
  line: 25
  rule: missing-batch-mode
  verdict: true as worded
  reason: It reaches the barrier at fused_linear_cross_entropy_loss_grad_high_perf.h:158, and its host code has
    no SetScheduleMode.
- repository: ops-transformer
  path: attention/flash_attention_score/op_kernel/flash_attention_score.cpp
  line: 385
  rule: missing-batch-mode
  verdict: true as worded
  reason: It reaches the barrier at flash_attention_score_drop_mask_adapter.h:180, and its host code has no SetScheduleMode.
- repository: ops-transformer
  path: attention/nsa_compress_grad/op_kernel/nsa_compress_grad.cpp
  line: 20
  rule: missing-batch-mode
  verdict: true as worded
  reason: It reaches the barrier at nsa_compress_grad.h:230, and its host code has no SetScheduleMode.
- repository: ops-transformer
  path: moe/moe_compute_expert_tokens/op_kernel/moe_compute_expert_tokens.cpp
  line: 21
  rule: missing-batch-mode
  verdict: true as worded
  reason: It reaches the barrier at moe_compute_expert_tokens_int32_ss.h:144, and its host code has no SetScheduleMode.
- repository: ops-transformer
  path: moe/moe_init_routing_quant_v2/op_kernel/moe_init_routing_quant_v2.cpp
  line: 30
  rule: missing-batch-mode
  verdict: true as worded
  reason: It reaches the barrier at moe_v2_sort_base.h:67, and its host code has no SetScheduleMode.
- repository: ops-transformer
  path: moe/moe_init_routing_v3/op_kernel/moe_init_routing_v3.cpp
  line: 61
  rule: missing-batch-mode
  verdict: true as worded
  reason: It reaches the barrier at moe_v3_sort_actual_expert.h:431, and its host code has no SetScheduleMode.
- repository: ops-transformer
  path: moe/moe_token_permute/op_kernel/moe_token_permute.cpp
  line: 44
  rule: missing-batch-mode
  verdict: true as worded
  reason: It reaches the barrier at moe_sort_one_core.h:165, and its host code has no SetScheduleMode.
- repository: ops-transformer
  path: moe/moe_token_unpermute_with_routing_map/moe_token_unpermute_with_routing_map.cpp
  line: 50
  rule: missing-batch-mode
  verdict: true as worded
  reason: It reaches the barrier at masked_select.h:269, and has no __schedmode__.
- repository: vllm-ascend
  path: csrc/attention/lightning_indexer_vllm/op_kernel/lightning_indexer_vllm.cpp
  line: 38
  rule: missing-batch-mode
  verdict: true as worded
  reason: It reaches the barrier at lightning_indexer_kernel.h:616, and its host code has no SetScheduleMode.
- repository: vllm-ascend
  path: csrc/mc2/dispatch_ffn_combine/op_kernel/dispatch_ffn_combine.cpp
  line: 22
  rule: missing-batch-mode
  verdict: true as worded
  reason: It reaches the barrier at dispatch_ffn_combine_kernel.hpp:398, and its host code has no SetScheduleMode.
- repository: vllm-ascend
  path: csrc/mc2/dispatch_ffn_combine_w4_a8/op_kernel/dispatch_ffn_combine_w4_a8.cpp
  line: 22
  rule: missing-batch-mode
  verdict: true as worded
  reason: It reaches the barrier at dispatch_ffn_combine_w4_a8_kernel.hpp:374, and its host code has no SetScheduleMode.
- repository: vllm-ascend
  path: csrc/moe/hc_pre/op_kernel/hc_pre.cpp
  line: 33
  rule: missing-batch-mode
  verdict: true as worded
  reason: It reaches the barrier at hc_pre_m_k_split_core_arch35.h:215, and its host code has no SetScheduleMode.
- repository: catlass
  path: examples/49_ascend950_flash_attention_infer/fai_kernel.h
  line: 125
  rule: unmatched-set
  verdict: true as worded
  reason: The AIVs prime the four result slots and the AIC never drains them.
- repository: catlass
  path: experimental/attention/ascend950_fp8_mx_flash_attention_infer/fai_kernel.h
  line: 136
  rule: unmatched-set
  verdict: true as worded
  reason: The AIVs prime the four result slots and the AIC never drains them.
- repository: catlass
  path: tests/optest/kernels/49_ascend950_flash_attention_infer/fai_kernel.h
  line: 126
  rule: unmatched-set
  verdict: true as worded
  reason: The AIVs prime the four result slots and the AIC never drains them.
- repository: catlass
  path: tests/optest/kernels/72_ascend950_fp8_mx_flash_attention_infer/fai_kernel.h
  line: 133
  rule: unmatched-set
  verdict: true as worded
  reason: The AIVs prime the four result slots and the AIC never drains them.
- repository: ops-nn
  path: conv/conv3d_backprop_filter_v2/op_kernel/arch22/conv3d_dw_v2_basic_block.h
  line: 363
  rule: unmatched-set
  verdict: true as worded
  reason: The AIVs skip the first two waits of the ping-pong and make none after the loop.
- repository: ops-nn
  path: conv/conv3d_backprop_filter_v2/op_kernel/arch22/conv3d_dw_v2_basic_block.h
  line: 500
  rule: unmatched-set
  verdict: true as worded
  reason: The AIVs skip the first two waits of the ping-pong and make none after the loop.
- repository: ops-nn
  path: conv/conv3d_backprop_filter_v2/op_kernel/arch22/conv3d_dw_v2_basic_block.h
  line: 637
  rule: unmatched-set
  verdict: true as worded
  reason: The AIVs skip the first two waits of the ping-pong and make none after the loop.
- repository: ops-nn
  path: conv/conv3d_backprop_input_v2/op_kernel/arch22/conv3d_backprop_input_v2.h
  line: 598
  rule: unmatched-set
  verdict: true as worded
  reason: The AIC skips the wait of the first round and makes none after the loop.
- repository: ops-nn
  path: matmul/mat_mul_v3/op_kernel/mat_mul_base_kernel_vec_nz2nd.h
  line: 130
  rule: unmatched-set
  verdict: true as worded
  reason: The AIC waits only once aicNeedWaitAiv is set, so the last answers stay.
- repository: ops-transformer
  path: gmm/grouped_matmul/op_kernel/grouped_matmul_antiquant_a8w4.h
  line: 326
  rule: unmatched-set
  verdict: true as worded
  reason: The AIC waits only from round parallNum on, and makes no wait after the loop.
- repository: ops-transformer
  path: gmm/grouped_matmul/op_kernel/grouped_matmul_antiquant_a8w4_msd.h
  line: 384
  rule: unmatched-set
  verdict: true as worded
  reason: The AIC waits only from round parallNum on, and makes no wait after the loop.
- repository: ops-transformer
  path: gmm/grouped_matmul/op_kernel/grouped_matmul_antiquant_a8w4_msd_new.h
  line: 391
  rule: unmatched-set
  verdict: true as worded
  reason: The AIC waits only from round parallNum on, and makes no wait after the loop.
- repository: ops-transformer
  path: gmm/grouped_matmul_finalize_routing/op_kernel/grouped_matmul_finalize_routing_antiquant_a8w4_msd.h
  line: 483
  rule: unmatched-set
  verdict: true as worded
  reason: The AIC waits only from round parallNum on, and makes no wait after the loop.
- repository: ops-transformer
  path: mc2/3rd/quant_batch_matmul_v3/op_kernel/quant_batch_matmul_v3_pertoken_basic.h
  line: 183
  rule: unmatched-set
  verdict: true as worded
  reason: The AIC skips two waits and makes up for them only after more than two rounds.
- repository: vllm-ascend
  path: csrc/moe/hc_pre/op_kernel/hc_pre_m_k_split_core_arch35.h
  line: 147
  rule: unmatched-set
  verdict: true as worded
  reason: The AIC primes the flag twice and the AIVs never drain it.
- repository: vllm-ascend
  path: csrc/moe/hc_pre/op_kernel/hc_pre_m_split_core_arch35.h
  line: 188
  rule: unmatched-set
  verdict: true as worded
  reason: The AIC primes the flag twice and the AIVs never drain it.
- repository: ops-nn
  path: conv/conv3d_backprop_filter_v2/op_kernel/arch22/conv3d_backprop_filter_v2.h
  line: 698
  rule: unmatched-set
  verdict: true as worded
  reason: The AIC waits only from its third round on, and drains nothing at the end.
- repository: ops-nn
  path: conv/conv3d_backprop_filter_v2/op_kernel/arch35/conv3d_backprop/winograd/conv_bp_wino_data_queue.h
  line: 207
  rule: unmatched-set
  verdict: true as worded
  reason: The queue's End drains none of the releases.
- repository: ops-nn
  path: conv/conv3d_backprop_filter_v2/op_kernel/arch35/conv3d_backprop/winograd/conv_bp_wino_data_queue.h
  line: 211
  rule: unmatched-set
  verdict: true as worded
  reason: The queue's End drains none of the releases.
- repository: ops-nn
  path: conv/conv3d_v2/op_kernel/arch35/conv3d_v2_dequant_impl.h
  line: 245
  rule: unmatched-set
  verdict: doubtful
  reason: The run needs three tiling fields whose ties the kernel does not show.
- repository: ops-nn
  path: matmul/fused_linear_cross_entropy_loss_grad/op_kernel/fused_linear_cross_entropy_loss_grad_high_perf.h
  line: 302
  rule: unmatched-set
  verdict: true as worded
  reason: Nothing waits for the last releases of the workspace.
- repository: ops-nn
  path: matmul/mat_mul_v3/op_kernel/mat_mul_base_fixpipe_kernel.h
  line: 155
  rule: divergent-sync
  verdict: true as worded
  reason: An AIV that gets no rows returns before the set.
- repository: ops-nn
  path: matmul/mat_mul_v3/op_kernel/mat_mul_optimized_fixpipe_algorithm.h
  line: 134
  rule: divergent-sync
  verdict: true as worded
  reason: An AIV that gets no rows returns before the set.
- repository: ops-nn
  path: matmul/quant_batch_matmul_v4/op_kernel/quant_batch_matmul_v4_msd.h
  line: 492
  rule: unmatched-set
  verdict: true as worded
  reason: The AIC waits only once its slots are all in use, and drains nothing at the end.
- repository: ops-transformer
  path: gmm/grouped_matmul/op_kernel/grouped_matmul_a4w4.h
  line: 302
  rule: unmatched-set
  verdict: true as worded
  reason: The AIC waits only once its slots are all in use, and drains nothing at the end.
- repository: vllm-ascend
  path: csrc/attention/kv_quant_sparse_attn_sharedkv/op_kernel/arch35/common/buffer.h
  line: 224
  rule: unmatched-set
  verdict: true as worded
  reason: The flag is primed, and never drained.
- repository: vllm-ascend
  path: csrc/moe/chunk_gated_delta_rule_fwd_h/op_kernel/arch22/gemm/kernel/gdn_fwd_h_kernel.hpp
  line: 363
  rule: unmatched-set
  verdict: true as worded
  reason: The flag is primed twice, and drained once.
- repository: vllm-ascend
  path: csrc/moe/chunk_gated_delta_rule_fwd_h/op_kernel/arch22/gemm/kernel/gdn_fwd_h_kernel.hpp
  line: 381
  rule: unmatched-set
  verdict: doubtful
  reason: The AIC waits only from its third round on; the drain may cover this for the sizes that the host gives.
- repository: cann-samples
  path: Samples/1_Features/system_optimization/streamk/main.asc
  line: 110
  rule: missing-batch-mode
  verdict: true as worded
  reason: Its code has a barrier at main.asc:371, and nothing sets the schedule mode.
- repository: cann-samples
  path: Samples/2_Performance/moe_init_routing_story/src/0_native.asc
  line: 594
  rule: missing-batch-mode
  verdict: true as worded
  reason: Its code has a barrier at 0_native.asc:282, and nothing sets the schedule mode.
- repository: cann-samples
  path: Samples/2_Performance/moe_init_routing_story/src/2_double_buffer.asc
  line: 820
  rule: missing-batch-mode
  verdict: true as worded
  reason: Its code has a barrier at 2_double_buffer.asc:155, and nothing sets the schedule mode.
- repository: catlass
  path: include/catlass/detail/kernel_adapter.hpp
  line: 26
  rule: missing-batch-mode
  verdict: true as worded
  reason: Its code has a barrier at optimized_matmul_tla.hpp:351, and nothing sets the schedule mode.
- repository: catlass
  path: tests/optest/kernels/19_mla/mla_kernel.cpp
  line: 714
  rule: missing-batch-mode
  verdict: true as worded
  reason: Its code has a barrier at mla_kernel.cpp:648, and nothing sets the schedule mode.
- repository: ops-nn
  path: experimental/loss/lp_loss/op_kernel/lp_loss.cpp
  line: 23
  rule: missing-batch-mode
  verdict: true as worded
  reason: Its code has a barrier at lp_loss.h:308, and nothing sets the schedule mode.
- repository: ops-nn
  path: experimental/loss/smooth_l1_loss_v2/op_kernel/smooth_l1_loss_v2.cpp
  line: 23
  rule: missing-batch-mode
  verdict: true as worded
  reason: Its code has a barrier at smooth_l1_loss_v2.h:478, and nothing sets the schedule mode.
- repository: ops-nn
  path: experimental/norm/sync_bn_training_update_v2/op_kernel/sync_bn_training_update_v2.cpp
  line: 28
  rule: missing-batch-mode
  verdict: true as worded
  reason: Its code has a barrier at sync_bn_training_update_v2.h:321, and nothing sets the schedule mode.
- repository: ops-transformer
  path: attention/flash_attention_score_grad/op_kernel/flash_attention_score_grad.cpp
  line: 480
  rule: missing-batch-mode
  verdict: true as worded
  reason: Its code has a barrier at flash_attention_score_grad_s1s2_bn2.h:4742, and nothing sets the schedule mode.
- repository: ops-transformer
  path: moe/moe_init_routing/op_kernel/moe_init_routing.cpp
  line: 27
  rule: missing-batch-mode
  verdict: true as worded
  reason: Its code has a barrier at moe_sort_base.h:61, and nothing sets the schedule mode.
- repository: ops-transformer
  path: moe/moe_token_permute_with_ep/op_kernel/moe_token_permute_with_ep.cpp
  line: 47
  rule: missing-batch-mode
  verdict: true as worded
  reason: Its code has a barrier at moe_sort_base.h:154, and nothing sets the schedule mode.
- repository: ops-transformer
  path: moe/moe_token_unpermute_with_routing_map/op_kernel/moe_token_unpermute_with_routing_map.cpp
  line: 50
  rule: missing-batch-mode
  verdict: true as worded
  reason: Its code has a barrier at moe_token_unpermute_with_routing_map.cpp:35, and nothing sets the schedule mode.
- repository: vllm-ascend
  path: csrc/attention/lightning_indexer_quant/op_kernel/lightning_indexer_quant.cpp
  line: 34
  rule: missing-batch-mode
  verdict: true as worded
  reason: Its code has a barrier at lightning_indexer_quant_kernel.h:707, and nothing sets the schedule mode.
- repository: vllm-ascend
  path: csrc/attention/sparse_attention_score/op_kernel/sparse_attention_score.cpp
  line: 16
  rule: missing-batch-mode
  verdict: true as worded
  reason: Its code has a barrier at sparse_attention_score_kernel_arch22.h:170, and nothing sets the schedule mode.
- repository: vllm-ascend
  path: csrc/mla_preprocess/op_kernel/mla_preprocess_kernel.cpp
  line: 23
  rule: missing-batch-mode
  verdict: true as worded
  reason: Its code has a barrier at mla_preprocess_mix_fp16.hpp:2473, and nothing sets the schedule mode.
- repository: vllm-ascend
  path: csrc/moe/transpose_kv_cache_by_block/op_kernel/transpose_kv_cache_by_block.cpp
  line: 6
  rule: missing-batch-mode
  verdict: true as worded
  reason: Its code has a barrier at general.h:51, and nothing sets the schedule mode.
- repository: ops-transformer
  path: gmm/grouped_matmul_finalize_routing/op_kernel/grouped_matmul_finalize_routing.h
  line: 408
  rule: unmatched-set
  verdict: true as worded
  reason: The AIC waits only once its slots are all in use, and drains nothing at the end.
- repository: cann-samples
  path: Samples/2_Performance/full_quant_fused_infer_attention_score_story/include/memcopy/buffer.h
  line: 230
  rule: unmatched-set
  verdict: true as worded
  reason: The flag is primed at the start, and nothing drains it at the end.
- repository: ops-transformer
  path: attention/mla_prolog/op_kernel/kernel_mla_prolog_split_n.h
  line: 959
  rule: unmatched-set
  verdict: true as worded
  reason: With one token, AIV0 returns before its waits.
- repository: ops-nn
  path: activation/clipped_swiglu_grad/op_kernel/clipped_swiglu_grad.cpp
  line: 27
  rule: missing-batch-mode
  verdict: true as worded
  reason: Its code has a barrier at clipped_swiglu_grad.h:174, and nothing sets the schedule mode.
- repository: ops-nn
  path: conv/conv3d_backprop_input_v2/op_kernel/conv3d_backprop_input_v2.cpp
  line: 44
  rule: missing-batch-mode
  verdict: true as worded
  reason: Its code has a barrier at conv3d_backprop_input_v2_init_output.h:220, and only the 950 tiling sets the schedule mode.
- repository: ops-nn
  path: conv/conv3d_transpose_v2/op_kernel/conv3d_transpose_v2.cpp
  line: 51
  rule: missing-batch-mode
  verdict: true as worded
  reason: Its code has a barrier at conv3d_backprop_input_v2_init_output.h:220, and only the 950 tiling sets the schedule mode.
- repository: ops-nn
  path: index/index_fill/op_kernel/index_fill.cpp
  line: 22
  rule: missing-batch-mode
  verdict: true as worded
  reason: Its code has a barrier at index_fill_base.h:92, and only the 950 tiling sets the schedule mode.
- repository: ops-nn
  path: norm/ada_layer_norm_grad/op_kernel/ada_layer_norm_grad.cpp
  line: 103
  rule: missing-batch-mode
  verdict: true as worded
  reason: Its code has a barrier at ada_layer_norm_grad_bs_common_init.inl:70, and nothing sets the schedule mode.
- repository: ops-nn
  path: norm/group_norm_silu_quant/op_kernel/arch35/group_norm_silu_quant.cpp
  line: 37
  rule: missing-batch-mode
  verdict: true as worded
  reason: Its code has a barrier at group_norm_silu_quant_regbase_split_reduce.h:131, and nothing sets the schedule mode.
- repository: ops-nn
  path: pooling/max_pool3d_with_argmax_v2/op_kernel/max_pool3d_with_argmax_v2.cpp
  line: 64
  rule: missing-batch-mode
  verdict: true as worded
  reason: Its code has a barrier at max_pool3d_with_argmax_v2_big_kernel_regbase.h:872, and nothing sets the schedule mode.
- repository: ops-nn
  path: quant/flat_quant/op_kernel/flat_quant.cpp
  line: 38
  rule: missing-batch-mode
  verdict: true as worded
  reason: Its code has a barrier at flat_quant_vec.h:92, and nothing sets the schedule mode.
