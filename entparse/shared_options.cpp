// Apart from Workspace, so that a program with no use for assets does not load their libraries.
#include "base/parallel.h"
#include "entparse/workspace.h"

namespace quatmap::entparse {

void add_shared_options(cli::Command& command, SharedOptions& options) {
  command.options.push_back(
      {"game", "NAME", "baseq2 (default), ctf, xatrix, rogue, rerelease or quat",
       [&options](cli::Words words) { options.game = game_named(words[0]).name; }});
  command.option("threads", "N", options.threads, "Threads to use (default: one for each core)");
  command.option("basedir", "DIR", options.folders.base, "The base game's folder");
  command.option("moddir", "DIR", options.folders.mod, "The mod's folder");
  command.option("gamedir", "DIR", options.folders.game, "Either of those, or the installation");
  command.option("path", "DIR", options.folders.extra, "A folder to search before those");
  command.option("allow", "RULE", options.console.allowed_rules,
                 "Do not report this rule, nor fail on it");
  command.flag("quiet", options.console.quiet, "Print only warnings and errors");
  command.flag("verbose", options.console.verbose, "Print more");
}

void set_action(cli::Command& command, const SharedOptions& options, std::function<int()> action) {
  command.action = [&options, action = std::move(action)] {
    int exit_code = 0;
    with_threads(options.threads, [&] { exit_code = action(); });
    return exit_code;
  };
}

}  // namespace quatmap::entparse
