#include "qvis/flow.h"

#include <utility>
#include <vector>

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "qvis/flow.cpp"
#include <hwy/foreach_target.h>

#include "qvis/beam-inl.h"

HWY_BEFORE_NAMESPACE();
namespace quatmap::qvis::HWY_NAMESPACE {
namespace {

constexpr int kMaxBeams = 4;
constexpr float kMerge = 1.2F;

/// Octagons of the source portal and of the portal that the beam has reached.
struct Beam {
  Eight source, pass;
};

/// The beams that have come through one passage.
struct Bundle {
  std::array<Beam, kMaxBeams> beams;
  std::array<float, kMaxBeams> sizes;
  int count;
  unsigned fresh;  // A bit for each beam that has grown since it was last followed.
  int passage;
  int next_waiting;  // Another bundle with fresh beams for the same cluster.
};

/// A beam made ready to cross a cluster.
struct Crossing {
  Fences fences;
  Outline source, pass;
  Beam beam;
  const Passage* entry;
};

constexpr int kNone = -1;

class BeamFlow final : public Flow {
 public:
  BeamFlow(const PortalGraph& graph, bool rough)
      : graph_(graph),
        rough_(rough),
        order_(graph.tree),
        bundle_at_(graph.passages.size(), kNone),
        first_waiting_(graph.exits.size(), kNone),
        cluster_at_rank_(graph.exits.size()),
        waiting_ranks_((graph.exits.size() + 63) / 64) {}

  std::uint64_t trace(int cluster, Row hidden, Row seen) override {
    hidden_ = hidden;
    seen_ = seen;
    work_ = 0;
    mark(cluster);
    const auto exits = graph_.exits[cluster].in(graph_.passages);
    for (const Passage& source : exits) {
      order_.look_from(Vec3(window_of(source).centre + source.forward * 0.1F));
      trace_through(source);
    }
    return work_;
  }

 private:
  [[nodiscard]] const Window& window_of(const Passage& passage) const {
    return graph_.windows[passage.window];
  }
  void mark(int cluster) { seen_[cluster / 64] |= std::uint64_t{1} << cluster % 64; }
  [[nodiscard]] bool is_hidden(int cluster) const {
    return (hidden_[cluster / 64] >> cluster % 64 & 1) != 0;
  }

  void trace_through(const Passage& source) {
    source_ = &source;
    source_window_ = &window_of(source);
    mark(source.cluster);
    for (const Passage& exit : graph_.exits[source.cluster].in(graph_.passages)) {
      Outline target;
      Shape origin = source_window_->outline;
      if (!faces_source(exit, target) || !keep_behind(origin, exit, 1, exit)) continue;
      add_beam(exit, reach_of(*source_window_, origin), reach_of(window_of(exit), target));
    }
    while (waiting_ > 0) sweep();
    for (int i = 0; i < bundle_count_; ++i) bundle_at_[bundles_[i].passage] = kNone;
    bundle_count_ = 0;
  }

  /// Crosses the waiting clusters from front to back. The order is exact only for lines from the
  /// middle of the source, so a few beams arrive late and wait for the next sweep.
  void sweep() {
    for (std::size_t word = 0; word < waiting_ranks_.size() && waiting_ > 0; ++word) {
      std::uint64_t ahead = ~std::uint64_t{0};
      while (const std::uint64_t bits = waiting_ranks_[word] & ahead) {
        const int bit = std::countr_zero(bits);
        waiting_ranks_[word] ^= std::uint64_t{1} << bit;
        ahead = ~std::uint64_t{1} << bit;
        --waiting_;
        cross(cluster_at_rank_[word * 64 + bit]);
      }
    }
  }

  /// Keeps the part of `shape` behind `plane`, or in front for a `sign` of -1. Touching is not
  /// enough, except between portals that face the same way: a very thin cluster lies between those.
  HWY_INLINE bool keep_behind(Shape& shape, const Passage& plane, float sign,
                              const Passage& exit) const {
    const Lanes height = (dot(shape.corners, plane.forward) - plane.dist) * sign;
    if (above(height, -kMargin) == kAllLanes) {
      return above(height, kMargin) == 0 &&
             dot(exit.forward, source_->forward) > static_cast<float>(tolerance::kAlikeCosine);
    }
    if (above(height, kMargin) != 0) shape.cut(height);
    return true;
  }

  /// Whether a line from the source could leave by `exit`, and through which part of it.
  HWY_INLINE bool faces_source(const Passage& exit, Outline& target) const {
    const Lanes height = dot(source_window_->outline.corners, exit.forward) - exit.dist;
    if (above(height, kMargin) == kAllLanes || is_hidden(exit.cluster)) return false;
    Shape shape = window_of(exit).outline;
    if (!keep_behind(shape, *source_, -1, exit)) return false;
    shape.store(target);
    return true;
  }

  void cross(int cluster) {
    int count = 0;
    for (int at = std::exchange(first_waiting_[cluster], kNone); at != kNone;) {
      Bundle& bundle = bundles_[at];
      if (std::ssize(crossings_) < count + kMaxBeams) crossings_.resize(count + kMaxBeams);
      for (; bundle.fresh != 0; bundle.fresh &= bundle.fresh - 1) {
        prepare(crossings_[count++], bundle.beams[std::countr_zero(bundle.fresh)],
                graph_.passages[bundle.passage]);
      }
      at = bundle.next_waiting;
    }
    for (const Passage& exit : graph_.exits[cluster].in(graph_.passages)) {
      Outline target;
      if (!faces_source(exit, target)) continue;
      for (int i = 0; i < count; ++i) follow(crossings_[i], exit, target);
      work_ += count;
    }
  }

