name: mmad-operands
group: cube
level: error
summary: An Mmad's operands lie in the wrong memory, have types that the chip cannot multiply, or are too large.
explanation: |
  Mmad takes only its operands' addresses, and always reads the left one from L0A and the right one from L0B.
  Swapped operands therefore build, and multiply whatever lies at those addresses. Each of m, n and k has 12
  bits, and the three blocks must fit their memories.
strict: An m, n or k that is not a multiple of 16.
source: asc-devkit, impl/basic_api/kernel_operator_mm_check.h and the API page of Mmad; the tables in rules/sdk/cube.yaml
cases:
  - call: mmad
    when: left.memory == 'L0B' and right.memory == 'L0A'
    blame: left
    message: the operands of {call} are swapped, with the left one in L0B and the right one in L0A
    help: pass the tensor in TPosition::A2 first, then the one in B2
  - call: mmad
    level: warning
    when: left.named == 'L0B' and right.named == 'L0A'
    blame: left
    message: by their names the operands of {call} are swapped, with the left one in L0B and the right one in L0A
    help: pass the tensor in TPosition::A2 first, then the one in B2
  - call: mmad
    when: left.memory != 'L0A'
    blame: left
    message: "{call} reads its left operand from L0A, but this one lies in {left.memory}"
    help: load it into a tensor in TPosition::A2 with LoadData
  - call: mmad
    when: right.memory != 'L0B'
    blame: right
    message: "{call} reads its right operand from L0B, but this one lies in {right.memory}"
    help: load it into a tensor in TPosition::B2 with LoadData
  - call: mmad
    when: dst.memory != 'L0C'
    blame: dst
    message: "{call} writes to L0C, but its result lies in {dst.memory}"
    help: use a tensor in TPosition::CO1, and copy it out with Fixpipe
  - call: mmad
    when: bias.memory not in ['BT', 'L0C']
    blame: bias
    message: "{call} reads its bias from the bias table, but this one lies in {bias.memory}"
    help: copy it to a tensor in TPosition::C2
  - call: mmad
    when: >-
      [dst.dtype, left.dtype, right.dtype] not in tables.mmad_types[chip.arch] and not (chip.arch ==
      3510 and left.dtype == 'int4b_t')
    blame: dst
    message: "{call} cannot multiply {left.dtype} by {right.dtype} into {dst.dtype}"
    help: "{'use an int32_t result' if left.dtype == right.dtype == 'int8_t' else 'cast both operands to half, and use a ' + tables.mmad_types[chip.arch][0][0] + ' result'}"
  - call: mmad
    when: >-
      params.m > tables.most.mmad_size or params.n > tables.most.mmad_size or params.k >
      tables.most.mmad_size
    blame: params
    message: m, n and k are {params.m}, {params.n} and {params.k}, and none may exceed {tables.most.mmad_size}
    help: split the product into several calls
  - call: mmad
    when: params.m * params.k * left.bits > chip.memories.L0A * 8192
    blame: params.m
    message: a {params.m} x {params.k} block of {left.dtype} does not fit the {chip.memories.L0A} KB of L0A
    help: lower m or k, and accumulate over several calls
  - call: mmad
    when: params.k * params.n * right.bits > chip.memories.L0B * 8192 and call != 'MmadWithSparse'
    blame: params.n
    message: a {params.k} x {params.n} block of {right.dtype} does not fit the {chip.memories.L0B} KB of L0B
    help: lower n or k, and accumulate over several calls
  - call: mmad
    when: params.m * params.n * dst.bits > chip.memories.L0C * 8192
    blame: params.m
    message: a {params.m} x {params.n} block of {dst.dtype} does not fit the {chip.memories.L0C} KB of L0C
    help: lower m or n
  - call: mmad
    when: params.unitFlag not in tables.unit_flags
    blame: params.unitFlag
    message: unitFlag is {params.unitFlag}, and only 0, 2 and 3 exist
    help: use 2 while accumulating and 3 on the last call, or 0 throughout
  - call: mmad
    when: params.m % 16 != 0 or params.n % 16 != 0 or params.k % 16 != 0
    blame: params
    level: strict
    message: m, n and k are {params.m}, {params.n} and {params.k}, not all multiples of 16
    help: pad the blocks, or make sure that the rest of each fractal is ignored
bad:
  platform: "a2"
  code: |
    __global__ __cube__ void kernel()
    {
        LocalTensor<half> left(TPosition::A2, 0, 256), right(TPosition::B2, 0, 256);
        LocalTensor<float> product(TPosition::CO1, 0, 256);
        Mmad(product, right, left, MmadParams(16, 16, 16, 0, false, true));
    }
good:
  platform: "a2"
  code: |
    __global__ __cube__ void kernel()
    {
        LocalTensor<half> left(TPosition::A2, 0, 256), right(TPosition::B2, 0, 256);
        LocalTensor<float> product(TPosition::CO1, 0, 256);
        Mmad(product, left, right, MmadParams(16, 16, 16, 0, false, true));
    }
