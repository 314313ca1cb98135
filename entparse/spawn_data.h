// The last step from a map's entities to a BSP's.
#pragma once

#include <string>
#include <vector>

#include "base/log.h"
#include "entparse/game.h"
#include "quat/quat.h"

namespace quatmap::entparse {

/// The entities of the .map `file`, each with `_quat` or `_skyquat` beside one legacy key. If those
/// keys alone would take the lump past the game's limit, they are left out with a warning. Keys
/// that cannot be read stay as they are; `lint` reports them.
[[nodiscard]] std::vector<Entity> with_spawn_data(std::vector<Entity> entities, const Game& game,
                                                  const std::string& file, Log& log);

/// Mends the angles, direction or spin axis of a map's entity whose brushes and origin the caller
/// turns by `rotation`.
void turn_entity(Entity& entity, const Quat& rotation, const Game& game);

}  // namespace quatmap::entparse
