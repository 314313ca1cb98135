#include "quat/rotation.h"

#include "geom/tolerances.h"

namespace quatmap::quat {
namespace {

/// The cosine of a pitch at which yaw and roll can no longer be told apart, if the quaternion has
/// been stored as floats.
constexpr double kGimbalLock = 5e-7;

Quat about(Vec3 unit_axis, double degrees) {
  // Whole turns come off exactly here, and would not in radians.
  const double half = to_radians(std::fmod(degrees, 720)) / 2;
  return Quat::of(unit_axis * std::sin(half), std::cos(half));
}

}  // namespace

Vec3 rotate(const Quat& q, Vec3 v) {
  const Vec3 twice = 2.0 * cross(q.vector(), v);
  return v + q.w * twice + cross(q.vector(), twice);
}

Vec3 forward(const Quat& q) { return rotate(q, {1, 0, 0}); }

Vec3 up(const Quat& q) { return rotate(q, {0, 0, 1}); }

Axis classify(const Quat& q) {
  const Vec3 facing = forward(q);
  const int axis = major_axis(facing);
  return static_cast<Axis>(2 * axis + (facing[axis] < 0 ? 1 : 0));
}

double degrees_between(const Quat& a, const Quat& b) {
  const Quat turn = a * conjugate(b);
  return to_degrees(2 * std::atan2(length(turn.vector()), std::abs(turn.w)));
}

Quat from_axis_angle(const AxisAngle& turn) {
  return length(turn.axis) > 0 ? about(normalized(turn.axis), turn.degrees) : Quat{};
}

AxisAngle to_axis_angle(const Quat& q) {
  const double sine = length(q.vector());
  if (sine == 0) return {};
  return {to_degrees(2 * std::atan2(sine, q.w)), q.vector() / sine};
}

Quat with_angle(const Quat& q, double degrees) { return about(to_axis_angle(q).axis, degrees); }

Quat scale_angle(const Quat& q, double factor) {
  return with_angle(q, to_axis_angle(q).degrees * factor);
}

Matrix to_matrix(const Quat& q) {
  const auto [x, y, z, w] = q;
  return {{{1 - 2 * (y * y + z * z), 2 * (x * y - w * z), 2 * (x * z + w * y)},
           {2 * (x * y + w * z), 1 - 2 * (x * x + z * z), 2 * (y * z - w * x)},
           {2 * (x * z - w * y), 2 * (y * z + w * x), 1 - 2 * (x * x + y * y)}}};
}

// Each branch finds the quaternion times one of its own parts. The largest diagonal term picks the
// largest part, so nothing is divided by a small number.
Quat from_matrix(const Matrix& m) {
  const double trace = m[0].x + m[1].y + m[2].z;
  const Vec3 skew{m[2].y - m[1].z, m[0].z - m[2].x, m[1].x - m[0].y};
  int i = m[1].y > m[0].x ? 1 : 0;
  if (m[2].z > m[i][i]) i = 2;
  if (trace >= m[i][i]) return normalized(Quat::of(skew, 1 + trace));
  Vec3 vector = m[i] + Vec3{m[0][i], m[1][i], m[2][i]};
  vector[i] += 1 - trace;
  return normalized(Quat::of(vector, skew[i]));
}

Quat from_euler(Vec3 angles) {
  return about({0, 0, 1}, angles.y) * about({0, 1, 0}, angles.x) * about({1, 0, 0}, angles.z);
}

Vec3 to_euler(const Quat& q) {
  const Matrix m = to_matrix(q);
  const double level = std::hypot(m[0].x, m[1].x);
  const double pitch = to_degrees(std::atan2(-m[2].x, level));
  if (level < kGimbalLock) return {pitch, to_degrees(std::atan2(-m[0].y, m[1].y)), 0};
  return {pitch, to_degrees(std::atan2(m[1].x, m[0].x)), to_degrees(std::atan2(m[2].y, m[2].z))};
}

Quat arc(Vec3 from, Vec3 to) {
  from = normalized(from);
  to = normalized(to);
  // The sum and difference keep their precision near a half turn, where 1 + cosine does not.
  const Vec3 sum = from + to;
  const Vec3 normal = cross(from, sum);
  const Vec3 axis = length(sum) > tolerance::kParallel ? normalized(normal) : perpendicular(from);
  return normalized(Quat::of(axis * length(from - to), length(sum)));
}

}  // namespace quatmap::quat
