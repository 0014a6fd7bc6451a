# The findings of the Core rules on the benchmark repositories. Every verdict is model-labelled, and nothing
# was run on an NPU.
- repository: asc-devkit
  path: examples/01_simd_cpp_api/04_advanced_api/00_matmul/batch_matmul/batch_matmul.asc
  line: 41
  rule: hardcoded-buffer-size
  verdict: true as worded
  reason: The literal equals a capacity and reaches an allocation or a tiling field in batch_matmul.asc.
- repository: asc-devkit
  path: examples/01_simd_cpp_api/04_advanced_api/00_matmul/batch_matmul/batch_matmul.asc
  line: 42
  rule: hardcoded-buffer-size
  verdict: true as worded
  reason: The literal equals a capacity and reaches an allocation or a tiling field in batch_matmul.asc.
- repository: asc-devkit
  path: examples/01_simd_cpp_api/06_compatibility_guide/matmul_s4/matmul_s4.asc
  line: 110
  rule: missing-aiv1-offset
  verdict: true as worded
  reason: Both AIVs set the flag, and the AIC waits on the id of AIV0 only.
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
  path: include/catlass/gemm/kernel/grouped_mx_matmul_finalize_routing_no_deter_tla.hpp
  line: 357
  rule: pipe-wrong-core
  verdict: true as worded
  reason: The AIC sets on PIPE_MTE3, which the 950's AIC lacks, in code that is built for the 950.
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
  path: activation/gelu_mul/op_host/gelu_mul_tiling.cpp
  line: 26
  rule: hardcoded-buffer-size
  verdict: true as worded
  reason: The literal equals a capacity and reaches an allocation or a tiling field in gelu_mul_tiling.cpp.
- repository: ops-nn
  path: activation/gelu_mul/op_kernel/gelu_mul.h
  line: 27
  rule: hardcoded-buffer-size
  verdict: true as worded
  reason: The literal equals a capacity and reaches an allocation or a tiling field in gelu_mul.h.
- repository: ops-nn
  path: activation/softplus_v2_grad/tests/ut/op_kernel/test_softplus_v2_grad.cpp
  line: 40
  rule: hardcoded-buffer-size
  verdict: true as worded
  reason: The literal equals a capacity and reaches an allocation or a tiling field in test_softplus_v2_grad.cpp.
    It is a unit test, so of little use.
- repository: ops-nn
  path: activation/squared_relu/op_kernel/squared_relu.h
  line: 26
  rule: hardcoded-buffer-size
  verdict: true as worded
  reason: The literal equals a capacity and reaches an allocation or a tiling field in squared_relu.h.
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
  path: conv/conv3d_backprop_input_v2/op_kernel/arch35/convolution_3d_backprop/impl/conv_bp_input_sub_func_sync.h
  line: 30
  rule: missing-aiv1-offset
  verdict: doubtful
  reason: It needs a template row and a run-time option together that the host probably never chooses.
- repository: ops-nn
  path: conv/conv3d_backprop_input_v2/op_kernel/arch35/convolution_3d_backprop/impl/conv_bp_input_sub_func_sync.h
  line: 41
  rule: missing-aiv1-offset
  verdict: doubtful
  reason: It needs a template row and a run-time option together that the host probably never chooses.
- repository: ops-nn
  path: conv/conv3d_v2/op_kernel/conv3d/conv3d_util.h
  line: 29
  rule: hardcoded-buffer-size
  verdict: true as worded
  reason: The literal equals a capacity and reaches an allocation or a tiling field in conv3d_common_init_func.h.
- repository: ops-nn
  path: conv/conv3d_v2/op_kernel/conv3d/conv3d_util.h
  line: 30
  rule: hardcoded-buffer-size
  verdict: true as worded
  reason: The literal equals a capacity and reaches an allocation or a tiling field in conv3d_common_init_func.h.
- repository: ops-nn
  path: experimental/loss/smooth_l1_loss_grad_v2/op_kernel/smooth_l1_loss_grad_v2.h
  line: 48
  rule: hardcoded-buffer-size
  verdict: true as worded
  reason: The literal equals a capacity and reaches an allocation or a tiling field in smooth_l1_loss_grad_v2.h.
