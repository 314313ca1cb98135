// The options that all five programs share, and what they set up for one input file.
#pragma once

#include <optional>
#include <string>

#include "assets/textures.h"
#include "cli/command.h"
#include "cli/console.h"
#include "entparse/game.h"

namespace quatmap::entparse {

struct SharedOptions {
  std::optional<std::string> game;
  int threads = 0;
  assets::Folders folders;
  cli::ConsoleOptions console;
};

void add_shared_options(cli::Command& command, SharedOptions& options);

/// Makes `action` the command's, to run on as many threads as `options` come to ask for.
void set_action(cli::Command& command, const SharedOptions& options, std::function<int()> action);

/// What a program needs to work on one file.
struct Workspace {
  Workspace(const SharedOptions& options, const Path& file);

  const Game& game;
  cli::Console log;
  assets::Textures textures;
};

}  // namespace quatmap::entparse
