#pragma once

#include <optional>

#include "entparse/solids.h"
#include "qbsp/level/brush.h"

namespace quatmap::qbsp {

using TextureAxes = std::array<TextureAxis, 2>;

/// The projection that an editor shows on `side`, unless it is not finite or does not span it.
[[nodiscard]] std::optional<TextureAxes> texture_axes(const entparse::SolidSide& side);

/// Unshifted and unscaled, along the world axis nearest to `normal`.
[[nodiscard]] TextureAxes default_axes(Vec3 normal);

}  // namespace quatmap::qbsp
