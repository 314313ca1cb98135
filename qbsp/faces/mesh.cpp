#include "qbsp/faces/mesh.h"

#include <tuple>

#include "base/parallel.h"
#include "geom/box_tree.h"
#include "qbsp/faces/point_grid.h"

namespace quatmap::qbsp {
namespace {

using tolerance::kOnEdge;
using tolerance::kVertexWeld;
using Loop = std::vector<int>;

/// The vertex at `point`, which is added if there is none.
int weld(Vec3 point, std::vector<Vec3>& vertices, PointGrid& grid) {
  const Box reach = Box{point, point}.grown(kVertexWeld);
  const int found = grid.find(reach, [&](int v) { return reach.contains(vertices[v]); });
  if (found >= 0) return found;
  for (int axis = 0; axis < 3; ++axis) {
    const double whole = std::nearbyint(point[axis]);
    if (std::abs(point[axis] - whole) < tolerance::kOnPlane) point[axis] = whole;
    point[axis] = static_cast<float>(point[axis]) + 0.0F;
  }
  grid.add(point, static_cast<int>(vertices.size()));
  vertices.push_back(point);
  return static_cast<int>(vertices.size()) - 1;
}

/// Appends `from`, and then those of `near` that lie on the way to `to`.
void follow_edge(int from, int to, std::span<const int> near, std::span<const Vec3> vertices,
                 Loop& loop) {
  const Vec3 edge = vertices[to] - vertices[from];
  const double squared = dot(edge, edge);
  for (const int v : near) {
    const Vec3 offset = vertices[v] - vertices[from];
    const double along = dot(offset, edge);
    const Vec3 aside = cross(offset, edge);
    if (along <= 0 || along >= squared || dot(aside, aside) > kOnEdge * kOnEdge * squared) continue;
    // The halves bend a little, so each is searched afresh.
    follow_edge(from, v, near, vertices, loop);
    follow_edge(v, to, near, vertices, loop);
    return;
  }
  loop.push_back(from);
}

/// A loop that passes a vertex twice has a part with no width. Keeps the larger part.
void remove_pinches(Loop& loop, std::span<const Vec3> vertices) {
  for (std::size_t i = 0; i < loop.size(); ++i) {
    const auto first = loop.begin() + static_cast<std::ptrdiff_t>(i);
    const auto again = std::find(first + 1, loop.end(), *first);
    if (again == loop.end()) continue;
    Loop between(first, again);
    loop.erase(first, again);
    if (area(points_of(between, vertices)) > area(points_of(loop, vertices))) {
      loop = std::move(between);
    }
    return remove_pinches(loop, vertices);
  }
}

/// Engines draw a face as a fan from its first vertex. This picks the one with fewest flat
/// triangles.
void start_at_best_corner(Loop& loop, std::span<const Vec3> vertices) {
  const std::size_t size = loop.size();
  std::size_t best = 0;
  std::size_t fewest = size;
  for (std::size_t start = 0; start < size && fewest > 0; ++start) {
    std::size_t flat = 0;
    const Vec3 apex = vertices[loop[start]];
    for (std::size_t k = 2; k < size && flat < fewest; ++k) {
      const Vec3 a = vertices[loop[(start + k - 1) % size]] - apex;
      const Vec3 b = vertices[loop[(start + k) % size]] - apex;
      const Vec3 spanned = cross(a, b);
      if (dot(spanned, spanned) < kOnEdge * kOnEdge * std::max(dot(a, a), dot(b, b))) ++flat;
    }
    if (flat < fewest) std::tie(fewest, best) = std::pair(flat, start);
  }
  std::rotate(loop.begin(), loop.begin() + static_cast<std::ptrdiff_t>(best), loop.end());
}

Loop stitch(const Loop& corners, const Polygon& polygon, std::span<const Vec3> vertices,
            const BoxTree& index) {
  constexpr double kReach = 4 * kVertexWeld;
  const Vec3 normal = normalized(area_vector(polygon));
  Loop near;
  index.query(Box::around(polygon).grown(kReach), [&](int v) {
    if (std::abs(dot(vertices[v] - polygon[0], normal)) < kReach) near.push_back(v);
  });
  Loop loop;
  loop.reserve(2 * corners.size());
  for (std::size_t i = 0; i < corners.size(); ++i) {
    const int next = corners[(i + 1) % corners.size()];
    if (corners[i] != next) follow_edge(corners[i], next, near, vertices, loop);
  }
  remove_pinches(loop, vertices);
  if (dot(area_vector(points_of(loop, vertices)), normal) < kOnEdge * kOnEdge) return {};
  start_at_best_corner(loop, vertices);
  return loop;
}

}  // namespace

Polygon points_of(std::span<const int> loop, std::span<const Vec3> vertices) {
  Polygon points(loop.size());
  std::ranges::transform(loop, points.begin(), [&](int v) { return vertices[v]; });
  return points;
}

Mesh make_mesh(std::span<const Polygon> polygons) {
  std::size_t points = 0;
  for (const Polygon& polygon : polygons) points += polygon.size();
  Mesh mesh{.loops = std::vector<Loop>(polygons.size())};
  PointGrid grid(points);
  for (std::size_t i = 0; i < polygons.size(); ++i) {
    mesh.loops[i].reserve(polygons[i].size());
    for (const Vec3& point : polygons[i]) mesh.loops[i].push_back(weld(point, mesh.vertices, grid));
  }
  std::vector<Box> boxes(mesh.vertices.size());
  std::ranges::transform(mesh.vertices, boxes.begin(), [](Vec3 v) { return Box{v, v}; });
  const BoxTree index(boxes);
  parallel_for(polygons.size(), [&](std::size_t i) {
    mesh.loops[i] = stitch(mesh.loops[i], polygons[i], mesh.vertices, index);
  });
  return mesh;
}

}  // namespace quatmap::qbsp
