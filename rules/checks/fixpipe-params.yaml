name: fixpipe-params
group: cube
level: error
summary: A Fixpipe's parameters do not fit the chip, the element types or each other.
explanation: |
  The SDK checks these only in its CPU simulator; a device build takes any value. `quantPre` is never
  inferred from the types, so a copy from float to half must name `F322F16`. `dualDstCtl` splits the result
  between the UBs of the two AIVs, and rules out quantisation, ReLU and column-major output.

  Only fields with one value at compile time are judged. A size of 0 copies nothing and is legal.
source: asc-devkit, impl/basic_api/dav_3510/kernel_operator_fixpipe_impl.h and kernel_operator_mm_check.h; the tables in rules/sdk/cube.yaml
cases:
  - call: fixpipe
    when: >-
      chip.arch not in tables.fixpipe_structs[params.struct] and chip.arch in
      tables.fixpipe_destinations
    blame: params
    message: Fixpipe does not take {params.struct}
    help: use FixpipeParamsV220, whose dstStride counts 32-byte blocks for NZ output
  - call: fixpipe
    when: >-
      [src.dtype, dst.dtype] not in tables.conversions[params.quantPre] and src.dtype in ['float',
      'int32_t']
    blame: params.quantPre
    message: quantPre is {params.quantPre}, which does not turn {src.dtype} into {dst.dtype}
    help: set the mode that fits the types, such as F322F16 for float to half, or NoQuant for equal types
  - call: fixpipe
    when: chip.arch == 2201 and params.quantPre not in tables.conversions_of_2201
    blame: params.quantPre
    message: there is no quantPre mode {params.quantPre}
    help: copy the result unscaled, and scale and cast it on the AIV
  - call: fixpipe
    when: params.unitFlag not in tables.unit_flags
    blame: params.unitFlag
    message: unitFlag is {params.unitFlag}, and only 0, 2 and 3 exist
    help: use 3 to turn the unit flag on, or 0 to turn it off
  - call: fixpipe
    when: params.dualDstCtl > 2
    blame: params.dualDstCtl
    message: dualDstCtl is {params.dualDstCtl}, which is reserved
    help: use 0 for one UB, 1 to split the rows or 2 to split the columns
  - call: fixpipe
    when: params.dualDstCtl > 0 and dst.memory in ['GM', 'L1']
    blame: params.dualDstCtl
    level: strict
    message: dualDstCtl splits a copy between two UBs, but the destination lies in {dst.memory}
    help: leave dualDstCtl at 0
  - call: fixpipe
    when: >-
      params.dualDstCtl > 0 and dst.memory == 'UB' and (params.reluEn or params.quantPre !=
      'NoQuant' or config.format == 'COLUMN_MAJOR')
    blame: params.dualDstCtl
    message: two destinations rule out {'ReLU' if params.reluEn else 'column-major output' if config.format == 'COLUMN_MAJOR' else 'quantisation'}
    help: leave that step to the AIVs, or copy to each UB in turn with subBlockId
  - call: fixpipe
    when: params.dualDstCtl == 1 and params.mSize % 2 != 0
    blame: params.mSize
    message: "{params.mSize} rows cannot be split between two UBs"
    help: round mSize up to an even number
  - call: fixpipe
    when: params.dualDstCtl == 2 and params.nSize % 32 != 0
    blame: params.nSize
    message: "{params.nSize} columns cannot be split between two UBs"
    help: round nSize up to a multiple of 32
  - call: fixpipe
    when: params.nSize > tables.most.nSize
    blame: params.nSize
    message: nSize is {params.nSize}, above the limit of {tables.most.nSize}
    help: copy the columns in several calls
  - call: fixpipe
    when: >-
      params.struct == 'FixpipeParamsV220' and config.format == 'ROW_MAJOR' and params.mSize >
      tables.most.row_major_v220_mSize
    blame: params.mSize
    message: mSize is {params.mSize}, above the row-major limit of {tables.most.row_major_v220_mSize}
    help: copy the rows in several calls
  - call: fixpipe
    when: config.format == 'COLUMN_MAJOR' and params.mSize > tables.most.column_major_mSize
    blame: params.mSize
    message: mSize is {params.mSize}, above the column-major limit of {tables.most.column_major_mSize}
    help: copy the rows in several calls
  - call: fixpipe
    when: config.format == 'COLUMN_MAJOR' and chip.arch != 3510
    blame: config
    message: Fixpipe has no column-major output
    help: copy row-major, and transpose on the AIV
  - call: fixpipe
    when: >-
      params.isChannelSplit and (config.format != 'NZ' or src.dtype != 'float' or dst.dtype !=
      'float')
    blame: params.isChannelSplit
    message: isChannelSplit needs NZ output from float to float
    help: leave isChannelSplit off
  - call: fixpipe
    when: params.isChannelSplit and chip.arch == 3510 and dst.memory == 'L1'
    blame: params.isChannelSplit
    message: isChannelSplit does not work for a copy to L1
    help: leave isChannelSplit off
  - call: fixpipe
    when: config.format == 'NZ' and params.nSize % (16 - 8 * params.isChannelSplit) != 0
    blame: params.nSize
    message: nSize is {params.nSize}, and NZ output needs a multiple of {16 - 8 * params.isChannelSplit}
    help: round nSize up
  - call: fixpipe
    when: >-
      chip.arch == 3510 and dst.memory in ['UB', 'L1'] and config.format != 'NZ' and (params.nSize
      if config.format == 'ROW_MAJOR' else params.mSize) * dst.bits % 256 != 0
    blame: params
    message: each {'row' if config.format == 'ROW_MAJOR' else 'column'} copied to {dst.memory} must be a whole number of 32-byte blocks
    help: round {'nSize' if config.format == 'ROW_MAJOR' else 'mSize'} up to a multiple of {256 // dst.bits}
  - call: fixpipe
    when: >-
      params.dstStride == 0 and params.mSize > 1 and params.nSize > 0 and (config.format ==
      'ROW_MAJOR' or params.nSize > 16)
    blame: params.dstStride
    message: dstStride is 0, so each part of the result overwrites the last
    help: set dstStride
bad:
  platform: "a2"
  code: |
    __global__ __cube__ void kernel()
    {
        LocalTensor<float> product(TPosition::CO1, 0, 256);
        GlobalTensor<half> result;
        FixpipeParamsV220 params(16, 16, 16, 16, false);
        params.quantPre = QuantMode_t::NoQuant;
        Fixpipe(result, product, params);
    }
good:
  platform: "a2"
  code: |
    __global__ __cube__ void kernel()
    {
        LocalTensor<float> product(TPosition::CO1, 0, 256);
        GlobalTensor<half> result;
        FixpipeParamsV220 params(16, 16, 16, 16, false);
        params.quantPre = QuantMode_t::F322F16;
        Fixpipe(result, product, params);
    }
