// Convex polygons of up to eight corners, held in SIMD registers.
#if defined(QUATMAP_QVIS_SHAPE_INL_H) == defined(HWY_TARGET_TOGGLE)
#ifdef QUATMAP_QVIS_SHAPE_INL_H
#undef QUATMAP_QVIS_SHAPE_INL_H
#else
#define QUATMAP_QVIS_SHAPE_INL_H
#endif

#include <bit>

#include "qvis/lanes-inl.h"

HWY_BEFORE_NAMESPACE();
namespace quatmap::qvis::HWY_NAMESPACE {

inline constexpr float kHuge = 1e15F;
inline constexpr float kMargin = tolerance::kSightMargin;

/// Calls `visit(i)` for each corner, and perhaps for repeats: the processor predicts two fixed
/// counts better than a loop.
template <class Visit>
HWY_INLINE void for_each_corner(int count, const Visit& visit) {
  visit(0), visit(1), visit(2), visit(3);
  if (count > 4) visit(4), visit(5), visit(6), visit(7);
}

/// Eight lines in a window's plane.
struct Lines {
  /// Positive outside.
  [[nodiscard]] HWY_INLINE Lanes height(const Lanes& at_u, const Lanes& at_v) const {
    return u * at_u + v * at_v - dist;
  }

  Lanes u, v, dist;
};

struct StoredLines {
  HWY_INLINE void assign(const Lines& lines) {
    lines.u.store(u);
    lines.v.store(v);
    lines.dist.store(dist);
  }
  [[nodiscard]] HWY_INLINE Lines operator[](int i) const { return {u[i], v[i], dist[i]}; }

  Eight u, v, dist;
};

/// An outline in registers.
struct Shape {
  HWY_INLINE Shape(const Outline& outline) : u(outline.u), v(outline.v), count(outline.count) {}
  HWY_INLINE void store(Outline& outline) const {
    u.store(outline.u);
    v.store(outline.v);
    outline.count = count;
  }

  /// Cuts away the part where `height`, given at the corners, is positive. Returns false, and
  /// changes nothing, if the rest would only touch the cut.
  HWY_INLINE bool cut(const Lanes& height) {
    const unsigned lost = above(height, -kMargin);
    if (lost == kAllLanes) return false;
    if (above(height, kMargin) == 0) return true;
    const CutPlan& plan = kCutPlans[plan_index(count, lost)];
    const Lanes start = shuffled(height, plan.from);
    const Lanes share = min(start / min(start - shuffled(height, plan.to), -1 / kHuge), 1.0F);
    const Lanes kept_u = shuffled(u, plan.from);
    const Lanes kept_v = shuffled(v, plan.from);
    u = kept_u + (shuffled(u, plan.to) - kept_u) * share;
    v = kept_v + (shuffled(v, plan.to) - kept_v) * share;
    count = plan.count;
    return true;
  }

  /// Becomes the hull of itself and a point. Returns false, and changes nothing, if that has too
  /// many corners or rounding leaves it in doubt.
  HWY_INLINE bool try_to_reach(float point_u, float point_v, bool& grown) {
    const Lanes along_u = edges(u);
    const Lanes along_v = edges(v);
    const Lanes length = max(abs(along_u), abs(along_v));
    const Lanes outside = along_v * (point_u - u) - along_u * (point_v - v);
    if (above(outside, length * kMargin) == 0) return true;
    grown = true;
    // An edge that points straight at the new corner is replaced too.
    const unsigned lost = above(outside, length * -static_cast<float>(tolerance::kStraight));
    const GrowthPlan& plan = kGrowthPlans[plan_index(count, lost)];
    if (plan.count == 0) return false;
    u = if_above(plan.keeps, 0.0F, shuffled(u, plan.from), point_u);
    v = if_above(plan.keeps, 0.0F, shuffled(v, plan.from), point_v);
    count = plan.count;
    return true;
  }

  /// From each corner to the next.
  static HWY_INLINE Lanes edges(const Lanes& corners) {
    static constexpr Order kNext{1, 2, 3, 4, 5, 6, 7, 0};
    return shuffled(corners, kNext) - corners;
  }

  Lanes u, v;
  int count;
};

/// The lines along the edges, with normals of about unit length. An edge of no length gets a line
/// far away. No corner is outside any line, even where rounding has turned a short edge.
HWY_INLINE Lines sides_of(const Outline& outline) {
  const Lanes along_u = Shape::edges(outline.u);
  const Lanes along_v = Shape::edges(outline.v);
  const Lanes length = max(abs(along_u), abs(along_v));
  const Lanes scale = 1.0F / max(length, kMargin);
  Lines sides{along_v * scale, 0.0F - along_u * scale, if_above(length, kMargin, -kHuge, kHuge)};
  for_each_corner(outline.count, [&](int i) HWY_ATTR {
    sides.dist = max(sides.dist, sides.u * outline.u[i] + sides.v * outline.v[i]);
  });
  return sides;
}

/// The part of `bounds` within those sides of `inner` that have the point inside them.
HWY_NOINLINE inline void open_towards(Outline& inner, float point_u, float point_v,
                                      const Outline& bounds) {
  const Lines lines = sides_of(inner);
  StoredLines sides;
  sides.assign(lines);
  Shape shape = bounds;
  for (unsigned kept = above(kMargin, lines.height(point_u, point_v)); kept != 0;
       kept &= kept - 1) {
    shape.cut(sides[std::countr_zero(kept)].height(shape.u, shape.v));
  }
  shape.store(inner);
}

/// Makes `shape` cover `addition` too. Both lie within `bounds`. Returns whether it grew.
HWY_INLINE bool merge(Shape& shape, const Shape& addition, const Outline& bounds) {
  Outline other;
  addition.store(other);
  bool grown = false;
  for (int i = 0; i < other.count; ++i) {
    if (HWY_LIKELY(shape.try_to_reach(other.u[i], other.v[i], grown))) continue;
    Outline loose;
    shape.store(loose);
    open_towards(loose, other.u[i], other.v[i], bounds);
    shape = loose;
  }
  return grown;
}

}  // namespace quatmap::qvis::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
