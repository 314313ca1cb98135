// The visibility lump: for each cluster, those that it may see (PVS) and hear (PHS).
#pragma once

#include <string>

#include "bsp/bit_matrix.h"
#include "bsp/bsp.h"

namespace quatmap::bsp {

[[nodiscard]] std::string encode_visibility(const BitMatrix& pvs, const BitMatrix& phs);

enum class Sense { kSight, kHearing };

/// A matrix of size 0 for a BSP without vis. `file` names the BSP in errors.
[[nodiscard]] BitMatrix decode_visibility(const Bsp& bsp, Sense sense, const std::string& file);

}  // namespace quatmap::bsp
