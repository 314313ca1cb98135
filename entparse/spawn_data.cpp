#include "entparse/spawn_data.h"

#include <fmt/core.h>

#include "entparse/rotator.h"
#include "entparse/sky.h"
#include "geom/tolerances.h"
#include "quat/rotation.h"

namespace quatmap::entparse {
namespace {

bool fits(std::span<const Entity> entities, const Game& game) {
  return write_entities(entities).size() < game.limits.entity_bytes;
}

/// A rotator can only spin about a world axis, so it gets the nearest.
void turn_spin_axis(Entity& entity, const Spin& spin, const Quat& rotation) {
  const std::uint32_t flags = spawnflags_of(entity);
  const Vec3 turned = quat::rotate(rotation, unit_vector(flagged_axis(entity, spin)));
  const int nearest = major_axis(turned);
  std::uint32_t mended = flags & ~(spin.x_axis | spin.y_axis);
  mended |= std::array{spin.x_axis, spin.y_axis, 0U}[nearest];
  if (turned[nearest] < 0) mended ^= Spin::kReverse;
  if (mended != flags) entity.set("spawnflags", std::to_string(mended));
}

}  // namespace

std::vector<Entity> with_spawn_data(std::vector<Entity> entities, const Game& game,
                                    const std::string& file, Log& log) {
  const Conventions conventions{game, Syntax::kMap, detect_light_dialect(entities)};
  for (Entity& entity : entities) {
    // Games spawn a class only in its own letter case.
    if (const EntityClass* kind = game.find_class(entity.classname())) {
      entity.set("classname", std::string(kind->name));
    }
    keep_one_angle_key(entity, conventions);
    add_quat(entity, conventions);
    if (has_sky_keys(entity)) add_sky_quat(entity, game);
  }
  if (fits(entities, game)) return entities;

  std::vector<Entity> bare = entities;
  for (Entity& entity : bare) {
    entity.erase("_quat");
    entity.erase("_skyquat");
  }
  if (!fits(bare, game)) return entities;
  log.report({.rule = "quat-omitted",
              .where = {file},
              .message = fmt::format("the _quat keys are left out, as they would take the entity "
                                     "text past the {} bytes that {} loads",
                                     game.limits.entity_bytes, game.name),
              .mend = "remove some entities to make room"});
  return bare;
}

void turn_entity(Entity& entity, const Quat& rotation, const Game& game) {
  if (quat::canonical(rotation) == Quat{}) return;
  const Conventions conventions{game};
  const EntityClass* kind = game.find_class(entity.classname());
  if (kind != nullptr && kind->spin.kind != Spin::Kind::kNone) {
    turn_spin_axis(entity, kind->spin, rotation);
  }
  const Orientation read = orientation_of(entity, conventions);
  if (read.use == AngleUse::kIgnored || read.malformed() || read.stored.invalid()) return;
  const bool turns_model = kind != nullptr && kind->is(trait::kTurnsModel);
  const bool faces_x_by_default =
      read.use == AngleUse::kDirection || (read.use == AngleUse::kPose && !turns_model &&
                                           (kind != nullptr || !is_brush_entity(entity)));
  if (!read.rotation() && (read.legacy != nullptr || !faces_x_by_default)) return;

  const Quat old = read.rotation().value_or(Quat{});
  // Brushes are already turned, so their pose is only seen from the new frame.
  const Quat turned = turns_model ? rotation * old * conjugate(rotation) : rotation * old;
  if (quat::degrees_between(turned, old) > tolerance::kParallel) {
    set_angles(entity, quat::to_euler(turned), conventions);
  }
}

}  // namespace quatmap::entparse