- repository: ops-nn
  path: experimental/loss/smooth_l1_loss_v2/op_kernel/smooth_l1_loss_v2.h
  line: 169
  rule: hardcoded-buffer-size
  verdict: true as worded
  reason: The literal equals a capacity and reaches an allocation or a tiling field in smooth_l1_loss_v2.h.
- repository: ops-nn
  path: experimental/matmul/fused_patch_mlp/op_kernel/fused_patch_mlp.h
  line: 356
  rule: kernel-type-mismatch
  verdict: true as worded
  reason: The kernel is AIC_ONLY and the barrier is under a run-time test of the layer count, which the host may
    rule out.
- repository: ops-nn
  path: experimental/matmul/fused_patch_mlp/op_kernel/fused_patch_mlp.h
  line: 361
  rule: kernel-type-mismatch
  verdict: true as worded
  reason: The kernel is AIC_ONLY and the barrier is under a run-time test of the layer count, which the host may
    rule out.
- repository: ops-nn
  path: experimental/matmul/weight_quant_batch_matmul_experiment/op_kernel/msd/weight_quant_batch_matmul_experiment_vec_compute.h
  line: 132
  rule: hardcoded-buffer-size
  verdict: true as worded
  reason: The literal equals a capacity and reaches an allocation or a tiling field in weight_quant_batch_matmul_experiment_vec_compute.h.
- repository: ops-nn
  path: foreach/foreach_norm/op_kernel/foreach_norm.h
  line: 276
  rule: mode-unsupported
  verdict: true as worded
  reason: The operator lists the chip, which lacks the call; the host may keep it from this path.
- repository: ops-nn
  path: foreach/foreach_norm/op_kernel/foreach_norm.h
  line: 277
  rule: mode-unsupported
  verdict: true as worded
  reason: The operator lists the chip, which lacks the call; the host may keep it from this path.
- repository: ops-nn
  path: loss/logit/op_kernel/logit.h
  line: 27
  rule: hardcoded-buffer-size
  verdict: true as worded
  reason: The literal equals a capacity and reaches an allocation or a tiling field in logit.h.
- repository: ops-nn
  path: loss/logit_grad/op_kernel/logit_grad.h
  line: 26
  rule: hardcoded-buffer-size
  verdict: true as worded
  reason: The literal equals a capacity and reaches an allocation or a tiling field in logit_grad.h.
- repository: ops-nn
  path: matmul/common/cmct/block/block_mmad_b_prologue_mx.h
  line: 663
  rule: hardcoded-buffer-size
  verdict: true as worded
  reason: The literal equals a capacity and reaches an allocation or a tiling field in block_mmad_b_prologue_mx.h.
- repository: ops-nn
  path: matmul/common/cmct/block/block_mmad_b_prologue_mx.h
  line: 664
  rule: hardcoded-buffer-size
  verdict: true as worded
  reason: The literal equals a capacity and reaches an allocation or a tiling field in block_mmad_b_prologue_mx.h.
- repository: ops-nn
  path: matmul/common/cmct/block/block_mmad_b_prologue_mx.h
  line: 665
  rule: hardcoded-buffer-size
  verdict: true as worded
  reason: The literal equals a capacity and reaches an allocation or a tiling field in block_mmad_b_prologue_mx.h.
- repository: ops-nn
  path: matmul/common/cmct/prologue/block_prologue_b_cast_scsc.h
  line: 631
  rule: hardcoded-buffer-size
  verdict: true as worded
  reason: The literal equals a capacity and reaches an allocation or a tiling field in block_prologue_b_cast_scsc.h.
- repository: ops-nn
  path: matmul/mat_mul_v3/op_host/op_tiling/matmul_v3_common.h
  line: 49
  rule: hardcoded-buffer-size
  verdict: true as worded
  reason: The literal equals a capacity and reaches an allocation or a tiling field in matmul_v3_base_tiling.cpp.
