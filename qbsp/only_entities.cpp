#include <fmt/core.h>

#include <map>
#include <set>

#include "bsp/flags.h"
#include "bsp/queries.h"
#include "qbsp/level/entities.h"
#include "qbsp/qbsp.h"

namespace quatmap::qbsp {
namespace {

/// Other compilers round a model's bounds and its pivot to whole units, or grow them by one.
constexpr double kBoundsSlack = 2.5;

[[noreturn]] void refuse(const Source& source, std::string_view cause) {
  throw InputError({source.document->file, source.line},
                   fmt::format("{}; the map needs a full compile", cause));
}

Box bounds_of(std::span<const Brush> brushes) {
  Box bounds;
  for (const Brush& brush : brushes) bounds.add(brush.bounds);
  return bounds;
}

void check_models(const bsp::Bsp& bsp, const Level& level) {
  std::size_t number = 1;
  for (const Item& item : std::span(level.items).subspan(1)) {
    if (!has_model(item)) continue;
    if (number == bsp.models.size()) refuse(item.source, "the BSP has no model for this entity");
    const Box ours = bounds_of(item.brushes).moved(-item.pivot.value_or(Vec3{}));
    const Box theirs = bsp.models[number++].bounds.box();
    if (!(max_component(max(abs(ours.low - theirs.low), abs(ours.high - theirs.high))) <
          kBoundsSlack)) {
      refuse(item.source,
             "the brushes or pivot of this entity are not those of its model in the BSP");
    }
  }
  if (number < bsp.models.size()) {
    refuse(level.items[0].source, fmt::format("the BSP has {} brush models and the map has {}",
                                              bsp.models.size() - 1, number - 1));
  }
}

/// The areas of the open leaves that touch `box`, with 0 for an areaportal's own.
void find_areas(const bsp::Bsp& bsp, int child, const Box& box, std::set<int>& areas) {
  if (child < 0) {
    const bsp::Leaf& leaf = bsp.leaves[-1 - child];
    if ((leaf.contents & contents::kSolid) == 0) {
      areas.insert((leaf.contents & contents::kAreaportal) != 0 ? 0 : leaf.area);
    }
    return;
  }
  const Plane plane = bsp.planes[bsp.nodes[child].plane].plane();
  const double radius = dot(abs(plane.normal), box.size()) / 2;
  if (plane.distance(box.centre()) > -radius) {
    find_areas(bsp, bsp.nodes[child].children[0], box, areas);
  }
  if (plane.distance(box.centre()) < radius) {
    find_areas(bsp, bsp.nodes[child].children[1], box, areas);
  }
}

void check_areaportals(const bsp::Bsp& bsp, const Level& level) {
  std::map<int, std::set<int>> touched;
  std::map<int, Source> sources;
  for (const Brush& brush : level.items[0].brushes) {
    if (brush.fill.areaportal == 0) continue;
    find_areas(bsp, bsp.models[0].head, brush.bounds.grown(0.5), touched[brush.fill.areaportal]);
    sources.emplace(brush.fill.areaportal, brush.source);
  }
  for (const auto& [number, areas] : touched) {
    if (!areas.empty() && !areas.contains(0)) {
      refuse(sources[number], "the BSP has no areaportal here");
    }
  }
  for (const auto& [number, area] : bsp.area_portals) {
    if (number == 0 || touched[number].contains(area)) continue;
    if (!sources.contains(number)) {
      refuse(level.items[0].source, "the BSP has an areaportal that the map lacks");
    }
    refuse(sources[number], "this areaportal has moved, or has another number in the BSP");
  }
}

}  // namespace

bsp::Bsp update_entities(bsp::Bsp bsp, const entparse::Document& map,
                         const assets::Textures& textures, const entparse::Game& game,
                         const Options& options, Log& log) {
  const Level level = read_level(map, textures, game, options, log);
  check_models(bsp, level);
  check_areaportals(bsp, level);
  const entparse::Document earlier =
      entparse::parse_document(bsp.entities, map.file + " (its BSP)", entparse::Syntax::kLump);
  bsp.entities = entity_lump(level, game, earlier.entities, log);
  return bsp;
}

}  // namespace quatmap::qbsp
