#include "quat/motion.h"

#include "quat/blend.h"
#include "quat/rotation.h"

namespace quatmap::quat {
namespace {

/// Ten steps of a tenth must make a whole, even where the tenth was a float.
constexpr double kStepRounding = 1e-4;

}  // namespace

void Rotator::toggle() {
  const bool stopping = state_ == State::kAccelerating || state_ == State::kFullSpeed;
  if (stopping) {
    state_ = settings_.decel > 0 && pace_ > 0 ? State::kDecelerating : State::kStopped;
    if (state_ == State::kStopped) pace_ = 0;
  } else {
    state_ = settings_.accel > 0 ? State::kAccelerating : State::kFullSpeed;
    if (state_ == State::kFullSpeed) pace_ = std::abs(settings_.speed);
  }
}

void Rotator::step(double seconds) {
  turned_ = std::fmod(turned_ + speed() * seconds, 720);
  if (state_ == State::kAccelerating) {
    approach(std::abs(settings_.speed), settings_.accel * seconds, State::kFullSpeed);
  } else if (state_ == State::kDecelerating) {
    approach(0, settings_.decel * seconds, State::kStopped);
  }
}

void Rotator::approach(double goal, double change, State on_arrival) {
  if (std::abs(goal - pace_) > change * (1 + kStepRounding)) {
    pace_ += std::copysign(change, goal - pace_);
  } else {
    pace_ = goal;
    state_ = on_arrival;
  }
}

double Rotator::speed() const { return settings_.speed < 0 ? 0 - pace_ : pace_; }

Quat Rotator::orientation() const {
  return from_axis_angle({turned_, settings_.axis}) * settings_.start;
}

void SpinningSky::set_pose(const Quat& pose, double seconds) {
  from_ = orientation();
  pose_ = pose;
  blend_seconds_ = std::max(seconds, 0.0);
  elapsed_ = 0;
}

void SpinningSky::step(double seconds) { elapsed_ += seconds; }

Quat SpinningSky::orientation() const {
  if (elapsed_ < blend_seconds_) return slerp(from_, pose_, elapsed_ / blend_seconds_);
  return from_axis_angle({rate_ * (elapsed_ - blend_seconds_), axis_}) * pose_;
}

}  // namespace quatmap::quat
