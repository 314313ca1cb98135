// The ways that a map can be played, each of which spawns its own set of entities.
#pragma once

#include <string>

#include "entparse/lint/linter.h"

namespace quatmap::entparse {

/// One bit each for easy, medium and hard, the same in coop, and deathmatch.
using Modes = unsigned;

namespace modes {
inline constexpr int kCount = 7;
inline constexpr Modes kSingle = 07, kCoop = 070, kDeathmatch = 0100;
}  // namespace modes

/// Those in which the game keeps the entity.
[[nodiscard]] Modes modes_of(const Subject& subject, const Game& game);

/// Those that the map is made for, by its start points and its monsters.
[[nodiscard]] Modes played_modes(const Linter& linter);

/// Such as " on easy and in deathmatch", or nothing if `some` is all of `played`.
[[nodiscard]] std::string describe(Modes some, Modes played);

}  // namespace quatmap::entparse
