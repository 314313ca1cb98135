#pragma once

#include <span>
#include <vector>

#include "geom/box_tree.h"
#include "qbsp/level/brush.h"

namespace quatmap::qbsp {

/// Planes in opposite pairs: `id ^ 1` is the reverse of `id`, and the even one leans towards the
/// positive end of its major axis.
using Planes = std::vector<Plane>;

/// A model's brushes once faces that are nearly coplanar have become exactly so.
struct Geometry {
  Planes planes;
  std::vector<Brush> brushes;
  std::vector<std::vector<int>> side_planes;  // For each side of each brush, in `planes`.
  Box bounds;
  BoxTree index{{}};  // Of the brushes.
};

/// Brushes too thin to survive it are left out.
[[nodiscard]] Geometry weld_planes(std::vector<Brush> brushes);

}  // namespace quatmap::qbsp
