// Clusters and the portals between them.
#pragma once

#include <span>
#include <vector>

#include "bsp/portal_file.h"
#include "qvis/cluster_tree.h"
#include "qvis/window.h"

namespace quatmap::qvis {

/// One direction through a portal.
struct Passage {
  Vec3f forward;   // The portal's normal, towards `cluster`.
  float dist = 0;  // Of its plane, along `forward`.
  int window = 0;
  int cluster = 0;
};

struct PortalGraph {
  ClusterTree tree;
  std::vector<Window> windows;
  std::vector<Passage> passages;  // Sorted by the cluster that they leave.
  std::vector<bsp::Run> exits;    // For each cluster, in `passages`.
};

/// Throws InputError, with no file, if `portals` were not made together with `bsp`.
[[nodiscard]] PortalGraph make_graph(const bsp::Bsp& bsp, const bsp::PortalFile& portals);

}  // namespace quatmap::qvis
