// Showing a mapper the hole in a wall.
#pragma once

#include <string>
#include <vector>

#include "qbsp/space/flood.h"

namespace quatmap::qbsp {

struct Hole {
  Vec3 position;
  std::vector<const Brush*> around;  // In file order.

  /// "at 0 8 64, between the brushes on lines 4, 12 and 20".
  [[nodiscard]] std::string describe() const;
};

/// The hole that `way` leaves through.
[[nodiscard]] Hole find_hole(const Cells& cells, std::span<const int> starts,
                             const LeafTest& passable, std::span<const Step> way,
                             const Geometry& geometry);

/// The points that draw `way` as a line, from `start` on.
[[nodiscard]] std::vector<Vec3> line_along(const Cells& cells, Vec3 start,
                                           std::span<const Step> way);

}  // namespace quatmap::qbsp
