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
  std::vector<Path> definitions;  // Of a mod's entities, for lint.
  bool strict = false;            // Whether lint fails on warnings.
};

void add_shared_options(cli::Command& command, SharedOptions& options);

/// Makes `action` the command's, to run on as many threads as `options` come to ask for.
void set_action(cli::Command& command, const SharedOptions& options, std::function<int()> action);

/// What a program needs to work on one file, by its options and its project's quatmap.json.
struct Workspace {
  Workspace(const SharedOptions& given, const Path& file);

  const SharedOptions options;
  const Game& game;
  cli::Console log;
  assets::Textures textures;
};

}  // namespace quatmap::entparse
