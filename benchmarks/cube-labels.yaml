# Every finding of the cube and memory rules on the benchmark repositories. A verdict says whether the
# message is true as worded. Each is model-labelled from the reported lines; nothing was run on an NPU.
- repository: asc-devkit
  path: examples/01_simd_cpp_api/03_basic_api/00_data_movement/copy_in_tensor_api/copy_in_tensor_api.asc
  line: 269
  rule: hardcoded-core-count
  verdict: true as worded
  reason: The literal, with no query, is the launch size.
- repository: asc-devkit
  path: examples/01_simd_cpp_api/03_basic_api/00_data_movement/copy_out_tensor_api/copy_out_tensor_api.asc
  line: 340
  rule: hardcoded-core-count
  verdict: true as worded
  reason: The literal, with no query, is the launch size.
- repository: asc-devkit
  path: examples/01_simd_cpp_api/03_basic_api/03_matrix_compute/batch_matmul_tensor_api/batch_matmul_tensor_api.asc
  line: 149
  rule: hardcoded-core-count
  verdict: true as worded
  reason: The literal, with no query, is the launch size.
- repository: asc-devkit
  path: examples/01_simd_cpp_api/03_basic_api/03_matrix_compute/mmad_tensor_api/mmad_tensor_api.asc
  line: 191
  rule: hardcoded-core-count
  verdict: true as worded
  reason: The literal, with no query, is the launch size.
- repository: asc-devkit
  path: examples/01_simd_cpp_api/04_advanced_api/00_matmul/matmul_callback/matmul_callback.asc
  line: 37
  rule: hardcoded-core-count
  verdict: true as worded
  reason: The literal, with no query, is the launch size.
- repository: asc-devkit
  path: examples/01_simd_cpp_api/04_advanced_api/00_matmul/matmul_l0cache/matmul_l0cache.asc
  line: 31
  rule: hardcoded-core-count
  verdict: true as worded
  reason: The literal, with no query, is the launch size.
- repository: asc-devkit
  path: examples/01_simd_cpp_api/04_advanced_api/01_activation/softmaxflashv2/softmaxflashv2.asc
  line: 429
  rule: hardcoded-core-count
  verdict: true as worded
  reason: The literal, with no query, decides the tiling data that shares out the work.
- repository: asc-devkit
  path: examples/01_simd_cpp_api/04_advanced_api/01_activation/softmaxgrad/softmaxgrad.asc
  line: 344
  rule: hardcoded-core-count
  verdict: true as worded
  reason: The literal, with no query, decides the tiling data that shares out the work.
- repository: asc-devkit
  path: examples/01_simd_cpp_api/05_best_practices/00_vector_compute/add_high_performance/add.asc
  line: 263
  rule: buffer-overflow
  verdict: true as worded
  reason: The sizes are constants that pass this memory of the chip.
- repository: asc-devkit
  path: examples/01_simd_cpp_api/05_best_practices/01_matrix_compute/matmul_mxfp4_basic_api_high_performance/mmad_mx.asc
  line: 602
  rule: hardcoded-core-count
  verdict: true as worded
  reason: The literal, with no query, is the launch size.
- repository: asc-devkit
  path: examples/01_simd_cpp_api/05_best_practices/01_matrix_compute/matmul_mxfp4_tensor_api_high_performance/mmad_mx.asc
  line: 477
  rule: hardcoded-core-count
  verdict: true as worded
  reason: The literal, with no query, is the launch size.
- repository: asc-devkit
  path: examples/01_simd_cpp_api/06_compatibility_guide/matmul_s4/matmul_s4.asc
  line: 93
  rule: buffer-overflow
  verdict: true as worded
  reason: Buffers of 64, 128 and 64 KB also take the 8 KB that the 950 reserves.
- repository: asc-devkit
  path: examples/03_simt_api/03_best_practices/00_memory_optimizations/short_vector_add/short_vector_add.asc
  line: 23
  rule: hardcoded-core-count
  verdict: true as worded
  reason: The literal, with no query, is the launch size.
- repository: asc-devkit
  path: examples/05_simd_simt_hybrid/02_best_practices/simd_simt_hash_table_mte_queue/hash_table_mte_queue.asc
  line: 40
  rule: hardcoded-core-count
  verdict: true as worded
  reason: The literal, with no query, is the launch size.
- repository: asc-devkit
  path: examples/05_simd_simt_hybrid/02_best_practices/simd_simt_high_performance/floor_mod.asc
  line: 37
  rule: hardcoded-core-count
  verdict: true as worded
  reason: The literal, with no query, is the launch size.
- repository: cann-samples
  path: Samples/1_Features/hardware_features/cv_datapath/src/1_mix_scenario1.asc
  line: 27
  rule: buffer-overflow
  verdict: true as worded
  reason: The tensor is declared to end at 256 KB. Whether all of it is touched was not traced.
