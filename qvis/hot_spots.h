// Where in the map the time went, so that a mapper knows what to make detail.
#pragma once

#include <cstdint>
#include <span>
#include <vector>

#include "qvis/graph.h"

namespace quatmap::qvis {

inline constexpr double kHotSpotRadius = 256;

struct HotSpot {
  Vec3 position;     // Inside the costliest cluster of the spot.
  int clusters = 0;  // Within kHotSpotRadius.
  double share = 0;  // Of all the work.
};

/// Up to `count` places that do not share a cluster, the costliest first.
[[nodiscard]] std::vector<HotSpot> find_hot_spots(const PortalGraph& graph,
                                                  std::span<const std::uint64_t> work, int count);

}  // namespace quatmap::qvis
