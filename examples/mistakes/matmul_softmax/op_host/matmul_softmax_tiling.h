#pragma once
#include "register/tilingdata_base.h"
#include "tiling/tiling_api.h"

namespace optiling {
BEGIN_TILING_DATA_DEF(MatmulSoftmaxTilingData)
TILING_DATA_FIELD_DEF(uint32_t, rowsPerStep);
TILING_DATA_FIELD_DEF_STRUCT(TCubeTiling, matmul);
END_TILING_DATA_DEF;
REGISTER_TILING_DATA_CLASS(MatmulSoftmax, MatmulSoftmaxTilingData)
}  // namespace optiling
