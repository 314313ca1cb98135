#include "qbsp/space/tree.h"

#include <memory>

#include "base/parallel.h"

namespace quatmap::qbsp {
namespace {

/// A smaller subtree is not worth a task.
constexpr std::size_t kParallelPieces = 48;

/// A node whose place in the list is not known yet, since subtrees grow side by side.
struct Shoot {
  Node node;
  std::array<std::unique_ptr<Shoot>, 2> children;
};

Side side_of(const Piece& piece, const Plane& plane) {
  // Most pieces are far from the plane, and their bounds tell so without a trip to memory.
  constexpr double kFloatError = 0.1;
  const double middle = plane.distance(Vec3(piece.low + piece.high) / 2);
  const double radius = dot(abs(plane.normal), Vec3(piece.high - piece.low)) / 2;
  if (std::abs(middle) > radius + kFloatError) return middle > 0 ? Side::kFront : Side::kBack;
  return side_of(piece.boundary.polygon, plane, tolerance::kExact);
}

struct Grower {
  const Planes& planes;
  Aim aim;
  SplitterChooser chooser{planes, aim};

  [[nodiscard]] std::unique_ptr<Shoot> grow(std::vector<Piece> pieces) {
    if (pieces.empty()) return nullptr;
    const Splitter splitter = chooser.choose(pieces);
    auto shoot = std::make_unique<Shoot>();
    shoot->node = {.plane = planes[splitter.plane],
                   .plane_id = splitter.plane,
                   .structural = splitter.tier < Tier::kDetail};
    std::vector<Piece> front = divide(pieces, shoot->node);
    if (std::min(front.size(), pieces.size()) >= kParallelPieces) {
      parallel_invoke(
          [&] {
            shoot->children[0] = Grower{planes, aim}.grow(std::move(front));
          },
          [&] { shoot->children[1] = grow(std::move(pieces)); });
    } else {
      shoot->children = {grow(std::move(front)), grow(std::move(pieces))};
    }
    return shoot;
  }

  /// Gives `node` the pieces on its plane, returns those in front, and leaves those behind.
  static std::vector<Piece> divide(std::vector<Piece>& pieces, Node& node) {
    std::vector<Piece> front;

    auto back = pieces.begin();
    for (Piece& piece : pieces) {
      Boundary& boundary = piece.boundary;
      const Side side =
          boundary.plane / 2 == node.plane_id / 2 ? Side::kOn : side_of(piece, node.plane);
      if (front.empty() && (side == Side::kFront || side == Side::kAcross)) {
        front.reserve(&pieces.back() - &piece + 1);
      }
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
  while (!is_leaf(child)) {
    child = nodes[child].children[nodes[child].plane.distance(point) < 0 ? 1 : 0];
  }
  return leaf_of(child);
}

Tree build_tree(std::span<const Boundary> boundaries, const Planes& planes, const Box& frame,
                Aim aim) {
  std::vector<Piece> pieces = parallel_map(boundaries.size(), [&](std::size_t i) {
    const Boundary& whole = boundaries[i];
    return to_piece({{}, whole.plane, whole.tier, whole.look, static_cast<int>(i)}, whole.polygon);
  });
  Tree tree{.frame = frame};
  tree.nodes.reserve(2 * pieces.size());
  tree.root = plant(tree, Grower{planes, aim}.grow(std::move(pieces)));
  return tree;
}

}  // namespace quatmap::qbsp
