// The tree as the file holds it: what each leaf contains, and which nodes are worth keeping.
#pragma once

#include <cstdint>
#include <vector>

#include "qbsp/model.h"

namespace quatmap::qbsp {

struct LeafRecord {
  std::uint32_t contents = 0;
  int cluster = -1;
  int area = 0;
  Box bounds;
  std::vector<int> faces;    // In the model.
  std::vector<int> brushes;  // In the model.
};

/// For each leaf of the model's tree. A brush model has no `clusters` and no `areas`.
[[nodiscard]] std::vector<LeafRecord> leaf_records(const Model& model,
                                                   std::span<const int> clusters,
                                                   std::span<const int> areas);

/// Joins alike leaves that no face parts. Returns what stands for each node: itself, or a leaf.
[[nodiscard]] std::vector<int> prune(const Model& model, std::vector<LeafRecord>& leaves);

}  // namespace quatmap::qbsp
