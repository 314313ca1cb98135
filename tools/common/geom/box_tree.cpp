#include "geom/box_tree.h"

namespace quatmap {

BoxTree::BoxTree(std::span<const Box> boxes) {
  std::vector<Item> items(boxes.size());
  for (int i = 0; i < std::ssize(boxes); ++i) items[i] = {boxes[i].centre(), i};
  nodes_.reserve(2 * boxes.size());
  if (!items.empty()) build(boxes, items);
}

Box BoxTree::build(std::span<const Box> boxes, std::span<Item> items) {
  if (items.size() == 1) {
    nodes_.push_back({boxes[items[0].index], items[0].index, nodes_.size() + 1});
    return nodes_.back().bounds;
  }
  Box centres;
  for (const Item& item : items) centres.add(item.centre);
  const int axis = major_axis(centres.size());
  const double middle = centres.centre()[axis];
  const auto below = [&](const Item& item) { return item.centre[axis] < middle; };
  std::size_t half = std::partition(items.begin(), items.end(), below) - items.begin();
  if (half == 0) half = items.size() / 2;

  const std::size_t self = nodes_.size();
  nodes_.emplace_back();
  Box bounds = build(boxes, items.first(half));
  bounds.add(build(boxes, items.subspan(half)));
  nodes_[self] = {bounds, -1, nodes_.size()};
  return bounds;
}

}  // namespace quatmap