  HWY_INLINE void prepare(Crossing& crossing, const Beam& beam, const Passage& entry) const {
    const Window& window = window_of(entry);
    const Shape source = shape_of(*source_window_, beam.source);
    const Shape pass = shape_of(window, beam.pass);
    build_fence<Beyond::kOctagon>(crossing.fences[0], window, entry.forward, beam.pass, source);
    build_fence<Beyond::kOther>(crossing.fences[1], *source_window_, -source_->forward, beam.source,
                                pass);
    source.store(crossing.source);
    pass.store(crossing.pass);
    crossing.beam = beam;
    crossing.entry = &entry;
  }

  HWY_INLINE void follow(const Crossing& crossing, const Passage& exit, const Outline& target) {
    Shape part = target;
    if (clip(target, crossing.fences, part) == Fit::kOutside) return;
    Shape origin = crossing.source;
    if (!keep_behind(origin, exit, 1, exit)) return;
    const Window& window = window_of(exit);
    const Lanes pass = reach_of(window, part);
    if (is_covered(exit, crossing.beam.source, pass)) return;
    if (!rough_) {
      // The same planes, looking back: only some of the source sees this exit through the entry.
      Fences back;
      build_fence<Beyond::kOctagon>(back[0], window_of(*crossing.entry), -crossing.entry->forward,
                                    crossing.beam.pass, part);
      build_fence<Beyond::kOther>(back[1], window, exit.forward, pass, crossing.pass);
      Outline whole;
      origin.store(whole);
      if (clip(whole, back, origin) == Fit::kOutside) return;
    }
    add_beam(exit, reach_of(*source_window_, origin), pass);
  }

  [[nodiscard]] int index_of(const Passage& passage) const {
    return static_cast<int>(&passage - graph_.passages.data());
  }

  HWY_INLINE bool is_covered(const Passage& exit, const Lanes& source, const Lanes& pass) const {
    const int at = bundle_at_[index_of(exit)];
    if (at == kNone) return false;
    const Bundle& bundle = bundles_[at];
    for (int i = 0; i < bundle.count; ++i) {
      const Beam& beam = bundle.beams[i];
      if (above(max(source - beam.source, pass - beam.pass), kMargin) == 0) return true;
    }
    return false;
  }

  HWY_INLINE void add_beam(const Passage& exit, Lanes source, Lanes pass) {
    if (is_covered(exit, source, pass)) return;
    Bundle& bundle = bundle_for(exit);
    const Window& window = window_of(exit);
    float size = area_of(*source_window_, source) * area_of(window, pass);
    int slot = bundle.count;
    float least =
        bundle.count == (rough_ ? 1 : kMaxBeams) ? std::numeric_limits<float>::infinity() : 0;
    if (least > 0) slot = 0;
    float merged_size = size;
    for (int i = 0; i < bundle.count; ++i) {
      const Beam& beam = bundle.beams[i];
      const float both = area_of(*source_window_, max(source, beam.source)) *
                         area_of(window, max(pass, beam.pass));
      const float waste = both - kMerge * (size + bundle.sizes[i]);
      if (waste < least) least = waste, slot = i, merged_size = both;
    }
    Beam& beam = bundle.beams[slot];
    if (slot == bundle.count) {
      ++bundle.count;
    } else {
      source = max(source, beam.source);
      pass = max(pass, beam.pass);
    }
    source.store(beam.source);
    pass.store(beam.pass);
    bundle.sizes[slot] = merged_size;
    if (bundle.fresh == 0) enqueue(bundle, exit.cluster);
    bundle.fresh |= 1U << slot;
  }

  HWY_INLINE Bundle& bundle_for(const Passage& exit) {
    int& at = bundle_at_[index_of(exit)];
    if (at != kNone) return bundles_[at];
    at = bundle_count_++;
    if (at == std::ssize(bundles_)) bundles_.emplace_back();
    Bundle& bundle = bundles_[at];
    bundle.count = 0;
    bundle.fresh = 0;
    bundle.passage = index_of(exit);
    mark(exit.cluster);
    return bundle;
  }

  HWY_INLINE void enqueue(Bundle& bundle, int cluster) {
    bundle.next_waiting = std::exchange(first_waiting_[cluster], bundle_at_[bundle.passage]);
    if (bundle.next_waiting != kNone) return;
    const int rank = order_.rank(cluster);
    cluster_at_rank_[rank] = cluster;
    waiting_ranks_[rank / 64] |= std::uint64_t{1} << rank % 64;
    ++waiting_;
  }

  const PortalGraph& graph_;
  bool rough_;
  DepthOrder order_;
  Row hidden_, seen_;
  std::uint64_t work_ = 0;
  const Passage* source_ = nullptr;
  const Window* source_window_ = nullptr;

  std::vector<Bundle> bundles_;
  int bundle_count_ = 0;
  std::vector<int> bundle_at_;      // For each passage.
  std::vector<int> first_waiting_;  // For each cluster.
  std::vector<int> cluster_at_rank_;
  std::vector<std::uint64_t> waiting_ranks_;
  int waiting_ = 0;
  std::vector<Crossing> crossings_;
};

}  // namespace

Flow* new_flow(const PortalGraph& graph, bool rough) { return new BeamFlow(graph, rough); }

}  // namespace quatmap::qvis::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace quatmap::qvis {

HWY_EXPORT(new_flow);

std::unique_ptr<Flow> make_flow(const PortalGraph& graph, bool rough) {
  return std::unique_ptr<Flow>(HWY_DYNAMIC_DISPATCH(new_flow)(graph, rough));
}

}  // namespace quatmap::qvis
#endif
