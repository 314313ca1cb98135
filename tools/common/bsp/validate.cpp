#include "bsp/validate.h"

#include <fmt/core.h>

#include <cstdlib>
#include <string_view>
#include <unordered_set>

#include "base/limits.h"
#include "geom/tolerances.h"

namespace quatmap::bsp {
namespace {

/// Deeper than any real tree, and shallow enough to walk by recursion.
constexpr int kMaxDepth = 4096;

template <class T>
bool within(std::int64_t index, const std::vector<T>& lump) {
  return index >= 0 && index < std::ssize(lump);
}

template <class T>
bool within(Run run, const std::vector<T>& lump) {
  return run.first >= 0 && run.count >= 0 &&
         std::int64_t{run.first} + run.count <= std::ssize(lump);
}

bool in_world(Vec3f point) {
  return is_finite(point) && max_component(abs(point)) <= 8 * limits::kCoordinate;
}

bool is_unit(Vec3f normal) { return std::abs(length(normal) - 1) < tolerance::kUnitLength; }

/// Whether `child` heads a tree that shares no node with those already `seen`.
bool is_tree(const Bsp& bsp, int child, int depth, std::vector<bool>& seen) {
  if (child < 0) return within(-1 - child, bsp.leaves);
  if (!within(child, bsp.nodes) || seen[child] || depth > kMaxDepth) return false;
  seen[child] = true;
  const auto [front, back] = bsp.nodes[child].children;
  return is_tree(bsp, front, depth + 1, seen) && is_tree(bsp, back, depth + 1, seen);
}

}  // namespace

std::optional<std::string> find_fault(const Bsp& bsp) {
  if (bsp.models.empty()) return "it has no world model";
  std::optional<std::string> fault;
  const auto check = [&](std::string_view what, const auto& lump, const auto& is_sound) {
    for (std::size_t i = 0; i < lump.size() && !fault; ++i) {
      if (!is_sound(lump[i])) fault = fmt::format("{} {} has a value out of range", what, i);
    }
  };
  check("plane", bsp.planes, [](const StoredPlane& plane) {
    return in_world(plane.normal) && std::isfinite(plane.dist);
  });
  check("vertex", bsp.vertices, in_world);
  check("node", bsp.nodes, [&](const Node& node) {
    return within(node.plane, bsp.planes) && within(node.faces, bsp.faces);
  });
  check("texinfo", bsp.texinfos,
        [&](const TexInfo& info) { return info.next < std::ssize(bsp.texinfos); });
  check("face", bsp.faces, [&](const Face& face) {
    return within(face.plane, bsp.planes) && is_unit(bsp.planes[face.plane].normal) &&
           within(face.surfedges, bsp.surfedges) && within(face.texinfo, bsp.texinfos);
  });
  check("leaf", bsp.leaves, [&](const Leaf& leaf) {
    return within(leaf.faces, bsp.leaf_faces) && within(leaf.brushes, bsp.leaf_brushes) &&
           leaf.cluster >= -1 && leaf.cluster < std::ssize(bsp.leaves);
  });
  check("leaf face", bsp.leaf_faces, [&](int face) { return within(face, bsp.faces); });
  check("leaf brush", bsp.leaf_brushes, [&](int brush) { return within(brush, bsp.brushes); });
  check("surfedge", bsp.surfedges, [&](std::int64_t surfedge) {
    if (!within(std::abs(surfedge), bsp.edges)) return false;
    const auto [from, to] = bsp.edges[std::abs(surfedge)];
    return within(from, bsp.vertices) && within(to, bsp.vertices);
  });
  std::vector<bool> seen(bsp.nodes.size());
  std::unordered_set<int> heads;  // ericw-tools gives an empty model the next model's tree.
  check("model", bsp.models, [&](const Model& model) {
    return within(model.faces, bsp.faces) &&
           (!heads.insert(model.head).second || is_tree(bsp, model.head, 0, seen));
  });
  check("brush", bsp.brushes,
        [&](const Brush& brush) { return within(brush.sides, bsp.brush_sides); });
  check("brush side", bsp.brush_sides, [&](const BrushSide& side) {
    return within(side.plane, bsp.planes) &&
           (side.texinfo < 0 || within(side.texinfo, bsp.texinfos));
  });
  check("area", bsp.areas,
        [&](const Area& area) { return within(area.portals, bsp.area_portals); });
  return fault;
}

}  // namespace quatmap::bsp
