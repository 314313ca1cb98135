#include "entparse/rotator.h"

#include "base/text.h"
#include "entparse/orientation.h"
#include "quat/rotation.h"

namespace quatmap::entparse {
namespace {

constexpr double kDefaultSpeed = 100;

double speed_of(const Entity& entity) {
  const double speed = entity.number("speed").value_or(0);
  return speed != 0 ? speed : kDefaultSpeed;
}

/// Degrees a second squared, or 0 for no ramp.
double ramp_of(const Entity& entity, std::string_view key, const RampDialect& dialect) {
  const double value = entity.number(key).value_or(0);
  return std::max(value != 0 ? value : dialect.when_missing, 0.0) * dialect.per_second;
}

}  // namespace

// The game adds to one Euler angle, whose axis is carried round by the angles outside it.
Vec3 RotatorKeys::axis() const {
  const Vec3 outer{flagged_axis == 0 ? angles.x : 0, angles.y, 0};
  return quat::rotate(quat::from_euler(outer), unit_vector(flagged_axis)) * (speed < 0 ? -1 : 1);
}

int flagged_axis(const Entity& entity, const Spin& spin) {
  const std::uint32_t flags = spawnflags_of(entity);
  return (flags & spin.x_axis) != 0 ? 0 : (flags & spin.y_axis) != 0 ? 1 : 2;
}

bool ramps(const Entity& entity, const Game& game) {
  return game.ramp.per_second > 0 && (spawnflags_of(entity) & game.ramp.flag) == game.ramp.flag;
}

RotatorKeys rotator_keys(const Entity& entity, const EntityClass& kind, Vec3 angles,
                         const Game& game) {
  RotatorKeys keys{.flagged_axis = flagged_axis(entity, kind.spin), .speed = speed_of(entity)};
  if (kind.spin.kind == Spin::Kind::kDoor) {
    const double accel = entity.number("accel").value_or(0);
    if (game.ramp.on_doors && accel > 0 && accel != keys.speed) {
      keys.accel = accel / game.frame_seconds;
    }
    if (entity.integer("distance").value_or(0) < 0) keys.speed = -keys.speed;
  } else {
    keys.angles = angles;
    if (ramps(entity, game)) {
      keys.accel = ramp_of(entity, "accel", game.ramp);
      keys.decel = ramp_of(entity, "decel", game.ramp);
    }
  }
  if ((spawnflags_of(entity) & Spin::kReverse) != 0) keys.speed = -keys.speed;
  return keys;
}

Quat starting_turn(const Entity& entity) {
  const EntityClass* kind = find_class(entity.classname(), games::kAll);
  if (kind == nullptr) return {};
  const std::uint32_t flags = spawnflags_of(entity);
  if (kind->spin.kind == Spin::Kind::kDoor) {
    if ((flags & Spin::kStartOn) == 0) return {};
    const int distance = entity.integer("distance").value_or(0);
    const double degrees =
        (distance != 0 ? distance : 90) * ((flags & Spin::kReverse) != 0 ? -1.0 : 1.0);
    return quat::from_axis_angle({degrees, unit_vector(flagged_axis(entity, kind->spin))});
  }
  if (!kind->is(trait::kTurnsModel)) return {};
  const Conventions conventions{default_game(), Syntax::kLump};
  const Orientation orientation = orientation_of(entity, conventions);
  return orientation.angles ? quat::from_euler(*orientation.angles)
                            : orientation.stored.value.value_or(Quat{});
}

double swept_radius(std::span<const Vec3> corners, Vec3 pivot, const RotatorKeys& keys) {
  const Vec3 axis = quat::rotate(conjugate(quat::from_euler(keys.angles)), keys.axis());
  double radius = 0;
  for (const Vec3& corner : corners) radius = std::max(radius, length(cross(corner - pivot, axis)));
  return radius;
}

void translate_ramps(Entity& entity, const Game& from, const Game& to) {
  const EntityClass* kind = from.find_class(entity.classname());
  if (kind == nullptr || kind->spin.kind != Spin::Kind::kEndless) return;
  // One that has the other game's flag has been translated already.
  const std::uint32_t flags = spawnflags_of(entity);
  if (from.id == to.id || !ramps(entity, from) || (flags & to.ramp.flag) != 0) return;
  const RotatorKeys keys = rotator_keys(entity, *kind, {}, from);
  if (keys.accel == 0 && keys.decel == 0) return;
  for (const auto& [key, ramp] : {std::pair{"accel", keys.accel}, {"decel", keys.decel}}) {
    if (ramp > 0) {
      entity.set(key, format_number(ramp / to.ramp.per_second));
    } else if (to.ramp.when_missing > 0) {
      entity.set(key, format_number(std::abs(keys.speed)));  // All in one frame.
    }
  }
  entity.set("spawnflags", std::to_string((flags & ~from.ramp.flag) | to.ramp.flag));
}

}  // namespace quatmap::entparse
