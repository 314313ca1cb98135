#include "qbsp/space/leak.h"

#include <fmt/core.h>

#include "base/text.h"

namespace quatmap::qbsp {
namespace {

constexpr std::size_t kMostBrushesNamed = 8;
/// A brush this near the opening is taken to border it.
constexpr double kRim = 0.5;

bool borders(const Brush& brush, Polygon opening) {
  for (const BrushSide& side : brush.sides) {
    keep_back(opening, {side.plane.normal, side.plane.dist + kRim});
  }
  return !opening.empty();
}

}  // namespace

std::string Hole::describe() const {
  Vec3 rounded;
  for (int axis = 0; axis < 3; ++axis) rounded[axis] = std::round(position[axis] * 10) / 10;
  std::string text = "at " + format_numbers(rounded.array());
  const std::size_t named = std::min(around.size(), kMostBrushesNamed);
  for (std::size_t i = 0; i < named; ++i) {
    const char* lead = named == 1 ? ", beside the brush on line" : ", between the brushes on lines";
    text += fmt::format("{} {}",
                        i == 0          ? lead
                        : i + 1 < named ? ","
                                        : " and",
                        around[i]->source.line);
  }
  return text;
}

Hole find_hole(const Cells& cells, std::span<const int> starts, const LeafTest& passable,
               std::span<const Step> way, const Geometry& geometry) {
  std::vector<Polygon> opening;
  Box bounds;
  for (const Step step : bottleneck(cells, starts, passable, way)) {
    opening.push_back(cells.polygon(step));
    bounds.add(Box::around(opening.back()));
  }
  Hole hole{bounds.centre()};
  geometry.index.query(bounds.grown(kRim), [&](int b) {
    const Brush& brush = geometry.brushes[b];
    const auto is_bordered = [&](const Polygon& part) { return borders(brush, part); };
    if (brush.fill.seals() && std::ranges::any_of(opening, is_bordered)) {
      hole.around.push_back(&brush);
    }
  });
  std::ranges::sort(hole.around, {}, [](const Brush* brush) { return brush->source.line; });
  return hole;
}

std::vector<Vec3> line_along(const Cells& cells, Vec3 start, std::span<const Step> way) {
  std::vector<Vec3> line{start};
  for (const Step step : way) line.push_back(cells.portal(step).centre);
  return line;
}

}  // namespace quatmap::qbsp
