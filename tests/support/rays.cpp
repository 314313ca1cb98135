#include "support/rays.h"

#include "base/limits.h"
#include "bsp/flags.h"
#include "bsp/queries.h"

namespace quatmap::test {
namespace {

struct Walk {
  /// Front to back; false once the ray has met solid.
  bool enter(int child, double near, double far) {
    if (child < 0) {
      path.distance = near;
      if ((bsp.leaves[-1 - child].contents & contents::kSolid) != 0) return false;
      path.leaves.push_back(-1 - child);
      return true;
    }
    const bsp::Node& node = bsp.nodes[child];
    const Plane plane = bsp.planes[node.plane].plane();
    const double start = plane.distance(from + direction * near);
    const double end = plane.distance(from + direction * far);
    const int first = start < 0 ? 1 : 0;
    if ((start < 0) == (end < 0)) return enter(node.children[first], near, far);
    const double middle = near + (far - near) * start / (start - end);
    return enter(node.children[first], near, middle) &&
           enter(node.children[1 - first], middle, far);
  }

  const bsp::Bsp& bsp;
  Vec3 from, direction;
  RayPath path;
};

}  // namespace

RayPath follow_ray(const bsp::Bsp& bsp, Vec3 from, Vec3 direction) {
  Walk walk{bsp, from, direction};
  walk.enter(bsp.models.front().head, 0, 4 * limits::kCoordinate);
  return std::move(walk.path);
}

std::optional<Vec3> random_viewpoint(const bsp::Bsp& bsp, Random& random) {
  for (int tries = 0; tries < 10'000 && !bsp.leaves.empty(); ++tries) {
    const bsp::Leaf& near = bsp.leaves[random.below(static_cast<int>(bsp.leaves.size()))];
    if (near.cluster < 0 || near.bounds.box().empty()) continue;
    const Vec3 point = random.point_in(near.bounds.box());
    const bsp::Leaf& leaf = bsp.leaves[bsp::leaf_at(bsp, point)];
    if (leaf.cluster >= 0 && (leaf.contents & contents::kSolid) == 0) return point;
  }
  return std::nullopt;
}

int missed_sightlines(const bsp::Bsp& bsp, const bsp::BitMatrix& pvs, int rays, Random& random) {
  int missed = 0;
  for (; rays > 0; --rays) {
    const std::optional<Vec3> from = random_viewpoint(bsp, random);
    if (!from) break;
    const bsp::Leaf& start = bsp.leaves[bsp::leaf_at(bsp, *from)];
    for (const int index : follow_ray(bsp, *from, random.direction()).leaves) {
      const bsp::Leaf& leaf = bsp.leaves[index];
      if (((leaf.contents ^ start.contents) & contents::kVisible) != 0) break;
      if (leaf.cluster >= 0 && !pvs.test(start.cluster, leaf.cluster)) {
        ++missed;
        break;
      }
    }
  }
  return missed;
}

}  // namespace quatmap::test
