#pragma once

#include <memory>
#include <optional>
#include <vector>

#include "assets/textures.h"
#include "base/log.h"
#include "bsp/bsp.h"
#include "bsp/portal_file.h"
#include "entparse/document.h"
#include "entparse/game.h"
#include "qbsp/options.h"

namespace quatmap::qbsp {

struct Enclosure;

struct Result {
  bsp::Bsp bsp;                            // Playable even if the map leaks.
  std::optional<bsp::PortalFile> portals;  // Only for a sealed map.
  std::optional<Diagnostic> leak;          // Not yet reported, so that it can be the last word.
  std::vector<Vec3> leak_line;             // From an entity to the void.
  std::vector<Vec3> areaportal_line;       // Round the first areaportal that separates nothing.
  std::vector<Path> external_maps;
  std::shared_ptr<const Enclosure> enclosure;  // For `recompile_entities`.
};

/// Throws InputError for a map that cannot be compiled. A leak is a result.
[[nodiscard]] Result compile(const entparse::Document& map, const assets::Textures& textures,
                             const entparse::Game& game, const Options& options, Log& log);

/// The entity lump that `compile` would write for `map`, which differs only in point entities from
/// the map of `earlier`. Nothing if that changes which space is inside, or if `earlier` leaked.
[[nodiscard]] std::optional<std::string> recompile_entities(const Result& earlier,
                                                            const entparse::Document& map,
                                                            const assets::Textures& textures,
                                                            const entparse::Game& game,
                                                            const Options& options, Log& log);

/// `bsp`, from any compiler, with the entities of `map`. Throws InputError if its brush models or
/// areaportals are no longer the map's.
[[nodiscard]] bsp::Bsp update_entities(bsp::Bsp bsp, const entparse::Document& map,
                                       const assets::Textures& textures, const entparse::Game& game,
                                       const Options& options, Log& log);

}  // namespace quatmap::qbsp
