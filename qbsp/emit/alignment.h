// The file does not store lightmap sizes, and engines round differently when they work them out.
#pragma once

#include <array>
#include <vector>

#include "bsp/bsp.h"
#include "qbsp/model.h"

namespace quatmap::qbsp {

/// For each face, its texture axes, shifted by a sliver of a texel where engines would otherwise
/// disagree. With `wrap`, offsets are reduced by whole textures, so that more are equal.
[[nodiscard]] std::vector<std::array<bsp::TexAxis, 2>> safe_axes(const Model& model,
                                                                 int most_luxels, bool wrap);

}  // namespace quatmap::qbsp
