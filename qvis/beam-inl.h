// The geometry of beams: clipping, octagons and separating planes.
#if defined(QUATMAP_QVIS_BEAM_INL_H) == defined(HWY_TARGET_TOGGLE)
#ifdef QUATMAP_QVIS_BEAM_INL_H
#undef QUATMAP_QVIS_BEAM_INL_H
#else
#define QUATMAP_QVIS_BEAM_INL_H
#endif

#include <bit>

#include "qvis/corner_tables.h"
#include "qvis/lanes-inl.h"

HWY_BEFORE_NAMESPACE();
namespace quatmap::qvis::HWY_NAMESPACE {

inline constexpr float kHuge = 1e15F;
inline constexpr float kMargin = tolerance::kSightMargin;

/// Calls `visit(i)` for each corner, and perhaps for repeats: two fixed counts predict better than
/// a loop.
template <class Visit>
HWY_INLINE void for_each_corner(int count, const Visit& visit) {
  visit(0), visit(1), visit(2), visit(3);
  if (count > 4) visit(4), visit(5), visit(6), visit(7);
}

/// An outline in registers.
struct Shape {
  HWY_INLINE Shape(const Vectors& corners, int count) : corners(corners), count(count) {}
  HWY_INLINE Shape(const Outline& outline) : corners(outline.corners), count(outline.count) {}
  HWY_INLINE void store(Outline& outline) const {
    corners.store(outline.corners);
    outline.count = count;
  }

  /// Cuts away the part where `height`, given at the corners, is positive.
  HWY_INLINE void cut(const Lanes& height) {
    const unsigned top = 1U << count;
    const CornerPlan& plan = kCuts[top | (above(height, kMargin) & (top - 1))];
    const Lanes start = shuffled(height, plan.from);
    const Lanes share = max(start / min(start - shuffled(height, plan.to), -1 / kHuge), 0.0F);
    const Vectors kept = shuffled(corners, plan.from);
    corners = kept + (shuffled(corners, plan.to) - kept) * share;
    count = plan.count;
  }

  Vectors corners;
  int count;
};

// Octagons

/// The smallest octagon of `window` that holds `outline`.
HWY_INLINE Lanes reach_of(const Window& window, const Shape& shape) {
  EightVectors offsets;
  (shape.corners - window.centre).store(offsets);
  const Vectors outward = window.outward;
  Lanes reach = -kHuge;
  for_each_corner(shape.count,
                  [&](int i) HWY_ATTR { reach = max(reach, dot(outward, offsets[i])); });
  return reach;
}

HWY_INLINE Lanes side_lengths(const Window& window, const Lanes& reach) {
  return shuffled(reach, kNext) * window.cosecant + shuffled(reach * window.cosecant, kPrevious) -
         reach * window.cotangents;
}

HWY_INLINE float area_of(const Window& window, const Lanes& reach) {
  return sum(reach * side_lengths(window, reach)) / 2;
}

HWY_INLINE Shape shape_of(const Window& window, const Lanes& reach) {
  const CornerPlan& plan =
      kSelections[above(side_lengths(window, reach), static_cast<float>(tolerance::kSameCorner))];
  const Vectors offsets =
      Vectors(window.by_own) * reach + Vectors(window.by_next) * shuffled(reach, kNext);
  return {shuffled(offsets, plan.from) + window.centre, plan.count};
}

// Separating planes

/// Eight half-spaces, dot(normal, p) <= dist. An unused one holds everything.
struct Fence {
  EightVectors normals;
  Eight dists;
};

/// Where the lines through an octagon and another polygon are followed.
enum class Beyond { kOctagon, kOther };

/// Bounds the lines that pass through both an octagon of `window` and `other`, by one plane through
/// each side of the octagon. `away` is the window's normal that points away from `other`.
template <Beyond Where>
HWY_INLINE void build_fence(Fence& fence, const Window& window, const Vec3f& away,
                            const Lanes& reach, const Shape& other) {
  constexpr float kFlat = tolerance::kFlatDepth;
  constexpr float kSteep = tolerance::kSteepestSlope;
  const Vectors relative = other.corners - window.centre;
  const Lanes depth = 0.0F - dot(relative, away);
  const Lanes size = max(depth, 0.0F - depth);

  // A line from a corner over a side moves outward by its slope for each unit that it advances.
  // A corner on the window's plane allows any slope, unless it is on or outside that side.
  EightVectors offsets;
  Eight inverse_depth, slack;
  relative.store(offsets);
  (1.0F / if_above(size, kFlat, depth, kFlat / kSteep)).store(inverse_depth);
  if_above(size, kFlat, 0.0F, kMargin).store(slack);
  const Vectors outward = window.outward;
  const auto slope_from = [&](int i) HWY_ATTR {
    return (reach - slack[i] - dot(outward, offsets[i])) * inverse_depth[i];
  };
  Lanes slope = -kSteep;
  Lanes limit = kSteep;
  if (above(-kFlat, depth) == 0) {
    for_each_corner(other.count, [&](int i) HWY_ATTR { slope = max(slope, slope_from(i)); });
  } else {
    // A polygon that pokes through the window's plane must still be on one side of the fence.
    for_each_corner(other.count, [&](int i) HWY_ATTR {
      const Lanes candidate = slope_from(i);
      slope = if_above(inverse_depth[i], 0.0F, max(slope, candidate), slope);
      limit = if_above(inverse_depth[i], 0.0F, limit, min(limit, candidate));
    });
  }
  // The plane through a side of no length adds nothing to its neighbours'.
  limit = if_above(side_lengths(window, reach), kMargin, limit, -kHuge);

  const float sign = Where == Beyond::kOctagon ? 1 : -1;
  const Vectors normals = (outward - Vectors(away) * min(slope, kSteep)) * sign;
  normals.store(fence.normals);
  if_above(limit, slope, reach * sign + dot(normals, window.centre), kHuge).store(fence.dists);
}

/// The sides of a beam: planes through the edges of each of its two ends.
using Fences = std::array<Fence, 2>;

enum class Fit { kOutside, kInside, kCut };

/// Puts the part of `outline` that is within `fences` in `part`. A polygon that only touches them
/// is outside.
HWY_INLINE Fit clip(const Outline& outline, const Fences& fences, Shape& part) {
  unsigned cutting = 0;
  for (int f = 0; f < 2; ++f) {
    const Vectors normals = fences[f].normals;
    Lanes low = kHuge;
    Lanes high = -kHuge;
    for_each_corner(outline.count, [&](int i) HWY_ATTR {
      const Lanes along = dot(normals, outline.corners[i]);
      low = min(low, along);
      high = max(high, along);
    });
    if (above(low - fences[f].dists, -kMargin) != 0) return Fit::kOutside;
    cutting |= above(high - fences[f].dists, kMargin) << f * kSides;
  }
  part = outline;
  if (cutting == 0) return Fit::kInside;
  for (; cutting != 0; cutting &= cutting - 1) {
    const int index = std::countr_zero(cutting);
    const Fence& fence = fences[index / kSides];
    const int side = index % kSides;
    const Lanes height = dot(part.corners, fence.normals[side]) - fence.dists[side];
    if (above(height, -kMargin) == kAllLanes) return Fit::kOutside;
    part.cut(height);
  }
  return Fit::kCut;
}

}  // namespace quatmap::qvis::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
