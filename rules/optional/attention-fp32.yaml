# Opt in with `rule-files: [attention-fp32]`, or copy this file and change its paths.
rules:
  - name: attention-fp32
    level: error
    summary: In attention kernels, a Fixpipe to UB must stay fp32.
    explanation: |
      Softmax exponentiates the scores, so rounding them to 16 bits on the way out of L0C costs accuracy.
      Copy them as float, and cast after the softmax.
    paths: ["*attention*", "*attn*"]
    cases:
      - call: fixpipe
        when: dst.memory == 'UB' and src.dtype == 'float' and dst.dtype != 'float'
        blame: dst
        message: this Fixpipe rounds the scores to {dst.dtype} on the way to UB
        help: copy them to a float tensor with QuantMode_t::NoQuant, and cast after the softmax
