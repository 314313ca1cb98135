// How a game turns a func_rotating or a func_door_rotating.
#pragma once

#include <span>

#include "entparse/game.h"
#include "quat/quat.h"

namespace quatmap::entparse {

struct RotatorKeys {
  int flagged_axis = 2;  // 0 to 2: the world axis that its flags name.
  Vec3 angles;           // Where it starts.
  double speed = 100;    // Degrees a second; negative where it runs backwards.
  double accel = 0;      // Degrees a second squared; 0 for no ramp.
  double decel = 0;

  /// The true world axis, which the starting angles can tilt. The turn about it is right-handed.
  [[nodiscard]] Vec3 axis() const;
};

/// 0 to 2: the world axis that an entity's spawnflags name.
[[nodiscard]] int flagged_axis(const Entity& entity, const Spin& spin);

/// Whether `game` reads `accel` and `decel` on this func_rotating.
[[nodiscard]] bool ramps(const Entity& entity, const Game& game);

/// `angles` is what the entity's angle key says.
[[nodiscard]] RotatorKeys rotator_keys(const Entity& entity, const EntityClass& kind, Vec3 angles,
                                       const Game& game);

/// How the brush model of a lump's entity is turned when the level starts. A door that starts open
/// has made its whole swing.
[[nodiscard]] Quat starting_turn(const Entity& entity);

/// How far `corners`, given as the editor shows them, reach from the axis through `pivot`.
[[nodiscard]] double swept_radius(std::span<const Vec3> corners, Vec3 pivot,
                                  const RotatorKeys& keys);

/// Rewrites a func_rotating's `accel`, `decel` and ramp flag so that `to` takes as long over its
/// ramps as `from` did. Both games must have ramps.
void translate_ramps(Entity& entity, const Game& from, const Game& to);

}  // namespace quatmap::entparse
