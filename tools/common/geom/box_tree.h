#pragma once

#include <span>
#include <vector>

#include "geom/box.h"

namespace quatmap {

/// Finds which of many boxes touch another.
class BoxTree {
 public:
  explicit BoxTree(std::span<const Box> boxes);

  /// Calls `visit` with the index of each box that touches `box`.
  template <class Visit>
  void query(const Box& box, const Visit& visit) const {
    for (std::size_t i = 0; i < nodes_.size();) {
      const Node& node = nodes_[i];
      const bool touched = node.bounds.touches(box);
      if (touched && node.item >= 0) visit(node.item);
      i = touched ? i + 1 : node.end;
    }
  }

 private:
  struct Node {
    Box bounds;
    int item = -1;
    std::size_t end = 0;  // The node after this one's subtree.
  };
  struct Item {
    Vec3 centre;
    int index;
  };

  Box build(std::span<const Box> boxes, std::span<Item> items);

  std::vector<Node> nodes_;  // Each before its children.
};

}  // namespace quatmap