- repository: cann-samples
  path: Samples/1_Features/hardware_features/cv_datapath/src/2_mix_scenario2.asc
  line: 27
  rule: buffer-overflow
  verdict: true as worded
  reason: The tensor is declared to end at 256 KB. Whether all of it is touched was not traced.
- repository: cann-samples
  path: Samples/2_Performance/moe_dispatch_and_combine_story/src/0_non_quant_naive.asc
  line: 97
  rule: mem-size-query
  verdict: true as worded
  reason: The local that takes the answer is not mentioned again.
- repository: cann-samples
  path: Samples/2_Performance/moe_dispatch_and_combine_story/src/dispatch_and_combine_final.asc
  line: 31
  rule: hardcoded-core-count
  verdict: true as worded
  reason: The literal, with no query, decides the tiling data that shares out the work.
- repository: cann-samples
  path: Samples/2_Performance/simt_histogram_story/src/3_advanced_tuning.asc
  line: 25
  rule: hardcoded-core-count
  verdict: true as worded
  reason: The literal, with no query, is the launch size.
- repository: ops-nn
  path: activation/ge_glu_v2/op_kernel/erf/ge_glu_v2_fp16_align_erf.h
  line: 69
  rule: buffer-overflow
  verdict: true as worded
  reason: The operator lists Kirin, and these constant sizes exceed its memory.
- repository: ops-nn
  path: activation/ge_glu_v2/op_kernel/erf/ge_glu_v2_fp16_align_last_axis_big_erf.h
  line: 69
  rule: buffer-overflow
  verdict: true as worded
  reason: The sizes are constants that pass this memory of the chip.
- repository: ops-nn
  path: activation/ge_glu_v2/op_kernel/erf/ge_glu_v2_fp16_vreduce_erf.h
  line: 63
  rule: buffer-overflow
  verdict: true as worded
  reason: The operator lists Kirin, and these constant sizes exceed its memory.
- repository: ops-nn
  path: activation/ge_glu_v2/op_kernel/erf/ge_glu_v2_fp32_align_erf.h
  line: 63
  rule: buffer-overflow
  verdict: true as worded
  reason: The operator lists Kirin, and these constant sizes exceed its memory.
- repository: ops-nn
  path: activation/ge_glu_v2/op_kernel/erf/ge_glu_v2_fp32_align_last_axis_big_erf.h
  line: 62
  rule: buffer-overflow
  verdict: true as worded
  reason: The sizes are constants that pass this memory of the chip.
- repository: ops-nn
  path: activation/ge_glu_v2/op_kernel/erf/ge_glu_v2_fp32_vreduce_erf.h
  line: 59
  rule: buffer-overflow
  verdict: true as worded
  reason: The operator lists Kirin, and these constant sizes exceed its memory.
- repository: ops-nn
  path: activation/ge_glu_v2/op_kernel/tanh/ge_glu_v2_fp16_vreduce.h
  line: 65
  rule: buffer-overflow
  verdict: true as worded
  reason: The operator lists Kirin, and these constant sizes exceed its memory.
- repository: ops-nn
  path: activation/ge_glu_v2/op_kernel/tanh/ge_glu_v2_fp32_align.h
  line: 61
  rule: buffer-overflow
  verdict: true as worded
  reason: The operator lists Kirin, and these constant sizes exceed its memory.
- repository: ops-nn
  path: activation/ge_glu_v2/op_kernel/tanh/ge_glu_v2_fp32_align_last_axis_big.h
  line: 61
  rule: buffer-overflow
  verdict: true as worded
  reason: The sizes are constants that pass this memory of the chip.
- repository: ops-nn
  path: activation/ge_glu_v2/op_kernel/tanh/ge_glu_v2_fp32_vreduce.h
  line: 59
  rule: buffer-overflow
  verdict: true as worded
  reason: The operator lists Kirin, and these constant sizes exceed its memory.
- repository: ops-nn
  path: activation/gelu_mul/op_kernel/gelu_mul.h
  line: 115
  rule: buffer-overflow
  verdict: true as worded
  reason: The operator lists Kirin, and these constant sizes exceed its memory.
- repository: ops-nn
  path: activation/squared_relu/op_kernel/squared_relu.h
  line: 79
  rule: buffer-overflow
  verdict: true as worded
  reason: The operator lists Kirin, and these constant sizes exceed its memory.
- repository: ops-nn
  path: experimental/norm/fused_add_rms_norm/op_kernel/fused_add_rms_norm_single_n.h
  line: 54
  rule: buffer-overflow
  verdict: true as worded
  reason: The sizes are constants that pass this memory of the chip.
- repository: ops-nn
  path: matmul/mat_mul_v3/op_kernel/mat_mul_sc_splitk_kernel_gm_to_l1.h
  line: 265
  rule: buffer-overflow
  verdict: true as worded
  reason: The operator lists Kirin, and these constant sizes exceed its memory.
- repository: ops-nn
  path: matmul/transpose_batch_mat_mul/op_kernel/utils/mem.h
  line: 49
  rule: buffer-overflow
  verdict: true as worded
  reason: The sizes are constants that pass this memory of the chip.
