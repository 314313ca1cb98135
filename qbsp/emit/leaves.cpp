#include "qbsp/emit/leaves.h"

#include "base/parallel.h"
#include "bsp/flags.h"

namespace quatmap::qbsp {
namespace {

/// Adds the leaves below `child` that the brush with these `corners` may reach within `bounds`.
void find_leaves(const Tree& tree, int child, std::span<const Vec3> corners, Box bounds,
                 std::vector<int>& leaves) {
  while (!is_leaf(child)) {
    const Node& node = tree.nodes[child];
    const double middle = node.plane.distance(bounds.centre());
    const double radius = dot(abs(node.plane.normal), bounds.size()) / 2;
    int sides = (middle + radius > tolerance::kExact ? 1 : 0) |
                (middle - radius < -tolerance::kExact ? 2 : 0);
    const bool axial = node.plane.is_axial();
    if (sides == 3 && !axial) {
      sides = static_cast<int>(side_of(corners, node.plane, tolerance::kExact));
    }
    if (sides == 3) {
      Box front = bounds;
      const int axis = major_axis(node.plane.normal);
      if (axial) front.low[axis] = bounds.high[axis] = node.plane.dist;
      find_leaves(tree, node.children[0], corners, front, leaves);
    }
    child = node.children[sides == 1 ? 0 : 1];
  }
  leaves.push_back(leaf_of(child));
}

/// The leaves that the brush has a share in.
std::vector<int> leaves_of(const Brush& brush, const Model& model,
                           std::span<const LeafRecord> records) {
  std::vector<int> leaves;
  if (brush.fill.contents == 0) return leaves;
  std::vector<Vec3> corners;
  corners.reserve(4 * brush.sides.size());
  for (const BrushSide& side : brush.sides) {
    corners.insert(corners.end(), side.polygon.begin(), side.polygon.end());
  }
  find_leaves(model.tree, model.tree.root, corners, brush.bounds, leaves);
  std::erase_if(leaves, [&](int leaf) {
    const Cell& cell = model.cells.of_leaf[leaf];
    const bool holds =
        cell.fill.opaque() ? brush.fill.seals() : (cell.fill | brush.fill) == cell.fill;
    return !holds || !records[leaf].bounds.touches(brush.bounds);
  });
  return leaves;
}

void merge_into(std::vector<int>& all, const std::vector<int>& more) {
  const auto middle = all.insert(all.end(), more.begin(), more.end());
  std::inplace_merge(all.begin(), middle, all.end());
  all.erase(std::unique(all.begin(), all.end()), all.end());
}

}  // namespace

std::vector<LeafRecord> leaf_records(const Model& model, std::span<const int> clusters,
                                     std::span<const int> areas) {
  std::vector<LeafRecord> records(model.tree.leaf_count);
  parallel_for(records.size(), [&](std::size_t leaf) {
    const Cell& cell = model.cells.of_leaf[leaf];
    records[leaf] = {.contents = cell.fill.opaque() ? contents::kSolid : cell.fill.contents};
    for (const Step step : model.cells.exits(static_cast<int>(leaf))) {
      records[leaf].bounds.add(Box::around(model.cells.portal(step).polygon));
    }
    if (areas.empty() || cell.fill.opaque()) return;
    records[leaf].cluster = clusters.empty() ? 0 : clusters[leaf];
    records[leaf].area = areas[leaf];
  });
  for (int f = 0; f < std::ssize(model.faces.all) && !areas.empty(); ++f) {
    for (const int leaf : model.faces.all[f].leaves) records[leaf].faces.push_back(f);
  }
  const std::vector<Brush>& brushes = model.geometry.brushes;
  const auto reached = parallel_map(
      brushes.size(), [&](std::size_t b) { return leaves_of(brushes[b], model, records); });
  for (int b = 0; b < std::ssize(brushes); ++b) {
    for (const int leaf : reached[b]) {
      records[leaf].brushes.push_back(b);
      // Traces skip a leaf that lacks the bits they ask for, such as the ladder's.
      records[leaf].contents |=
          brushes[b].fill.contents & ~(contents::kVisible | contents::kDetail);
    }
  }
  return records;
}

std::vector<int> prune(const Model& model, std::vector<LeafRecord>& leaves) {
  const std::vector<Node>& nodes = model.tree.nodes;
  std::vector<bool> has_faces(nodes.size());
  for (const Face& face : model.faces.all) has_faces[face.node] = true;

  std::vector<int> stand_in(nodes.size());
  const auto resolved = [&](int child) { return is_leaf(child) ? child : stand_in[child]; };
  for (int n = static_cast<int>(nodes.size()) - 1; n >= 0; --n) {
    stand_in[n] = n;
    const int front = resolved(nodes[n].children[0]);
    const int back = resolved(nodes[n].children[1]);
    // Engines want a node at the head of every model.
    if (has_faces[n] || !is_leaf(front) || !is_leaf(back) || n == model.tree.root) continue;
    LeafRecord& kept = leaves[leaf_of(front)];
    const LeafRecord& other = leaves[leaf_of(back)];
    if (kept.contents != other.contents || kept.cluster != other.cluster ||
        kept.area != other.area) {
      continue;
    }
    kept.bounds.add(other.bounds);
    merge_into(kept.faces, other.faces);
    merge_into(kept.brushes, other.brushes);
    stand_in[n] = front;
  }
  return stand_in;
}

}  // namespace quatmap::qbsp
