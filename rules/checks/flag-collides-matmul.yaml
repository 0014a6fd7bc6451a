name: flag-collides-matmul
group: core
level: warning
check: matmul-collisions
summary: A flag uses an id that the kernel's Matmul objects take.
explanation: |
  With `REGIST_MATMUL_OBJ` the AIC serves the AIVs' requests and answers through flags: N objects take
  ids 0 to 2N-1, start-up takes 15, and IBShare on both inputs takes 9. Each answer reaches both AIVs
  and only one takes it, so these ids hold stale counts even between Matmul calls. With
  `ENABLE_CV_COMM_VIA_SSBUF` on the 950 the objects take mode-4 ids instead.

  `ASCENDC_CUBE_ONLY`, and `MatmulImpl` used directly, take no id.
strict: Ids 0 to 7 in any kernel that registers a Matmul object.
source: asc-devkit, impl/adv_api/detail/kfc/kernel_kfc.h
cases:
  - id: shared
    message: flag {id} is also used by this kernel's Matmul objects, so a wait may take their signal
    label: the registration takes {taken}
    help: use a free id, such as {free}
  - id: checklist
    level: strict
    message: flag {id} lies in 0 to 7, which more Matmul objects would take
    help: use an id from 8 to 10
bad:
  platform: "a2"
  code: |
    using Operand = MatmulType<TPosition::GM, CubeFormat::ND, half>;
    __global__ __mix__(1, 2) void kernel()
    {
        TPipe pipe;
        Matmul<Operand, Operand, Operand> product;
        REGIST_MATMUL_OBJ(&pipe, GetSysWorkSpacePtr(), product);
        CrossCoreSetFlag<1, PIPE_MTE3>(1);
        CrossCoreWaitFlag(1);
    }
good:
  platform: "a2"
  code: |
    using Operand = MatmulType<TPosition::GM, CubeFormat::ND, half>;
    __global__ __mix__(1, 2) void kernel()
    {
        TPipe pipe;
        Matmul<Operand, Operand, Operand> product;
        REGIST_MATMUL_OBJ(&pipe, GetSysWorkSpacePtr(), product);
        CrossCoreSetFlag<1, PIPE_MTE3>(8);
        CrossCoreWaitFlag(8);
    }
