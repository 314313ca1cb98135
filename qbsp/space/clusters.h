// Clusters: the convex spaces that vis works on. Detail divides them into leaves.
#pragma once

#include <vector>

#include "bsp/portal_file.h"
#include "qbsp/space/cells.h"

namespace quatmap::qbsp {

struct Clusters {
  std::vector<int> of_leaf;  // -1 where it is opaque, or a mere needle.
  bsp::PortalFile portals;
};

[[nodiscard]] Clusters find_clusters(const Tree& tree, const Cells& cells);

}  // namespace quatmap::qbsp
