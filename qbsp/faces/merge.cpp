#include "qbsp/faces/merge.h"

#include <tuple>

#include "base/parallel.h"
#include "qbsp/faces/point_grid.h"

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

/// The same for whichever edge of `b` is the one from `a[i]`.
Polygon join(const Polygon& a, std::size_t i, const Polygon& b, Vec3 normal, double tolerance) {
  const auto same = [&](Vec3 p, Vec3 q) { return dot(p - q, p - q) <= tolerance * tolerance; };
  for (std::size_t j = 0; j < b.size(); ++j) {
    if (same(b[j], a[(i + 1) % a.size()]) && same(b[(j + 1) % b.size()], a[i])) {
      return join_at(a, i, b, j, normal, tolerance);
    }
  }
  return {};
}

Vec3 middle_of_edge(const Polygon& polygon, std::size_t i) {
  return (polygon[i] + polygon[(i + 1) % polygon.size()]) / 2;
}

}  // namespace

void merge_polygons(std::vector<Polygon>& polygons, Vec3 normal, double tolerance) {
  if (polygons.size() < 2) return;
  PointGrid by_edge(6 * polygons.size());
  for (int p = 0; p < std::ssize(polygons); ++p) {
    Polygon& polygon = polygons[p];
    for (std::size_t i = 0; i < polygon.size();) {
      const Vec3 middle = middle_of_edge(polygon, i);
      Polygon joined;
      const int other = by_edge.find(Box{middle, middle}.grown(tolerance), [&](int earlier) {
        joined = join(polygon, i, polygons[earlier], normal, tolerance);
        return !joined.empty();
      });
      ++i;
      if (other < 0) continue;
      polygon = std::move(joined);
      polygons[other].clear();
      i = 0;
    }
    for (std::size_t i = 0; i < polygon.size(); ++i) by_edge.add(middle_of_edge(polygon, i), p);
  }
  std::erase_if(polygons, [](const Polygon& polygon) { return polygon.empty(); });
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
