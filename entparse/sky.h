// The sky's pose and spin, on worldspawn and target_sky.
#pragma once

#include "entparse/orientation.h"

namespace quatmap::entparse {

[[nodiscard]] bool has_sky_keys(const Entity& entity);

/// Points into the entity that it was read from.
struct Sky {
  QuatKey stored;                  // `_skyquat`.
  QuatKey axis_pose;               // `skyaxis`, if it has four parts.
  std::optional<Quat> fixed_turn;  // What `skyautorotate 0` makes of the axis and `skyrotate`.
  const Pair* spin_key = nullptr;  // `_skyspin`, or else a `skyaxis` that is no pose.
  std::optional<Vec3> spin_axis;   // Its value, if that can be read.
  bool spins = false;

  [[nodiscard]] bool invalid() const { return stored.invalid() || axis_pose.invalid(); }
  [[nodiscard]] bool malformed() const { return spin_key != nullptr && !spin_axis; }
  [[nodiscard]] bool stale() const;
  /// The other keys win over `_skyquat`, since those are the ones that editors offer.
  [[nodiscard]] std::optional<Quat> pose() const;
};

[[nodiscard]] Sky sky_of(const Entity& entity, const Game& game);

// Each of these leaves an entity alone if it cannot read its quaternions.

/// Spells the pose and the spin as `game` wants them, with the pose in `_skyquat` too.
void add_sky_quat(Entity& entity, const Game& game);

/// Leaves only what stock games read.
void remove_sky_quat(Entity& entity, const Game& game);

}  // namespace quatmap::entparse
