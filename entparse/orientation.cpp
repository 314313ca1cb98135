#include "entparse/orientation.h"

#include <fmt/core.h>

#include <limits>

#include "base/text.h"
#include "quat/rotation.h"

namespace quatmap::entparse {
namespace {

constexpr Vec3 kUpCode{0, -1, 0};
constexpr Vec3 kDownCode{0, -2, 0};
constexpr double kViewerYaw = -3;

constexpr double kStaleDegrees = 0.2;    // Covers a quaternion typed with three decimals.
constexpr double kSnapDegrees = 2e-4;    // Covers one typed with six.
constexpr double kFloatRounding = 2e-7;  // In the length of a difference of quaternions.

bool is_named(const Pair& pair, std::string_view key) { return equal_ignoring_case(pair.key, key); }

bool is_game_angle_key(const Pair& pair) {
  return is_named(pair, "angle") || is_named(pair, "angles");
}

/// Editors prefer `angles`; a game takes whichever key comes last.
const Pair* game_angle_key(const Entity& entity, Syntax syntax) {
  const Pair* angle = entity.find("angle");
  const Pair* angles = entity.find("angles");
  if (angle == nullptr || angles == nullptr) return angle != nullptr ? angle : angles;
  return syntax == Syntax::kMap ? angles : std::max(angle, angles);
}

bool aims_by_angle(const Entity& light, LightDialect dialect) {
  return dialect == LightDialect::kClassic && equal_ignoring_case(light.classname(), "light_spot");
}

const Pair* aim_key(const Entity& light, LightDialect dialect) {
  if (const Pair* mangle = light.find("mangle")) return mangle;
  if (dialect != LightDialect::kClassic) return nullptr;
  for (const std::string_view key : {"_mangle", "_spotangle"}) {
    if (const Pair* pair = light.find(key)) return pair;
  }
  return aims_by_angle(light, dialect) ? game_angle_key(light, Syntax::kMap) : nullptr;
}

std::optional<Vec3> read_angles(const Pair& pair) {
  std::vector<double> numbers = finite_numbers(pair.value);
  if (is_game_angle_key(pair)) {
    if (numbers.size() == 3) return Vec3{numbers[0], numbers[1], numbers[2]};
    if (numbers.size() == 1 && is_named(pair, "angle")) return Vec3{0, numbers[0], 0};
    return std::nullopt;
  }
  if (numbers.size() != 2 && numbers.size() != 3) return std::nullopt;
  numbers.resize(3);
  return Vec3{-numbers[1], numbers[0], numbers[2]};  // A light's yaw comes first; up is positive.
}

bool is_light(const Entity& entity, const EntityClass* kind) {
  return kind != nullptr ? kind->is(trait::kLight) : gives_light(entity);
}

AngleUse use_of(const Entity& entity, const EntityClass* kind, Syntax syntax) {
  if (is_light(entity, kind)) {
    return entity.text("target").empty() ? AngleUse::kLightAim : AngleUse::kIgnored;
  }
  if (kind != nullptr) {
    return kind->angles.unless.holds(entity) ? kind->angles.instead : kind->angles.use;
  }
  const Pair* key = game_angle_key(entity, syntax);
  const bool vertical = key != nullptr && is_vertical_code(read_angles(*key).value_or(Vec3{}));
  return vertical && is_brush_entity(entity) ? AngleUse::kDirection : AngleUse::kPose;
}

std::optional<Quat> meaning(const Orientation& read, const EntityClass* kind, const Game& game) {
  if (!read.angles || read.use == AngleUse::kIgnored) return std::nullopt;
  const Vec3 angles = *read.angles;
  if (read.use == AngleUse::kTrigger && angles == Vec3{} && !game.angle_key_directs_triggers) {
    return std::nullopt;
  }
  if (kind != nullptr && kind->is(trait::kViewerYaw) && angles.y == kViewerYaw) return std::nullopt;
  if (read.is_direction() && is_game_angle_key(*read.legacy) && is_vertical_code(angles)) {
    return quat::from_euler({angles == kUpCode ? -90.0 : 90.0, 0, 0});
  }
  return quat::from_euler(angles);
}

/// Between what `_quat` and the legacy key say. A direction has no roll to disagree on.
double degrees_apart(const Orientation& read) {
  const Quat& stored = *read.stored.value;
  if (!read.is_direction()) return quat::degrees_between(stored, *read.meant);
  return quat::degrees_between(quat::arc(quat::forward(stored), quat::forward(*read.meant)), {});
}

double snapped(double degrees) {
  const double whole = std::round(degrees);
  return std::abs(degrees - whole) < kSnapDegrees ? whole : degrees;
}

/// With the yaw in [0, 360), where it cannot be taken for a code.
Vec3 tidied(Vec3 angles) {
  const double yaw = std::fmod(snapped(angles.y), 360);
  return {snapped(angles.x), yaw < 0 ? yaw + 360 : yaw, snapped(angles.z)};
}

Pair game_pair(Vec3 angles, AngleUse use) {
  if (use != AngleUse::kPose) {
    angles.z = 0;
    if (std::abs(angles.x) == 90) angles = angles.x < 0 ? kUpCode : kDownCode;
    if (use == AngleUse::kTrigger && angles == Vec3{}) angles.y = 360;
  }
  if (angles.x == 0 && angles.z == 0) return {"angle", format_number(angles.y)};
  return {"angles", format_numbers(angles.array())};
}

Pair legacy_pair(const Entity& entity, Vec3 angles, const Conventions& conventions) {
  const Orientation read = orientation_of(entity, conventions);
  angles = tidied(angles);
  Pair pair = game_pair(angles, read.use);
  if (read.use != AngleUse::kLightAim) return pair;
  const std::string aim = format_numbers(std::array{angles.y, -angles.x});
  if (conventions.light == LightDialect::kEricw || entity.has("mangle")) {
    return {"mangle", aim + " " + format_number(angles.z)};
  }
  if (pair.key == "angle" && aims_by_angle(entity, conventions.light)) return pair;
  return {"_mangle", aim};
}

void keep_only(Entity& entity, const Pair& winner, const Pair* place) {
  std::vector<Pair> kept;
  for (Pair& pair : entity.pairs) {
    if (&pair == place) {
      kept.push_back(winner);
    } else if (!is_game_angle_key(pair)) {
      kept.push_back(std::move(pair));
    }
  }
  entity.pairs = std::move(kept);
}

}  // namespace

std::vector<double> finite_numbers(std::string_view value) {
  std::vector<double> numbers;
  for (const std::string_view word : split_words(value)) {
    const auto number = parse_number(word);
    if (!number || !(std::abs(*number) <= std::numeric_limits<float>::max())) return {};
    numbers.push_back(*number);
  }
  return numbers;
}

QuatKey read_quat(const Pair* pair) {
  if (pair == nullptr) return {};
  const std::vector<double> parts = finite_numbers(pair->value);
  if (parts.size() != 4) return {pair};
  const Quat q{parts[0], parts[1], parts[2], parts[3]};
  return length(q) >= std::numeric_limits<float>::min() ? QuatKey{pair, normalized(q)}
                                                        : QuatKey{pair};
}

std::string format_quat(const Quat& q) { return format_numbers(quat::canonical(q).array()); }

bool same_pose(const Quat& stored, const Quat& meant) {
  return quat::degrees_between(stored, meant) <= kStaleDegrees;
}

void set_quat(Entity& entity, std::string_view key, const Quat& q, std::string_view beside) {
  // Normalising a second time can move the last digit, which must not count as a change.
  const std::vector<double> old = finite_numbers(entity.text(key));
  if (old.size() == 4 && format_numbers(old) == entity.text(key) &&
      length(Quat{old[0], old[1], old[2], old[3]} - quat::canonical(q)) < kFloatRounding) {
    return;
  }
  entity.set_beside(beside, key, format_quat(q));
}

bool Orientation::stale() const {
  if (!stored.value || !angles || use == AngleUse::kIgnored) return false;
  return !meant || degrees_apart(*this) > kStaleDegrees;
}

std::optional<Quat> Orientation::rotation() const {
  return legacy != nullptr || use == AngleUse::kIgnored ? meant : stored.value;
}

Orientation orientation_of(const Entity& entity, const Conventions& conventions) {
  const EntityClass* kind = conventions.game.find_class(entity.classname());
  Orientation read{.use = use_of(entity, kind, conventions.syntax),
                   .stored = read_quat(entity.find("_quat"))};
  read.legacy = is_light(entity, kind) ? aim_key(entity, conventions.light)
                                       : game_angle_key(entity, conventions.syntax);
  if (read.legacy != nullptr) read.angles = read_angles(*read.legacy);
  read.meant = meaning(read, kind, conventions.game);
  return read;
}

bool is_vertical_code(Vec3 angles) { return angles == kUpCode || angles == kDownCode; }

void add_quat(Entity& entity, const Conventions& conventions) {
  const Orientation read = orientation_of(entity, conventions);
  if (read.malformed() || read.stored.invalid()) return;
  const std::optional<Quat> rotation = read.rotation();
  if (!rotation) return entity.erase("_quat");
  if (read.legacy == nullptr) {
    Pair derived = legacy_pair(entity, quat::to_euler(*rotation), conventions);
    entity.set_beside("_quat", derived.key, std::move(derived.value));
    return set_quat(entity, "_quat", *rotation, "");
  }
  // A `_quat` that agrees may know more: the roll about a direction, or more digits.
  const bool agrees = read.stored.value && degrees_apart(read) < 4 * kSnapDegrees;
  set_quat(entity, "_quat", agrees ? *read.stored.value : *rotation, std::string(read.legacy->key));
}

void remove_quat(Entity& entity, const Conventions& conventions) {
  const QuatKey stored = read_quat(entity.find("_quat"));
  if (!stored.value) return;
  add_quat(entity, conventions);
  entity.erase("_quat");
}

void spell_as_angles(Entity& entity, const Conventions& conventions) {
  if (!entity.has("angle") && !entity.has("angles")) return;
  if (gives_light(entity)) return;
  const Pair* key = game_angle_key(entity, conventions.syntax);
  if (!read_angles(*key)) return;
  Pair spelt = *key;
  if (is_named(*key, "angle")) {
    const bool yaw_only = split_words(key->value).size() == 1;
    // A stock game takes the first of three for the yaw, and must go on doing so.
    if (!yaw_only && conventions.syntax == Syntax::kLump) return;
    spelt.key = "angles";
    if (yaw_only) spelt.value = fmt::format("0 {} 0", trim(key->value));
  }
  keep_only(entity, spelt, key);
}

void keep_one_angle_key(Entity& entity, const Conventions& conventions) {
  const Pair* key = game_angle_key(entity, conventions.syntax);
  if (key == nullptr) return;
  const Orientation read = orientation_of(entity, conventions);
  const bool light = is_light(entity, conventions.game.find_class(entity.classname()));
  if (light && read.legacy != key) return;  // Its `angle` may be the width of its cone.
  Pair spelt = *key;
  if (is_named(*key, "angle") && finite_numbers(key->value).size() == 3) spelt.key = "angles";
  keep_only(entity, spelt, key);
}

void set_angles(Entity& entity, Vec3 angles, const Conventions& conventions) {
  Pair pair = legacy_pair(entity, angles, conventions);
  while (const Pair* old = orientation_of(entity, conventions).legacy) {
    entity.erase(std::string(old->key));
  }
  entity.erase("_quat");
  entity.set(pair.key, std::move(pair.value));
}

}  // namespace quatmap::entparse
