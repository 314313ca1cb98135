// Things that turn over time. Both are plain data, so a game can save them by copying bytes.
#pragma once

#include "quat/quat.h"

namespace quatmap::quat {

/// Something that spins about a fixed axis, and takes time to start and to stop.
class Rotator {
 public:
  enum class State { kStopped, kAccelerating, kFullSpeed, kDecelerating };

  struct Settings {
    Quat start;
    Vec3 axis{0, 0, 1};  // In the world.
    double speed = 100;  // Degrees a second; negative runs backwards.
    double accel = 0;    // Degrees a second squared. 0 or less starts it at once.
    double decel = 0;    // Likewise for stopping.
  };

  /// It begins stopped.
  explicit Rotator(const Settings& settings) : settings_(settings) {}

  /// Slows it if it is running or speeding up, and otherwise speeds it up, from its present speed.
  void toggle();

  /// One frame, in the games' order: it turns at its present speed, and then the speed changes.
  void step(double seconds);

  [[nodiscard]] State state() const { return state_; }
  [[nodiscard]] double speed() const;
  [[nodiscard]] Quat orientation() const;

 private:
  void approach(double goal, double change, State on_arrival);

  Settings settings_;
  State state_ = State::kStopped;
  double pace_ = 0;  // The speed without its sign.
  double turned_ = 0;
};

/// A sky that spins, and can be sent to a new pose.
class SpinningSky {
 public:
  SpinningSky(const Quat& pose, Vec3 spin_axis, double degrees_a_second)
      : from_(pose), pose_(pose), axis_(spin_axis), rate_(degrees_a_second) {}

  /// Slerps from where it is now, and then resumes its spin.
  void set_pose(const Quat& pose, double seconds);

  void step(double seconds);

  [[nodiscard]] Quat orientation() const;

 private:
  Quat from_, pose_;
  Vec3 axis_;
  double rate_;
  double blend_seconds_ = 0;
  double elapsed_ = 0;
};

}  // namespace quatmap::quat
