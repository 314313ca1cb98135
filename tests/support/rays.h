// Rays through a compiled map, which judge it without trusting the tools that made it.
#pragma once

#include <optional>
#include <vector>

#include "bsp/bit_matrix.h"
#include "bsp/bsp.h"
#include "support/random.h"

namespace quatmap::test {

struct RayPath {
  std::vector<int> leaves;  // The open ones, in order.
  double distance = 0;      // To the first solid leaf.
};

[[nodiscard]] RayPath follow_ray(const bsp::Bsp& bsp, Vec3 from, Vec3 direction);

/// A point in some cluster. Small leaves are as likely as large ones, since faults hide in them.
[[nodiscard]] std::optional<Vec3> random_viewpoint(const bsp::Bsp& bsp, Random& random);

/// How many of `rays` random rays enter a cluster that `pvs` hides from their start. A ray ends
/// at the surface of a liquid or the like, which may be opaque.
[[nodiscard]] int missed_sightlines(const bsp::Bsp& bsp, const bsp::BitMatrix& pvs, int rays,
                                    Random& random);

}  // namespace quatmap::test
