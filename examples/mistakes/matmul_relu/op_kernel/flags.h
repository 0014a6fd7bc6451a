#pragma once
#include "kernel_operator.h"

namespace MatmulRelu {
using namespace AscendC;

constexpr uint8_t PER_VECTOR_CORE = 4;
constexpr uint8_t BOTH_VECTOR_CORES = 2;
constexpr uint16_t AIV1_OFFSET = 16;

enum Flag : uint16_t { WEIGHTS_READY = 1, TILE_READY, TILE_FREE, ALL_STORED };
}  // namespace MatmulRelu
