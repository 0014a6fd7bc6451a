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
