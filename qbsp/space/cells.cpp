#include "qbsp/space/cells.h"

#include <numeric>

#include "base/parallel.h"

namespace quatmap::qbsp {
namespace {

using tolerance::kExact;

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

Portal make_portal(std::array<int, 2> leaves, int node, Polygon polygon) {
  Portal portal{leaves, node, std::move(polygon)};
  portal.centre = centre(portal.polygon);
  portal.area = area(portal.polygon);
  portal.wide = 2 * portal.area > tolerance::kHairline * perimeter(portal.polygon);
  return portal;
}

std::vector<Portal> portals_on_node(const Tree& tree, std::span<const Region> regions, int n) {
  std::vector<Portal> portals;
  Polygon section = cross_section(tree, regions, n);
  if (section.empty()) return portals;
  const Node& node = tree.nodes[n];
  tree.push_ahead(node, 0, std::move(section), [&](int front, Polygon part) {
    tree.push_ahead(node, 1, std::move(part), [&](int back, Polygon piece) {
      portals.push_back(make_portal({front, back}, n, std::move(piece)));
    });
  });
  return portals;
}

std::vector<Portal> portals_on_frame(const Tree& tree, const Plane& wall) {
  std::vector<Portal> portals;
  tree.push(tree.root, polygon_across(wall, tree.frame), -wall.normal,
            [&](int leaf, Polygon piece) {
              portals.push_back(make_portal({kBeyond, leaf}, -1, std::move(piece)));
            });
  return portals;
}

void link_exits(Cells& cells, int leaf_count) {
  cells.all_exits.resize(2 * cells.portals.size());
  cells.first_exit.assign(leaf_count + 1, 0);
  for (Step step = 0; step < std::ssize(cells.all_exits); ++step)
    ++cells.first_exit[cells.from(step)];
  std::partial_sum(cells.first_exit.begin(), cells.first_exit.end(), cells.first_exit.begin());
  for (Step step = static_cast<Step>(cells.all_exits.size()) - 1; step >= 0; --step) {
    cells.all_exits[--cells.first_exit[cells.from(step)]] = step;
  }
}

Cell measure(const Cells& cells, int leaf, const std::function<Fill(Vec3)>& fill_at) {
  Cell cell;
  double surface = 0;
  for (const Step step : cells.exits(leaf)) {
    const Portal& portal = cells.portal(step);
    cell.centre += portal.centre * portal.area;
    cell.bounds.add(Box::around(portal.polygon));
    surface += portal.area;
  }
  if (surface == 0) return {};
  cell.centre = cell.centre / surface;
  double volume = 0;
  for (const Step step : cells.exits(leaf)) {
    const Portal& portal = cells.portal(step);
    volume += std::abs(dot(area_vector(portal.polygon), portal.centre - cell.centre)) / 3;
  }
  cell.thin = 2 * volume < tolerance::kHairline * surface;
  if (leaf != kBeyond) cell.fill = fill_at(cell.centre);
  return cell;
}

}  // namespace

Cells find_cells(const Tree& tree, const std::function<Fill(Vec3)>& fill_at) {
  const std::vector<Region> regions = regions_of(tree);
  const std::vector<Plane> walls = box_planes(tree.frame);
  Cells cells;
  cells.portals = parallel_concat(walls.size() + tree.nodes.size(), [&](std::size_t i) {
    return i < walls.size() ? portals_on_frame(tree, walls[i])
                            : portals_on_node(tree, regions, static_cast<int>(i - walls.size()));
  });
  link_exits(cells, tree.leaf_count);
  cells.of_leaf = parallel_map(tree.leaf_count, [&](std::size_t leaf) {
    return measure(cells, static_cast<int>(leaf), fill_at);
  });
  return cells;
}

}  // namespace quatmap::qbsp
