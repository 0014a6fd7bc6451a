#include "matmul_softmax_tiling.h"
#include "register/op_def_registry.h"

namespace optiling {
constexpr uint64_t UB_SIZE = 192 * 1024;  // Mistake: the chip should be asked.
constexpr uint64_t BUFFERS = 4;

ge::graphStatus TileMatmulSoftmax(gert::TilingContext* context)
{
    const uint64_t columns = context->GetInputShape(1)->GetStorageShape().GetDim(1);
    MatmulSoftmaxTilingData tiling;
    tiling.set_rowsPerStep(UB_SIZE / BUFFERS / sizeof(float) / columns);
    tiling.SaveToBuffer(context->GetRawTilingData()->GetData(), context->GetRawTilingData()->GetCapacity());
    context->SetScheduleMode(1);
    return ge::GRAPH_SUCCESS;
}
}  // namespace optiling
