#include "reference_flow.h"

#include <algorithm>

namespace quatmap::test {
namespace {

constexpr double kTouching = 0.02;

struct Door {
  Polygon polygon;
  Plane plane;  // Faces `cluster`.
  int cluster;
};

Polygon in_front(const Polygon& polygon, const Plane& plane) {
  return split(polygon, plane, kTouching).front;
}

/// Cuts `target` by each plane through an edge of `edges` and a corner of `corners` that parts the
/// two. It keeps the side of `edges`, or else the side of `corners`.
void cut_by_separators(Polygon& target, const Polygon& edges, const Polygon& corners,
                       bool side_of_edges) {
  for (std::size_t i = 0; i < edges.size(); ++i) {
    for (const Vec3& corner : corners) {
      auto plane = Plane::through({edges[i], edges[(i + 1) % edges.size()], corner});
      if (!plane || target.empty()) continue;
      if (side_of(edges, *plane, kTouching) == Side::kBack) plane = plane->flipped();
      if (side_of(edges, *plane, kTouching) != Side::kFront ||
          side_of(corners, *plane, kTouching) != Side::kBack) {
        continue;
      }
      target = in_front(target, side_of_edges ? *plane : plane->flipped());
    }
  }
}

struct Search {
  void enter(const Polygon& source, const Polygon& pass, const Door& entry, int depth) {
    seen.set(start, entry.cluster);
    for (const Door& exit : doors[entry.cluster]) {
      const Polygon behind = in_front(source, exit.plane.flipped());
      Polygon target = in_front(in_front(exit.polygon, source_plane), entry.plane);
      if (behind.empty()) continue;
      if (depth > 0) {
        cut_by_separators(target, pass, behind, true);
        cut_by_separators(target, behind, pass, false);
      }
      if (!target.empty()) enter(behind, target, exit, depth + 1);
    }
  }

  const std::vector<std::vector<Door>>& doors;
  bsp::BitMatrix& seen;
  int start;
  Plane source_plane;
};

}  // namespace

bsp::BitMatrix reference_pvs(const bsp::PortalFile& portals) {
  std::vector<std::vector<Door>> doors(portals.cluster_count);
  for (const auto& [clusters, polygon] : portals.portals) {
    const Vec3 normal = normalized(area_vector(polygon));
    const Plane plane{normal, dot(normal, centre(polygon))};
    doors[clusters[1]].push_back({polygon, plane, clusters[0]});
    doors[clusters[0]].push_back({polygon, plane.flipped(), clusters[1]});
  }
  bsp::BitMatrix seen(doors.size());
  bsp::BitMatrix both(doors.size());
  for (int cluster = 0; cluster < portals.cluster_count; ++cluster) {
    seen.set(cluster, cluster);
    for (const Door& door : doors[cluster]) {
      Search{doors, seen, cluster, door.plane}.enter(door.polygon, door.polygon, door, 0);
    }
  }
  for (std::size_t a = 0; a < seen.size(); ++a) {
    for (std::size_t b = 0; b < seen.size(); ++b) {
      if (seen.test(a, b) && seen.test(b, a)) both.set(a, b);
    }
  }
  return both;
}

}  // namespace quatmap::test
