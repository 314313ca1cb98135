#include "entparse/workspace.h"

#include "entparse/project.h"

namespace quatmap::entparse {

Workspace::Workspace(const SharedOptions& given, const Path& file)
    : options(with_project(given, file)),
      game(game_of(options)),
      log(options.console),
      textures(assets::SearchPath(assets::game_folders(file, options.folders))) {}

}  // namespace quatmap::entparse
