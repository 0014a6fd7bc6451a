#pragma once
#include "flags.h"

namespace MatmulRelu {
// Stages the weights, then activates and stores its half of each tile.
class Vector {
public:
    __aicore__ inline void Process(GM_ADDR y, uint32_t tiles)
    {
        output_.SetGlobalBuffer(reinterpret_cast<__gm__ float*>(y));
        CrossCoreSetFlag<PER_VECTOR_CORE, PIPE_ALL>(WEIGHTS_READY);  // Mistake: a set takes one pipe.
        for (uint32_t tile = 0; tile < tiles; ++tile) {
            CrossCoreWaitFlag<PER_VECTOR_CORE, PIPE_V>(TILE_READY);
            Relu(half_, half_, HALF_TILE);
            SetFlag<HardEvent::V_MTE3>(EVENT_ID0);
            WaitFlag<HardEvent::V_MTE3>(EVENT_ID0);
            DataCopy(output_[(2 * tile + GetSubBlockIdx()) * HALF_TILE], half_, HALF_TILE);
            CrossCoreSetFlag<PER_VECTOR_CORE, PIPE_MTE3>(TILE_FREE);
        }
        CrossCoreWaitFlag<PER_VECTOR_CORE, PIPE_MTE2>(ALL_STORED);  // Mistake: it is set in mode 2.
    }

private:
    static constexpr uint32_t HALF_TILE = 64 * 128;
    LocalTensor<float> half_;
    GlobalTensor<float> output_;
};
}  // namespace MatmulRelu
