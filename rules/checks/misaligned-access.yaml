name: misaligned-access
group: pipeline
level: error
check: paths
summary: A UB operand does not start on a 32-byte block, or a DataCopy count is not whole blocks.
explanation: |
  The vector unit and the copy engines address UB in blocks of 32 bytes, and fault on any other start.
  DataCopy rounds its count down to whole blocks, and silently leaves the rest out.

  An offset is a warning where a run-time `if` or a later round of a loop leads to it, and where two tensors
  at an unknown offset lie a constant distance apart that rules out both being aligned.
source: asc-devkit, the API page of DataCopy and the general constraints of the vector calls
cases:
  - id: offset
    message: &offset "{call} gets {name} at {offset} bytes into its buffer, which is no multiple of 32"
    help: round the offset up to 32 bytes
  - id: stride
    level: warning
    message: *offset
    help: round the step between the slices up to 32 bytes
  - id: apart
    level: warning
    message: "{name} lies {offset} bytes from {other}, so the two cannot both start on a 32-byte block"
    help: round each size up to 32 bytes before adding it to the offset
  - call: copy
    when: count * dst.bits % 256 != 0
    blame: count
    level: warning
    message: DataCopy rounds {count} elements of {dst.dtype} down to {count * dst.bits // 256 * 256 // dst.bits}
    help: use DataCopyPad, or round the count up to 32 bytes
bad:
  platform: "a2"
  code: |
    __global__ __vector__ void kernel()
    {
        LocalTensor<float> values(TPosition::VECCALC, 0, 256);
        Duplicate(values[4], 1.0f, 64);
    }
good:
  platform: "a2"
  code: |
    __global__ __vector__ void kernel()
    {
        LocalTensor<float> values(TPosition::VECCALC, 0, 256);
        Duplicate(values[8], 1.0f, 64);
    }
