#include "kernel_operator.h"
#include "lib/matmul_intf.h"

using namespace AscendC;

constexpr uint16_t MAXIMA_STORED = 1;  // Mistake: the Matmul object takes ids 0 and 1.
constexpr uint16_t SUMS_STORED = 14;   // Mistake: SyncAll takes id 14.
constexpr uint16_t ROWS_SCALED = 6;

template <typename T>
using Operand = MatmulType<TPosition::GM, CubeFormat::ND, T>;

// Only the synchronisation is written out: the vector arithmetic between these calls is left away.
class MatmulSoftmax {
public:
    Matmul<Operand<half>, Operand<half>, Operand<float>> matmul;

    __aicore__ inline void Process(GM_ADDR y)
    {
        scores_.SetGlobalBuffer(reinterpret_cast<__gm__ float*>(y));
        matmul.IterateAll(scores_);

        CrossCoreSetFlag<0, PIPE_MTE3>(MAXIMA_STORED);
        CrossCoreWaitFlag(MAXIMA_STORED);

        CrossCoreSetFlag<0, PIPE_MTE3>(SUMS_STORED);
        SyncAll();
        CrossCoreWaitFlag(SUMS_STORED);

        CrossCoreSetFlag<1, PIPE_S>(ROWS_SCALED);  // Mistake: modes 0 to 2 cannot set on PIPE_S.
        CrossCoreWaitFlag(ROWS_SCALED);
    }

private:
    GlobalTensor<float> scores_;
};

extern "C" __global__ __aicore__ void matmul_softmax(GM_ADDR a, GM_ADDR b, GM_ADDR y, GM_ADDR workspace,
                                                     GM_ADDR tiling)
{
    KERNEL_TASK_TYPE_DEFAULT(KERNEL_TYPE_MIX_AIC_1_2);
    GET_TILING_DATA(plan, tiling);
    TPipe pipe;
    MatmulSoftmax op;
    REGIST_MATMUL_OBJ(&pipe, GetSysWorkSpacePtr(), op.matmul, &plan.matmul);
    op.Process(y);
}
