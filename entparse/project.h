#pragma once

#include "entparse/workspace.h"

namespace quatmap::entparse {

/// The nearest quatmap.json beside or above `file`.
[[nodiscard]] std::optional<Path> find_project_file(const Path& file);

/// `options`, with what they leave open taken from the nearest quatmap.json beside or above
/// `file`. Throws InputError if that cannot be read.
[[nodiscard]] SharedOptions with_project(SharedOptions options, const Path& file);

/// Throws UsageError if there is no such game.
[[nodiscard]] const Game& game_of(const SharedOptions& options);

}  // namespace quatmap::entparse
