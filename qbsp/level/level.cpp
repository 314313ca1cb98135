#include "qbsp/level/level.h"

#include <fmt/core.h>

#include "base/limits.h"
#include "base/text.h"
#include "bsp/flags.h"
#include "entparse/editor.h"
#include "qbsp/level/brush_roles.h"
#include "qbsp/level/external_maps.h"
#include "qbsp/level/items.h"
#include "qbsp/level/region.h"

namespace quatmap::qbsp {
namespace {

/// The keys of a group that qrad may act on, with its class; nothing if there are none.
std::optional<entparse::Entity> light_keys(const entparse::Entity& keys) {
  entparse::Entity kept = keys;
  std::erase_if(kept.pairs, [](const entparse::Pair& pair) {
    return !pair.key.starts_with('_') || entparse::is_source_only_key(pair.key);
  });
  const std::string classname = to_lower(keys.classname());
  if (kept.pairs.empty() && classname != "func_detail_illusionary" &&
      classname != "func_detail_fence") {
    return std::nullopt;
  }
  kept.set("classname", classname);
  return kept;
}

void move_into_world(Level& level, Item& item) {
  std::ranges::move(std::exchange(item.brushes, {}), std::back_inserter(level.items[0].brushes));
}

void melt_groups(Level& level) {
  std::vector<std::string> known;
  for (Item& item : level.items) {
    if (!melts_into_world(item.keys.classname())) continue;
    if (auto keys = light_keys(item.keys); keys && !item.brushes.empty()) {
      // Groups with equal keys are one, so that their faces can merge.
      const std::string text = entparse::write_entities({&*keys, 1});
      const auto group = std::ranges::find(known, text) - known.begin();
      if (group == std::ssize(known)) {
        known.push_back(text);
        level.groups.push_back(std::move(*keys));
      }
      for (Brush& brush : item.brushes) brush.group = static_cast<int>(group);
    }
    move_into_world(level, item);
  }
  std::erase_if(level.items,
                [](const Item& item) { return melts_into_world(item.keys.classname()); });
}

/// The game finds an areaportal's number in its `style`.
void number_areaportals(Level& level) {
  int count = 0;
  for (Item& item : level.items) {
    if (!equal_ignoring_case(item.keys.classname(), "func_areaportal") || item.brushes.empty()) {
      continue;
    }
    item.keys.set("style", std::to_string(++count));
    for (Brush& brush : item.brushes) brush.fill.areaportal = count;
    move_into_world(level, item);
  }
}

/// A game aborts on a brush entity that has no model.
void drop_emptied(Level& level, Log& log) {
  std::erase_if(level.items, [&](const Item& item) {
    if (&item == level.items.data() || !item.is_brush_entity || !item.brushes.empty()) return false;
    const std::string_view classname = item.keys.classname();
    if (item.keys.integer("_omitbrushes") > 0 && !starts_ignoring_case(classname, "func_") &&
        !starts_ignoring_case(classname, "trigger_")) {
      return false;
    }
    log.report(
        item.source.locate({.severity = Severity::kNote,
                            .rule = "brush-degenerate",
                            .message = "no brush of this entity is left, so it is left out"}));
    return true;
  });
}

/// A model is stored relative to its pivot, so a far pivot carries its brushes out of range.
void check_pivots(const Level& level) {
  const auto in_range = [](double value) { return std::abs(value) <= limits::kCoordinate; };
  for (const Item& item : std::span(level.items).subspan(1)) {
    if (item.brushes.empty() || !item.pivot || std::ranges::all_of(item.pivot->array(), in_range)) {
      continue;
    }
    throw InputError({item.source.document->file, item.source.line},
                     fmt::format("this brush entity's origin is past the limit of {} units",
                                 limits::kCoordinate));
  }
}

}  // namespace

Level read_level(const entparse::Document& document, const assets::Textures& textures,
                 const entparse::Game& game, const Options& options, Log& log) {
  Level level{read_items(document, textures, game, false, log)};
  import_external_maps(level, textures, game, log);
  for (Item& item : level.items) assign_roles(item, options);
  melt_groups(level);
  drop_emptied(level, log);
  apply_regions(level, log);
  number_areaportals(level);
  check_pivots(level);
  return level;
}

}  // namespace quatmap::qbsp
