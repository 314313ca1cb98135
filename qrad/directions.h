// Evenly spread directions, from the golden-ratio lattice.
#pragma once

#include <cmath>
#include <numbers>
#include <vector>

#include "geom/vec3.h"

namespace quatmap::qrad {

/// Three unit vectors at right angles, of which `z` is given.
struct Frame {
  explicit Frame(Vec3f up) : x(perpendicular(up)), y(cross(up, x)), z(up) {}

  [[nodiscard]] Vec3f operator()(Vec3f local) const {
    return x * local.x + y * local.y + z * local.z;
  }

  Vec3f x, y, z;
};

/// `count` unit vectors round +Z. `height` takes the share of them that lie above one to its Z.
template <class Height>
[[nodiscard]] std::vector<Vec3f> spiral(int count, const Height& height) {
  std::vector<Vec3f> directions;
  directions.reserve(count);
  for (int i = 0; i < count; ++i) {
    const double z = height((i + 0.5) / count);
    const double radius = std::sqrt(1 - z * z);
    const double turn = 2 * std::numbers::pi * std::numbers::phi * i;
    directions.push_back(Vec3f(Vec3{radius * std::cos(turn), radius * std::sin(turn), z}));
  }
  return directions;
}

/// Evenly through a cone round the unit vector `axis`. A half angle of 180 is the whole sphere.
[[nodiscard]] inline std::vector<Vec3f> cone_directions(Vec3f axis, double half_degrees,
                                                        int count) {
  const double depth = 1 - std::cos(to_radians(half_degrees));
  std::vector<Vec3f> directions = spiral(count, [&](double share) { return 1 - share * depth; });
  const Frame frame(axis);
  for (Vec3f& direction : directions) direction = frame(direction);
  return directions;
}

}  // namespace quatmap::qrad
