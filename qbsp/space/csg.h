#pragma once

#include <vector>

#include "qbsp/faces/looks.h"
#include "qbsp/space/boundary.h"
#include "qbsp/space/planes.h"

namespace quatmap::qbsp {

/// The parts of the brushes' sides that other brushes leave over. Together they enclose every fill.
[[nodiscard]] std::vector<Boundary> find_boundaries(const Geometry& geometry, const Looks& looks);

[[nodiscard]] bool holds(const Brush& brush, Vec3 point);

/// What the brushes put at `point`.
[[nodiscard]] Fill fill_at(const Geometry& geometry, Vec3 point);

}  // namespace quatmap::qbsp
