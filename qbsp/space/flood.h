// Moving from leaf to leaf through openings wider than a hairline.
#pragma once

#include <functional>
#include <span>
#include <vector>

#include "qbsp/space/cells.h"

namespace quatmap::qbsp {

using LeafTest = std::function<bool(int leaf)>;

/// A number for each leaf; 0 for those that no flood has reached.
using Labels = std::vector<int>;

class Flood {
 public:
  Flood(const Cells& cells, LeafTest passable);

  /// Gives `label` to every leaf that `start` leads to and that has none yet.
  void fill(int start, int label);

  /// Lets the labels creep, through openings of any size, into the leaves that `takes` accepts.
  void creep(const LeafTest& takes);

  [[nodiscard]] const Labels& labels() const { return labels_; }

 private:
  const Cells& cells_;
  LeafTest passable_;
  Labels labels_;
  std::vector<bool> taken_;  // For each step into a thin leaf.
};

/// The steps of the shortest way from one of `starts` to a leaf that `is_goal`; none if there is
/// none.
[[nodiscard]] std::vector<Step> shortest_way(const Cells& cells, std::span<const int> starts,
                                             const LeafTest& passable, const LeafTest& is_goal);

/// Of the smallest set of portals that parts `starts` from the last leaf of `way`, those that make
/// up the opening which `way` passes.
[[nodiscard]] std::vector<Step> bottleneck(const Cells& cells, std::span<const int> starts,
                                           const LeafTest& passable, std::span<const Step> way);

}  // namespace quatmap::qbsp
