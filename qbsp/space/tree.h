#pragma once

#include <array>
#include <span>
#include <vector>

#include "qbsp/space/boundary.h"
#include "qbsp/space/planes.h"
#include "qbsp/space/splitter.h"

namespace quatmap::qbsp {

/// A child is a node's index, or -1 - leaf.
[[nodiscard]] constexpr bool is_leaf(int child) { return child < 0; }
[[nodiscard]] constexpr int leaf_of(int child) { return -1 - child; }

/// The leaf that stands for all space outside a tree's frame. It is no node's child.
inline constexpr int kBeyond = 0;

struct Node {
  Plane plane;
  int plane_id = 0;               // Even.
  std::array<int, 2> children{};  // Front, then back.
  bool structural = false;
  std::vector<Boundary> boundaries;  // The pieces that lie on this node.
};

/// Divides a box into convex leaves that no boundary passes through.
struct Tree {
  Box frame;
  int root = -1;
  std::vector<Node> nodes;  // Each before its children.
  int leaf_count = 1;

  [[nodiscard]] int leaf_at(Vec3 point) const;

  /// Cuts `polygon` down from `child`, and calls `visit(leaf, piece)` for each leaf that it
  /// crosses. Where it lies on a plane, it goes to the side that `lean` points to.
  template <class Visit>
  void push(int child, Polygon polygon, Vec3 lean, const Visit& visit) const {
    while (!is_leaf(child)) {
      const Node& node = nodes[child];
      const Side side = side_of(polygon, node.plane, tolerance::kExact);
      if (side == Side::kAcross) {
        Halves halves = split(polygon, node.plane, tolerance::kExact);
        push(node.children[0], std::move(halves.front), lean, visit);
        polygon = std::move(halves.back);
      }
      const bool front =
          side == Side::kFront || (side == Side::kOn && dot(lean, node.plane.normal) > 0);
      child = node.children[front ? 0 : 1];
    }
    visit(leaf_of(child), std::move(polygon));
  }

  /// The same for the leaves in front of a polygon that lies on `node`, on plane `plane_id`.
  template <class Visit>
  void push_ahead(const Node& node, int plane_id, Polygon polygon, const Visit& visit) const {
    const Vec3 lean = plane_id % 2 == 0 ? node.plane.normal : -node.plane.normal;
    push(node.children[plane_id % 2], std::move(polygon), lean, visit);
  }
};

[[nodiscard]] Tree build_tree(std::span<const Boundary> boundaries, const Planes& planes,
                              const Box& frame, Aim aim);

}  // namespace quatmap::qbsp
