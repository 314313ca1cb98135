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
[[nodiscard]] Side side_of(std::span<const Vec3> points, const Plane& plane,
                           double tolerance = tolerance::kOnPlane);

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
[[nodiscard]] Vec3 area_vector(std::span<const Vec3> polygon);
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
