#pragma once

#include <array>
#include <memory_resource>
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
  void push(int child, std::span<const Vec3> polygon, Vec3 lean, const Visit& visit) const {
    while (!is_leaf(child)) {
      const Node& node = nodes[child];
      const Side side = side_of(polygon, node.plane, tolerance::kExact);
      if (side == Side::kAcross) return push_halves(node, polygon, lean, visit);
      const bool front =
          side == Side::kFront || (side == Side::kOn && dot(lean, node.plane.normal) > 0);
      child = node.children[front ? 0 : 1];
    }
    visit(leaf_of(child), polygon);
  }

  /// The same for the leaves in front of a polygon that lies on `node`, on plane `plane_id`.
  template <class Visit>
  void push_ahead(const Node& node, int plane_id, std::span<const Vec3> polygon,
                  const Visit& visit) const {
    push(node.children[plane_id % 2], polygon,
         plane_id % 2 == 0 ? node.plane.normal : -node.plane.normal, visit);
  }

  template <class Visit>
  void push_halves(const Node& node, std::span<const Vec3> polygon, Vec3 lean,
                   const Visit& visit) const {
    // Most polygons are small, and the heap would cost more than the cut.
    std::array<std::byte, 24 * sizeof(Vec3)> buffer;
    std::pmr::monotonic_buffer_resource memory(buffer.data(), buffer.size());
    std::pmr::vector<Vec3> front(&memory);
    std::pmr::vector<Vec3> back(&memory);
    front.reserve(polygon.size() + 1);
    back.reserve(polygon.size() + 1);
    cut(
        polygon, node.plane, tolerance::kExact, [&](Vec3 point) { front.push_back(point); },
        [&](Vec3 point) { back.push_back(point); });
    push(node.children[0], front, lean, visit);
    push(node.children[1], back, lean, visit);
  }
};

[[nodiscard]] Tree build_tree(std::span<const Boundary> boundaries, const Planes& planes,
                              const Box& frame, Aim aim);

}  // namespace quatmap::qbsp
