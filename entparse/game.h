// The games that a map can be built for.
#pragma once

#include <cstddef>
#include <cstdint>
#include <span>
#include <string_view>

#include "entparse/entity_class.h"

namespace quatmap::entparse {

/// How a game reads `accel` and `decel` on a func_rotating.
struct RampDialect {
  double per_second = 0;    // Degrees a second squared for each unit. 0: the keys are ignored.
  std::uint32_t flag = 0;   // The spawnflag that turns ramps on; 0 if they need none.
  double when_missing = 0;  // What a missing or zero key means. 0 is no ramp.
  bool reversible = false;  // Whether a trigger speeds it up again while it slows.
  bool on_doors = false;    // Whether a rotating door gains `accel` each frame too.
};

enum class SkyDialect {
  kSpin,       // `skyaxis` and `skyrotate` can only spin the sky.
  kFixedTurn,  // With `skyautorotate 0` they hold it at an angle.
  kPose,       // `skyaxis` is a quaternion.
};

struct EngineLimits {
  std::size_t entity_bytes = 262'143;  // With the final NUL.
  std::size_t token_bytes = 127;
  std::size_t edicts = 1024;
  std::size_t models = 256;
  std::size_t areaportals = 127;
};

struct Game {
  std::string_view name;
  GameSet id = 0;
  double frame_seconds = 0.1;
  RampDialect ramp;
  SkyDialect sky = SkyDialect::kSpin;
  bool angle_key_directs_triggers = false;  // Even if its value is zero.
  bool frees_stuck = false;                 // Whether it moves a box out of a wall by itself.
  std::uint32_t not_coop_flag = 0;
  std::uint32_t coop_only_flag = 0;
  EngineLimits limits;

  /// Null for a class that the game lacks. Letter case is ignored here, though not by the games.
  [[nodiscard]] const EntityClass* find_class(std::string_view classname) const;

  /// Whether the game spawns an entity with this key and does not complain.
  [[nodiscard]] bool knows_key(std::string_view key) const;
  [[nodiscard]] std::vector<std::string_view> keys() const;
};

/// baseq2, the default, comes first.
[[nodiscard]] std::span<const Game> all_games();
[[nodiscard]] inline const Game& default_game() { return all_games().front(); }

/// Null if there is no such game.
[[nodiscard]] const Game* find_game(std::string_view name);

/// Throws UsageError, with the choices, if there is no such game.
[[nodiscard]] const Game& game_named(std::string_view name);

enum class KeyType { kText, kInteger, kNumber, kVector };

/// How the games that know `key` read its value.
[[nodiscard]] KeyType type_of_key(std::string_view key);

}  // namespace quatmap::entparse
