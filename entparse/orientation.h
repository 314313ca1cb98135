// An entity's angle keys and its `_quat`: what they mean, and how they are kept in step.
#pragma once

#include <optional>
#include <string>

#include "entparse/game.h"
#include "entparse/light_dialect.h"
#include "quat/quat.h"

namespace quatmap::entparse {

/// What decides the meaning of an entity's keys.
struct Conventions {
  const Game& game;
  Syntax syntax = Syntax::kMap;
  LightDialect light = LightDialect::kClassic;
};

/// A key that holds a quaternion.
struct QuatKey {
  const Pair* pair = nullptr;
  std::optional<Quat> value;  // Of unit length, with the sign as written.

  [[nodiscard]] bool invalid() const { return pair != nullptr && !value; }
};

/// The numbers of a value, or none if it holds anything but numbers that fit a float.
[[nodiscard]] std::vector<double> finite_numbers(std::string_view value);

[[nodiscard]] QuatKey read_quat(const Pair* pair);

/// "x y z w" in the one spelling that each rotation has.
[[nodiscard]] std::string format_quat(const Quat& q);

/// Whether a stored quaternion still stands for `meant`, after a person has rounded it.
[[nodiscard]] bool same_pose(const Quat& stored, const Quat& meant);

/// Sets a quaternion key, next to the key `beside` if it is new. A value that is right stays as
/// it is spelt.
void set_quat(Entity& entity, std::string_view key, const Quat& q, std::string_view beside);

/// Points into the entity that it was read from.
struct Orientation {
  AngleUse use = AngleUse::kIgnored;
  const Pair* legacy = nullptr;  // The angle key that counts.
  std::optional<Vec3> angles;    // Its pitch, yaw and roll, if it can be read.
  std::optional<Quat> meant;     // What it does, if anything.
  QuatKey stored;                // `_quat`.

  [[nodiscard]] bool malformed() const { return legacy != nullptr && !angles; }
  [[nodiscard]] bool stale() const;
  [[nodiscard]] bool is_direction() const {
    return use != AngleUse::kPose && use != AngleUse::kIgnored;
  }
  /// The legacy key wins, since that is the one that editors change.
  [[nodiscard]] std::optional<Quat> rotation() const;
};

[[nodiscard]] Orientation orientation_of(const Entity& entity, const Conventions& conventions);

/// Whether `angles` is the triple that stands for up or down in a direction.
[[nodiscard]] bool is_vertical_code(Vec3 angles);

// Each of these leaves an entity alone if it cannot read its keys.

/// Gives the entity the `_quat` that its legacy key stands for, or the legacy key that a lone
/// `_quat` stands for.
void add_quat(Entity& entity, const Conventions& conventions);

/// Removes `_quat`, after deriving a legacy key from one that stands alone.
void remove_quat(Entity& entity, const Conventions& conventions);

/// Rewrites `angle` as `angles`, except on lights, whose compilers tell the two apart.
void spell_as_angles(Entity& entity, const Conventions& conventions);

/// Leaves one of `angle` and `angles`, spelt so that a stock game reads what the file meant.
void keep_one_angle_key(Entity& entity, const Conventions& conventions);

/// Replaces the legacy key with one for (pitch, yaw, roll), and drops `_quat`.
void set_angles(Entity& entity, Vec3 angles, const Conventions& conventions);

}  // namespace quatmap::entparse
