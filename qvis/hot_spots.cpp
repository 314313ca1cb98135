#include "qvis/hot_spots.h"

#include <algorithm>
#include <numeric>
#include <utility>

namespace quatmap::qvis {
namespace {

/// Places are looked for round this many clusters for each one that is reported.
constexpr int kTriesPerSpot = 4;

Vec3 middle_of(std::span<const Passage> exits) {
  Vec3 middle;
  for (const Passage& exit : exits) {
    middle += Vec3(exit.centre) / static_cast<double>(exits.size());
  }
  return middle;
}

}  // namespace

std::vector<HotSpot> find_hot_spots(const PortalGraph& graph, std::span<const std::uint64_t> work,
                                    int count) {
  std::vector<double> left(work.begin(), work.end());
  const double total = std::accumulate(left.begin(), left.end(), 0.0);
  std::vector<Vec3> middles;
  middles.reserve(work.size());
  for (int cluster = 0; cluster < graph.cluster_count(); ++cluster) {
    middles.push_back(middle_of(graph.exits_of(cluster)));
  }

  std::vector<HotSpot> spots;
  for (int tries = count * kTriesPerSpot; tries > 0; --tries) {
    const auto costliest = std::ranges::max_element(left);
    if (costliest == left.end() || *costliest == 0) break;
    HotSpot spot{middles[costliest - left.begin()]};
    for (std::size_t cluster = 0; cluster < left.size(); ++cluster) {
      if (left[cluster] == 0 || length(middles[cluster] - spot.position) > kHotSpotRadius) continue;
      spot.share += std::exchange(left[cluster], 0) / total;
      ++spot.clusters;
    }
    spots.push_back(spot);
  }
  std::ranges::stable_sort(spots, std::greater(), &HotSpot::share);
  spots.resize(std::min<std::size_t>(spots.size(), count));
  return spots;
}

}  // namespace quatmap::qvis
