#pragma once

#include <vector>

#include "qbsp/space/boundary.h"

namespace quatmap::qbsp {

/// Joins polygons on the plane of `normal` for as long as the results are convex, give or take
/// `tolerance`.
void merge_polygons(std::vector<Polygon>& polygons, Vec3 normal, double tolerance);

/// The same for each set of boundaries that are alike but for their polygons.
[[nodiscard]] std::vector<Boundary> merge_boundaries(std::vector<Boundary> boundaries,
                                                     std::span<const Plane> planes,
                                                     double tolerance);

}  // namespace quatmap::qbsp
