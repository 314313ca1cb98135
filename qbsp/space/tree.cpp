#include "qbsp/space/tree.h"

#include <memory>

#include "base/parallel.h"

namespace quatmap::qbsp {
namespace {

/// A smaller subtree is not worth a task.
constexpr std::size_t kParallelPieces = 128;

/// A node whose place in the list is not known yet, since subtrees grow side by side.
struct Shoot {
  Node node;
  std::array<std::unique_ptr<Shoot>, 2> children;
};

struct Grower {
  const Planes& planes;
  Aim aim;

  [[nodiscard]] std::unique_ptr<Shoot> grow(std::vector<Piece> pieces) const {
    if (pieces.empty()) return nullptr;
    const Splitter splitter = choose_splitter(pieces, planes, aim);
    auto shoot = std::make_unique<Shoot>();
    shoot->node = {.plane = planes[splitter.plane],
                   .plane_id = splitter.plane,
                   .structural = splitter.tier < Tier::kDetail};
    std::array<std::vector<Piece>, 2> sides{divide(pieces, shoot->node), std::move(pieces)};
    const auto grow_side = [&](int side) { shoot->children[side] = grow(std::move(sides[side])); };
    if (std::min(sides[0].size(), sides[1].size()) >= kParallelPieces) {
      parallel_invoke([&] { grow_side(0); }, [&] { grow_side(1); });
    } else {
      grow_side(0);
      grow_side(1);
    }
    return shoot;
  }

  /// Gives `node` the pieces on its plane, returns those in front, and leaves those behind.
  static std::vector<Piece> divide(std::vector<Piece>& pieces, Node& node) {
    std::vector<Piece> front;
    front.reserve(pieces.size());
    auto back = pieces.begin();
    for (Piece& piece : pieces) {
      Boundary& boundary = piece.boundary;
      Side side = boundary.plane / 2 == node.plane_id / 2
                      ? Side::kOn
                      : side_of(boundary.polygon, node.plane, tolerance::kExact);
      if (side == Side::kAcross) {
        Halves halves = split(boundary.polygon, node.plane, tolerance::kExact);
        boundary.polygon = {};
        front.push_back(to_piece(boundary, std::move(halves.front)));
        *back++ = to_piece(boundary, std::move(halves.back));
      } else if (side == Side::kFront) {
        front.push_back(std::move(piece));
      } else if (side == Side::kBack) {
        if (&*back != &piece) *back = std::move(piece);
        ++back;
      } else if (boundary.plane / 2 == node.plane_id / 2) {
        node.boundaries.push_back(std::move(boundary));
      }  // What is left lies on two planes at once, so it has no area.
    }
    pieces.erase(back, pieces.end());
    return front;
  }
};

int plant(Tree& tree, std::unique_ptr<Shoot> shoot) {
  if (!shoot) return leaf_of(tree.leaf_count++);
  const int index = static_cast<int>(tree.nodes.size());
  tree.nodes.push_back(std::move(shoot->node));
  for (const int side : {0, 1}) {
    const int child = plant(tree, std::move(shoot->children[side]));
    tree.nodes[index].children[side] = child;
  }
  return index;
}

}  // namespace

int Tree::leaf_at(Vec3 point) const {
  if (!frame.contains(point)) return kBeyond;
  int child = root;
  while (!is_leaf(child))
    child = nodes[child].children[nodes[child].plane.distance(point) < 0 ? 1 : 0];
  return leaf_of(child);
}

Tree build_tree(std::span<const Boundary> boundaries, const Planes& planes, const Box& frame,
                Aim aim) {
  std::vector<Piece> pieces = parallel_map(boundaries.size(), [&](std::size_t i) {
    const Boundary& whole = boundaries[i];
    return to_piece({{}, whole.plane, whole.tier, whole.look, static_cast<int>(i)}, whole.polygon);
  });
  Tree tree{.frame = frame};
  tree.root = plant(tree, Grower{planes, aim}.grow(std::move(pieces)));
  return tree;
}

}  // namespace quatmap::qbsp
