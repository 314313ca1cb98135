// The potentially visible and hearable sets.
#pragma once

#include <cstdint>
#include <vector>

#include "base/log.h"
#include "bsp/bit_matrix.h"
#include "qvis/graph.h"

namespace quatmap::qvis {

struct Sight {
  bsp::BitMatrix pvs;               // Symmetric, and independent of the thread count.
  std::vector<std::uint64_t> work;  // Spent on each cluster.
};

[[nodiscard]] Sight compute_pvs(const PortalGraph& graph, bool fast, Log& log);

/// A cluster hears whatever the clusters that it sees can see.
[[nodiscard]] bsp::BitMatrix compute_phs(const bsp::BitMatrix& pvs);

/// The number of clusters in an average row.
[[nodiscard]] double mean_row(const bsp::BitMatrix& matrix);

}  // namespace quatmap::qvis
