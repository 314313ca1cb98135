// Quaternion algebra, with Hamilton's product.
#pragma once

#include <array>
#include <cmath>

#include "geom/vec3.h"

namespace quatmap {

/// xi + yj + zk + w. As a rotation it has unit length, and a default one turns nothing.
struct Quat {
  double x = 0, y = 0, z = 0, w = 1;

  [[nodiscard]] static constexpr Quat of(Vec3 vector, double scalar) {
    return {vector.x, vector.y, vector.z, scalar};
  }
  [[nodiscard]] constexpr Vec3 vector() const { return {x, y, z}; }
  [[nodiscard]] constexpr std::array<double, 4> array() const { return {x, y, z, w}; }

  friend constexpr bool operator==(const Quat&, const Quat&) = default;
  friend constexpr Quat operator-(const Quat& a) { return of(-a.vector(), -a.w); }
  friend constexpr Quat operator+(const Quat& a, const Quat& b) {
    return of(a.vector() + b.vector(), a.w + b.w);
  }
  friend constexpr Quat operator-(const Quat& a, const Quat& b) { return a + -b; }
  friend constexpr Quat operator*(const Quat& a, double s) { return of(a.vector() * s, a.w * s); }
  friend constexpr Quat operator/(const Quat& a, double s) { return of(a.vector() / s, a.w / s); }

  /// Turns by `b`, then by `a`.
  friend constexpr Quat operator*(const Quat& a, const Quat& b) {
    const Vec3 u = a.vector();
    const Vec3 v = b.vector();
    return of(a.w * v + b.w * u + cross(u, v), a.w * b.w - dot(u, v));
  }
  /// The quaternion that gives `a` when multiplied by `b` from the right.
  friend constexpr Quat operator/(const Quat& a, const Quat& b) { return a * inverse(b); }

  friend constexpr double dot(const Quat& a, const Quat& b) {
    return a.x * b.x + a.y * b.y + a.z * b.z + a.w * b.w;
  }
  friend double length(const Quat& a) { return std::sqrt(dot(a, a)); }
  friend constexpr Quat conjugate(const Quat& a) { return of(-a.vector(), a.w); }
  friend constexpr Quat inverse(const Quat& a) { return conjugate(a) / dot(a, a); }
  friend constexpr Quat square(const Quat& a) { return a * a; }

  /// Zero, which is no rotation, becomes the identity.
  friend Quat normalized(const Quat& a) {
    const double size = length(a);
    return size > 0 ? a / size : Quat{};
  }
};

namespace quat {

/// The principal logarithm. A negative real number has one for each axis, and gets that for +Z.
[[nodiscard]] Quat log(const Quat& q);
[[nodiscard]] Quat exp(const Quat& q);
[[nodiscard]] Quat pow(const Quat& q, double exponent);
[[nodiscard]] Quat sqrt(const Quat& q);

/// The one spelling of a rotation: unit length, the first non-zero of (w, x, y, z) positive, and
/// rounding noise and -0 made 0.
[[nodiscard]] Quat canonical(const Quat& q);

}  // namespace quat
}  // namespace quatmap
