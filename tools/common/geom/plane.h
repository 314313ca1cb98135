#pragma once

#include <array>
#include <optional>

#include "geom/tolerances.h"
#include "geom/vec3.h"

namespace quatmap {

/// The points p with dot(normal, p) = dist. The unit normal points to the front.
struct Plane {
  Vec3 normal;
  double dist = 0;

  /// The plane whose front sees `points` run clockwise, unless they lie on one line.
  [[nodiscard]] static std::optional<Plane> through(const std::array<Vec3, 3>& points) {
    const Vec3 a = points[0] - points[1];
    const Vec3 b = points[2] - points[1];
    const Vec3 normal = cross(a, b);
    if (!(length(normal) > tolerance::kParallel * length(a) * length(b))) return std::nullopt;
    return Plane{normalized(normal), dot(normalized(normal), points[1])};
  }

  [[nodiscard]] double distance(Vec3 point) const { return dot(normal, point) - dist; }
  [[nodiscard]] Plane flipped() const { return {-normal, -dist}; }
  [[nodiscard]] Plane moved(Vec3 offset) const { return {normal, dist + dot(normal, offset)}; }
  [[nodiscard]] bool is_axial() const { return max_component(abs(normal)) == 1; }
};

}  // namespace quatmap