- repository: ops-nn
  path: matmul/mat_mul_v3/op_kernel/mat_mul_base_kernel_vec_nz2nd.h
  line: 130
  rule: unmatched-set
  verdict: true as worded
  reason: The AIC waits only once aicNeedWaitAiv is set, so the last answers stay.
- repository: ops-nn
  path: matmul/mat_mul_v3/op_kernel/mat_mul_unaligned_base_kernel.h
  line: 181
  rule: mode-unsupported
  verdict: true as worded
  reason: The operator lists the chip, which lacks the call; the host may keep it from this path.
- repository: ops-nn
  path: matmul/quant_batch_matmul_v3/op_kernel/quant_batch_matmul_v3_init_output.h
  line: 145
  rule: mode-unsupported
  verdict: true as worded
  reason: The operator lists the chip, which lacks the call; the host may keep it from this path.
- repository: ops-nn
  path: matmul/quant_batch_matmul_v3/op_kernel/quant_batch_matmul_v3_init_output.h
  line: 146
  rule: mode-unsupported
  verdict: true as worded
  reason: The operator lists the chip, which lacks the call; the host may keep it from this path.
- repository: ops-nn
  path: matmul/weight_quant_batch_matmul_v2/op_kernel/weight_quant_batch_matmul_v2_msd_group.h
  line: 320
  rule: hardcoded-buffer-size
  verdict: true as worded
  reason: The literal equals a capacity and reaches an allocation or a tiling field in weight_quant_batch_matmul_v2_msd_group.h.
- repository: ops-nn
  path: matmul/weight_quant_batch_matmul_v2/op_kernel/weight_quant_batch_matmul_v2_msd_split_k.h
  line: 396
  rule: hardcoded-buffer-size
  verdict: true as worded
  reason: The literal equals a capacity and reaches an allocation or a tiling field in weight_quant_batch_matmul_v2_msd_split_k.h.
- repository: ops-nn
  path: matmul/weight_quant_batch_matmul_v2/op_kernel/weight_quant_batch_matmul_v2_msd_split_k.h
  line: 735
  rule: hardcoded-buffer-size
  verdict: true as worded
  reason: The literal equals a capacity and reaches an allocation or a tiling field in weight_quant_batch_matmul_v2_msd_split_k.h.
- repository: ops-nn
  path: norm/rms_norm_grad/op_kernel/rms_norm_grad_split_d_high_precision.h
  line: 164
  rule: mode-unsupported
  verdict: true as worded
  reason: The operator lists the chip, which lacks the call; the host may keep it from this path.
- repository: ops-nn
  path: norm/rms_norm_grad/op_kernel/rms_norm_grad_split_d_high_precision.h
  line: 166
  rule: mode-unsupported
  verdict: true as worded
  reason: The operator lists the chip, which lacks the call; the host may keep it from this path.
- repository: ops-nn
  path: norm/rms_norm_grad/op_kernel/rms_norm_grad_split_d_high_precision.h
  line: 175
  rule: mode-unsupported
  verdict: true as worded
  reason: The operator lists the chip, which lacks the call; the host may keep it from this path.
- repository: ops-nn
  path: norm/rms_norm_grad/op_kernel/rms_norm_grad_whole_reduce_d.h
  line: 126
  rule: mode-unsupported
  verdict: real
  reason: The operator is built for this chip, whose SDK code has no hardware SyncAll, and the call is on the path
    for that chip.
- repository: ops-nn
  path: norm/rms_norm_grad/op_kernel/rms_norm_grad_whole_reduce_n.h
  line: 120
  rule: mode-unsupported
  verdict: real
  reason: The operator is built for this chip, whose SDK code has no hardware SyncAll, and the call is on the path
    for that chip.
- repository: ops-nn
  path: quant/ascend_quant_v2/op_kernel/ascend_quant_v2_nz.h
  line: 27
  rule: hardcoded-buffer-size
  verdict: true as worded
  reason: The literal equals a capacity and reaches an allocation or a tiling field in ascend_quant_v2_nz.h.
- repository: ops-nn
  path: quant/flat_quant/op_kernel/tensor_utils.h
  line: 44
  rule: hardcoded-buffer-size
  verdict: true as worded
  reason: The literal equals a capacity and reaches an allocation or a tiling field in flat_quant_vec.h.
