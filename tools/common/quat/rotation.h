// Unit quaternions as rotations. The world is right-handed with +Z up, a model faces +X, and every
// angle is in degrees.
#pragma once

#include <array>

#include "quat/quat.h"

namespace quatmap::quat {

[[nodiscard]] Vec3 rotate(const Quat& q, Vec3 v);
[[nodiscard]] Vec3 forward(const Quat& q);
[[nodiscard]] Vec3 up(const Quat& q);

enum class Axis { kPlusX, kMinusX, kPlusY, kMinusY, kPlusZ, kMinusZ };

/// The world axis nearest to `forward(q)`.
[[nodiscard]] Axis classify(const Quat& q);

/// The least turn that takes one pose to the other: 0 to 180.
[[nodiscard]] double degrees_between(const Quat& a, const Quat& b);

/// A right-handed turn, in the order and units of glRotate's parameters.
struct AxisAngle {
  double degrees = 0;
  Vec3 axis{0, 0, 1};
};

/// The axis may have any length; zero gives the identity.
[[nodiscard]] Quat from_axis_angle(const AxisAngle& turn);

/// A unit axis and 0 to 360 degrees. The identity gets +Z.
[[nodiscard]] AxisAngle to_axis_angle(const Quat& q);

[[nodiscard]] Quat with_angle(const Quat& q, double degrees);
[[nodiscard]] Quat scale_angle(const Quat& q, double factor);

/// Rows of a matrix that acts on column vectors. Its columns are forward, left and up.
using Matrix = std::array<Vec3, 3>;

[[nodiscard]] Matrix to_matrix(const Quat& q);
[[nodiscard]] Quat from_matrix(const Matrix& m);

/// Rz(yaw) Ry(pitch) Rx(roll) from (pitch, yaw, roll), so that a positive pitch looks down.
[[nodiscard]] Quat from_euler(Vec3 angles);

/// Pitch in [-90, 90], yaw and roll in [-180, 180]. Straight up or down, the roll is 0.
[[nodiscard]] Vec3 to_euler(const Quat& q);

/// The least turn from one direction to another. They may have any length but zero.
[[nodiscard]] Quat arc(Vec3 from, Vec3 to);

}  // namespace quatmap::quat
