// A portal in the form that the flow works on.
//
// Any convex part of a portal is held as an octagon: its reach in eight fixed directions. The hull
// of two parts is then eight maxima, and containment is eight comparisons.
#pragma once

#include <array>
#include <span>

#include "geom/plane.h"

namespace quatmap::qvis {

inline constexpr int kSides = 8;

/// One number for each side of an octagon, or for each corner of a polygon.
struct alignas(kSides * sizeof(float)) Eight : std::array<float, kSides> {};

struct EightVectors {
  Eight x, y, z;

  [[nodiscard]] Vec3f operator[](int i) const { return {x[i], y[i], z[i]}; }
  void set(int i, Vec3 value) {
    x[i] = static_cast<float>(value.x);
    y[i] = static_cast<float>(value.y);
    z[i] = static_cast<float>(value.z);
  }
};

/// A convex polygon. The places from `count` on repeat one of its corners.
struct Outline {
  EightVectors corners;
  int count = 0;
};

struct Window {
  Vec3f centre;
  Vec3f normal;
  Outline outline;
  Eight reach;  // Of the whole portal, from its centre.
  EightVectors
      outward;  // In turn round the normal. The portal's longest edges are among the sides.

  // Side i ends at centre + reach[i] * by_own[i] + reach[i + 1] * by_next[i].
  EightVectors by_own, by_next;

  // With g the angle from side i to the next: 1 / sin g, and the sum of cot g at both ends.
  Eight cosecant, cotangents;
};

/// The window that holds `polygon`, which lies on `plane` and has at least one point.
[[nodiscard]] Window make_window(std::span<const Vec3> polygon, const Plane& plane);

}  // namespace quatmap::qvis
