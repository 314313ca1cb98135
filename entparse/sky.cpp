#include "entparse/sky.h"

#include "base/text.h"
#include "quat/rotation.h"

namespace quatmap::entparse {
namespace {

void set_axis(Entity& entity, const Quat& pose) {
  entity.set_beside("_skyquat", "skyaxis", format_numbers(quat::to_axis_angle(pose).axis.array()));
}

void write_pose_dialect(Entity& entity, const Sky& sky) {
  const std::optional<Quat> pose = sky.pose();
  const bool has_stored = sky.stored.pair != nullptr;
  if (!pose && !sky.spin_axis) return;
  if (sky.spin_axis) entity.set_beside("skyaxis", "_skyspin", sky.spin_key->value);
  set_quat(entity, "skyaxis", pose.value_or(Quat{}), "_skyquat");
  if (pose && (has_stored || quat::canonical(*pose) != Quat{})) {
    set_quat(entity, "_skyquat", *pose, "skyaxis");
  }
}

/// The axis keeps the sign that it was written with, so a stock game spins the same way.
void write_stock_dialect(Entity& entity, const Sky& sky, SkyDialect dialect) {
  const std::optional<Quat> pose = sky.pose();
  if (sky.spin_axis) {
    entity.set_beside("_skyspin", "skyaxis", sky.spin_key->value);
    entity.erase("_skyspin");
  } else if (sky.axis_pose.value) {
    set_axis(entity, *pose);
  }
  if (!pose) return;
  set_quat(entity, "_skyquat", *pose, "skyaxis");
  if (dialect != SkyDialect::kFixedTurn || sky.spins || sky.fixed_turn) return;
  const Quat turn = quat::canonical(*pose);
  set_axis(entity, turn);
  entity.set_beside("skyaxis", "skyrotate", format_number(quat::to_axis_angle(turn).degrees));
  entity.set_beside("skyrotate", "skyautorotate", "0");
}

}  // namespace

bool has_sky_keys(const Entity& entity) {
  const EntityClass* kind = find_class(entity.classname(), games::kAll);
  return kind != nullptr && kind->is(trait::kSky);
}

bool Sky::stale() const { return stored.value && !same_pose(*stored.value, *pose()); }

std::optional<Quat> Sky::pose() const {
  if (axis_pose.value) return axis_pose.value;
  const bool overruled = stored.value && fixed_turn && !same_pose(*stored.value, *fixed_turn);
  return overruled ? fixed_turn : stored.value;
}

Sky sky_of(const Entity& entity, const Game& game) {
  Sky sky{.stored = read_quat(entity.find("_skyquat")), .spin_key = entity.find("_skyspin")};
  const Pair* axis = entity.find("skyaxis");
  if (axis != nullptr && split_words(axis->value).size() >= 4) {
    sky.axis_pose = read_quat(axis);
  } else if (axis != nullptr) {
    sky.spin_key = axis;
  }
  if (sky.spin_key != nullptr) {
    const std::vector<double> parts = finite_numbers(sky.spin_key->value);
    if (parts.size() == 3) sky.spin_axis = Vec3{parts[0], parts[1], parts[2]};
  }
  const double degrees = entity.number("skyrotate").value_or(0);
  const bool held = game.sky == SkyDialect::kFixedTurn && entity.integer("skyautorotate") == 0;
  sky.spins = degrees != 0 && !held;
  if (held && degrees != 0 && sky.spin_key == axis && sky.spin_axis) {
    sky.fixed_turn = quat::from_axis_angle({degrees, *sky.spin_axis});
  }
  return sky;
}

void add_sky_quat(Entity& entity, const Game& game) {
  const Sky sky = sky_of(entity, game);
  if (sky.invalid()) return;
  if (game.sky == SkyDialect::kPose) return write_pose_dialect(entity, sky);
  write_stock_dialect(entity, sky, game.sky);
}

void remove_sky_quat(Entity& entity, const Game& game) {
  const Sky sky = sky_of(entity, game);
  if (sky.invalid()) return;
  write_stock_dialect(entity, sky, game.sky);
  entity.erase("_skyquat");
}

}  // namespace quatmap::entparse
