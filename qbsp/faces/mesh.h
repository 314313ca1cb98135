#pragma once

#include <span>
#include <vector>

#include "geom/polygon.h"

namespace quatmap::qbsp {

/// Polygons that share their vertices, with no vertex inside another's edge.
struct Mesh {
  std::vector<Vec3> vertices;           // Exactly as floats hold them.
  std::vector<std::vector<int>> loops;  // For each polygon; empty where it has collapsed.
};

[[nodiscard]] Polygon points_of(std::span<const int> loop, std::span<const Vec3> vertices);

[[nodiscard]] Mesh make_mesh(std::span<const Polygon> polygons);

}  // namespace quatmap::qbsp
