// Areas: the parts of a map that closed doors hide from each other.
#pragma once

#include <array>
#include <vector>

#include "base/log.h"
#include "qbsp/space/flood.h"

namespace quatmap::qbsp {

struct AreaLink {
  int areaportal = 0;
  std::array<int, 2> areas{};
};

struct Areas {
  Labels of_leaf;  // From 1; 0 in solid.
  int count = 0;
  std::vector<AreaLink> links;
  std::vector<Vec3> leak;  // The way round the first areaportal that parts nothing.
};

[[nodiscard]] Areas find_areas(const Cells& cells, const Geometry& geometry, Log& log);

}  // namespace quatmap::qbsp
