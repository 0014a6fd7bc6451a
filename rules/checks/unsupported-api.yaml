name: unsupported-api
group: cube
level: error
summary: A call or a copy path does not exist on the target chip.
explanation: |
  The 950 dropped the copies from L1 to GM and from GM to L0, filling L0A and L0B, sparse matrices and int4
  products. Several of these still compile and then do nothing. It added register and SIMT programming,
  mutexes and block-scaled products, which earlier chips lack.
source: asc-devkit, the migration guide for architecture 3510; the tables in rules/sdk/availability.yaml and cube.yaml
cases:
  - call: [mmad, load]
    when: chip.arch == 3510 and call in ['MmadWithSparse', 'LoadDataWithSparse']
    message: there is no {call}
    help: expand the matrix, and use {'Mmad' if call == 'MmadWithSparse' else 'LoadData'}
  - call: fixpipe
    when: chip.arch not in tables.fixpipe_destinations
    message: there is no Fixpipe
    help: copy the result from CO1 to CO2 with DataCopy
  - call: mmad
    when: chip.arch != 3510 and call == 'MmadMx'
    message: there is no MmadMx
    help: dequantise the operands to half or bfloat16_t on the AIV, and use Mmad
  - call: mmad
    when: chip.arch == 3510 and left.dtype == 'int4b_t'
    message: "{call} does not take int4b_t"
    help: cast the operands to int8_t on the AIV first
  - call: load
    when: chip.arch == 3510 and src.memory == 'GM' and dst.memory in ['L0A', 'L0B']
    blame: src
    message: there is no path from GM to {dst.memory}, so this {call} does nothing
    help: copy from GM to L1 with DataCopy, and load from there
  - call: fill
    when: chip.arch == 3510 and dst.memory in ['L0A', 'L0B']
    blame: dst
    message: "{call} does nothing in {dst.memory}"
    help: fill a tensor in L1, and load it with LoadData
  - call: copy
    when: "[src.memory, dst.memory] in tables.missing_copies[chip.arch] and call == 'DataCopy'"
    blame: src
    message: DataCopy has no path from {src.memory} to {dst.memory}, so it does nothing
    help: "{'copy from L1 to UB and from there to GM, or multiply by the identity and use Fixpipe' if dst.memory == 'GM' else 'use Fixpipe' if chip.arch == 3510 else 'go through a workspace in GM'}"
  - call: retired-call
    when: chip.arch in tables.absent_on['retired-call']
    message: there is no {call}
    help: "{tables.instead[call]}"
  - call: new-call
    when: chip.arch in tables.absent_on['new-call']
    message: there is no {call}
    help: "{tables.instead[call]}"
  - call: register-call
    when: chip.arch in tables.absent_on['register-call']
    message: there is no {call}
    help: "{tables.instead[call]}"
bad:
  platform: "950"
  code: |
    __global__ __cube__ void kernel()
    {
        LocalTensor<half> tile(TPosition::A1, 0, 256), left(TPosition::A2, 0, 256);
        GlobalTensor<half> input;
        DataCopy(tile, input, 256);
        PipeBarrier<PIPE_ALL>();
        LoadData(left, input, LoadData2DParams(0, 1, 1, 0, 0, false, 0));
    }
good:
  platform: "950"
  code: |
    __global__ __cube__ void kernel()
    {
        LocalTensor<half> tile(TPosition::A1, 0, 256), left(TPosition::A2, 0, 256);
        GlobalTensor<half> input;
        DataCopy(tile, input, 256);
        PipeBarrier<PIPE_ALL>();
        LoadData(left, tile, LoadData2DParams(0, 1, 1, 0, 0, false, 0));
    }
