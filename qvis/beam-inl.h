// The lines through two polygons, bounded by separating planes.
#if defined(QUATMAP_QVIS_BEAM_INL_H) == defined(HWY_TARGET_TOGGLE)
#ifdef QUATMAP_QVIS_BEAM_INL_H
#undef QUATMAP_QVIS_BEAM_INL_H
#else
#define QUATMAP_QVIS_BEAM_INL_H
#endif

#include "qvis/shape-inl.h"

HWY_BEFORE_NAMESPACE();
namespace quatmap::qvis::HWY_NAMESPACE {

/// A polygon at one end of a beam. Positions are measured from the centre of the source, which
/// keeps floats as exact far from the map's origin as near it.
struct End {
  End() = default;
  HWY_INLINE End(const Window& window, const Outline& outline, const Vec3f& origin)
      : window(&window), centre(window.centre - origin), count(outline.count) {
    sides = sides_of(outline);
    corners = Vectors(window.u_axis) * outline.u + Vectors(window.v_axis) * outline.v + centre;
  }

  const Window* window;
  Vec3f centre;
  int count;
  Lines sides;
  Vectors corners;
};

/// Eight half-spaces, dot(normal, p) <= dist. An unused one holds everything.
struct Fence {
  /// Where the planes meet `window`, whose centre is at `centre`.
  [[nodiscard]] HWY_INLINE Lines on(const Window& window, const Vec3f& centre) const {
    return {dot(normals, window.u_axis), dot(normals, window.v_axis), dists - dot(normals, centre)};
  }

  Vectors normals;
  Lanes dists;
};

/// The plane through each edge of `end` that has `end` on one side and `other` on the other.
/// `away` is the normal of `end` that points away from `other`. The fence holds the lines through
/// both beyond `end`, or with a `sign` of -1 beyond `other`.
HWY_INLINE Fence separate(const End& end, const Vec3f& away, const End& other, float sign) {
  constexpr float kFlat = tolerance::kFlatDepth;
  constexpr float kSteep = tolerance::kSteepestSlope;
  const Vectors offsets = other.corners - end.centre;
  const Lanes depth = 0.0F - dot(offsets, away);

  // A line from a corner over an edge moves outward by its slope for each unit that it advances.
  // A corner on the plane of `end` allows any slope, unless it is on or outside that edge.
  Eight u, v, inverse_depth;
  dot(offsets, end.window->u_axis).store(u);
  dot(offsets, end.window->v_axis).store(v);
  (1.0F / if_above(abs(depth), kFlat, depth, kFlat / kSteep)).store(inverse_depth);
  Lanes slope = -kSteep;
  Lanes limit = kSteep;
  if (above(depth, kFlat) == kAllLanes) {
    for_each_corner(other.count, [&](int i) HWY_ATTR {
      slope = max(slope, 0.0F - end.sides.height(u[i], v[i]) * inverse_depth[i]);
    });
  } else {
    // Corners on the far side of that plane send no line, but must be on the same side of a fence.
    Eight slack;
    if_above(abs(depth), kFlat, 0.0F, -kMargin).store(slack);
    for_each_corner(other.count, [&](int i) HWY_ATTR {
      const Lanes candidate = (slack[i] - end.sides.height(u[i], v[i])) * inverse_depth[i];
      slope = if_above(inverse_depth[i], 0.0F, max(slope, candidate), slope);
      limit = if_above(inverse_depth[i], 0.0F, limit, min(limit, candidate));
    });
  }
  limit = if_above(kHuge, end.sides.dist, limit, -kHuge);

  const Vectors outward =
      Vectors(end.window->u_axis) * end.sides.u + Vectors(end.window->v_axis) * end.sides.v;
  const Vectors normals = (outward - Vectors(away) * min(slope, kSteep)) * sign;
  return {normals, if_above(limit, slope, end.sides.dist * sign + dot(normals, end.centre), kHuge)};
}

/// The lines from a source through a later portal, beyond that portal.
struct Beam {
  std::array<Fence, 2> fences;
  Vec3f forward, centre;  // Of that portal.
};

HWY_INLINE Beam make_beam(const End& source, const Vec3f& source_forward, const End& pass,
                          const Vec3f& pass_forward) {
  return {{separate(pass, pass_forward, source, 1), separate(source, -source_forward, pass, -1)},
          pass_forward,
          pass.centre};
}

/// How far inside `beam` an exit must reach. Across a very thin cluster, an exit lies in the plane
/// that the beam came through, which can be one of its fences; so there it need only touch.
HWY_INLINE float least_overlap(const Beam& beam, const Vec3f& exit_forward, const Vec3f& centre) {
  const bool thin = dot(beam.forward, exit_forward) > tolerance::kAlikeCosine &&
                    dot(centre - beam.centre, beam.forward) < 2 * kMargin;
  return thin ? -kMargin : kMargin;
}

/// Where a beam meets an outline.
struct Footprint {
  /// Returns false unless `outline` reaches further into the beam than `overlap`.
  HWY_INLINE bool find(const Beam& beam, const Window& window, const Vec3f& centre,
                       const Outline& outline, float overlap) {
    const Lines first = beam.fences[0].on(window, centre);
    const Lines second = beam.fences[1].on(window, centre);
    cutting = 0;
    corners_inside = 0;
    Lanes low_first = kHuge;
    Lanes low_second = kHuge;
    for_each_corner(outline.count, [&](int i) HWY_ATTR {
      const Lanes over_first = first.height(outline.u[i], outline.v[i]);
      const Lanes over_second = second.height(outline.u[i], outline.v[i]);
      low_first = min(low_first, over_first);
      low_second = min(low_second, over_second);
      const unsigned outside = above(over_first, kMargin) | above(over_second, kMargin) << kCorners;
      cutting |= outside;
      corners_inside |= static_cast<unsigned>(outside == 0) << i;
    });
    lines[0].assign(first);
    lines[1].assign(second);
    return above(max(low_first, low_second), -overlap) == 0;
  }

  /// Cuts `shape`, the outline that was given to `find`, to the beam. False if nothing is left.
  HWY_INLINE bool clip(Shape& shape) const {
    for (unsigned left = cutting; left != 0; left &= left - 1) {
      const int line = std::countr_zero(left);
      if (!shape.cut(lines[line / kCorners][line % kCorners].height(shape.u, shape.v))) {
        return false;
      }
    }
    return true;
  }

  std::array<StoredLines, 2> lines;
  unsigned cutting;  // A bit for each line that has a corner outside it.
  unsigned corners_inside;
};

}  // namespace quatmap::qvis::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
