#include "qbsp/faces/merge.h"

#include <tuple>

#include "base/parallel.h"

namespace quatmap::qbsp {
namespace {

/// Judges every corner against every edge, since a tiny edge can hide a turn from its neighbours.
bool is_convex(const Polygon& polygon, Vec3 normal, double tolerance) {
  for (std::size_t i = 0; i < polygon.size(); ++i) {
    const Vec3 edge = polygon[(i + 1) % polygon.size()] - polygon[i];
    const Vec3 outward = cross(normal, edge);
    for (const Vec3& corner : polygon) {
      const double beyond = dot(outward, corner - polygon[i]);
      if (beyond > 0 && beyond > tolerance * (length(edge) + length(corner - polygon[i]))) {
        return false;
      }
    }
  }
  return true;
}

/// The union of two polygons whose edges from `a[i]` and from `b[j]` are one, if it is convex.
Polygon join_at(const Polygon& a, std::size_t i, const Polygon& b, std::size_t j, Vec3 normal,
                double tolerance) {
  Polygon joined;
  joined.reserve(a.size() + b.size() - 2);
  const auto append = [&](const Polygon& own, std::size_t edge, const Polygon& other,
                          std::size_t other_edge) {
    const Vec3 before = other[(other_edge + other.size() - 1) % other.size()];
    const Vec3 corner = own[(edge + 1) % own.size()];
    const Vec3 chord = own[(edge + 2) % own.size()] - before;
    const double bulge = dot(cross(normal, chord), corner - before);
    const double slack = tolerance * length(chord);
    for (std::size_t k = bulge > slack ? 1 : 2; k < own.size(); ++k) {
      joined.push_back(own[(edge + k) % own.size()]);
    }
    return bulge >= -slack;
  };
  const bool fits = append(a, i, b, j) && append(b, j, a, i) && joined.size() >= 3;
  return fits && is_convex(joined, normal, tolerance) ? joined : Polygon();
}

Polygon join(const Polygon& a, const Polygon& b, Vec3 normal, double tolerance) {
  const auto same = [&](Vec3 p, Vec3 q) { return dot(p - q, p - q) <= tolerance * tolerance; };
  for (std::size_t i = 0; i < a.size(); ++i) {
    for (std::size_t j = 0; j < b.size(); ++j) {
      if (!same(a[i], b[j]) || !same(a[(i + 1) % a.size()], b[(j + b.size() - 1) % b.size()])) {
        continue;
      }
      Polygon joined = join_at(a, i, b, (j + b.size() - 1) % b.size(), normal, tolerance);
      if (!joined.empty()) return joined;
    }
  }
  return {};
}

}  // namespace

void merge_polygons(std::vector<Polygon>& polygons, Vec3 normal, double tolerance) {
  if (polygons.size() < 2) return;
  std::vector<Polygon> merged;
  std::vector<Box> bounds;
  for (Polygon& polygon : polygons) {
    Box box = Box::around(polygon).grown(tolerance);
    for (std::size_t i = merged.size(); i-- > 0;) {
      if (!box.touches(bounds[i])) continue;
      Polygon joined = join(polygon, merged[i], normal, tolerance);
      if (joined.empty()) continue;
      polygon = std::move(joined);
      box.add(bounds[i]);
      merged[i].swap(merged.back());
      bounds[i] = bounds.back();
      merged.pop_back();
      bounds.pop_back();
      i = merged.size();
    }
    merged.push_back(std::move(polygon));
    bounds.push_back(box);
  }
  polygons = std::move(merged);
}

std::vector<Boundary> merge_boundaries(std::vector<Boundary> boundaries,
                                       std::span<const Plane> planes, double tolerance) {
  const auto kind = [](const Boundary& b) { return std::tuple(b.plane, b.look, b.tier); };
  std::ranges::stable_sort(boundaries, {}, kind);
  std::vector<std::size_t> starts;
  for (std::size_t i = 0; i < boundaries.size(); ++i) {
    if (i == 0 || kind(boundaries[i]) != kind(boundaries[i - 1])) starts.push_back(i);
  }
  starts.push_back(boundaries.size());
  parallel_for(starts.size() - 1, [&](std::size_t run) {
    const std::span alike =
        std::span(boundaries).subspan(starts[run], starts[run + 1] - starts[run]);
    if (alike.size() < 2) return;
    std::vector<Polygon> polygons(alike.size());
    for (std::size_t i = 0; i < alike.size(); ++i) polygons[i].swap(alike[i].polygon);
    merge_polygons(polygons, planes[alike[0].plane].normal, tolerance);
    for (std::size_t i = 0; i < polygons.size(); ++i) polygons[i].swap(alike[i].polygon);
  });
  std::erase_if(boundaries, [](const Boundary& boundary) { return boundary.polygon.empty(); });
  return boundaries;
}

}  // namespace quatmap::qbsp
