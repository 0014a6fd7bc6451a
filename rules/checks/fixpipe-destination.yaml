name: fixpipe-destination
group: cube
level: error
summary: A Fixpipe takes a path that the chip lacks, or its configuration names another memory than its tensor.
explanation: |
  Fixpipe copies out of L0C. A2 and A3 can copy to GM and L1; a copy to UB compiles and does nothing. The
  950 adds UB. With `FixpipeParamsArch3510`, `isToUB` in the configuration alone chooses between UB and L1,
  and the tensor gives only the address. `CFG_ROW_MAJOR`, the default, means L1.
source: asc-devkit, impl/basic_api/kernel_operator_fixpipe_intf_impl.h; the tables in rules/sdk/cube.yaml
cases:
  - call: fixpipe
    when: src.memory != 'L0C'
    blame: src
    message: Fixpipe reads L0C, but its source lies in {src.memory}
    help: pass the result of the Mmad, a tensor in TPosition::CO1
  - call: fixpipe
    when: dst.memory not in tables.fixpipe_destinations[chip.arch]
    blame: dst
    message: Fixpipe has no path from L0C to {dst.memory}, so nothing is copied
    help: copy the result to a workspace in GM, and from there with DataCopy
  - call: fixpipe
    when: chip.arch == 3510 and params.struct == 'FixpipeParamsArch3510' and dst.memory == 'UB' and not config.isToUB
    blame: config.isToUB
    message: the destination lies in UB, but isToUB is false, so the result is written to L1
    help: pass a FixpipeConfig with isToUB set, such as {{CO2Layout::{config.format}, true}}
  - call: fixpipe
    when: chip.arch == 3510 and params.struct == 'FixpipeParamsArch3510' and dst.memory == 'L1' and config.isToUB
    blame: config.isToUB
    message: the destination lies in L1, but isToUB is true, so the result is written to UB
    help: pass a FixpipeConfig without isToUB, such as CFG_{config.format}
bad:
  platform: "950"
  code: |
    __global__ __mix__(1, 2) void kernel()
    {
        LocalTensor<float> product(TPosition::CO1, 0, 256), scores(TPosition::VECCALC, 0, 256);
        static constexpr FixpipeConfig config = {CO2Layout::ROW_MAJOR, false};
        Fixpipe<float, float, config>(scores, product, FixpipeParamsArch3510<>(16, 16, 16, 16));
    }
good:
  platform: "950"
  code: |
    __global__ __mix__(1, 2) void kernel()
    {
        LocalTensor<float> product(TPosition::CO1, 0, 256), scores(TPosition::VECCALC, 0, 256);
        static constexpr FixpipeConfig config = {CO2Layout::ROW_MAJOR, true};
        Fixpipe<float, float, config>(scores, product, FixpipeParamsArch3510<>(16, 16, 16, 16));
    }
