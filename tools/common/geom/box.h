#pragma once

#include <limits>
#include <span>

#include "geom/vec3.h"

namespace quatmap {

/// Axis-aligned bounds. A default box is empty.
struct Box {
  static constexpr double kFar = std::numeric_limits<double>::infinity();

  Vec3 low{kFar, kFar, kFar};
  Vec3 high{-kFar, -kFar, -kFar};

  [[nodiscard]] static Box around(std::span<const Vec3> points) {
    Box box;
    for (const Vec3& point : points) box.add(point);
    return box;
  }

  void add(Vec3 point) { add(Box{point, point}); }
  void add(const Box& other) { *this = {min(low, other.low), max(high, other.high)}; }

  [[nodiscard]] bool empty() const { return low.x > high.x || low.y > high.y || low.z > high.z; }
  [[nodiscard]] Vec3 centre() const { return (low + high) / 2; }
  [[nodiscard]] Vec3 size() const { return high - low; }
  [[nodiscard]] Box moved(Vec3 offset) const { return {low + offset, high + offset}; }
  [[nodiscard]] Box grown(double margin) const {
    return {low - Vec3{margin, margin, margin}, high + Vec3{margin, margin, margin}};
  }
  [[nodiscard]] bool touches(const Box& other) const {
    return low.x <= other.high.x && other.low.x <= high.x && low.y <= other.high.y &&
           other.low.y <= high.y && low.z <= other.high.z && other.low.z <= high.z;
  }
  [[nodiscard]] bool contains(Vec3 point) const { return touches({point, point}); }
};

}  // namespace quatmap
