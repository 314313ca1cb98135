// A compiled map as it stands when the level starts.
#pragma once

#include <span>
#include <vector>

#include "bsp/bit_matrix.h"
#include "bsp/bsp.h"
#include "bsp/flags.h"
#include "entparse/document.h"
#include "geom/polygon.h"
#include "qrad/materials.h"
#include "qrad/rig.h"
#include "quat/rotation.h"

namespace quatmap::qrad {

/// Takes a model's own coordinates to the world's.
struct Pose {
  Quat turn;
  Vec3 origin;

  [[nodiscard]] Vec3 direction_to_world(Vec3 direction) const {
    return turn == Quat{} ? direction : quat::rotate(turn, direction);
  }
  [[nodiscard]] Vec3 to_world(Vec3 point) const { return direction_to_world(point) + origin; }
  [[nodiscard]] Vec3 to_model(Vec3 point) const {
    return quat::rotate(conjugate(turn), point - origin);
  }
};

/// A face in the world's coordinates.
struct Surface {
  Polygon polygon;  // Without the corners that only mend T-junctions.
  Plane plane;
  Box bounds;
  int model = 0;
  std::uint32_t flags = 0;
  const Look* look = nullptr;
  const Material* material = nullptr;

  [[nodiscard]] bool is(std::uint32_t any_flag) const { return (flags & any_flag) != 0; }
};

/// A bit for each cluster. No words at all stands for every cluster.
using ClusterSet = std::vector<bsp::BitMatrix::Word>;

struct Scene {
  Scene(const bsp::Bsp& bsp, const entparse::Document& entities, const Rig& rig,
        const Materials& materials, bsp::BitMatrix pvs);

  /// The lowest node, or leaf, of the world that holds all of `box`; as in Node::children.
  [[nodiscard]] int node_around(const Box& box) const;

  /// The world's leaf at `point`, found from `node`. Null if the point is in something solid that
  /// casts shadows on `model`.
  [[nodiscard]] const bsp::Leaf* open_leaf(Vec3 point, int model, int node) const;

  /// -1 where `pvs` says nothing.
  [[nodiscard]] int cluster_of(const bsp::Leaf& leaf) const {
    return leaf.cluster < static_cast<std::ptrdiff_t>(pvs.size()) ? leaf.cluster : -1;
  }

  [[nodiscard]] bool touches_open_space(const Box& box) const;

  /// Adds the clusters that may see the front of a polygon.
  void add_onlookers(std::span<const Vec3> polygon, Vec3 normal, ClusterSet& clusters) const;

  const bsp::Bsp& bsp;
  const Rig& rig;
  bsp::BitMatrix pvs;  // Of size 0 if there is none.
  std::vector<Pose> poses;
  std::vector<Surface> surfaces;

 private:
  std::vector<std::pair<int, Box>> casting_models_;
};

/// For each box, the others that it touches, in order.
[[nodiscard]] std::vector<std::vector<int>> touching_boxes(std::span<const Box> boxes);

}  // namespace quatmap::qrad
