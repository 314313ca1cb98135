#include "qbsp/space/cells.h"

#include <numeric>

#include "base/parallel.h"

namespace quatmap::qbsp {
namespace {

using tolerance::kExact;
using tolerance::kHairline;

/// The part of space that a node divides: a box, less what slanted planes above it cut off.
struct Region {
  Box box;
  int slanted_ancestor = -1;  // The nearest.
  int side = 0;               // Of that ancestor.
};

std::vector<Region> regions_of(const Tree& tree) {
  std::vector<Region> regions(tree.nodes.size(), Region{tree.frame});
  for (int n = 0; n < std::ssize(tree.nodes); ++n) {
    const Plane& plane = tree.nodes[n].plane;
    for (const int side : {0, 1}) {
      if (is_leaf(tree.nodes[n].children[side])) continue;
      Region& region = regions[tree.nodes[n].children[side]] = regions[n];
      if (plane.is_axial()) {
        (side == 0 ? region.box.low : region.box.high)[major_axis(plane.normal)] = plane.dist;
      } else {
        region.slanted_ancestor = n;
        region.side = side;
      }
    }
  }
  return regions;
}

Polygon cross_section(const Tree& tree, std::span<const Region> regions, int n) {
  const Plane& plane = tree.nodes[n].plane;
  const Box& box = regions[n].box;
  Polygon polygon = polygon_across(plane, box);
  if (!plane.is_axial()) {
    const int axis = major_axis(plane.normal);
    keep_back(polygon, {unit_vector(axis), box.high[axis]}, kExact);
    keep_back(polygon, {-unit_vector(axis), -box.low[axis]}, kExact);
  }
  for (const Region* region = &regions[n]; region->slanted_ancestor >= 0;
       region = &regions[region->slanted_ancestor]) {
    const Plane& above = tree.nodes[region->slanted_ancestor].plane;
    keep_back(polygon, region->side == 0 ? above.flipped() : above, kExact);
  }
  return polygon;
}

/// Portals whose polygons lie end to end in one array.
struct Batch {
  std::vector<Portal> portals;
  std::vector<std::size_t> sizes;
  Polygon corners;

  void add(std::array<int, 2> leaves, int node, std::span<const Vec3> polygon) {
    portals.push_back({leaves, node, is_wide(polygon), {}, centre(polygon), area(polygon)});
    sizes.push_back(polygon.size());
    corners.insert(corners.end(), polygon.begin(), polygon.end());
  }

  void move_into(Cells& cells) {
    std::span<const Vec3> rest =
        *cells.corners.emplace_back(std::make_unique<Polygon>(std::move(corners)));
    for (std::size_t i = 0; i < portals.size(); ++i) {
      cells.portals.emplace_back(portals[i]).polygon = rest.first(sizes[i]);
      rest = rest.subspan(sizes[i]);
    }
    *this = {};
  }
};

void add_portals_on_node(const Tree& tree, std::span<const Region> regions, int n, Batch& batch) {
  const Polygon section = cross_section(tree, regions, n);
  if (section.empty()) return;
  const Node& node = tree.nodes[n];
  tree.push_ahead(node, 0, section, [&](int front, std::span<const Vec3> part) {
    tree.push_ahead(node, 1, part, [&](int back, std::span<const Vec3> piece) {
      batch.add({front, back}, n, piece);
    });
  });
}

void add_portals_on_frame(const Tree& tree, const Plane& wall, Batch& batch) {
  tree.push(tree.root, polygon_across(wall, tree.frame), -wall.normal,
            [&](int leaf, std::span<const Vec3> piece) {
              batch.add({kBeyond, leaf}, -1, piece);
            });
}

void link_exits(Cells& cells, int leaf_count) {
  cells.all_exits.resize(2 * cells.portals.size());
  cells.first_exit.assign(leaf_count + 1, 0);
  for (Step step = 0; step < std::ssize(cells.all_exits); ++step) {
    ++cells.first_exit[cells.from(step)];
  }
  std::partial_sum(cells.first_exit.begin(), cells.first_exit.end(), cells.first_exit.begin());
  for (Step step = static_cast<Step>(cells.all_exits.size()) - 1; step >= 0; --step) {
    cells.all_exits[--cells.first_exit[cells.from(step)]] = step;
  }
}

Cell measure(const Tree& tree, const Cells& cells, int leaf,
             const std::function<Fill(Vec3)>& fill_at) {
  if (leaf == kBeyond) return {tree.frame.centre(), false};
  Cell cell;
  double surface = 0;
  for (const Step step : cells.exits(leaf)) {
    cell.centre += cells.portal(step).centre * cells.portal(step).area;
    surface += cells.portal(step).area;
  }
  if (surface == 0) return {};
  cell.centre = cell.centre / surface;
  cell.fill = fill_at(cell.centre);
  double volume = 0;
  for (const Step step : cells.exits(leaf)) {
    const Portal& portal = cells.portal(step);
    const double height = portal.node < 0 ? length(portal.centre - cell.centre)
                                          : tree.nodes[portal.node].plane.distance(cell.centre);
    volume += portal.area * std::abs(height) / 3;
  }
  cell.thin = 2 * volume < kHairline * surface;
  return cell;
}

}  // namespace

bool is_wide(std::span<const Vec3> opening) {
  double around = 0;
  int long_edges = 0;
  for (std::size_t i = 0; i < opening.size(); ++i) {
    const double edge = length(opening[i + 1 < opening.size() ? i + 1 : 0] - opening[i]);
    around += edge;
    long_edges += edge > kHairline ? 1 : 0;
  }
  // The first test is that of id's compiler. The second catches slivers with three long edges.
  return long_edges >= 3 && 4 * area(opening) > kHairline * around;
}

Cells find_cells(const Tree& tree, const std::function<Fill(Vec3)>& fill_at) {
  const std::vector<Region> regions = regions_of(tree);
  const std::vector<Plane> walls = box_planes(tree.frame);
  std::vector<Batch> batches =
      parallel_batches<Batch>(walls.size() + tree.nodes.size(), [&](std::size_t i, Batch& batch) {
        if (i < walls.size()) return add_portals_on_frame(tree, walls[i], batch);
        add_portals_on_node(tree, regions, static_cast<int>(i - walls.size()), batch);
      });
  Cells cells;
  std::size_t count = 0;
  for (const Batch& batch : batches) count += batch.portals.size();
  cells.portals.reserve(count);
  for (Batch& batch : batches) batch.move_into(cells);
  link_exits(cells, tree.leaf_count);
  cells.of_leaf = parallel_map(tree.leaf_count, [&](std::size_t leaf) {
    return measure(tree, cells, static_cast<int>(leaf), fill_at);
  });
  return cells;
}

}  // namespace quatmap::qbsp
