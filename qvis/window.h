// A portal in the form that the flow works on: up to eight corners, in its own plane.
#pragma once

#include <array>
#include <span>

#include "geom/plane.h"

namespace quatmap::qvis {

inline constexpr int kCorners = 8;

/// One number for each corner or edge of a polygon.
struct alignas(kCorners * sizeof(float)) Eight : std::array<float, kCorners> {};

/// A convex polygon, anticlockwise. The places from `count` on repeat its first corner.
struct Outline {
  Eight u, v;
  int count;
};

/// The corner (u, v) is at centre + u * u_axis + v * v_axis.
struct Window {
  Outline outline;
  Vec3f centre, u_axis, v_axis, normal;
};

/// A window that covers `polygon`, which lies on `plane` and has at least one point. It is larger
/// only where a polygon of many corners has lost its shortest edges.
[[nodiscard]] Window make_window(std::span<const Vec3> polygon, const Plane& plane);

}  // namespace quatmap::qvis
