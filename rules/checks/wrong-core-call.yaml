name: wrong-core-call
group: cube
level: warning
check: cores-of-calls
summary: A cube call is reached only by AIVs, or a vector call only by the AIC.
explanation: |
  The SDK skips a call on the kind of core that lacks its unit, without a word. That is harmless in code that
  both kinds run, and a lost computation where only the wrong kind gets there.

  Mmad, LoadData and Fixpipe are checked everywhere. The common vector calls are checked in the functions
  that lead to a cube call.
source: asc-devkit, impl/basic_api/dav_c220/ and dav_3510/kernel_operator_mm_impl.h
cases:
  - id: cube
    message: only AIVs reach this {call}, and they skip it
    help: move it under `if ASCEND_IS_AIC`, in a kernel type that starts an AIC
  - id: vector
    message: only the AIC reaches this {call}, and it has no vector unit
    help: move it under `if ASCEND_IS_AIV`, in a kernel type that starts AIVs
bad:
  platform: "a2"
  code: |
    __global__ __mix__(1, 2) void kernel()
    {
        LocalTensor<half> left(TPosition::A2, 0, 256), right(TPosition::B2, 0, 256);
        LocalTensor<float> product(TPosition::CO1, 0, 256);
        if ASCEND_IS_AIV { Mmad(product, left, right, MmadParams(16, 16, 16, 0, false, true)); }
    }
good:
  platform: "a2"
  code: |
    __global__ __mix__(1, 2) void kernel()
    {
        LocalTensor<half> left(TPosition::A2, 0, 256), right(TPosition::B2, 0, 256);
        LocalTensor<float> product(TPosition::CO1, 0, 256);
        if ASCEND_IS_AIC { Mmad(product, left, right, MmadParams(16, 16, 16, 0, false, true)); }
    }
