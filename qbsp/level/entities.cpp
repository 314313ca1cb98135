#include "qbsp/level/entities.h"

#include <fmt/core.h>

#include <map>

#include "base/text.h"
#include "bsp/bsp.h"
#include "entparse/editor.h"
#include "entparse/entity_class.h"
#include "entparse/spawn_data.h"

namespace quatmap::qbsp {
namespace {

using entparse::Entity;

constexpr int kDarkStyle = 63;  // The game keeps it off.

/// The name that a light is switched by; empty for any other entity.
std::string switch_of(const Entity& entity) {
  return entparse::gives_light(entity) ? to_lower(entity.text("targetname")) : "";
}

void assign_styles(std::vector<Entity>& entities, std::span<const Entity> earlier,
                   const std::string& file) {
  std::map<std::string, int> styles;
  int next = bsp::kFirstSwitchedStyle;
  for (const Entity& entity : earlier) {
    const std::string name = switch_of(entity);
    const int style = entity.integer("style").value_or(0);
    if (name.empty() || style < bsp::kFirstSwitchedStyle || style >= bsp::kNoStyle) continue;
    styles.emplace(name, style);
    next = std::max(next, style + 1);
  }
  for (Entity& entity : entities) {
    const std::string name = switch_of(entity);
    if (name.empty()) continue;
    if (next == kDarkStyle) ++next;
    if (styles.emplace(name, next).second && next++ == bsp::kNoStyle) {
      throw InputError({file, entity.line},
                       "no light style is left for this targetname; let some lights share one");
    }
    entity.set("style", std::to_string(styles[name]));
  }
}

}  // namespace

std::string entity_lump(const Level& level, const entparse::Game& game,
                        std::span<const Entity> earlier, Log& log) {
  std::vector<Entity> entities;
  entities.reserve(level.items.size());
  int models = 0;
  for (const Item& item : level.items) {
    Entity& entity = entities.emplace_back(item.keys);
    std::erase_if(entity.pairs, [](const entparse::Pair& pair) {
      return entparse::is_source_only_key(pair.key);
    });
    if (&item == level.items.data()) {
      entity.erase("origin");
    } else if (has_model(item)) {
      entity.set("model", fmt::format("*{}", ++models));
      if (item.pivot) entity.set("origin", format_numbers(item.pivot->array()));
    }
  }
  const std::string& file = level.items[0].source.document->file;
  assign_styles(entities, earlier, file);
  return entparse::write_entities(entparse::with_spawn_data(std::move(entities), game, file, log));
}

std::vector<Seed> seeds_of(const Level& level) {
  std::vector<Seed> seeds;
  for (const Item& item : std::span(level.items).subspan(1)) {
    const auto origin = item.keys.vector("origin");
    if (!origin || item.is_brush_entity || item.keys.integer("_nofill") > 0) continue;
    // To id's compiler 0 0 0 is no place, so old maps leave their logic entities there.
    if (*origin == Vec3{} && !starts_ignoring_case(item.keys.classname(), "info_player_")) continue;
    seeds.push_back({*origin, item.source});
  }
  return seeds;
}

}  // namespace quatmap::qbsp