- repository: ops-nn
  path: matmul/transpose_batch_mat_mul/op_kernel/utils/mem.h
  line: 53
  rule: buffer-overflow
  verdict: true as worded
  reason: The sizes are constants that pass this memory of the chip.
- repository: ops-nn
  path: matmul/transpose_batch_mat_mul/op_kernel/utils/mem.h
  line: 55
  rule: buffer-overflow
  verdict: true as worded
  reason: The sizes are constants that pass this memory of the chip.
- repository: ops-nn
  path: matmul/transpose_batch_mat_mul/op_kernel/utils/mem.h
  line: 57
  rule: buffer-overflow
  verdict: true as worded
  reason: The sizes are constants that pass this memory of the chip.
- repository: ops-nn
  path: norm/add_rms_norm/op_kernel/add_rms_norm_single_n.h
  line: 55
  rule: buffer-overflow
  verdict: true as worded
  reason: The operator lists Kirin, and these constant sizes exceed its memory.
- repository: ops-nn
  path: norm/add_rms_norm_cast/op_kernel/add_rms_norm_cast_single_n.h
  line: 50
  rule: buffer-overflow
  verdict: true as worded
  reason: The operator lists Kirin, and these constant sizes exceed its memory.
- repository: ops-nn
  path: norm/group_norm_silu/op_kernel/group_norm_silu_small_b32.h
  line: 110
  rule: buffer-overflow
  verdict: true as worded
  reason: The operator lists Kirin, and these constant sizes exceed its memory.
- repository: ops-nn
  path: norm/rms_norm_grad/op_host/rms_norm_grad_tiling.cpp
  line: 477
  rule: mem-size-query
  verdict: true as worded
  reason: The local that takes the answer is not mentioned again.
- repository: ops-nn
  path: quant/ascend_quant_v2/op_kernel/ascend_quant_v2_nz.h
  line: 70
  rule: buffer-overflow
  verdict: true as worded
  reason: The operator lists Kirin, and these constant sizes exceed its memory.
- repository: ops-nn
  path: rnn/dynamic_rnn/op_host/dynamic_lstm_tiling.h
  line: 45
  rule: hardcoded-core-count
  verdict: true as worded
  reason: The literal, with no query, is the launch size.
- repository: ops-transformer
  path: attention/flash_attention_score/op_kernel/flash_attention_var_len_score_sab.h
  line: 197
  rule: buffer-overflow
  verdict: real
  reason: The one buffer is declared larger than the memory.
- repository: ops-transformer
  path: ffn/ffn/op_host/ffn_tiling.cpp
  line: 127
  rule: hardcoded-core-count
  verdict: true as worded
  reason: The literal, with no query, decides the tiling data that shares out the work.
- repository: ops-transformer
  path: ffn/swin_transformer_ln_qkv/op_host/swin_transformer_ln_qkv_tiling.cpp
  line: 172
  rule: mem-size-query
  verdict: true as worded
  reason: The local that takes the answer is not mentioned again.
- repository: ops-transformer
  path: ffn/swin_transformer_ln_qkv/op_host/swin_transformer_ln_qkv_tiling.cpp
  line: 173
  rule: mem-size-query
  verdict: true as worded
  reason: The local that takes the answer is not mentioned again.
- repository: ops-transformer
  path: ffn/swin_transformer_ln_qkv/op_host/swin_transformer_ln_qkv_tiling.cpp
  line: 174
  rule: mem-size-query
  verdict: true as worded
  reason: The local that takes the answer is not mentioned again.
- repository: ops-transformer
  path: ffn/swin_transformer_ln_qkv/op_host/swin_transformer_ln_qkv_tiling.cpp
  line: 175
  rule: mem-size-query
  verdict: true as worded
  reason: The local that takes the answer is not mentioned again.
- repository: ops-transformer
  path: mc2/grouped_mat_mul_allto_allv/op_host/op_tiling/grouped_mat_mul_allto_allv_tiling.cpp
  line: 755
  rule: mem-size-query
  verdict: true as worded
  reason: The local that takes the answer is not mentioned again.
- repository: ops-transformer
  path: mc2/moe_update_expert/op_host/op_tiling/moe_update_expert_tiling.cpp
  line: 479
  rule: mem-size-query
  verdict: true as worded
  reason: The local that takes the answer is not mentioned again.
- repository: vllm-ascend
  path: csrc/attention/sparse_attention_score/op_kernel/attn_infra/arch/local_tensor_buffer.hpp
  line: 203
  rule: buffer-overflow
  verdict: true as worded
  reason: The sizes are constants that pass this memory of the chip.
- repository: vllm-ascend
  path: csrc/moe/moe_gating_top_k_hash/op_host/moe_gating_top_k_hash_tiling_arch35.h
  line: 427
  rule: mem-size-query
  verdict: true as worded
  reason: The local that takes the answer is not mentioned again.
