# Mutants that leave the kernel correct, and so are left out of the recall. Every reason is
# model-labelled. An entry has: kind, repository, path, line, reason.
- kind: deleted-event-set
  repository: ops-nn
  path: loss/sparse_softmax_cross_entropy_with_logits/op_kernel/arch35/sparse_softmax_cross_entropy_with_logits_split_r.h
  line: 836
  reason: Nothing calls PipeM2V.
- kind: deleted-event-pair
  repository: vllm-ascend
  path: csrc/moe/chunk_gated_delta_rule_fwd_h/op_kernel/arch20/epilogue/block/block_epilogue_gdn_fwdh_update.hpp
  line: 140
  reason: The V_S event above has drained the vector unit, and the one Muls since then is on another tensor.
- kind: deleted-event-pair
  repository: ops-nn
  path: quant/dequant_situ_quant/op_kernel/dequant_situ_quant.h
  line: 189
  reason: Each caller goes on to CopyIn, whose EnQue and DeQue order the same two pipes before the first use.
- kind: wait-before-its-set
  repository: ops-transformer
  path: attention/mla_prolog/op_kernel/kernel_mla_prolog_split_n.h
  line: 668
  reason: The wait is no answer to this set. The AIC signals at line 636, before it waits at 637.
- kind: wait-before-its-set
  repository: ops-transformer
  path: attention/nsa_selected_attention_grad/op_kernel/nsa_selected_attention_grad_bs1_basic.h
  line: 232
  reason: The wait takes the answer to the set of the round before, which was made already.
- kind: wait-before-its-set
  repository: vllm-ascend
  path: csrc/attention/sparse_flash_attention/op_kernel/arch22/sparse_flash_attention_service_vector_mla.h
  line: 1102
  reason: The AIC primes the flag before its loop, so the wait takes the answer to the round before.
- kind: deleted-set
  repository: cann-samples
  path: Samples/1_Features/hardware_features/cv_datapath/src/1_mix_scenario1.asc
  line: 38
  reason: The arm is for blocks past MATMUL_RELU_NUM_BLOCKS, and the only launch starts just that many.
- kind: early-return-for-aiv1
  repository: catlass
  path: include/catlass/gemm/block/block_mmad_pingpong_with_prologue.hpp
  line: 297
  reason: Only the AIC runs this function, and its sub-block index is 0.
- kind: early-return-for-aiv1
  repository: vllm-ascend
  path: csrc/mc2/dispatch_ffn_combine_w4_a8/op_kernel/utils/hccl_shmem.hpp
  line: 28
  reason: It is a barrier of the AICs, on PIPE_FIX, and their sub-block index is 0.
- kind: early-return-for-aiv1
  repository: vllm-ascend
  path: csrc/mc2/dispatch_ffn_combine_w4_a8/op_kernel/utils/hccl_shmem.hpp
  line: 227
  reason: The only call of this function is made where the sub-block index is 0.
- kind: early-return-for-aiv1
  repository: vllm-ascend
  path: csrc/mc2/dispatch_ffn_combine_w4_a8/op_kernel/utils/hccl_shmem.hpp
  line: 228
  reason: The only call of this function is made where the sub-block index is 0.
- kind: wait-before-its-set
  repository: ops-transformer
  path: attention/mla_prolog/op_kernel/kernel_mla_prolog_split_n.h
  line: 636
  reason: The wait is no answer to this set. The AIVs signal at line 668, before they wait at 669.
- kind: wait-before-its-set
  repository: ops-transformer
  path: attention/mla_prolog/op_kernel/kernel_mla_prolog_split_n.h
  line: 677
  reason: The wait is no answer to this set. The AIC signals at line 882, before it waits at 891.
- kind: wait-before-its-set
  repository: ops-transformer
  path: attention/common/op_kernel/arch32/fia_block_vec_nonquant_mla.h
  line: 1007
  reason: The AIC primes the flag before its loop, so the wait takes the answer to the round before.
- kind: wait-before-its-set
  repository: catlass
  path: include/catlass/gemm/block/block_mmad_pingpong_slice_k_with_prologue.hpp
  line: 312
  reason: The wait is on the other buffer, and takes the answer to the set of the round before.
