#pragma once

#include "qbsp/level/level.h"

namespace quatmap::qbsp {

/// Replaces each misc_external_map by the brushes and entities of the map that it names, scaled,
/// turned and moved into place.
void import_external_maps(Level& level, const assets::Textures& textures,
                          const entparse::Game& game, Log& log);

}  // namespace quatmap::qbsp
