#pragma once

#include <vector>

#include "geom/box_tree.h"
#include "qbsp/faces/looks.h"
#include "qbsp/space/boundary.h"
#include "qbsp/space/planes.h"

namespace quatmap::qbsp {

[[nodiscard]] BoxTree index_brushes(const Geometry& geometry);

/// The parts of the brushes' sides that other brushes leave over. Together they enclose every fill.
[[nodiscard]] std::vector<Boundary> find_boundaries(const Geometry& geometry, const BoxTree& index,
                                                    const Looks& looks);

/// What the brushes put at `point`.
[[nodiscard]] Fill fill_at(const Geometry& geometry, const BoxTree& index, Vec3 point);

}  // namespace quatmap::qbsp
