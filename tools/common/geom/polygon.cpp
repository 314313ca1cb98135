#include "geom/polygon.h"

namespace quatmap {

Halves split(std::span<const Vec3> polygon, const Plane& plane, double tolerance) {
  Halves halves;
  const Side side = side_of(polygon, plane, tolerance);
  if (side == Side::kFront) halves.front.assign(polygon.begin(), polygon.end());
  if (side == Side::kBack) halves.back.assign(polygon.begin(), polygon.end());
  if (side != Side::kAcross) return halves;
  halves.front.reserve(polygon.size() + 1);
  halves.back.reserve(polygon.size() + 1);
  cut(
      polygon, plane, tolerance, [&](Vec3 point) { halves.front.push_back(point); },
      [&](Vec3 point) { halves.back.push_back(point); });
  return halves;
}

void keep_back(Polygon& polygon, const Plane& plane, double tolerance) {
  const Side side = side_of(polygon, plane, tolerance);
  if (side == Side::kFront) polygon.clear();
  if (side != Side::kAcross) return;
  Polygon back;
  back.reserve(polygon.size() + 1);
  cut(
      polygon, plane, tolerance, [](Vec3) {}, [&](Vec3 point) { back.push_back(point); });
  polygon = std::move(back);
}

Polygon polygon_across(const Plane& plane, const Box& bounds) {
  const int axis = major_axis(plane.normal);
  const int u = (axis + 1) % 3;
  const int v = (axis + 2) % 3;
  const auto corner = [&](Vec3 u_from, Vec3 v_from) {
    Vec3 point;
    point[u] = u_from[u];
    point[v] = v_from[v];
    point[axis] = -plane.distance(point) / plane.normal[axis];
    return point;
  };
  const auto [low, high] = bounds;
  Polygon polygon{corner(low, low), corner(low, high), corner(high, high), corner(high, low)};
  if (plane.normal[axis] < 0) std::swap(polygon[1], polygon[3]);
  return polygon;
}

double area(std::span<const Vec3> polygon) { return length(area_vector(polygon)); }

double perimeter(std::span<const Vec3> polygon) {
  double sum = 0;
  for (std::size_t i = 0; i < polygon.size(); ++i) {
    sum += length(polygon[i + 1 < polygon.size() ? i + 1 : 0] - polygon[i]);
  }
  return sum;
}

double width(std::span<const Vec3> polygon) {
  const double around = perimeter(polygon);
  return around > 0 ? 2 * area(polygon) / around : 0;
}

Vec3 centre(std::span<const Vec3> polygon) {
  Vec3 sum;
  for (const Vec3& point : polygon) sum += point;
  return sum / static_cast<double>(polygon.size());
}

std::vector<Plane> box_planes(const Box& bounds) {
  std::vector<Plane> planes;
  for (int axis = 0; axis < 3; ++axis) {
    planes.push_back({-unit_vector(axis), -bounds.low[axis]});
    planes.push_back({unit_vector(axis), bounds.high[axis]});
  }
  return planes;
}

std::vector<Polygon> faces_of_solid(std::span<const Plane> planes, const Box& bounds,
                                    double tolerance) {
  // Axial planes go first: they cut exactly, and shrink the polygon before anything is rounded.
  Box limits = bounds;
  for (const Plane& plane : planes) {
    if (!plane.is_axial()) continue;
    const int axis = major_axis(plane.normal);
    if (plane.normal[axis] > 0) {
      limits.high[axis] = std::min(limits.high[axis], plane.dist);
    } else {
      limits.low[axis] = std::max(limits.low[axis], -plane.dist);
    }
  }
  std::vector<Polygon> faces(planes.size());
  if (limits.empty()) return faces;
  for (std::size_t i = 0; i < planes.size(); ++i) {
    Polygon& face = faces[i] = polygon_across(planes[i], limits);
    for (std::size_t j = 0; j < planes.size() && !face.empty(); ++j) {
      if (j != i) keep_back(face, planes[j], tolerance);
    }
    for (std::size_t j = 0; j < i && !face.empty(); ++j) {
      const bool alike = !faces[j].empty() && dot(planes[i].normal, planes[j].normal) > 0;
      if (alike && side_of(face, planes[j], tolerance) == Side::kOn) face.clear();
    }
  }
  return faces;
}

}  // namespace quatmap
