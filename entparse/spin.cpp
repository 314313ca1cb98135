#include "entparse/spin.h"

#include "entparse/orientation.h"
#include "entparse/rotator.h"
#include "quat/rotation.h"

namespace quatmap::entparse {
namespace {

using State = quat::Rotator::State;

/// A time between two frames belongs to the later one.
double frames_in(double seconds, const Game& game) {
  constexpr double kRounding = 1e-4;
  return std::max(std::ceil(seconds / game.frame_seconds - kRounding), 0.0);
}

double ramp_seconds(double speed, double ramp, const Game& game) {
  return ramp > 0 ? frames_in(speed / ramp, game) * game.frame_seconds : 0;
}

std::vector<SpinFrame> frames_of(quat::Rotator rotator, bool start_on,
                                 std::span<const double> toggles, const Game& game) {
  std::vector<SpinFrame> frames;
  if (start_on) rotator.toggle();
  const double last = frames_in(std::ranges::max(toggles), game);
  for (int frame = 0; frame * game.frame_seconds <= 2 * kLongestSpinSeconds; ++frame) {
    for (const double toggle : toggles) {
      const bool heeded = game.ramp.reversible || rotator.state() != State::kDecelerating;
      if (frames_in(toggle, game) == frame && heeded) rotator.toggle();
    }
    frames.push_back({frame * game.frame_seconds, rotator.state(), rotator.speed(),
                      quat::canonical(rotator.orientation())});
    if (frame > last &&
        (rotator.state() == State::kStopped || rotator.state() == State::kFullSpeed)) {
      break;
    }
    rotator.step(game.frame_seconds);
  }
  return frames;
}

Vec3 without_noise(Vec3 axis) {
  for (int i = 0; i < 3; ++i) {
    if (std::abs(axis[i]) < tolerance::kParallel) axis[i] = 0;
  }
  return axis;
}

}  // namespace

std::vector<SpinReport> report_spins(const Level& level, const Game& game,
                                     std::span<const double> toggles) {
  std::vector<SpinReport> reports;
  for (int index = 0; index < std::ssize(level.document.entities); ++index) {
    const Entity& entity = level.document.entities[index];
    const EntityClass* kind = game.find_class(entity.classname());
    if (kind == nullptr || kind->spin.kind == Spin::Kind::kNone) continue;
    const Orientation read = orientation_of(entity, {game, level.document.syntax});
    const RotatorKeys keys =
        rotator_keys(entity, *kind,
                     read.angles.value_or(quat::to_euler(read.rotation().value_or(Quat{}))), game);
    const double speed = std::abs(keys.speed);
    SpinReport& report = reports.emplace_back(
        SpinReport{.entity = index,
                   .line = entity.line,
                   .classname = kind->name,
                   .targetname = std::string(entity.text("targetname")),
                   .pivot = level.pivot(index),
                   .axis = without_noise(keys.axis()),
                   .speed = speed,
                   .seconds_to_full_speed = ramp_seconds(speed, keys.accel, game),
                   .seconds_to_stop = ramp_seconds(speed, keys.decel, game)});
    if (const std::vector<Vec3> corners = level.corners(index); !corners.empty()) {
      report.swept_radius = swept_radius(corners, report.pivot.value_or(Vec3{}), keys);
    }
    if (toggles.empty() || kind->spin.kind != Spin::Kind::kEndless) continue;
    const quat::Rotator rotator(
        {quat::from_euler(keys.angles), report.axis, speed, keys.accel, keys.decel});
    report.frames =
        frames_of(rotator, (spawnflags_of(entity) & Spin::kStartOn) != 0, toggles, game);
  }
  return reports;
}

std::string_view name_of(State state) {
  constexpr std::array kNames{"stopped", "accelerating", "full speed", "decelerating"};
  return kNames[static_cast<int>(state)];
}

}  // namespace quatmap::entparse