- repository: ops-nn
  path: quant/flat_quant/op_kernel/tensor_utils.h
  line: 47
  rule: hardcoded-buffer-size
  verdict: true as worded
  reason: The literal equals a capacity and reaches an allocation or a tiling field in flat_quant_cube.h.
- repository: ops-nn
  path: quant/mx_to_block_mx_quant/tests/ut/op_kernel/test_mx_to_block_mx_quant.cpp
  line: 119
  rule: hardcoded-buffer-size
  verdict: true as worded
  reason: The literal equals a capacity and reaches an allocation or a tiling field in test_mx_to_block_mx_quant.cpp.
    It is a unit test, so of little use.
- repository: ops-nn
  path: quant/mx_to_block_mx_quant/tests/ut/op_kernel/test_mx_to_block_mx_quant.cpp
  line: 217
  rule: hardcoded-buffer-size
  verdict: true as worded
  reason: The literal equals a capacity and reaches an allocation or a tiling field in test_mx_to_block_mx_quant.cpp.
    It is a unit test, so of little use.
- repository: ops-nn
  path: quant/mx_to_block_mx_quant/tests/ut/op_kernel/test_mx_to_block_mx_quant.cpp
  line: 312
  rule: hardcoded-buffer-size
  verdict: true as worded
  reason: The literal equals a capacity and reaches an allocation or a tiling field in test_mx_to_block_mx_quant.cpp.
    It is a unit test, so of little use.
- repository: ops-nn
  path: rnn/bidirection_lstm/op_kernel/lstm_bidir_fp16.h
  line: 22
  rule: hardcoded-buffer-size
  verdict: true as worded
  reason: The literal equals a capacity and reaches an allocation or a tiling field in lstm_bidir_fp16.cpp.
- repository: ops-nn
  path: rnn/bidirection_lstm/op_kernel/lstm_bidir_fp16.h
  line: 24
  rule: hardcoded-buffer-size
  verdict: true as worded
  reason: The literal equals a capacity and reaches an allocation or a tiling field in lstm_bidir_fp16.cpp.
- repository: ops-nn
  path: rnn/bidirection_lstm/op_kernel/lstm_bidir_fp16.h
  line: 25
  rule: hardcoded-buffer-size
  verdict: true as worded
  reason: The literal equals a capacity and reaches an allocation or a tiling field in lstm_bidir_fp16.cpp.
- repository: ops-nn
  path: rnn/bidirection_lstm/op_kernel/lstm_bidir_fp16.h
  line: 26
  rule: hardcoded-buffer-size
  verdict: true as worded
  reason: The literal equals a capacity and reaches an allocation or a tiling field in lstm_bidir_fp16.cpp.
- repository: ops-transformer
  path: attention/flash_attention_score/op_kernel/flash_attention_var_len_score.h
  line: 653
  rule: flag-collides-matmul
  verdict: true as worded
  reason: The kernel registers Matmul objects that take this id, and also sets it by hand.
- repository: ops-transformer
  path: attention/flash_attention_score/op_kernel/flash_attention_var_len_score.h
  line: 671
  rule: flag-collides-matmul
  verdict: true as worded
  reason: The kernel registers Matmul objects that take this id, and also sets it by hand.
- repository: ops-transformer
  path: attention/flash_attention_score/op_kernel/flash_attention_var_len_score.h
  line: 676
  rule: flag-collides-matmul
  verdict: true as worded
  reason: The kernel registers Matmul objects that take this id, and also sets it by hand.
- repository: ops-transformer
  path: attention/flash_attention_score_grad/op_host/flash_attention_score_grad_tiling_s1s2_bn2.cpp
  line: 60
  rule: hardcoded-buffer-size
  verdict: true as worded
  reason: The literal equals a capacity and reaches an allocation or a tiling field in flash_attention_score_grad_tiling_s1s2_bn2.cpp.
