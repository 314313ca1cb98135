#pragma once

#include <algorithm>
#include <array>
#include <cmath>
#include <numbers>
#include <type_traits>

namespace quatmap {

template <class T>
struct Vector3 {
  T x = 0, y = 0, z = 0;

  [[nodiscard]] constexpr T operator[](int axis) const { return axis == 0 ? x : axis == 1 ? y : z; }
  constexpr T& operator[](int axis) { return axis == 0 ? x : axis == 1 ? y : z; }

  template <class U>
  [[nodiscard]] constexpr explicit operator Vector3<U>() const {
    return {static_cast<U>(x), static_cast<U>(y), static_cast<U>(z)};
  }
  [[nodiscard]] constexpr std::array<T, 3> array() const { return {x, y, z}; }

  friend constexpr bool operator==(Vector3, Vector3) = default;
  friend constexpr Vector3 operator-(Vector3 a) { return {-a.x, -a.y, -a.z}; }
  friend constexpr Vector3 operator+(Vector3 a, Vector3 b) {
    return {a.x + b.x, a.y + b.y, a.z + b.z};
  }
  friend constexpr Vector3 operator-(Vector3 a, Vector3 b) {
    return {a.x - b.x, a.y - b.y, a.z - b.z};
  }
  friend constexpr Vector3 operator*(Vector3 a, Vector3 b) {
    return {a.x * b.x, a.y * b.y, a.z * b.z};
  }
  friend constexpr Vector3 operator*(Vector3 a, T s) { return {a.x * s, a.y * s, a.z * s}; }
  friend constexpr Vector3 operator*(T s, Vector3 a) { return a * s; }
  friend constexpr Vector3 operator/(Vector3 a, T s) { return {a.x / s, a.y / s, a.z / s}; }
  constexpr Vector3& operator+=(Vector3 b) { return *this = *this + b; }
  constexpr Vector3& operator-=(Vector3 b) { return *this = *this - b; }
  constexpr Vector3& operator*=(T s) { return *this = *this * s; }

  friend constexpr T dot(Vector3 a, Vector3 b) { return a.x * b.x + a.y * b.y + a.z * b.z; }
  friend constexpr Vector3 cross(Vector3 a, Vector3 b) {
    return {a.y * b.z - a.z * b.y, a.z * b.x - a.x * b.z, a.x * b.y - a.y * b.x};
  }
  friend constexpr Vector3 min(Vector3 a, Vector3 b) {
    return {std::min(a.x, b.x), std::min(a.y, b.y), std::min(a.z, b.z)};
  }
  friend constexpr Vector3 max(Vector3 a, Vector3 b) {
    return {std::max(a.x, b.x), std::max(a.y, b.y), std::max(a.z, b.z)};
  }
  friend constexpr T max_component(Vector3 a) { return std::max({a.x, a.y, a.z}); }
  friend Vector3 abs(Vector3 a) { return {std::abs(a.x), std::abs(a.y), std::abs(a.z)}; }
  friend T length(Vector3 a) { return std::sqrt(dot(a, a)); }
  friend bool is_finite(Vector3 a) { return std::isfinite(a.x + a.y + a.z); }

  /// The zero vector stays zero.
  friend Vector3 normalized(Vector3 a) {
    const T size = length(a);
    return size > 0 ? a / size : a;
  }

  /// The axis of the largest magnitude; the first of equals.
  friend int major_axis(Vector3 a) {
    a = abs(a);
    return a.x >= a.y && a.x >= a.z ? 0 : a.y >= a.z ? 1 : 2;
  }

  /// A unit vector at right angles to `a`.
  friend Vector3 perpendicular(Vector3 a) {
    return normalized(cross(a, major_axis(a) == 2 ? Vector3{1, 0, 0} : Vector3{0, 0, 1}));
  }
};

using Vec3 = Vector3<double>;
using Vec3f = Vector3<float>;

[[nodiscard]] constexpr Vec3 unit_vector(int axis) {
  Vec3 unit;
  unit[axis] = 1;
  return unit;
}

[[nodiscard]] constexpr double to_radians(double degrees) {
  return degrees * std::numbers::pi / 180;
}
[[nodiscard]] constexpr double to_degrees(double radians) {
  return radians * 180 / std::numbers::pi;
}

}  // namespace quatmap
