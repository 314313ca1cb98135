// Cutting faces down to the size of lightmap that every renderer takes.
#pragma once

#include <vector>

#include "bsp/queries.h"

namespace quatmap::qbsp {

/// 256 texels, the software renderer's limit.
inline constexpr int kClassicLuxels = 17;

struct LightmapGrid {
  std::array<bsp::TexAxis, 2> axes;
  int most_luxels = kClassicLuxels;  // Along each axis.

  /// Whether the lightmap of a face with these corners fits, and has one size in every engine.
  [[nodiscard]] bool is_safe(std::span<const Vec3> corners) const;

  /// Whether it is safe, or has room for the small shift of texture that would make it so.
  [[nodiscard]] bool fits(std::span<const Vec3> corners) const;

  /// At least as many pieces as `subdivide` makes, give or take its margins.
  [[nodiscard]] double estimate_pieces(std::span<const Vec3> polygon) const;

  /// Appends the fewest strips of `polygon` that fit.
  void subdivide(Polygon polygon, std::vector<Polygon>& pieces) const;
};

}  // namespace quatmap::qbsp
