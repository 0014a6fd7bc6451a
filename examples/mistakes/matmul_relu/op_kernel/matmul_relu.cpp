#include "cube.h"
#include "vector.h"

extern "C" __global__ __aicore__ void matmul_relu(GM_ADDR a, GM_ADDR b, GM_ADDR y, GM_ADDR workspace,
                                                  GM_ADDR tiling)
{
    KERNEL_TASK_TYPE_DEFAULT(KERNEL_TYPE_MIX_AIC_1_2);
    GET_TILING_DATA(plan, tiling);
    if ASCEND_IS_AIC {
        MatmulRelu::Cube cube;
        cube.Process(plan.tiles);
    } else {
        MatmulRelu::Vector vector;
        vector.Process(y, plan.tiles);
    }
}
