// ericw-tools' keys, with its Quake II defaults.
#include "base/text.h"
#include "qrad/directions.h"
#include "qrad/reader.h"

namespace quatmap::qrad::ericw {
namespace {

constexpr float kUnitDistance = 128;  // Where the inverse falloffs give the light's own value.
constexpr float kSurfaceScale = 0.65F;
constexpr float kBounceScale = 0.85F;
constexpr float kBounceGain = std::numbers::pi_v<float> / 2;  // Measured in a closed room.
constexpr float kNearestBounce = 128;
constexpr int kFinalBounces = 4;
constexpr int kMostCopies = 256;

float wrap_of(Keys& keys, float fallback) {
  const float scale = keys.number({"anglescale", "anglesense"}, -1);
  return scale >= 0 && scale <= 1 ? 1 - scale : fallback;
}

float world_wrap(Reader& reader) { return wrap_of(reader.world(), 0.5F); }

void add_sun(Reader& reader, Source source, std::vector<Vec3f> directions) {
  source.colour *= reader.options.sun_scale;
  reader.rig.suns.push_back({source, std::move(directions)});
}

/// With its strength in its colour.
Source world_sun(Reader& reader, const Keys::Names& strength, const Keys::Names& colour,
                 const Keys::Names& dirt) {
  Keys& world = reader.world();
  return {.colour = world.colour(colour).value_or(kWhite) * world.number(strength, 0),
          .wrap = world_wrap(reader),
          .dirt = reader.dirt_of(world, dirt)};
}

void read_falloff(Reader& reader, Keys& light, Lamp& lamp) {
  const float wait = light.number("wait", 1);
  lamp.fade = (wait > 0 ? wait : 1) * std::max(reader.world().number("dist", 1), 0.0F);
  const std::string mode = to_lower(trim(light.text("delay").value_or("0")));
  const auto is = [&](std::string_view name, int number) {
    return mode == name || leading_number(mode) == number;
  };
  if (is("inverse", 1) || is("inverse2", 2) || is("inverse2a", 5)) {
    lamp.falloff = is("inverse", 1) ? Falloff::kInverse : Falloff::kInverseSquare;
    lamp.fade /= kUnitDistance;
    lamp.softening = is("inverse2a", 5) ? 1 : 0;
  } else if (is("infinite", 3) || is("localmin", 4)) {
    lamp.fade = 0;
    lamp.is_floor = is("localmin", 4);
    if (lamp.is_floor) lamp.wrap = 1;
  } else if (const float range = light.number("falloff", 0); range > 0) {
    lamp.fade = lamp.intensity / range;
  }
}

void read_cone(Keys& light, Lamp& lamp) {
  float half = light.number("cone", 0);
  if (half <= 0) half = light.number("angle", 0) / 2;
  if (half <= 0) half = 10;
  const float soft = light.number("softangle", 0) / 2;
  half = std::min(half, 180.0F);
  set_cone(lamp, half, soft > 0 ? std::min(soft, half) : half);
}

/// A light with a radius is a cloud of weaker ones.
void add_lamp(Reader& reader, Keys& light, Lamp lamp) {
  const float radius = light.number("deviance", 0);
  const int copies = std::clamp(static_cast<int>(light.number("samples", 16)), 1, kMostCopies);
  if (radius <= 0 || lamp.is_floor) return reader.rig.lamps.push_back(lamp);
  const Vec3f centre = lamp.position;
  lamp.colour *= 1.0F / copies;
  double share = 0.5;
  for (const Vec3f& direction : cone_directions({0, 0, 1}, 180, copies)) {
    share = std::fmod(share + std::numbers::sqrt2, 1);
    lamp.position = centre + direction * (radius * static_cast<float>(std::cbrt(share)));
    reader.rig.lamps.push_back(lamp);
  }
}

}  // namespace

void read_world(Reader& reader) {
  Rig& rig = reader.rig;
  Keys& world = reader.world();
  rig.surface_scale = world.number("surflightscale", kSurfaceScale);
  rig.sky_scale = world.number("surflightskyscale", kSurfaceScale);
  rig.sky_colour = world.colour({"sky_surface", "sun_surface"});
  if (rig.sky_colour == Rgb{}) rig.sky_colour.reset();
  rig.bounce = {
      .count = reader.options.quality == Quality::kFinal ? kFinalBounces : 1,
      .scale = std::clamp(world.number("bouncescale", kBounceScale), 0.0F, 100.0F) * kBounceGain,
      .tint = std::clamp(world.number("bouncecolorscale", 0.5F), 0.0F, 1.0F),
      .nearest = kNearestBounce,
      .styled = world.number("bouncestyled", 1) != 0};
  rig.grade.additive_floor = world.choice("addmin", false);
}

void read_suns(Reader& reader) {
  Keys& world = reader.world();
  const int rays = reader.effort.dome_rays;
  const float penumbra = world.number("sunlight_penumbra", 0);
  const auto directions = [&](const Keys::Names& mangle) {
    const Vec3f travel = direction_of_mangle(world.vector(mangle).value_or(Vec3f{0, -90, 0}));
    return sun_directions(travel, penumbra, rays / 2);
  };
  // Where the world names a sun's light as the classic tools do, their reader has made the sun.
  const bool shares_keys = !reader.rig.classic && !world.text("sun");
  const Source first = world_sun(
      reader, shares_keys ? Keys::Names{"sunlight", "sun_light"} : "sunlight",
      shares_keys ? Keys::Names{"sunlight_color", "sun_color"} : "sunlight_color", "sunlight_dirt");
  add_sun(reader, first, directions({"sunlight_mangle", "sun_mangle", "sun_angle"}));
  add_sun(reader, world_sun(reader, "sun2", "sun2_color", "sunlight_dirt"),
          directions("sun2_mangle"));
  add_sun(reader,
          world_sun(reader, "sunlight2", {"sunlight2_color", "sunlight_color2"}, "sunlight2_dirt"),
          dome_directions(1, rays));
  add_sun(reader,
          world_sun(reader, "sunlight3", {"sunlight3_color", "sunlight_color3"}, "sunlight2_dirt"),
          dome_directions(-1, rays));
}

void read_light(Reader& reader, Keys& light) {
  if (light.choice("nostaticlight", false)) return;
  const std::vector<float> value = light.numbers("light");
  std::optional<Rgb> colour = light.colour("color");
  if (value.size() >= 4) colour = Rgb{value[0], value[1], value[2]} / 255;
  float strength = value.empty() ? 0 : value[value.size() >= 4 ? 3 : 0];
  strength = (strength != 0 ? strength : 300) * reader.options.entity_scale;

  Lamp lamp;
  lamp.style = style_of(light, "style");
  if (const auto texture = light.text("surface")) {
    return reader.rig.texture_lights.push_back({to_lower(*texture), colour, strength, lamp.style});
  }
  lamp.colour = colour.value_or(kWhite) * std::copysign(1.0F, strength);
  lamp.wrap = wrap_of(light, world_wrap(reader));
  lamp.bounce = std::max(light.number("bouncescale", 1), 0.0F);
  lamp.dirt = reader.dirt_of(light, "dirt");
  const std::optional<Vec3f> aim = reader.aim_of(light);

  Source sun = lamp;
  sun.colour *= std::abs(strength);
  const int rays = reader.effort.dome_rays;
  if (light.choice("sunlight2", false)) return add_sun(reader, sun, dome_directions(1, rays));
  if (light.choice("sunlight3", false)) return add_sun(reader, sun, dome_directions(-1, rays));
  if (light.choice("sun", false)) {
    const float spread = light.number("deviance", 0);
    return add_sun(reader, sun, sun_directions(aim.value_or(Vec3f{0, 0, -1}), spread, rays / 2));
  }

  lamp.position = origin_of(light.entity());
  lamp.intensity = std::abs(strength);
  read_falloff(reader, light, lamp);
  if (aim) {
    lamp.aim = *aim;
    read_cone(light, lamp);
  }
  add_lamp(reader, light, lamp);
}

void read_look(Reader& reader, Keys& keys, Look& look) {
  const bool is_world = &keys == &reader.world();
  const float level = keys.number(is_world ? Keys::Names{"minlight", "light"} : "minlight", 0);
  const Rgb hue = keys.colour({"minlight_color", "mincolor"}).value_or(kWhite);
  look.floor = max(look.floor, hue * level_in_bytes(level));
  if (const float most = keys.number("maxlight", 0); most > 0) {
    look.ceiling = most <= 1 ? most * 255 : level_in_bytes(most);
  }
  if (const float mode = is_world ? 0 : keys.number("shadow", 0); mode != 0) {
    look.shadow = mode > 0 ? Shadow::kAll : Shadow::kNone;
  }
}

}  // namespace quatmap::qrad::ericw