- repository: ops-transformer
  path: attention/mla_prolog/op_kernel/mla_prolog_comm.h
  line: 72
  rule: hardcoded-buffer-size
  verdict: true as worded
  reason: The literal equals a capacity and reaches an allocation or a tiling field in kernel_mla_prolog_split_n.h.
- repository: ops-transformer
  path: attention/nsa_compress_attention/op_kernel/nsa_compress_attention_s1s2_bn2gs1_sab.h
  line: 315
  rule: hardcoded-buffer-size
  verdict: true as worded
  reason: The literal equals a capacity and reaches an allocation or a tiling field in nsa_compress_attention_s1s2_bn2gs1_sab.h.
- repository: ops-transformer
  path: attention/prompt_flash_attention/op_kernel/prompt_flash_attention_s1s2_bns1_x310_base.h
  line: 446
  rule: mode-unsupported
  verdict: real
  reason: The operator is built for this chip, whose SDK code has no hardware SyncAll, and the call is on the path
    for that chip.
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
  path: mc2/3rd/mat_mul_v3/op_host/op_tiling/matmul_v3_common.h
  line: 49
  rule: hardcoded-buffer-size
  verdict: true as worded
  reason: The literal equals a capacity and reaches an allocation or a tiling field in matmul_v3_base_tiling.cpp.
- repository: ops-transformer
  path: mc2/3rd/mat_mul_v3/op_kernel/mat_mul_unaligned_base_kernel.h
  line: 182
  rule: mode-unsupported
  verdict: true as worded
  reason: The operator lists the chip, which lacks the call; the host may keep it from this path.
- repository: ops-transformer
  path: mc2/3rd/quant_batch_matmul_v3/op_kernel/quant_batch_matmul_v3_pertoken_basic.h
  line: 183
  rule: unmatched-set
  verdict: true as worded
  reason: The AIC skips two waits and makes up for them only after more than two rounds.
- repository: ops-transformer
  path: mc2/3rd/weight_quant_batch_matmul_v2/op_kernel/weight_quant_batch_matmul_v2_msd_group.h
  line: 333
  rule: hardcoded-buffer-size
  verdict: true as worded
  reason: The literal equals a capacity and reaches an allocation or a tiling field in weight_quant_batch_matmul_v2_msd_group.h.
- repository: ops-transformer
  path: mc2/3rd/weight_quant_batch_matmul_v2/op_kernel/weight_quant_batch_matmul_v2_msd_split_k.h
  line: 404
  rule: hardcoded-buffer-size
  verdict: true as worded
  reason: The literal equals a capacity and reaches an allocation or a tiling field in weight_quant_batch_matmul_v2_msd_split_k.h.
- repository: ops-transformer
  path: mc2/3rd/weight_quant_batch_matmul_v2/op_kernel/weight_quant_batch_matmul_v2_msd_split_k.h
  line: 760
  rule: hardcoded-buffer-size
  verdict: true as worded
  reason: The literal equals a capacity and reaches an allocation or a tiling field in weight_quant_batch_matmul_v2_msd_split_k.h.
- repository: ops-transformer
  path: mc2/common/inc/kernel/mc2_nd_to_nz.h
  line: 522
  rule: pipe-wrong-core
  verdict: true as worded
  reason: The AIC sets on PIPE_MTE3, which the 950's AIC lacks, in code that is built for the 950.
- repository: ops-transformer
  path: mc2/matmul_reduce_scatter/op_kernel/reduce_scatter_nd_to_nz.h
  line: 59
  rule: pipe-wrong-core
  verdict: true as worded
  reason: The AIC sets on PIPE_MTE3, which the 950's AIC lacks, in code that is built for the 950.
- repository: vllm-ascend
  path: csrc/attention/lightning_indexer/op_kernel/arch35/lightning_indexer_kernel.h
  line: 655
  rule: missing-aiv1-offset
  verdict: true as worded
  reason: The AIC's final drain waits on AIV0's id only, while both AIVs set it.
- repository: vllm-ascend
  path: csrc/attention/lightning_indexer/op_kernel/arch35/lightning_indexer_kernel.h
  line: 656
  rule: missing-aiv1-offset
  verdict: true as worded
  reason: The AIC's final drain waits on AIV0's id only, while both AIVs set it.
