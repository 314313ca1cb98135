#include "qbsp/level/region.h"

#include <fmt/core.h>

#include "base/text.h"
#include "qbsp/level/items.h"

namespace quatmap::qbsp {
namespace {

constexpr double kWallThickness = 16;

bool is_marked(const Brush& brush, std::string_view ending) {
  return std::ranges::all_of(brush.sides, [&](const BrushSide& side) {
    const std::string_view name = side.surface.texture;
    return name.size() >= ending.size() &&
           equal_ignoring_case(name.substr(name.size() - ending.size()), ending);
  });
}

struct Marks {
  std::optional<Box> region;
  std::vector<Box> excluded;
  std::vector<Brush> walls;

  [[nodiscard]] bool leave_out(const Box& bounds) const {
    const auto swallows = [&](const Box& box) {
      return box.contains(bounds.low) && box.contains(bounds.high);
    };
    return (region && !region->touches(bounds)) || std::ranges::any_of(excluded, swallows);
  }

  void add(const Brush& mark) {
    if (is_marked(mark, "antiregion")) {
      excluded.push_back(mark.bounds);
      walls.push_back(box_brush(mark.bounds, mark));
      return;
    }
    if (region) {
      throw InputError({mark.source.document->file, mark.source.line},
                       "this is a second region brush; a map can have one");
    }
    region = mark.bounds;
    for (int axis = 0; axis < 3; ++axis) {
      Box below = region->grown(kWallThickness);
      Box above = below;
      below.high[axis] = region->low[axis];
      above.low[axis] = region->high[axis];
      walls.push_back(box_brush(below, mark));
      walls.push_back(box_brush(above, mark));
    }
  }
};

}  // namespace

void apply_regions(Level& level, Log& log) {
  Marks marks;
  std::erase_if(level.items[0].brushes, [&](const Brush& brush) {
    if (!is_marked(brush, "region")) return false;
    marks.add(brush);
    return true;
  });
  if (marks.walls.empty()) return;

  const auto is_out = [&](const Brush& brush) { return marks.leave_out(brush.bounds); };
  std::vector<Brush>& world = level.items[0].brushes;
  std::erase_if(world, is_out);
  // In front, so that the map's own faces show where they are flush with a wall.
  world.insert(world.begin(), marks.walls.begin(), marks.walls.end());

  const std::size_t dropped = std::erase_if(level.items, [&](const Item& item) {
    if (&item == level.items.data()) return false;
    const auto origin = item.keys.vector("origin");
    if (item.brushes.empty()) return origin && marks.leave_out({*origin, *origin});
    if (!std::ranges::all_of(item.brushes, is_out)) return false;
    if (equal_ignoring_case(item.keys.classname(), "func_areaportal")) {
      log.report(
          item.source.locate({.severity = Severity::kNote,
                              .rule = "region",
                              .message = "this areaportal is outside the region and is left out"}));
    }
    return true;
  });
  log.info(fmt::format("qbsp: compiling a region; {} entities are outside it", dropped));
}

}  // namespace quatmap::qbsp
