#pragma once

#include <vector>

#include "entparse/edit.h"
#include "entparse/game.h"

namespace quatmap::entparse {

enum class Spelling {
  kUnchanged,
  kQuat,    // Quaternions beside the legacy keys.
  kAngles,  // `angles` in the place of `angle`.
  kLegacy,  // No quaternions.
};

struct ConvertOptions {
  Spelling to = Spelling::kUnchanged;
  const Game* game = &default_game();
  const Game* from_game = nullptr;  // The game that the rotators' ramps were written for.
};

struct Conversion {
  std::vector<Splice> splices;
  int entities_changed = 0;
  std::vector<Diagnostic> diagnostics;  // For values left alone or overruled.
};

/// Throws InputError if the change alone would take a lump past the game's limit.
[[nodiscard]] Conversion convert(const Document& document, const ConvertOptions& options);

}  // namespace quatmap::entparse
