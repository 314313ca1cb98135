#include "qbsp/space/areas.h"

#include <fmt/core.h>

#include <map>

#include "qbsp/space/leak.h"

namespace quatmap::qbsp {
namespace {

/// The steps out of each areaportal into ordinary space.
std::map<int, std::vector<Step>> doorsteps_of(const Cells& cells, const LeafTest& passable) {
  std::map<int, std::vector<Step>> doorsteps;
  for (int leaf = 0; leaf < std::ssize(cells.of_leaf); ++leaf) {
    const Fill& fill = cells.of_leaf[leaf].fill;
    if (fill.areaportal == 0 || fill.seals()) continue;
    for (const Step step : cells.exits(leaf)) {
      if (cells.portal(step).wide && passable(cells.to(step))) {
        doorsteps[fill.areaportal].push_back(step);
      }
    }
  }
  return doorsteps;
}

/// Explains an areaportal with one area all round it, and returns the way from one side to the
/// other.
std::vector<Vec3> explain_leak(const Cells& cells, std::span<const Step> doorsteps,
                               const LeafTest& passable, const Geometry& geometry,
                               Diagnostic& warning) {
  const auto outward = [&](Step step) {
    return area_vector(cells.portal(step).polygon) * (step % 2 == 0 ? 1 : -1);
  };
  const Step widest =
      *std::ranges::max_element(doorsteps, {}, [&](Step step) { return cells.portal(step).area; });
  const Step opposite = *std::ranges::min_element(
      doorsteps, {}, [&](Step step) { return dot(outward(step), outward(widest)); });
  if (dot(outward(opposite), outward(widest)) >= 0) return {};
  const std::array starts{cells.to(widest)};
  const std::vector<Step> way =
      shortest_way(cells, starts, passable, [&](int leaf) { return leaf == cells.to(opposite); });
  if (way.empty()) return {};
  warning.message +=
      ": a way leads round it " + find_hole(cells, starts, passable, way, geometry).describe();
  warning.mend = "close that way, or put an areaportal in it";
  std::vector<Vec3> line = line_along(cells, cells.portal(widest).centre, way);
  line.push_back(cells.portal(opposite).centre);
  return line;
}

}  // namespace

Areas find_areas(const Cells& cells, const Geometry& geometry, Log& log) {
  const LeafTest passable = [&](int leaf) {
    const Fill& fill = cells.of_leaf[leaf].fill;
    return leaf != kBeyond && !fill.opaque() && fill.areaportal == 0;
  };
  Areas areas;
  Flood flood(cells, passable);
  for (int leaf = 0; leaf < std::ssize(cells.of_leaf); ++leaf) {
    if (passable(leaf) && !cells.of_leaf[leaf].thin && flood.labels()[leaf] == 0) {
      flood.fill(leaf, ++areas.count);
    }
  }
  flood.creep([&](int leaf) { return leaf != kBeyond && !cells.of_leaf[leaf].fill.opaque(); });
  areas.of_leaf = flood.labels();

  std::map<int, std::vector<Step>> doorsteps = doorsteps_of(cells, passable);
  int last = 0;
  for (const Brush& brush : geometry.brushes) {
    const int number = brush.fill.areaportal;
    if (number <= last) continue;
    last = number;
    std::map<int, double> contact;
    for (const Step step : doorsteps[number]) {
      contact[areas.of_leaf[cells.to(step)]] += cells.portal(step).area;
    }
    std::vector<std::pair<int, double>> sides(contact.begin(), contact.end());
    std::ranges::stable_sort(sides, std::greater(), &std::pair<int, double>::second);
    // With more than two, each is joined to the first, so that opening it hides nothing.
    for (std::size_t i = 1; i < sides.size(); ++i) {
      areas.links.push_back({number, {sides[0].first, sides[i].first}});
    }
    if (sides.size() >= 2) continue;

    Diagnostic warning{.rule = "areaportal-leak",
                       .message = "this areaportal does not separate two areas",
                       .mend = "make it fill a doorway",
                       .position = brush.bounds.centre().array()};
    if (!sides.empty()) {
      std::vector<Vec3> line = explain_leak(cells, doorsteps[number], passable, geometry, warning);
      if (areas.leak.empty()) areas.leak = std::move(line);
    }
    log.report(brush.source.locate(std::move(warning)));
  }
  return areas;
}

}  // namespace quatmap::qbsp
