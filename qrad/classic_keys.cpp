// qrad3's keys and defaults, with those that ArghRad and q2tools-220 add.
#include <fmt/core.h>

#include "qrad/directions.h"
#include "qrad/reader.h"

namespace quatmap::qrad::classic {
namespace {

constexpr float kDefaultIntensity = 300;
constexpr float kDefaultCone = 10;
constexpr float kSurfaceScale = 0.4F;
constexpr float kCeiling = 196;
constexpr int kBounces = 8;
constexpr float kMeanMottle = 23.5F;  // qrad3 adds noise to `_minlight`; we add its mean.

constexpr int kSuns = 9;
constexpr float kDefaultSun = 250;
constexpr float kFringeDegrees = 12;  // Gives `_diffuse` its 64 units under a usual roof.
constexpr float kSkyFillGain = 8;     // An eighth of the sky gives all of `_sun_ambient`.

float nonzero(std::optional<float> value, float fallback) {
  return value.value_or(0) != 0 ? *value : fallback;
}

/// One number is a grey.
Rgb grey_or_colour(Keys& keys, const Keys::Names& names) {
  const std::vector<float> parts = keys.numbers(names);
  if (parts.size() >= 3) return {parts[0], parts[1], parts[2]};
  return kWhite * (parts.empty() ? 0 : parts[0]);
}

void add_sun(Reader& reader, Sun sun, Vec3f travel, float strength, Keys& keys,
             const std::string& prefix) {
  const float diffuse = std::clamp(keys.number(prefix + "diffuse", 0), 0.0F, std::abs(strength));
  const float fade = std::max(
      keys.number({prefix + "diffade", prefix + "difwait", prefix + "diffwait"}, 1), 0.25F);
  const Rgb hue = sun.colour * std::copysign(reader.options.sun_scale, strength);
  sun.dirt = reader.rig.dirt;
  sun.colour = hue * (std::abs(strength) - diffuse);
  sun.directions = {-travel};
  reader.rig.suns.push_back(sun);
  sun.colour = hue * diffuse;
  sun.directions = sun_directions(travel, kFringeDegrees / fade, reader.effort.dome_rays / 4);
  reader.rig.suns.push_back(sun);
}

/// Whether the world defines the sun whose keys start with `prefix`.
bool read_sun(Reader& reader, const std::string& prefix, std::optional<std::string_view> target) {
  Keys& world = reader.world();
  const auto strength = world.number(prefix + "light");
  if (const auto named = world.text(prefix + "target")) target = named;
  const Keys* pointer = target ? reader.light_targeting(*target) : nullptr;
  if (!strength && pointer == nullptr) return false;

  Vec3f travel{0, 0, -1};
  if (const auto mangle = world.vector({prefix + "angle", prefix + "mangle"})) {
    travel = direction_of_mangle(*mangle);
  }
  if (const Vec3f given = world.vector(prefix + "vector").value_or(Vec3f{}); length(given) > 0) {
    travel = normalized(given);
  }
  if (pointer != nullptr) travel = reader.aim_at_target(pointer->entity()).value_or(travel);
  Sun sun;
  sun.colour = world.hue(prefix + "color").value_or(reader.sky_hue);
  sun.style = style_of(world, prefix + "style");
  add_sun(reader, sun, travel, strength.value_or(kDefaultSun), world, prefix);
  return true;
}

void read_falloff(Keys& light, Lamp& lamp) {
  const float mode = light.number("falloff", 0);
  lamp.falloff = mode == 1 ? Falloff::kInverse : mode == 2 ? Falloff::kInverseSquare : Falloff();
  const float distance = light.number("distance", 0);
  if (distance > 0) lamp.reach = distance;
  if (lamp.falloff == Falloff::kLinear) {
    const float fade = light.number({"fade", "wait"}, 1);
    lamp.fade = distance > 0 ? lamp.intensity / distance : fade > 0 ? fade : 1;
  }
  lamp.wrap = 1 - std::clamp(light.number({"angfade", "angwait"}, 1), 0.0F, 16.0F);
  lamp.cap = std::abs(nonzero(light.number("cap"), kUnbounded));
}

}  // namespace

void read_world(Reader& reader) {
  Rig& rig = reader.rig;
  Keys& world = reader.world();
  rig.surface_scale = rig.sky_scale = kSurfaceScale;
  rig.bounce.count = kBounces;
  rig.grade.classic = true;

  const std::vector<float> sky = world.numbers({"sun_surface", "sky_surface"});
  if (sky.size() >= 3) rig.sky_colour = full_strength({sky[0], sky[1], sky[2]});
}

void read_suns(Reader& reader) {
  Keys& world = reader.world();
  Rig& rig = reader.rig;
  bool any = read_sun(reader, "sun_", world.text("sun"));
  for (int n = 2; n <= kSuns; ++n) any |= read_sun(reader, fmt::format("sun{}_", n), {});
  // A sun takes the place of the sky's own glow, unless the map asks for both.
  const Rgb keep = grey_or_colour(world, {"sun_surface", "sky_surface"});
  if (any && rig.classic && peak(keep) == 0) rig.sky_scale = 0;

  Sun fill;
  fill.colour = grey_or_colour(world, {"sun_ambient", "sky_ambient"}) * reader.options.sun_scale;
  fill.wrap = 1;
  fill.gain = kSkyFillGain;
  fill.dirt = rig.dirt;
  fill.directions = cone_directions({0, 0, 1}, 90, reader.effort.dome_rays);
  rig.suns.push_back(fill);
  rig.grade.ambient = grey_or_colour(world, "ambient");
}

void read_light(Reader& reader, Keys& light) {
  Lamp lamp;
  const float strength = nonzero(light.number("light"), kDefaultIntensity);
  lamp.position = origin_of(light.entity());
  lamp.intensity = std::abs(strength) * reader.options.entity_scale;
  lamp.colour = light.hue("color").value_or(kWhite) * std::copysign(1.0F, strength);
  lamp.style = style_of(light, "style");

  lamp.dirt = reader.dirt_of(light, "dirt");
  read_falloff(light, lamp);
  // A light that ignores the angle is a fill, which stands in for bounced light already.
  lamp.bounce = light.number("bounce", lamp.wrap == 1 ? 0 : 1) > 0 ? 1 : 0;
  const float cone = nonzero(light.number("cone"), kDefaultCone);
  if (const auto aim = reader.aim_of(light)) {
    lamp.aim = *aim;
    set_cone(lamp, cone, cone);
    // The focus is the share of the cone, in cosines, over which the spot fades.
    lamp.inner_cosine += (1 - lamp.outer_cosine) * std::max(light.number("focus", 0), 0.0F);
    if (lamp.inner_cosine > 1) {
      lamp.outer_cosine = 1 - (1 - lamp.outer_cosine) * (1 - lamp.outer_cosine) /
                                  (lamp.inner_cosine - lamp.outer_cosine);
      lamp.inner_cosine = 1;
    }
    if (light.number("sun", 0) > 0) add_sun(reader, {lamp}, *aim, lamp.intensity, light, "");
  }
  reader.rig.lamps.push_back(lamp);
}

void read_look(Reader& reader, Keys& keys, bool is_model, Look& look) {
  const bool is_world = &keys == &reader.world();
  if (is_world) {
    look.ceiling = kCeiling;
  } else if (is_model) {
    // The world's floor is for its own faces, and a brush model shines only if it is told to.
    if (!reader.options.world_keys.has("_minlight")) look.floor = {};
    look.emission_value = keys.number("light");
    look.emits = look.emission_value.has_value();
    if (look.emits) {
      look.emission_colour = keys.hue("color");
      look.emission_style =
          reader.style_of_switch(keys, "lightswitch").value_or(style_of(keys, "style"));
    }
  }
  const Rgb hue = keys.colour("minlight_color").value_or(kWhite);
  if (const auto level = keys.number("minlight")) {
    look.floor = hue * (*level > 0 ? level_in_bytes(*level) + kMeanMottle : 0);
  }
  if (const auto level = keys.number({"minlighta", "lightmin"})) look.floor = hue * *level;
  if (const float level = keys.number("maxlight", 0); level > 0) {
    look.ceiling = level_in_bytes(level);
  }
  // ArghRad's -1 casts from all of a model's faces; on a group it can only be ericw-tools' "none".
  if (const float mode = is_world ? 0 : keys.number("shadow", 0); mode != 0) {
    look.shadow = is_model || mode > 0 ? Shadow::kAll : Shadow::kNone;
  }
}

}  // namespace quatmap::qrad::classic