- repository: vllm-ascend
  path: csrc/attention/vllm_quant_lightning_indexer/op_kernel/arch35/quant_lightning_indexer_kernel.h
  line: 620
  rule: missing-aiv1-offset
  verdict: true as worded
  reason: The AIC's final drain waits on AIV0's id only, while both AIVs set it.
- repository: vllm-ascend
  path: csrc/attention/vllm_quant_lightning_indexer/op_kernel/arch35/quant_lightning_indexer_kernel.h
  line: 621
  rule: missing-aiv1-offset
  verdict: true as worded
  reason: The AIC's final drain waits on AIV0's id only, while both AIVs set it.
- repository: vllm-ascend
  path: csrc/mla_preprocess/op_host/mla_preprocess.h
  line: 38
  rule: hardcoded-buffer-size
  verdict: true as worded
  reason: The literal equals a capacity and reaches an allocation or a tiling field in mla_preprocess.h.
- repository: vllm-ascend
  path: csrc/mla_preprocess/op_host/mla_preprocess.h
  line: 43
  rule: hardcoded-buffer-size
  verdict: true as worded
  reason: The literal equals a capacity and reaches an allocation or a tiling field in mla_preprocess.h.
- repository: vllm-ascend
  path: csrc/mla_preprocess/op_host/mla_preprocess.h
  line: 49
  rule: hardcoded-buffer-size
  verdict: true as worded
  reason: The literal equals a capacity and reaches an allocation or a tiling field in mla_preprocess.h.
- repository: vllm-ascend
  path: csrc/moe/hc_pre/op_kernel/hc_pre_cube_compute_arch35.h
  line: 29
  rule: hardcoded-buffer-size
  verdict: true as worded
  reason: The literal equals a capacity and reaches an allocation or a tiling field in hc_pre_m_k_split_core_arch35.h.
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
  path: conv/conv3d_backprop_input_v2/op_kernel/arch35/convolution_3d_backprop/impl/conv_bp_input_sub_func_sync.h
  line: 49
  rule: unmatched-wait
  verdict: false alarm
  reason: It shows only in a build whose guessed types mix float and hifloat8.
- repository: ops-nn
  path: experimental/matmul/fused_patch_mlp/op_kernel/fused_patch_mlp.h
  line: 262
  rule: kernel-type-mismatch
  verdict: true as worded
  reason: The entry of the unit test is AIC_ONLY, and reaches this call.
- repository: ops-nn
  path: experimental/matmul/fused_patch_mlp/op_kernel/fused_patch_mlp.h
  line: 343
  rule: kernel-type-mismatch
  verdict: true as worded
  reason: The entry of the unit test is AIC_ONLY, and reaches this barrier.
- repository: ops-nn
  path: loss/mse_loss_v2/op_kernel/mse_loss_v2_sum.h
  line: 94
  rule: mode-unsupported
  verdict: true as worded
  reason: The operator lists the 310P, and this SyncAll has no workspace.
- repository: ops-nn
  path: loss/mse_loss_v2/op_kernel/mse_loss_v2_sum.h
  line: 216
  rule: mode-unsupported
  verdict: true as worded
  reason: The operator lists the 310P, and this SyncAll has no workspace.
- repository: vllm-ascend
  path: csrc/mc2/dispatch_ffn_combine/op_host/dispatch_ffn_combine_tiling.cpp
  line: 261
  rule: hardcoded-buffer-size
  verdict: true as worded
  reason: The size of UB is the literal 196352.
- repository: vllm-ascend
  path: csrc/mc2/dispatch_ffn_combine_bf16/op_host/dispatch_ffn_combine_bf16_tiling.cpp
  line: 204
  rule: hardcoded-buffer-size
  verdict: true as worded
  reason: The size of UB is the literal 196352.
- repository: vllm-ascend
  path: csrc/mc2/dispatch_ffn_combine_w4_a8/op_host/dispatch_ffn_combine_w4_a8_tiling.cpp
  line: 220
  rule: hardcoded-buffer-size
  verdict: true as worded
  reason: The size of UB is the literal 196352.
