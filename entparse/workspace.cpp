#include "entparse/workspace.h"

namespace quatmap::entparse {

Workspace::Workspace(const SharedOptions& options, const Path& file)
    : game(options.game ? game_named(*options.game) : default_game()),
      log(options.console),
      textures(assets::SearchPath(assets::game_folders(file, options.folders))) {}

}  // namespace quatmap::entparse
