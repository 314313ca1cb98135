// Angle keys, quaternions and the sky.
#include <fmt/core.h>

#include "base/text.h"
#include "entparse/lint/linter.h"
#include "entparse/sky.h"
#include "quat/rotation.h"

namespace quatmap::entparse {
namespace {

void check_quat(Linter& linter, const Subject& subject, const QuatKey& key) {
  if (!key.invalid()) return;
  linter
      .report("orientation-invalid", subject,
              fmt::format("{} {} is no rotation", key.pair->key, in_quotes(key.pair->value)),
              "write four finite numbers \"x y z w\", not all zero")
      .at(*key.pair);
}

void check_spelling(Linter& linter, const Subject& subject) {
  const Orientation& read = subject.orientation;
  if (read.use == AngleUse::kIgnored) return;
  const Pair* key = read.legacy;
  if (read.malformed()) {
    linter
        .report("orientation-malformed", subject,
                fmt::format("{} {} cannot be read as it stands", key->key, in_quotes(key->value)),
                equal_ignoring_case(key->key, "angle")    ? "write one number, the yaw"
                : equal_ignoring_case(key->key, "angles") ? "write \"pitch yaw roll\""
                                                          : "write \"yaw pitch roll\"")
        .at(*key);
  } else if (key != nullptr && !linter.is_map() && equal_ignoring_case(key->key, "angle") &&
             split_words(key->value).size() > 1) {
    linter
        .report("orientation-malformed", subject,
                fmt::format("a stock game takes the first number of angle {} for the yaw",
                            in_quotes(key->value)),
                "call the key angles")
        .at(*key);
  }
  const Pair* mangle = subject.entity.find("mangle");
  if (mangle != nullptr && key == nullptr && read.use != AngleUse::kLightAim &&
      subject.kind != nullptr) {
    linter
        .report("orientation-malformed", subject,
                "the game does not read mangle, which only aims lights, as \"yaw pitch roll\"",
                "write angles \"pitch yaw roll\"")
        .at(*mangle);
  }
}

void check_staleness(Linter& linter, const Subject& subject) {
  const Orientation& read = subject.orientation;
  const Conventions conventions = linter.conventions;
  if (read.stale()) {
    linter
        .report("orientation-stale", subject,
                fmt::format("_quat disagrees with {} {}, which wins", read.legacy->key,
                            in_quotes(read.legacy->value)),
                "remove one of them")
        .at(*read.stored.pair)
        .fixed_by([conventions](Entity& entity) { add_quat(entity, conventions); });
  }
}

void check_conflict(Linter& linter, const Subject& subject) {
  const Orientation& read = subject.orientation;
  const Pair* angle = subject.entity.find("angle");
  const Pair* angles = subject.entity.find("angles");
  if (angle == nullptr || angles == nullptr || !read.angles) return;
  if (read.use == AngleUse::kIgnored || read.use == AngleUse::kLightAim) return;
  Entity loser = subject.entity;
  loser.erase(read.legacy->key);
  const auto other = orientation_of(loser, linter.conventions).meant;
  if (other && read.meant ? same_pose(*other, *read.meant) : !other && !read.meant) return;
  linter
      .report("orientation-conflict", subject,
              fmt::format("angle {} disagrees with angles {}, and {} wins", in_quotes(angle->value),
                          in_quotes(angles->value), read.legacy->key),
              "remove one of them")
      .at(read.legacy == angle ? *angles : *angle);
}

bool is_right_angle(double degrees) { return std::fmod(degrees, 90) == 0; }

void check_meaning(Linter& linter, const Subject& subject) {
  const Orientation& read = subject.orientation;
  const auto rotation = read.rotation();
  if (subject.is(trait::kNeedsDirection) && !rotation && subject.entity.text("target").empty()) {
    linter.report("direction-missing", subject,
                  "with no direction, this stops players instead of pushing them",
                  "set angle: 360 is east and -1 is up");
  }
  if (subject.kind == nullptr || !read.angles || read.use != AngleUse::kPose) return;
  const Vec3 angles = *read.angles;
  const std::string key = fmt::format("{} {}", read.legacy->key, in_quotes(read.legacy->value));
  if (subject.is(trait::kAxialYaw)) {
    const bool square =
        is_right_angle(angles.x) && is_right_angle(angles.y) && is_right_angle(angles.z);
    if (square && (!subject.is(trait::kExactYaw) || (angles.y >= 0 && angles.y < 360))) return;
    linter
        .report("secret-door-angle", subject, fmt::format("a secret door does not work at {}", key),
                "use 0, 90, 180 or 270")
        .at(*read.legacy);
  } else if (is_vertical_code(angles)) {
    const bool up = angles.y == -1;
    linter
        .report("orientation-not-vertical", subject,
                fmt::format("{} does not mean {} on {}; it is only a yaw", key, up ? "up" : "down",
                            subject.classname()),
                fmt::format("write angles \"{} 0 0\" to tilt it, or remove the key", up ? -90 : 90))
        .at(*read.legacy);
  } else if (std::fmod(angles.z, 180) != 0 &&
             !subject.is(trait::kBrush | trait::kStart | trait::kMarker)) {
    linter
        .report("orientation-roll", subject, "engines disagree on which way a model rolls",
                "check it in each engine that you ship for")
        .at(*read.legacy);
  }
}

void check_sky_spelling(Linter& linter, const Subject& subject) {
  const Game& game = linter.game;
  const Sky sky = sky_of(subject.entity, game);
  check_quat(linter, subject, sky.stored);
  check_quat(linter, subject, sky.axis_pose);
  if (sky.invalid()) return;
  if (sky.stale()) {
    linter
        .report("orientation-stale", subject, "_skyquat disagrees with skyaxis, which wins",
                "remove _skyquat")
        .at(*sky.stored.pair)
        .fixed_by([&game](Entity& entity) { add_sky_quat(entity, game); });
  }
  if (sky.malformed()) {
    linter
        .report("orientation-malformed", subject,
                fmt::format("{} {} is neither an axis nor a pose", sky.spin_key->key,
                            in_quotes(sky.spin_key->value)),
                sky.spins ? "write three numbers, such as \"0 0 1\"" : "remove it")
        .at(*sky.spin_key);
  }
}

void check_sky_axis(Linter& linter, const Subject& subject) {
  const Sky sky = sky_of(subject.entity, linter.game);
  // A target_sky keeps the world's axis unless it has its own.
  if (sky.invalid() || !sky.spins || (subject.index != 0 && sky.spin_key == nullptr)) return;
  Vec3 axis = sky.spin_axis.value_or(sky.axis_pose.value.value_or(Quat{}).vector());
  if (sky.malformed()) axis = *subject.entity.vector(sky.spin_key->key);
  if (axis != Vec3{}) return;
  linter
      .report("sky-no-axis", subject, "the sky spins, but about no axis",
              "set skyaxis, such as \"0 0 1\"")
      .at(*subject.entity.find("skyrotate"));
}

}  // namespace

void check_spellings(Linter& linter) {
  for (const Subject& subject : linter.subjects) {
    check_quat(linter, subject, subject.orientation.stored);
    check_spelling(linter, subject);
    check_staleness(linter, subject);
    if (has_sky_keys(subject.entity)) check_sky_spelling(linter, subject);
  }
}

void check_orientations(Linter& linter) {
  check_spellings(linter);
  for (const Subject& subject : linter.subjects) {
    check_conflict(linter, subject);
    check_meaning(linter, subject);
    if (has_sky_keys(subject.entity)) check_sky_axis(linter, subject);
  }
}

}  // namespace quatmap::entparse
