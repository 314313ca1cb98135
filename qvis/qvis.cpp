#include "qvis/qvis.h"

#include <fmt/core.h>

#include "bsp/visibility.h"
#include "qvis/hot_spots.h"
#include "qvis/sets.h"

namespace quatmap::qvis {
namespace {

constexpr int kHotSpots = 3;

void report_hot_spots(const PortalGraph& graph, const Sight& sight, Log& log) {
  const std::vector<HotSpot> spots = find_hot_spots(graph, sight.work, kHotSpots);
  if (spots.empty()) return;
  log.info("costliest places for vis (making small brushes there detail saves the most):");
  for (const auto& [position, clusters, share] : spots) {
    log.info(fmt::format("  {:2.0f}% of the work near ({} {} {}), in {} cluster{}", 100 * share,
                         std::lround(position.x), std::lround(position.y), std::lround(position.z),
                         clusters, clusters == 1 ? "" : "s"));
  }
}

}  // namespace

bsp::Bsp add_visibility(bsp::Bsp bsp, const bsp::PortalFile& portals, const Options& options,
                        Log& log) {
  const PortalGraph graph = make_graph(bsp, portals);
  const Sight sight = compute_pvs(graph, options.fast, log);
  const bsp::BitMatrix phs = compute_phs(sight.pvs);
  bsp.visibility = bsp::encode_visibility(sight.pvs, phs);
  log.info(fmt::format(
      "clusters: {}, portals: {}; on average a cluster sees {:.1f} and hears {:.1f}",
      portals.cluster_count, portals.portals.size(), mean_row(sight.pvs), mean_row(phs)));
  report_hot_spots(graph, sight, log);
  return bsp;
}

}  // namespace quatmap::qvis
