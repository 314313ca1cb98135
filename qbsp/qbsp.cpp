#include "qbsp/qbsp.h"

#include <fmt/core.h>

#include "base/parallel.h"
#include "bsp/queries.h"
#include "qbsp/emit/emit.h"
#include "qbsp/model.h"

namespace quatmap::qbsp {

Result compile(const entparse::Document& map, const assets::Textures& textures,
               const entparse::Game& game, const Options& options, Log& log) {
  Level level = read_level(map, textures, game, options, log);
  textures.report_missing(map.file, log);
  std::string entities = entity_lump(level, game, {}, log);
  std::vector<const Item*> brush_entities;
  for (const Item& item : std::span(level.items).subspan(1)) {
    if (has_model(item)) brush_entities.push_back(&item);
  }

  World world;
  std::vector<Model> models;
  parallel_invoke(
      [&] {
        world = build_world(std::move(level.items[0].brushes), seeds_of(level),
                            level.items[0].source, options, log);
      },
      [&] {
        models = parallel_map(brush_entities.size(), [&](std::size_t i) {
          return build_model(*brush_entities[i], options);
        });
      });

  Result result{.bsp = emit(world, models, level.groups, textures, options),
                .leak = std::move(world.leak),
                .leak_line = std::move(world.leak_line),
                .areaportal_line = std::move(world.areas.leak),
                .enclosure = std::move(world.enclosure)};
  result.bsp.entities = std::move(entities);
  if (world.clusters) result.portals = std::move(world.clusters->portals);
  for (const auto& external : level.external_maps) {
    result.external_maps.push_back(path_from_utf8(external->file));
  }
  log.info(fmt::format("qbsp: {} brushes, {} faces, {} leaves, {} clusters, {} portals, {} areas",
                       result.bsp.brushes.size(), result.bsp.faces.size(), result.bsp.leaves.size(),
                       bsp::cluster_count(result.bsp),
                       result.portals ? result.portals->portals.size() : 0, world.areas.count));
  // Freeing takes several percent of the run, so it is shared out too.
  Geometry geometry = std::move(world.model.geometry);
  parallel_invoke([&] { geometry = {}; },
                  [&] {
                    world = {};
                    models.clear();
                    level = {};
                  });
  return result;
}

std::optional<std::string> recompile_entities(const Result& earlier, const entparse::Document& map,
                                              const assets::Textures& textures,
                                              const entparse::Game& game, const Options& options,
                                              Log& log) {
  if (!earlier.enclosure) return std::nullopt;
  const Level level = read_level(map, textures, game, options, log);
  // A point entity can name an external map, and with it bring in brushes.
  if (!level.external_maps.empty() || !earlier.external_maps.empty()) return std::nullopt;
  if (!earlier.enclosure->is_marked_by(seeds_of(level))) return std::nullopt;
  return entity_lump(level, game, {}, log);
}

}  // namespace quatmap::qbsp
