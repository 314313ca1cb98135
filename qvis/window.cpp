#include "qvis/window.h"

#include <algorithm>
#include <vector>

#include "geom/polygon.h"

namespace quatmap::qvis {
namespace {

/// Whether `flat`, which lies on z = 0, turns left at every corner.
bool is_strictly_convex(const Polygon& flat) {
  for (std::size_t i = 0; i < flat.size(); ++i) {
    const Vec3 before = flat[i];
    const Vec3 corner = flat[(i + 1) % flat.size()];
    const Vec3 after = flat[(i + 2) % flat.size()];
    const double bulge = cross(corner - before, after - before).z;
    if (!(bulge > tolerance::kStraight * length(after - before))) return false;
  }
  return true;
}

/// The bounding rectangle of `flat`, cut by as many of its longest edges as eight corners allow.
Polygon simplified(const Polygon& flat) {
  const auto [low, high] = Box::around(flat);
  Polygon result{low, {high.x, low.y, 0}, high, {low.x, high.y, 0}};
  std::vector<Vec3> edges;
  for (std::size_t i = 0; i < flat.size(); ++i) {
    edges.push_back(flat[(i + 1) % flat.size()] - flat[i]);
  }
  std::ranges::stable_sort(edges, std::greater(), [](Vec3 edge) { return dot(edge, edge); });
  edges.resize(std::min<std::size_t>(edges.size(), 2 * kCorners));
  for (const Vec3& edge : edges) {
    Plane side{normalized(Vec3{edge.y, -edge.x, 0})};
    for (const Vec3& point : flat) side.dist = std::max(side.dist, dot(side.normal, point));
    Polygon cut = result;
    keep_back(cut, side, tolerance::kStraight);
    if (!cut.empty() && cut.size() <= kCorners) result = cut;
  }
  return result;
}

}  // namespace

Window make_window(std::span<const Vec3> polygon, const Plane& plane) {
  const Vec3 mean = centre(polygon);
  const Vec3 middle = mean - plane.normal * plane.distance(mean);
  const Vec3 u_axis = perpendicular(plane.normal);
  const Vec3 v_axis = cross(plane.normal, u_axis);
  Polygon flat;
  flat.reserve(polygon.size());
  for (const Vec3& point : polygon) {
    flat.push_back({dot(point - middle, u_axis), dot(point - middle, v_axis), 0});
  }
  if (area_vector(flat).z > 0) std::ranges::reverse(flat);
  if (flat.size() > kCorners || !is_strictly_convex(flat)) flat = simplified(flat);

  Outline outline{.count = static_cast<int>(flat.size())};
  for (int i = 0; i < kCorners; ++i) {
    const Vec3 corner = flat[i < outline.count ? i : 0];
    outline.u[i] = static_cast<float>(corner.x);
    outline.v[i] = static_cast<float>(corner.y);
  }
  return {outline, Vec3f(middle), Vec3f(u_axis), Vec3f(v_axis), Vec3f(plane.normal)};
}

}  // namespace quatmap::qvis
