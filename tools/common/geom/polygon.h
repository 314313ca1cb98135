#pragma once

#include <span>
#include <vector>

#include "geom/box.h"
#include "geom/plane.h"

namespace quatmap {

/// A convex polygon, clockwise as seen from its front. No points means no polygon.
using Polygon = std::vector<Vec3>;

enum class Side { kOn = 0, kFront = 1, kBack = 2, kAcross = 3 };

/// Where `points` lie; those within `tolerance` of the plane do not count.
[[nodiscard]] inline Side side_of(std::span<const Vec3> points, const Plane& plane,
                                  double tolerance = tolerance::kOnPlane) {
  double low = 0;
  double high = 0;
  for (const Vec3& point : points) {
    const double distance = plane.distance(point);
    low = std::min(low, distance);
    high = std::max(high, distance);
  }
  return static_cast<Side>((high > tolerance ? 1 : 0) | (low < -tolerance ? 2 : 0));
}

/// Where the line from a point in front of `plane` to one behind it passes through.
[[nodiscard]] inline Vec3 crossing(Vec3 from, double from_distance, Vec3 to, double to_distance,
                                   const Plane& plane) {
  Vec3 point = from + (to - from) * (from_distance / (from_distance - to_distance));
  // On an axial plane the exact answer is known.
  if (std::abs(plane.normal.x) == 1) point.x = plane.dist * plane.normal.x;
  if (std::abs(plane.normal.y) == 1) point.y = plane.dist * plane.normal.y;
  if (std::abs(plane.normal.z) == 1) point.z = plane.dist * plane.normal.z;
  return point;
}

/// For a polygon across `plane`: passes each corner of its halves to `front`, `back` or both.
template <class Front, class Back>
void cut(std::span<const Vec3> polygon, const Plane& plane, double tolerance, Front front,
         Back back) {
  double distance = plane.distance(polygon[0]);
  for (std::size_t i = 0; i < polygon.size(); ++i) {
    const Vec3 point = polygon[i];
    const Vec3 next = polygon[i + 1 < polygon.size() ? i + 1 : 0];
    const double next_distance = plane.distance(next);
    if (distance >= -tolerance) front(point);
    if (distance <= tolerance) back(point);
    if (std::min(distance, next_distance) < -tolerance &&
        std::max(distance, next_distance) > tolerance) {
      // Always from the front, so that both polygons on an edge get the same point.
      const Vec3 middle = distance > 0 ? crossing(point, distance, next, next_distance, plane)
                                       : crossing(next, next_distance, point, distance, plane);
      front(middle);
      back(middle);
    }
    distance = next_distance;
  }
}

struct Halves {
  Polygon front, back;
};

/// The parts on each side of `plane`. A polygon on the plane gives neither.
[[nodiscard]] Halves split(std::span<const Vec3> polygon, const Plane& plane,
                           double tolerance = tolerance::kOnPlane);

/// Cuts away what is in front of `plane`. A polygon on the plane stays.
void keep_back(Polygon& polygon, const Plane& plane, double tolerance = tolerance::kOnPlane);

/// A polygon on `plane`, facing its way, that covers its whole passage through `bounds`.
[[nodiscard]] Polygon polygon_across(const Plane& plane, const Box& bounds);

/// The normal, scaled by the area.
[[nodiscard]] inline Vec3 area_vector(std::span<const Vec3> polygon) {
  Vec3 sum;
  for (std::size_t i = 2; i < polygon.size(); ++i) {
    sum += cross(polygon[i] - polygon[0], polygon[i - 1] - polygon[0]);
  }
  return sum / 2;
}
[[nodiscard]] double area(std::span<const Vec3> polygon);
[[nodiscard]] double perimeter(std::span<const Vec3> polygon);

/// Of a long strip, its width; of a square, half its side.
[[nodiscard]] double width(std::span<const Vec3> polygon);

/// The mean of the points: inside, though not the centre of mass.
[[nodiscard]] Vec3 centre(std::span<const Vec3> polygon);

/// The outward planes of a box: -X, +X, -Y, +Y, -Z, +Z.
[[nodiscard]] std::vector<Plane> box_planes(const Box& bounds);

/// The face on each of the outward `planes` of a convex solid within `bounds`. A plane that does
/// not touch the solid, or repeats an earlier one, gets no polygon.
[[nodiscard]] std::vector<Polygon> faces_of_solid(std::span<const Plane> planes, const Box& bounds,
                                                  double tolerance = tolerance::kOnPlane);

}  // namespace quatmap
