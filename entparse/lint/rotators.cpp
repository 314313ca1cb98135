// Rotators' flags, ramps and sweeps, and turrets.
#include <fmt/core.h>

#include <map>

#include "base/text.h"
#include "entparse/lint/linter.h"
#include "entparse/rotator.h"

namespace quatmap::entparse {
namespace {

constexpr double kLinkMargin = 2;  // The loader and the server each add a unit to the bounds.
constexpr double kPlayerRadius = 16;

/// Whether the model's shape speaks for a turn about `axis`, 0 or 1, rather than about Z.
bool suits_axis(const Box& bounds, Spin::Kind kind, int axis) {
  if (bounds.empty()) return false;
  const Vec3 size = bounds.size();
  // A hatch lies flat; a fan is thinnest along its shaft.
  return size[kind == Spin::Kind::kDoor ? 2 : axis] <= std::min({size.x, size.y, size.z});
}

void check_axis_flags(Linter& linter, const Subject& subject, const Box& bounds) {
  const Spin& spin = subject.kind->spin;
  const std::uint32_t flags = spawnflags_of(subject.entity);
  const std::uint32_t own = flags & (spin.x_axis | spin.y_axis);
  if (own == (spin.x_axis | spin.y_axis)) {
    linter.report("rotator-axis-flags", subject, "both X_AXIS and Y_AXIS are set, and X wins",
                  fmt::format("clear spawnflag {} or {}", spin.x_axis, spin.y_axis));
  }
  if (own != 0) return;
  const EntityClass& other = *linter.game.find_class(
      spin.kind == Spin::Kind::kDoor ? "func_rotating" : "func_door_rotating");
  const int axis = flagged_axis(subject.entity, other.spin);
  if (axis == 2 || !suits_axis(bounds, spin.kind, axis)) return;
  linter.report(
      "rotator-axis-flags", subject,
      fmt::format("spawnflag {} is {}_AXIS only on {}, so this turns about Z",
                  axis == 0 ? other.spin.x_axis : other.spin.y_axis, "XY"[axis], other.name),
      fmt::format("use {} for that axis", axis == 0 ? spin.x_axis : spin.y_axis));
}

void check_link_box(Linter& linter, const Subject& subject, std::span<const Vec3> corners) {
  const auto pivot = linter.level.pivot(subject.index);
  if (!pivot || corners.empty()) return;
  const Box bounds = Box::around(corners).moved(-*pivot);
  const double half = max_component(max(-bounds.low, bounds.high)) + kLinkMargin;
  const double radius =
      swept_radius(corners, *pivot,
                   rotator_keys(subject.entity, *subject.kind,
                                subject.orientation.angles.value_or(Vec3{}), linter.game));
  if (radius - half <= kPlayerRadius) return;
  linter.report(
      "rotator-link-box", subject,
      fmt::format(
          "its corners sweep {:.0f} units, but the server sees collisions only within {:.0f}",
          radius, half),
      fmt::format("add a small non-solid brush {:.0f} units from the pivot along an axis", radius));
}

void check_door(Linter& linter, const Subject& door) {
  const double distance = door.entity.number("distance").value_or(0);
  if (std::trunc(distance) == 0) {
    linter.report("rotator-distance", door,
                  "this door has no distance, so it turns by 90 with a complaint",
                  "set distance to the degrees that it opens");
  } else if (std::trunc(distance) != distance) {
    linter
        .report("rotator-distance", door,
                fmt::format("distance {} is cut to {}", format_number(distance),
                            format_number(std::trunc(distance))),
                "use whole degrees")
        .at(*door.entity.find("distance"));
  }
  const Orientation& read = door.orientation;
  if (read.use == AngleUse::kIgnored && read.angles && *read.angles != Vec3{} &&
      *read.angles != Vec3{0, 360, 0}) {
    linter
        .report("rotator-angle-ignored", door,
                fmt::format("the game clears {} on a rotating door", read.legacy->key),
                "remove it; the spawnflags choose the axis and the way")
        .at(*read.legacy);
  }
}

void check_ramp_values(Linter& linter, const Subject& subject) {
  const Game& game = linter.game;
  const double accel = subject.entity.number("accel").value_or(0);
  const double decel = subject.entity.number("decel").value_or(0);
  const auto unsafe = [&](const char* message, const char* mend) {
    linter.report("rotator-ramp-unsafe", subject, message, mend);
  };
  if (game.ramp.when_missing > 0) {
    if (accel < 0) unsafe("with a negative accel it never gets going", "make accel positive");
    if (decel < 0) unsafe("with a negative decel it speeds up for ever", "make decel positive");
  } else if (!subject.entity.text("targetname").empty()) {
    if (accel > 0 && decel <= 0) {
      unsafe("with accel but no decel, stopping it while it speeds up can kill the server",
             "set decel too");
    } else if (decel > 0 && accel <= 0) {
      unsafe("with decel but no accel, it may never stop", "set accel too");
    } else if (decel > 0 && subject.entity.number("speed").value_or(0) < 0) {
      unsafe("with decel and a negative speed, it may never stop",
             "use a positive speed and REVERSE");
    }
  }
  const RotatorKeys keys = rotator_keys(subject.entity, *subject.kind, {}, game);
  const double steepest = std::abs(keys.speed) / game.frame_seconds;
  for (const auto& [key, ramp] : {std::pair{"accel", keys.accel}, {"decel", keys.decel}}) {
    if (ramp <= steepest || !subject.entity.has(key)) continue;
    linter
        .report(
            "rotator-ramp-steep", subject,
            fmt::format("one frame of {} is more than the whole speed, so there is no ramp", key),
            fmt::format("keep it under {}", format_number(steepest / game.ramp.per_second)))
        .at(*subject.entity.find(key));
  }
}

void check_ramps(Linter& linter, const Subject& subject) {
  const Game& game = linter.game;
  const bool door = subject.kind->spin.kind == Spin::Kind::kDoor;
  if (!door && ramps(subject.entity, game)) return check_ramp_values(linter, subject);
  const auto is_set = [&](const char* key) { return subject.entity.number(key).value_or(0) != 0; };
  const char* key = is_set("accel") ? "accel" : is_set("decel") ? "decel" : nullptr;
  if (door) {
    if (key == nullptr || (game.ramp.on_doors && is_set("accel"))) return;
    linter
        .report("rotator-ramp-ignored", subject,
                fmt::format("{} ignores {} on a rotating door", game.name, key), "remove it")
        .at(*subject.entity.find(key));
    return;
  }
  const std::string mend = game.ramp.flag != 0 ? fmt::format("set spawnflag {}", game.ramp.flag)
                                               : "remove it, or choose the game with --game";
  for (const Game& other : all_games()) {
    if ((spawnflags_of(subject.entity) & other.ramp.flag) == 0) continue;
    linter.report("rotator-ramp-ignored", subject,
                  fmt::format("spawnflag {} turns ramps on in {}, but not in {}", other.ramp.flag,
                              other.name, game.name),
                  mend);
    return;
  }
  if (key == nullptr) return;
  linter
      .report("rotator-ramp-ignored", subject,
              fmt::format("{} ignores {} on this func_rotating", game.name, key), mend)
      .at(*subject.entity.find(key));
}

void check_breach(Linter& linter, const Subject& breach) {
  if (breach.entity.text("team").empty()) {
    linter.report("rotator-turret", breach, "a turret_breach with no team crashes the game",
                  "give it and its base the same team");
  }
  if (breach.entity.text("target").empty() || linter.named(breach.entity.text("target")).empty()) {
    linter.report("rotator-turret", breach, "this turret has no muzzle",
                  "make it target an info_notnull at the end of the barrel");
  }
}

void check_turrets(Linter& linter) {
  std::map<std::string_view, Vec3> pivots;  // By team.
  for (const Subject& breach : linter.subjects) {
    if (!breach.is(trait::kTurret)) continue;
    check_breach(linter, breach);
    const auto pivot = linter.level.pivot(breach.index);
    if (pivot && !breach.entity.text("team").empty()) {
      pivots.emplace(breach.entity.text("team"), *pivot);
    }
  }
  for (const Subject& mate : linter.subjects) {
    const auto found =
        mate.is(trait::kTurnsModel) ? pivots.find(mate.entity.text("team")) : pivots.end();
    if (found == pivots.end()) continue;
    const Vec3 offset = linter.level.pivot(mate.index).value_or(found->second) - found->second;
    if (std::hypot(offset.x, offset.y) <= 1) continue;
    linter.report("rotator-turret", mate,
                  "this turns with a turret_breach, but about another point",
                  fmt::format("put its pivot above or below {}", rounded(found->second)));
  }
}

}  // namespace

void check_rotators(Linter& linter) {
  check_turrets(linter);
  for (const Subject& subject : linter.subjects) {
    if (subject.kind == nullptr || subject.kind->spin.kind == Spin::Kind::kNone) continue;
    const std::vector<Vec3> corners = linter.level.corners(subject.index);
    check_axis_flags(linter, subject, Box::around(corners));
    check_link_box(linter, subject, corners);
    check_ramps(linter, subject);
    if (subject.kind->spin.kind == Spin::Kind::kDoor) {
      check_door(linter, subject);
    } else if (subject.kind->waits.holds(subject.entity) &&
               subject.entity.text("targetname").empty()) {
      linter.report("rotator-never-moves", subject, "nothing can start this func_rotating",
                    "set START_ON (spawnflag 1), or give it a targetname");
    }
  }
}

}  // namespace quatmap::entparse
