// What each rotator of a map will do in a game.
#pragma once

#include <optional>
#include <span>
#include <string>
#include <vector>

#include "entparse/game.h"
#include "entparse/level.h"
#include "quat/motion.h"

namespace quatmap::entparse {

struct SpinFrame {
  double time = 0;
  quat::Rotator::State state{};
  double speed = 0;  // About the report's axis.
  Quat orientation;
};

struct SpinReport {
  int entity = 0;
  int line = 0;
  std::string_view classname;
  std::string targetname;
  std::optional<Vec3> pivot;
  Vec3 axis;                           // In the world; the turn about it is right-handed.
  std::optional<double> swept_radius;  // Unknown without geometry.
  double speed = 0;                    // Degrees a second.
  double seconds_to_full_speed = 0;
  double seconds_to_stop = 0;
  std::vector<SpinFrame> frames;
};

inline constexpr double kLongestSpinSeconds = 600;

/// One for each func_rotating and func_door_rotating. Given the times at which it is triggered, a
/// func_rotating also gets its frames, until it settles after the last.
[[nodiscard]] std::vector<SpinReport> report_spins(const Level& level, const Game& game,
                                                   std::span<const double> toggles = {});

[[nodiscard]] std::string_view name_of(quat::Rotator::State state);

}  // namespace quatmap::entparse
