#include "qbsp/space/clusters.h"

#include <tuple>

#include "bsp/flags.h"

namespace quatmap::qbsp {
namespace {

void number_leaves(const Tree& tree, const Cells& cells, int child, int& cluster,
                   Clusters& clusters) {
  if (is_leaf(child)) {
    if (cells.of_leaf[leaf_of(child)].fill.opaque()) return;
    if (cluster < 0) cluster = clusters.portals.cluster_count++;
    clusters.of_leaf[leaf_of(child)] = cluster;
    return;
  }
  for (const int next : tree.nodes[child].children) {
    int own = -1;
    number_leaves(tree, cells, next, tree.nodes[child].structural ? own : cluster, clusters);
  }
}

/// Whether the face between two fills cannot be seen through.
bool is_veiled(const Fill& a, const Fill& b) {
  const std::uint32_t differing = (a.contents ^ b.contents) & contents::kVisible;
  const std::uint32_t shown = differing & -differing;
  return (shown & (a.veil | b.veil)) != 0 &&
         ((a.contents | b.contents) & contents::kTranslucent) == 0;
}

/// The convex hull of points on a plane, by Andrew's monotone chain.
Polygon hull_of(std::vector<Vec3> points, Vec3 normal) {
  const int u = (major_axis(normal) + 1) % 3;
  const int v = (u + 1) % 3;
  // On a grid the turns are exact, so that noise cannot put points of one edge out of order.
  const auto grid = [&](Vec3 p) {
    return std::pair(std::llround(p[u] * 1024), std::llround(p[v] * 1024));
  };
  std::ranges::sort(points, {}, grid);
  Polygon hull;
  for (int pass = 0; pass < 2; ++pass) {
    const std::size_t start = hull.size();
    for (const Vec3& point : points) {
      for (; hull.size() >= start + 2; hull.pop_back()) {
        const auto [au, av] = grid(hull[hull.size() - 2]);
        const auto [bu, bv] = grid(hull.back());
        const auto [cu, cv] = grid(point);
        const auto turn = static_cast<double>((bv - av) * (cu - au) - (bu - au) * (cv - av));
        if (turn > 2 * std::hypot(cu - au, cv - av)) break;
      }
      hull.push_back(point);
    }
    hull.pop_back();
    std::ranges::reverse(points);
  }
  return hull;
}

/// Where planes nearly meet in a line they leave a needle of space, too thin for any portal. As a
/// cluster it would show nothing to an eye inside it; from no cluster, engines draw everything.
void drop_needles(const Cells& cells, Clusters& clusters) {
  bsp::PortalFile& file = clusters.portals;
  std::vector<int> numbers(file.cluster_count, -1);
  for (const bsp::Portal& portal : file.portals) {
    for (const int cluster : portal.clusters) numbers[cluster] = 0;
  }
  for (std::size_t leaf = 0; leaf < clusters.of_leaf.size(); ++leaf) {
    const int cluster = clusters.of_leaf[leaf];
    if (cluster >= 0 && !cells.of_leaf[leaf].thin) numbers[cluster] = 0;
  }
  file.cluster_count = 0;
  for (int& number : numbers) number = number < 0 ? -1 : file.cluster_count++;
  for (int& cluster : clusters.of_leaf) cluster = cluster < 0 ? -1 : numbers[cluster];
  for (bsp::Portal& portal : file.portals) {
    for (int& cluster : portal.clusters) cluster = numbers[cluster];
  }
}

}  // namespace

Clusters find_clusters(const Tree& tree, const Cells& cells) {
  Clusters clusters{.of_leaf = std::vector<int>(tree.leaf_count, -1)};
  int root = -1;
  number_leaves(tree, cells, tree.root, root, clusters);

  std::vector<std::pair<std::array<int, 2>, const Portal*>> openings;
  for (const Portal& portal : cells.portals) {
    const auto [front, back] = portal.leaves;
    const std::array pair{clusters.of_leaf[front], clusters.of_leaf[back]};
    if (std::min(pair[0], pair[1]) < 0 || pair[0] == pair[1]) continue;
    if (!is_veiled(cells.of_leaf[front].fill, cells.of_leaf[back].fill)) {
      openings.emplace_back(pair, &portal);
    }
  }
  std::ranges::sort(openings);

  // A portal covers only what detail leaves open of the wall between two clusters.
  for (auto first = openings.begin(), last = first; first != openings.end(); first = last) {
    std::vector<Vec3> points;
    for (; last != openings.end() && last->first == first->first; ++last) {
      points.insert(points.end(), last->second->polygon.begin(), last->second->polygon.end());
    }
    Polygon polygon =
        last - first == 1 ? points : hull_of(points, tree.nodes[first->second->node].plane.normal);
    if (width(polygon) < tolerance::kOnPlane) continue;
    for (Vec3& point : polygon) point = Vec3(Vec3f(point));
    clusters.portals.portals.push_back({first->first, std::move(polygon)});
  }
  drop_needles(cells, clusters);
  return clusters;
}

}  // namespace quatmap::qbsp
