// A map as the compiler sees it, once editor layers, external maps, groups and regions are
// resolved.
#pragma once

#include <memory>
#include <vector>

#include "assets/textures.h"
#include "entparse/game.h"
#include "qbsp/level/brush.h"
#include "qbsp/options.h"

namespace quatmap::qbsp {

/// An entity, with its brushes where the editor showed them.
struct Item {
  entparse::Entity keys;
  std::vector<Brush> brushes;
  std::optional<Vec3> pivot;
  bool is_brush_entity = false;  // Even if no brush of it is left.
  Source source;
};

struct Level {
  std::vector<Item> items;                                         // The world first.
  std::vector<entparse::Entity> groups;                            // See bsp/face_groups.h.
  std::vector<std::unique_ptr<entparse::Document>> external_maps;  // Brushes point into them.
};

/// Reports what lint finds, and throws InputError if any of that stops a compile.
[[nodiscard]] Level read_level(const entparse::Document& document, const assets::Textures& textures,
                               const entparse::Game& game, const Options& options, Log& log);

}  // namespace quatmap::qbsp
