#include <vector>

#include "geom/box.h"
#include "qvis/flow.h"

namespace quatmap::qvis {
namespace {

class Flood final : public Flow {
 public:
  explicit Flood(const PortalGraph& graph) : graph_(graph) {}

  std::uint64_t trace(int cluster, Row hidden, Row seen) override {
    const Box source = bounds_of_exits(cluster);
    const Vec3 middle = source.centre();
    const Vec3 half = source.size() / 2;
    std::uint64_t work = 0;
    add(seen, cluster);
    reached_.assign(1, cluster);
    for (std::size_t i = 0; i < reached_.size(); ++i) {
      for (const Passage& exit : graph_.exits_of(reached_[i])) {
        ++work;
        if (has(seen, exit.cluster) || has(hidden, exit.cluster)) continue;
        const Vec3 forward(exit.forward);
        const double depth = dot(forward, Vec3(exit.centre) - middle) + dot(abs(forward), half);
        if (depth < tolerance::kSightMargin / 2) continue;
        add(seen, exit.cluster);
        reached_.push_back(exit.cluster);
      }
    }
    return work;
  }

 private:
  /// Reaches a unit behind each exit, so that it is behind the far side of a thin cluster too.
  [[nodiscard]] Box bounds_of_exits(int cluster) const {
    Box bounds;
    for (const Passage& exit : graph_.exits_of(cluster)) {
      const auto& [outline, centre, u_axis, v_axis, normal] = graph_.window_of(exit);
      for (int i = 0; i < outline.count; ++i) {
        const Vec3 corner = Vec3(centre) + Vec3(u_axis * outline.u[i] + v_axis * outline.v[i]);
        bounds.add(corner);
        bounds.add(corner - Vec3(exit.forward));
      }
    }
    return bounds;
  }

  const PortalGraph& graph_;
  std::vector<int> reached_;
};

}  // namespace

std::unique_ptr<Flow> make_flood(const PortalGraph& graph) {
  return std::make_unique<Flood>(graph);
}

}  // namespace quatmap::qvis
