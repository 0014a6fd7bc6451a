name: buffer-overflow
group: cube
level: error
check: budget
summary: The allocations whose sizes are known already exceed an on-chip memory.
explanation: |
  A device build does not check `InitBuffer` against the capacity, so the last buffers overlap others or
  fault. This rule adds up the constant sizes that are surely reserved on one path, each rounded up to 32
  bytes, and starts again where the TPipe is reset. A pool counts once, with its own size. Sizes from tiling
  data count as 0. A 950 kernel with SIMT code keeps 216 KB of UB.

  A tensor placed by address, and regions cut from an array in UB, are warnings: only the part that is used
  must fit.
source: asc-devkit, impl/basic_api/kernel_tpipe_impl.h; the capacities in rules/chips.yaml
cases:
  - id: allocations
    message: the buffers take at least {taken} of {memory}, which holds {capacity}{' beside SIMT code' if has_simt else ''}
    label: this one crosses the limit
    help: &smaller use smaller tiles or fewer buffers; ASC_{memory}_SIZE gives the capacity of each chip
  - id: array
    message: this array takes {taken} of {memory}, which holds {capacity}
    help: *smaller
  - id: tensor
    level: warning
    message: this tensor ends at {taken}, beyond the {capacity} of {memory}
    help: the offset counts bytes and the size elements; shrink the tensor or move it down
  - id: regions
    level: warning
    message: if this region is as large as those before it, it ends at {taken}, beyond the {capacity} of {memory}
    help: shrink the regions, and declare the array with room for all of them
bad:
  platform: "a2"
  code: |
    __global__ __vector__ void kernel()
    {
        TPipe pipe;
        TQue<TPosition::VECIN, 2> input;
        pipe.InitBuffer(input, 2, 100 * 1024);
    }
good:
  platform: "a2"
  code: |
    __global__ __vector__ void kernel()
    {
        TPipe pipe;
        TQue<TPosition::VECIN, 2> input;
        pipe.InitBuffer(input, 2, 90 * 1024);
    }
