#include "qrad/reader.h"

#include "base/limits.h"
#include "base/text.h"
#include "bsp/bsp.h"
#include "entparse/entity_class.h"
#include "entparse/orientation.h"
#include "qrad/directions.h"
#include "quat/rotation.h"

namespace quatmap::qrad {
namespace {

std::optional<Vec3f> direction_of(Vec3f vector) {
  return length(vector) > 0 ? std::optional(normalized(vector)) : std::nullopt;
}

/// Editors leave `angles` on any light that was turned along with a selection, so on a plain
/// light a level one is an aim only beside a key that gives the cone.
bool is_aim(Vec3 angles, const entparse::Entity& light, bool classic) {
  return angles.x != 0 || equal_ignoring_case(light.classname(), "light_spot") ||
         light.has("_cone") || (!classic && light.number("angle").value_or(0) > 0);
}

}  // namespace

const entparse::Entity* Reader::find(std::string_view targetname) const {
  const auto found = named.find(to_lower(targetname));
  return found == named.end() ? nullptr : found->second;
}

std::optional<Vec3f> Reader::aim_at_target(const entparse::Entity& light) const {
  const entparse::Entity* target = find(light.text("target"));
  return target == nullptr ? std::nullopt : direction_of(origin_of(*target) - origin_of(light));
}

std::optional<Vec3f> Reader::aim_of(Keys& light) const {
  const entparse::Entity& entity = light.entity();
  const auto mangle = light.vector({"mangle", "spotangle"});
  const auto vector = light.vector("spotvector");
  const auto point = light.vector("spotpoint");
  if (const auto aim = aim_at_target(entity)) return aim;
  if (point) return direction_of(*point - origin_of(entity));
  if (vector) return direction_of(*vector);
  if (mangle) return direction_of_mangle(*mangle);

  const bool spot_class = rig.classic && equal_ignoring_case(entity.classname(), "light_spot");
  std::optional<Vec3> angles = entity.vector("angles");
  if (!angles && spot_class && entity.has("angle")) angles = Vec3{0, *entity.number("angle"), 0};
  if (angles && is_aim(*angles, entity, rig.classic)) {
    if (entparse::is_vertical_code(*angles)) return Vec3f{0, 0, angles->y == -1 ? 1.0F : -1.0F};
    return Vec3f(quat::forward(quat::from_euler(*angles)));
  }
  if (const auto turn = entparse::read_quat(entity.find("_quat")).value) {
    return Vec3f(quat::forward(*turn));
  }
  return spot_class ? std::optional(Vec3f{1, 0, 0}) : std::nullopt;
}

Keys* Reader::light_targeting(std::string_view targetname) {
  const auto found = std::ranges::find_if(entities, [&](const Keys& keys) {
    return entparse::gives_light(keys.entity()) &&
           equal_ignoring_case(keys.entity().text("target"), targetname);
  });
  return found == entities.end() ? nullptr : &*found;
}

std::optional<int> Reader::style_of_switch(Keys& keys, const Keys::Names& name) const {
  // The key counts as read only if it names a light.
  const std::string_view wanted = Keys(keys).text(name).value_or("");
  if (wanted.empty()) return std::nullopt;
  for (const Keys& candidate : entities) {
    const entparse::Entity& entity = candidate.entity();
    if (entparse::gives_light(entity) && equal_ignoring_case(entity.text("targetname"), wanted)) {
      keys.text(name);
      Keys other(entity);
      return style_of(other, "style");
    }
  }
  return std::nullopt;
}

Dirt Reader::dirt_of(Keys& keys, const Keys::Names& name) const {
  if (!keys.choice(name, rig.dirt.scale > 0)) return {};
  Keys world = entities.front();
  return {std::max(keys.number("dirtscale", world.number("dirtscale", 1)), 0.0F),
          std::max(keys.number("dirtgain", world.number("dirtgain", 1)), 0.01F)};
}

Vec3f origin_of(const entparse::Entity& entity) {
  constexpr Vec3 kFarthest = Vec3{4, 4, 4} * limits::kCoordinate;
  return Vec3f(max(min(entity.vector("origin").value_or(Vec3{}), kFarthest), -kFarthest));
}

int style_of(Keys& keys, const Keys::Names& names) {
  const float style = keys.number(names, 0);
  return style >= 0 && style < bsp::kNoStyle ? static_cast<int>(style) : 0;
}

Vec3f direction_of_mangle(Vec3f mangle) {
  return Vec3f(quat::forward(quat::from_euler({-mangle.y, mangle.x, 0})));
}

std::vector<Vec3f> sun_directions(Vec3f travel, float spread_degrees, int count) {
  if (spread_degrees <= 0) return {-travel};
  return cone_directions(-travel, std::min(spread_degrees, 90.0F), count);
}

std::vector<Vec3f> dome_directions(float up, int count) {
  // Even in elevation rather than in solid angle, which is as bright as ericw-tools' dome.
  constexpr double kHighest = 74;
  const int near_zenith = std::max(count / 48, 1);
  std::vector<Vec3f> directions = spiral(
      count - near_zenith, [](double share) { return std::sin(to_radians(share * kHighest)); });
  const double cap = near_zenith > 1 ? 90 - kHighest : 0;
  for (const Vec3f& high : cone_directions({0, 0, 1}, cap, near_zenith)) directions.push_back(high);
  for (Vec3f& direction : directions) direction.z *= up;
  return directions;
}

void set_cone(Lamp& lamp, float outer_half_degrees, float inner_half_degrees) {
  lamp.outer_cosine = static_cast<float>(std::cos(to_radians(outer_half_degrees)));
  lamp.inner_cosine =
      std::max(static_cast<float>(std::cos(to_radians(inner_half_degrees))), lamp.outer_cosine);
}

}  // namespace quatmap::qrad
