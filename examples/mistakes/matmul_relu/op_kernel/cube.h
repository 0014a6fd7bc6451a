#pragma once
#include "flags.h"

namespace MatmulRelu {
// Multiplies tile after tile, and hands half of each to either vector core.
class Cube {
public:
    __aicore__ inline void Process(uint32_t tiles)
    {
        CrossCoreWaitFlag<PER_VECTOR_CORE, PIPE_MTE1>(WEIGHTS_READY);
        CrossCoreWaitFlag<PER_VECTOR_CORE, PIPE_MTE1>(WEIGHTS_READY + AIV1_OFFSET);
        for (uint32_t tile = 0; tile < tiles; ++tile) {
            Mmad(product_, left_, right_, shape_);
            // Mistake: no M_FIX event makes the copy wait for the product.
            Fixpipe<float, float, TO_UB>(halves_, product_, split_);
            CrossCoreSetFlag<PER_VECTOR_CORE, PIPE_FIX>(TILE_READY);  // Mistake: AIV1 is never told.
            // Mistake: with no template arguments this waits in mode 0.
            CrossCoreWaitFlag(TILE_FREE);
            CrossCoreWaitFlag<PER_VECTOR_CORE, PIPE_FIX>(TILE_FREE + AIV1_OFFSET);
        }
        CrossCoreSetFlag<BOTH_VECTOR_CORES, PIPE_FIX>(ALL_STORED);
    }

private:
    static constexpr FixpipeConfig TO_UB{CO2Layout::ROW_MAJOR, true};
    LocalTensor<half> left_, right_;
    LocalTensor<float> product_, halves_;
    MmadParams shape_;
    FixpipeParamsArch3510<CO2Layout::ROW_MAJOR> split_;
};
}  // namespace MatmulRelu
