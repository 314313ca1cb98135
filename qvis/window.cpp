#include "qvis/window.h"

#include <algorithm>
#include <limits>
#include <vector>

#include "geom/polygon.h"

namespace quatmap::qvis {
namespace {

/// Two sides are left over to split wide gaps, so that every octagon is closed.
constexpr std::size_t kOwnSides = kSides - 2;

/// Unit vectors at right angles to the polygon's longest edges, pointing out.
std::vector<Vec3> edge_normals(std::span<const Vec3> polygon, Vec3 normal) {
  const Vec3 facing = dot(area_vector(polygon), normal) < 0 ? -normal : normal;
  std::vector<Vec3> edges;
  for (std::size_t i = 0; i < polygon.size(); ++i) {
    edges.push_back(cross(facing, polygon[(i + 1) % polygon.size()] - polygon[i]));
  }
  std::ranges::stable_sort(edges, std::greater(), [](Vec3 edge) { return dot(edge, edge); });
  std::vector<Vec3> chosen;
  for (const Vec3& edge : edges) {
    if (chosen.size() == kOwnSides || length(edge) < tolerance::kOnPlane) break;
    const Vec3 unit = normalized(edge);
    const auto is_alike = [&](Vec3 other) { return dot(unit, other) > tolerance::kAlikeCosine; };
    if (std::ranges::none_of(chosen, is_alike)) chosen.push_back(unit);
  }
  if (chosen.empty()) chosen.push_back(perpendicular(normal));
  return chosen;
}

/// Rises from 0 to 4 with the angle from `from` to `to`, anticlockwise round `normal`.
double turn(Vec3 from, Vec3 to, Vec3 normal) {
  return dot(cross(from, to), normal) >= 0 ? 1 - dot(from, to) : 3 + dot(from, to);
}

std::vector<Vec3> eight_directions(std::span<const Vec3> polygon, Vec3 normal) {
  std::vector<Vec3> sides = edge_normals(polygon, normal);
  if (sides.size() == 1) sides.push_back(-sides[0]);
  std::ranges::sort(sides.begin() + 1, sides.end(), {},
                    [&](Vec3 side) { return turn(sides[0], side, normal); });
  while (sides.size() < kSides) {
    const auto after = [&](std::size_t i) { return sides[(i + 1) % sides.size()]; };
    std::size_t widest = 0;
    for (std::size_t i = 1; i < sides.size(); ++i) {
      if (turn(sides[i], after(i), normal) > turn(sides[widest], after(widest), normal)) widest = i;
    }
    const Vec3 halfway = normalized(cross(after(widest) - sides[widest], normal));
    sides.insert(sides.begin() + static_cast<std::ptrdiff_t>(widest) + 1, halfway);
  }
  return sides;
}

Outline outline_of(const std::array<Vec3, kSides>& corners) {
  Outline outline;
  for (int i = 0; i < kSides; ++i) {
    if (length(corners[i] - corners[(i + kSides - 1) % kSides]) > tolerance::kSameCorner) {
      outline.corners.set(outline.count++, corners[i]);
    }
  }
  if (outline.count == 0) outline.corners.set(outline.count++, corners[0]);
  for (int i = outline.count; i < kSides; ++i) outline.corners.set(i, Vec3(outline.corners[0]));
  return outline;
}

}  // namespace

Window make_window(std::span<const Vec3> polygon, const Plane& plane) {
  const Vec3 mean = centre(polygon);
  const Vec3 middle = mean - plane.normal * plane.distance(mean);
  Window window{.centre = Vec3f(middle), .normal = Vec3f(plane.normal)};

  const std::vector<Vec3> sides = eight_directions(polygon, plane.normal);
  std::array<double, kSides> reach{};
  for (int i = 0; i < kSides; ++i) {
    for (const Vec3& point : polygon) reach[i] = std::max(reach[i], dot(sides[i], point - middle));
  }
  std::array<Vec3, kSides> corners;
  for (int i = 0; i < kSides; ++i) {
    const int next = (i + 1) % kSides;
    const double sine = dot(cross(sides[i], sides[next]), plane.normal);
    const Vec3 by_own = cross(sides[next], plane.normal) / sine;
    const Vec3 by_next = cross(plane.normal, sides[i]) / sine;
    corners[i] = middle + by_own * reach[i] + by_next * reach[next];
    window.reach[i] = static_cast<float>(reach[i]);
    window.outward.set(i, sides[i]);
    window.by_own.set(i, by_own);
    window.by_next.set(i, by_next);
    window.cosecant[i] = static_cast<float>(1 / sine);
    for (const int side : {i, next}) {
      window.cotangents[side] += static_cast<float>(dot(sides[i], sides[next]) / sine);
    }
  }
  window.outline = outline_of(corners);
  return window;
}

}  // namespace quatmap::qvis
