#include "qvis/graph.h"

#include <fmt/core.h>

#include <utility>

#include "base/error.h"
#include "base/limits.h"
#include "base/parallel.h"
#include "bsp/queries.h"

namespace quatmap::qvis {
namespace {

[[noreturn]] void refuse(const std::string& reason) {
  throw InputError(
      {}, fmt::format("the portal file does not belong to the BSP: {}; run qbsp again", reason));
}

void check_cluster_count(const bsp::Bsp& bsp, const bsp::PortalFile& portals) {
  // Clusters that detail fills have no leaf, but they do have portals.
  int named = bsp::cluster_count(bsp);
  for (const bsp::Portal& portal : portals.portals) {
    named = std::max({named, portal.clusters[0] + 1, portal.clusters[1] + 1});
  }
  if (portals.cluster_count != named || named > std::ssize(bsp.leaves)) {
    refuse(fmt::format("it has {} clusters and the BSP has {}", portals.cluster_count,
                       bsp::cluster_count(bsp)));
  }
  if (named > limits::kClusters) {
    throw InputError({}, fmt::format("the map has {} clusters and the limit is {}; make small "
                                     "brushes detail",
                                     named, limits::kClusters));
  }
}

/// The portal's plane, facing its first cluster. The tree's plane is used where there is one,
/// because the rounded points of a sliver say little about its normal.
std::optional<Plane> plane_of(const bsp::Portal& portal, const ClusterTree& tree) {
  if (portal.polygon.empty()) return std::nullopt;
  const auto [front, back] = portal.clusters;
  const Vec3 middle = centre(portal.polygon);
  if (tree.has(front) && tree.has(back)) return tree.plane_between(front, back, middle);
  const Vec3 normal = normalized(area_vector(portal.polygon));
  const Vec3 unit = normal == Vec3{} ? unit_vector(0) : normal;
  return Plane{unit, dot(unit, middle)};
}

void add_passages(PortalGraph& graph, const bsp::PortalFile& portals) {
  graph.exits.resize(portals.cluster_count);
  for (const bsp::Portal& portal : portals.portals) {
    for (const int cluster : portal.clusters) ++graph.exits[cluster].count;
  }
  int total = 0;
  for (bsp::Run& run : graph.exits) {
    run.first = total;
    total += std::exchange(run.count, 0);
  }
  graph.passages.resize(total);
  for (int i = 0; i < std::ssize(portals.portals); ++i) {
    const Window& window = graph.windows[i];
    for (const int side : {0, 1}) {
      const std::array<int, 2>& clusters = portals.portals[i].clusters;
      const Vec3f forward = side == 0 ? window.normal : -window.normal;
      bsp::Run& run = graph.exits[clusters[1 - side]];
      graph.passages[run.first + run.count++] = {forward, window.centre, i, clusters[side]};
    }
  }
}

}  // namespace

PortalGraph make_graph(const bsp::Bsp& bsp, const bsp::PortalFile& portals) {
  check_cluster_count(bsp, portals);
  PortalGraph graph{ClusterTree(bsp, portals.cluster_count)};

  const auto planes = parallel_map(portals.portals.size(), [&](std::size_t i) {
    return plane_of(portals.portals[i], graph.tree);
  });
  if (const auto stray = std::ranges::find_if_not(planes, &std::optional<Plane>::has_value);
      stray != planes.end()) {
    refuse(fmt::format("portal {} is not between its two clusters", stray - planes.begin()));
  }
  graph.windows = parallel_map(planes.size(), [&](std::size_t i) {
    return make_window(portals.portals[i].polygon, *planes[i]);
  });
  add_passages(graph, portals);
  return graph;
}

}  // namespace quatmap::qvis
