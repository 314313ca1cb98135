// A beam is the set of lines through a source portal and a part of a later portal. As in Quake's
// vis, it is clipped from portal to portal by separating planes. But all the beams that reach one
// portal are merged into the convex hull of their parts, so the work follows the number of visible
// portals, not of paths to them. Merging only adds lines, so nothing visible is lost.
#include <vector>

#include "qvis/flow.h"
#include "qvis/frontier.h"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "qvis/beam_flow.cpp"
#include <hwy/foreach_target.h>

#include "qvis/beam-inl.h"

HWY_BEFORE_NAMESPACE();
namespace quatmap::qvis::HWY_NAMESPACE {
namespace {

/// An opening that has grown this often becomes the whole portal, so that every flow ends.
constexpr int kMaxGrowths = 16;

class BeamFlow final : public Flow {
 public:
  explicit BeamFlow(const PortalGraph& graph) : graph_(graph), frontier_(graph) {}

  std::uint64_t trace(int cluster, Row hidden, Row seen) override {
    hidden_ = hidden;
    work_ = 0;
    add(seen, cluster);
    for (const Passage& source : graph_.exits_of(cluster)) {
      trace_through(source);
      add(seen, source.cluster);
      for (const Opening& opening : frontier_.openings()) add(seen, opening.passage->cluster);
    }
    return work_;
  }

 private:
  void trace_through(const Passage& source) {
    const Window& window = graph_.window_of(source);
    origin_ = window.centre;
    forward_ = source.forward;
    source_ = End(window, window.outline, origin_);
    frontier_.restart(source);
    for (const Passage& exit : graph_.exits_of(source.cluster)) {
      Outline target;
      if (faces_source(exit, target)) open_wholly(exit, target);
    }
    while (const std::optional<int> cluster = frontier_.next_cluster()) cross(*cluster);
  }

  /// Takes the beams that have entered `cluster` on to its exits.
  HWY_INLINE void cross(int cluster) {
    std::size_t count = 0;
    while (const Opening* entry = frontier_.take_entry(cluster)) {
      if (count == beams_.size()) {
        beams_.emplace_back();
        footprints_.emplace_back();
      }
      const End pass(graph_.window_of(*entry->passage), entry->outline, origin_);
      beams_[count++] = make_beam(source_, forward_, pass, entry->passage->forward);
    }
    for (const Passage& exit : graph_.exits_of(cluster)) {
      Outline target;
      if (faces_source(exit, target)) shine_on(exit, target, std::span(beams_).first(count));
    }
  }

  /// Whether a line from the source could leave by `exit`, and through which part of it.
  HWY_INLINE bool faces_source(const Passage& exit, Outline& target) const {
    const Vec3f centre = exit.centre - origin_;
    const Lanes depth = dot(centre, exit.forward) - dot(source_.corners, exit.forward);
    // Touching is not enough, except between portals that face the same way: those may be the two
    // sides of a very thin cluster.
    const bool alike = dot(exit.forward, forward_) > tolerance::kAlikeCosine;
    if (above(depth, alike ? -kMargin : kMargin) == 0) return false;
    if (has(hidden_, exit.cluster)) return false;

    const Window& window = graph_.window_of(exit);
    const Lines source_plane{-dot(window.u_axis, forward_), -dot(window.v_axis, forward_),
                             dot(centre, forward_)};
    Shape shape = window.outline;
    const Lanes behind = source_plane.height(shape.u, shape.v);
    if (!shape.cut(behind) && (!alike || above(behind, kMargin) == kAllLanes)) return false;
    shape.store(target);
    return true;
  }

  HWY_INLINE void shine_on(const Passage& exit, const Outline& target,
                           std::span<const Beam> beams) {
    const Opening* old = frontier_.find(exit);
    if (old != nullptr && old->growths == kMaxGrowths) return;
    const Window& window = graph_.window_of(exit);
    const Vec3f centre = window.centre - origin_;
    unsigned dark_corners = (1U << target.count) - 1;
    std::size_t hits = 0;
    for (const Beam& beam : beams) {
      // Portals that share a plane have the very same normal, and no line crosses a plane twice.
      if (dot(beam.forward + exit.forward, beam.forward + exit.forward) == 0) continue;
      ++work_;
      const float overlap = least_overlap(beam, exit.forward, centre);
      if (!footprints_[hits].find(beam, window, centre, target, overlap)) continue;
      dark_corners &= ~footprints_[hits++].corners_inside;
      // Most exits end here, with nothing clipped: the hull of all the corners is the whole.
      if (dark_corners == 0) return open_wholly(exit, target);
    }
    if (hits > 0) open_partly(exit, target, old, std::span(footprints_).first(hits));
  }

  HWY_INLINE void open_wholly(const Passage& exit, const Outline& target) {
    Opening& opening = frontier_.open(exit);
    Shape(target).store(opening.outline);
    opening.growths = kMaxGrowths;
  }

  HWY_INLINE void open_partly(const Passage& exit, const Outline& target, const Opening* old,
                              std::span<const Footprint> footprints) {
    Shape hull = old != nullptr ? old->outline : target;
    bool grown = false;
    for (const Footprint& footprint : footprints) {
      Shape part = target;
      if (!footprint.clip(part)) continue;
      if (old != nullptr || grown) {
        grown |= merge(hull, part, target);
      } else {
        hull = part;
        grown = true;
      }
    }
    if (!grown) return;
    Opening& opening = frontier_.open(exit);
    (++opening.growths == kMaxGrowths ? Shape(target) : hull).store(opening.outline);
  }

  const PortalGraph& graph_;
  Frontier frontier_;
  Row hidden_;
  std::uint64_t work_ = 0;

  // The source portal.
  Vec3f origin_, forward_;
  End source_;

  // Scratch memory for `cross`.
  std::vector<Beam> beams_;
  std::vector<Footprint> footprints_;
};

}  // namespace

Flow* new_flow(const PortalGraph& graph) { return new BeamFlow(graph); }

}  // namespace quatmap::qvis::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace quatmap::qvis {

HWY_EXPORT(new_flow);

std::unique_ptr<Flow> make_beam_flow(const PortalGraph& graph) {
  return std::unique_ptr<Flow>(HWY_DYNAMIC_DISPATCH(new_flow)(graph));
}

}  // namespace quatmap::qvis
#endif
