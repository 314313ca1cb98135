#include "qvis/cluster_tree.h"

namespace quatmap::qvis {

ClusterTree::ClusterTree(const bsp::Bsp& bsp, int cluster_count)
    : nodes_(cluster_count), outside_ranks_(cluster_count) {
  std::vector<bool> placed(cluster_count);
  root_ = add_subtree(bsp, bsp.models.front().head, placed);
  int next_rank = root_ == kNone ? 0 : nodes_[root_].clusters;
  for (int cluster = 0; cluster < cluster_count; ++cluster) {
    if (!placed[cluster]) outside_ranks_[cluster] = next_rank++;
  }
}

// A cluster is a subtree, so its first leaf can stand for all of them.
int ClusterTree::add_subtree(const bsp::Bsp& bsp, int child, std::vector<bool>& placed) {
  if (child < 0) {
    const int cluster = bsp.leaves[-1 - child].cluster;
    if (cluster < 0 || placed[cluster]) return kNone;
    placed[cluster] = true;
    return cluster;
  }
  const bsp::Node& node = bsp.nodes[child];
  const int front = add_subtree(bsp, node.children[0], placed);
  const int back = add_subtree(bsp, node.children[1], placed);
  if (front == kNone || back == kNone) return std::max(front, back);

  const int parent = static_cast<int>(nodes_.size());
  const int in_front = nodes_[front].clusters;
  const int behind = nodes_[back].clusters;
  const Plane plane = bsp.planes[node.plane].plane();
  nodes_[front] = {parent, in_front, behind, plane};
  nodes_[back] = {parent, behind, in_front, plane.flipped()};
  nodes_.push_back({.clusters = in_front + behind});
  return parent;
}

std::optional<Plane> ClusterTree::plane_between(int front, int back, Vec3 point) const {
  std::optional<Plane> plane;
  while (front != back) {
    int& lower = front < back ? front : back;
    if (nodes_[lower].wall.distance(point) < -tolerance::kPortalOffCell) return std::nullopt;
    if (&lower == &front) plane = nodes_[front].wall;
    lower = nodes_[lower].parent;
  }
  return plane;
}

int DepthOrder::find_rank(int node) {
  const ClusterTree::Node& here = tree_.nodes_[node];
  int result = 0;
  if (here.parent != ClusterTree::kNone) {
    // An eye on the plane must put just one of the two siblings first.
    const double height = here.wall.distance(eye_);
    const bool is_far =
        height != 0 ? height < 0 : here.wall.normal[major_axis(here.wall.normal)] < 0;
    result = rank(here.parent) + (is_far ? here.sibling_clusters : 0);
  } else if (node != tree_.root_) {
    result = tree_.outside_ranks_[node];
  }
  known_[node] = {view_, result};
  return result;
}

}  // namespace quatmap::qvis
