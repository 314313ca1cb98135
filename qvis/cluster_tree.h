// The world's BSP tree, cut down to the planes that part one cluster from another.
#pragma once

#include <optional>
#include <vector>

#include "bsp/bsp.h"

namespace quatmap::qvis {

class ClusterTree {
 public:
  ClusterTree(const bsp::Bsp& bsp, int cluster_count);

  /// False for a cluster that detail fills completely: no leaf of the BSP names it.
  [[nodiscard]] bool has(int cluster) const {
    return cluster == root_ || nodes_[cluster].parent != kNone;
  }

  /// The plane between two clusters of the tree, facing `front`, if both cells reach `point`.
  [[nodiscard]] std::optional<Plane> plane_between(int front, int back, Vec3 point) const;

 private:
  friend class DepthOrder;
  static constexpr int kNone = -1;

  struct Node {
    int parent = kNone;
    int clusters = 1;  // At or below this node.
    int sibling_clusters = 0;
    Plane wall;  // The parent's plane, facing this node.
  };

  int add_subtree(const bsp::Bsp& bsp, int child, std::vector<bool>& placed);

  std::vector<Node> nodes_;  // Clusters first; a parent comes after its children.
  int root_ = kNone;
  std::vector<int> outside_ranks_;  // For clusters that are not in the tree.
};

/// Numbers clusters from front to back, so that ranks rise along every ray from the eye.
/// Only the part of the tree above the clusters asked for is visited.
class DepthOrder {
 public:
  explicit DepthOrder(const ClusterTree& tree) : tree_(tree), known_(tree.nodes_.size()) {}

  void look_from(Vec3 eye) {
    eye_ = eye;
    ++view_;
  }

  /// Below the cluster count, and different for each cluster.
  [[nodiscard]] int rank(int node) {
    return known_[node].view == view_ ? known_[node].rank : find_rank(node);
  }

 private:
  struct Known {
    int view = 0;
    int rank = 0;
  };

  int find_rank(int node);

  const ClusterTree& tree_;
  std::vector<Known> known_;
  Vec3 eye_;
  int view_ = 0;
};

}  // namespace quatmap::qvis
