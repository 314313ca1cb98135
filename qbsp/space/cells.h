#pragma once

#include <array>
#include <functional>
#include <memory>
#include <span>
#include <vector>

#include "qbsp/space/tree.h"

namespace quatmap::qbsp {

/// Whether an opening is more than a hairline.
[[nodiscard]] bool is_wide(std::span<const Vec3> opening);

/// Where two leaves meet.
struct Portal {
  std::array<int, 2> leaves{};  // In front of the polygon, then behind it.
  int node = -1;                // Whose plane it lies on; -1 on the frame.
  bool wide = false;
  std::span<const Vec3> polygon;
  Vec3 centre;
  double area = 0;
};

/// A portal taken one way: 2 * portal + the side that it leads to.
using Step = int;

/// The shape of a leaf, and what fills it.
struct Cell {
  Vec3 centre;

  bool thin = true;  // No thicker than a hairline.
  Fill fill;
};

struct Cells {
  std::vector<Cell> of_leaf;
  std::vector<Portal> portals;
  std::vector<int> first_exit;  // Of each leaf in `all_exits`, and then the end.
  std::vector<Step> all_exits;
  std::vector<std::unique_ptr<const Polygon>> corners;  // What the portals' polygons point into.

  [[nodiscard]] std::span<const Step> exits(int leaf) const {
    return std::span(all_exits).subspan(first_exit[leaf], first_exit[leaf + 1] - first_exit[leaf]);
  }
  [[nodiscard]] const Portal& portal(Step step) const { return portals[step / 2]; }
  [[nodiscard]] int to(Step step) const { return portal(step).leaves[step % 2]; }
  [[nodiscard]] int from(Step step) const { return to(step ^ 1); }
  [[nodiscard]] Polygon polygon(Step step) const {
    return {portal(step).polygon.begin(), portal(step).polygon.end()};
  }
};

/// `fill_at` is asked about one point inside each leaf.
[[nodiscard]] Cells find_cells(const Tree& tree, const std::function<Fill(Vec3)>& fill_at);

}  // namespace quatmap::qbsp
