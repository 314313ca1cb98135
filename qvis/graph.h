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
  Vec3f forward;  // The portal's normal, towards `cluster`.
  Vec3f centre;   // Repeated from the window, which most tests then need not load.
  int window = 0;
  int cluster = 0;
};

struct PortalGraph {
  [[nodiscard]] int cluster_count() const { return static_cast<int>(exits.size()); }
  [[nodiscard]] std::span<const Passage> exits_of(int cluster) const {
    return exits[cluster].in(passages);
  }
  [[nodiscard]] const Window& window_of(const Passage& passage) const {
    return windows[passage.window];
  }

  ClusterTree tree;
  std::vector<Window> windows;
  std::vector<Passage> passages;  // Sorted by the cluster that they leave.
  std::vector<bsp::Run> exits;    // For each cluster, in `passages`.
};

/// Throws InputError, with no file, if `portals` were not made together with `bsp`.
[[nodiscard]] PortalGraph make_graph(const bsp::Bsp& bsp, const bsp::PortalFile& portals);

}  // namespace quatmap::qvis
