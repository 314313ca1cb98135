#include "qrad/read_rig.h"

#include <fmt/core.h>

#include <set>

#include "base/text.h"
#include "bsp/face_groups.h"
#include "entparse/entity_class.h"
#include "entparse/level.h"
#include "qrad/reader.h"

namespace quatmap::qrad {
namespace {

using entparse::Entity;
using entparse::LightDialect;

constexpr float kPhongDegrees = 89;
constexpr float kFinestLuxel = 1;
constexpr int kMostBounces = 100;

// How the light keys of some compiler start.
constexpr std::string_view kLightPrefixes =
    "_addmin _ambient _angle _autominlight _bounce _dirt _dist _gamma _light _maxlight _minlight "
    "_object_channel _phong _range _shadow _sky_ _sun _surflight _switchableshadow";
// On a light, these are for the game or the editor.
constexpr std::string_view kGamePrefixes = "_tb_ _quat _shadowlight";

bool starts_with_any(std::string_view key, std::string_view prefixes) {
  return std::ranges::any_of(split_words(prefixes), [&](std::string_view prefix) {
    return starts_ignoring_case(key, prefix);
  });
}

bool is_light_key(const Entity& entity, std::string_view key) {
  if (starts_with_any(key, kGamePrefixes)) return false;
  if (!entparse::gives_light(entity)) return starts_with_any(key, kLightPrefixes);
  return key.starts_with('_') || starts_with_any(key, "delay wait");
}

void report_unread(std::span<const Keys> entities, const Reader& reader, Log& log) {
  std::set<std::string> reported;
  for (const Keys& keys : entities) {
    const Entity& entity = keys.entity();
    for (const std::string_view key : keys.unread()) {
      // A key that is set to 0 asks for nothing.
      if (!is_light_key(entity, key) || trim(entity.text(key)) == "0") continue;
      if (!reported.insert(to_lower(key)).second) continue;
      Diagnostic found{
          .rule = "light-key-ignored",
          .where = {reader.options.file},
          .message = fmt::format("the key {} has no effect on {} in the {} dialect", key,
                                 entity.classname(), reader.rig.classic ? "classic" : "ericw"),
          .classname = std::string(entity.classname())};
      if (entity.has("origin")) found.position = Vec3(origin_of(entity)).array();
      log.report(found);
    }
  }
}

/// Old and new compilers take `_falloff` for a mode and for a range, and so on.
void report_ambiguous(const Reader& reader, Log& log) {
  for (const Keys& keys : reader.entities) {
    if (!entparse::gives_light(keys.entity()) ||
        keys.entity().number("_falloff").value_or(0) == 0) {
      continue;
    }
    return log.report(
        {.rule = "light-key-ambiguous",
         .where = {reader.options.file},
         .message = fmt::format("_falloff is a formula to ArghRad and a range to ericw-tools; "
                                "it is read as a {}",
                                reader.rig.classic ? "formula" : "range"),
         .mend = "choose with --light-dialect",
         .position = Vec3(origin_of(keys.entity())).array()});
  }
}

void read_world(Reader& reader) {
  Rig& rig = reader.rig;
  Keys& world = reader.world();
  rig.classic ? classic::read_world(reader) : ericw::read_world(reader);
  rig.surface_scale *= reader.options.surface_scale;
  rig.sky_scale *= reader.options.surface_scale;

  const bool dirty = world.number({"dirt", "dirty"}, reader.options.quality == Quality::kFinal) > 0;
  rig.dirt.scale = dirty ? 1 : 0;
  rig.dirt = reader.dirt_of(world, "dirt");
  rig.occlusion = {std::max(world.number("dirtdepth", 128), 1.0F),
                   std::clamp(world.number("dirtangle", 88), 1.0F, 90.0F)};
  rig.bounce.count =
      std::clamp(static_cast<int>(world.number("bounce", static_cast<float>(rig.bounce.count))), 0,
                 kMostBounces);
  rig.bounce.dirt = rig.dirt;
  rig.grade.floor_dirt = reader.dirt_of(world, "minlight_dirt");
  rig.grade.scale = std::max(world.number("range", 1), 0.0F);
  rig.grade.gamma = std::clamp(world.number("gamma", 1), 0.01F, 100.0F);
  // These tune a way of sampling that is not ours.
  world.text({"dirtmode", "dirtscale", "dirtgain", "bouncelightsubdivision", "surflightsubdivision",
              "choplight", "minlight_mottle", "minlightmottle"});

  if (rig.classic || world.text("sun")) classic::read_suns(reader);
  ericw::read_suns(reader);
}

void read_smoothing(Keys& keys, Look& look) {
  const auto on = keys.number("phong");
  const float degrees = keys.number("phong_angle", 0);
  if (on) look.smooth_degrees = *on > 0 ? kPhongDegrees : 0;
  if (degrees > 0 && on.value_or(1) > 0) look.smooth_degrees = degrees;
  const float concave = keys.number("phong_angle_concave", 0);
  look.concave_degrees = concave > 0 && look.smooth_degrees > 0 ? concave : look.smooth_degrees;
  look.smooth_group = static_cast<int>(keys.number("phong_group", 0));
}

void read_emission(const Reader& reader, Keys& keys, Look& look) {
  if (const auto colour = keys.colour("surflight_color")) look.emission_colour = colour;
  if (const auto wraps = keys.number("surflight_rescale")) look.emission_wraps = *wraps != 0;
  if (const int style = style_of(keys, "surflight_style"); style != 0) look.emission_style = style;
  look.emission_style =
      reader.style_of_switch(keys, "surflight_targetname").value_or(look.emission_style);
  if (const float fade = keys.number("surflight_atten", 0); fade > 0.001F) {
    look.emission_scale = 1 / (fade * fade);
  }
  look.glow_scale = keys.number("surflight_minlight_scale", look.glow_scale);
}

/// `look` with whatever `keys` change.
Look read_look(Reader& reader, Keys& keys, Look look, bool is_model) {
  if (&keys != &reader.world()) {
    if (is_model || equal_ignoring_case(keys.entity().classname(), "func_detail_illusionary")) {
      look.shadow = Shadow::kNone;
    }
    if (keys.choice({"shadowself", "selfshadow"}, false)) look.shadow = Shadow::kOnItself;
    if (keys.choice("shadowworldonly", false)) look.shadow = Shadow::kOnWorld;
    look.takes_dirt = keys.choice("dirt", true);
    look.reflects = keys.choice("bounce", true);
    look.takes_light = !keys.choice("lightignore", false);
    look.opacity = keys.number("light_alpha");
  }
  reader.rig.classic ? classic::read_look(reader, keys, is_model, look)
                     : ericw::read_look(reader, keys, look);
  look.ceiling = std::min(look.ceiling, 255.0F);
  look.saturation = keys.number("lightcolorscale", look.saturation);
  for (const char* name : {"minlight_exclude", "minlight_exclude2", "minlight_exclude3"}) {
    if (const auto texture = keys.text(name)) look.floor_exempt.emplace_back(*texture);
  }
  // Engines take decoupled lightmaps for all faces or for none, so the world decides.
  const float luxel = keys.number("world_units_per_luxel", 0);
  if (luxel > 0 && (&keys == &reader.world() || look.luxel_size > 0)) {
    look.luxel_size = std::max(luxel, kFinestLuxel);
  }
  read_smoothing(keys, look);
  read_emission(reader, keys, look);
  return look;
}

void read_looks(Reader& reader, const bsp::Bsp& bsp, std::span<Keys> groups,
                const std::vector<int>& group_of_face) {
  Rig& rig = reader.rig;
  const Look world = read_look(reader, reader.world(), {}, true);
  const Entity no_keys;
  Keys unowned(no_keys);
  rig.looks.assign(bsp.models.size(), read_look(reader, unowned, world, true));
  rig.looks[0] = world;
  for (Keys& keys : reader.entities) {
    if (const auto model = entparse::model_in(bsp, keys.entity())) {
      rig.looks[*model] = read_look(reader, keys, world, true);
    }
  }
  for (Keys& keys : groups) rig.looks.push_back(read_look(reader, keys, world, false));

  rig.look_of_face.assign(bsp.faces.size(), 0);
  for (int model = 0; model < std::ssize(bsp.models); ++model) {
    const bsp::Run faces = bsp.models[model].faces;
    std::fill_n(rig.look_of_face.begin() + faces.first, faces.count, model);
  }
  for (std::size_t face = 0; face < bsp.faces.size(); ++face) {
    const int group = group_of_face[face];
    if (group >= std::ssize(groups)) {
      throw InputError(reader.options.file, "a face's group is missing from QUATMAP_GROUPS");
    }
    if (group >= 0) rig.look_of_face[face] = static_cast<int>(bsp.models.size()) + group;
  }
  // `-smooth` is for every face whose entity does not choose for itself.
  const float degrees = reader.options.smooth_degrees;
  for (Look& look : rig.looks) {
    if (look.smooth_degrees == 0) look.smooth_degrees = look.concave_degrees = degrees;
  }
}

void read_lights(Reader& reader) {
  const auto sun_name = reader.world().text({"sun", "sun_target"});
  const Keys* sun_pointer = sun_name ? reader.light_targeting(*sun_name) : nullptr;
  for (Keys& keys : reader.entities) {
    if (!entparse::gives_light(keys.entity())) continue;
    const std::size_t before = reader.rig.lamps.size();
    reader.rig.classic ? classic::read_light(reader, keys) : ericw::read_light(reader, keys);
    if (&keys == sun_pointer) reader.rig.lamps.resize(before);
  }
  std::erase_if(reader.rig.suns, [](const Sun& sun) { return peak(sun.colour) == 0; });
  // A floor lifts what the other lights have left dark.
  std::ranges::stable_sort(reader.rig.lamps, {}, &Lamp::is_floor);
}

}  // namespace

Rig read_rig(const bsp::Bsp& bsp, const entparse::Document& document, Rgb sky_colour,
             const Options& options, const Effort& effort, Log& log) {
  const bsp::FaceGroups groups = bsp::read_face_groups(bsp, options.file);
  std::vector<Entity> entities = document.entities;
  if (entities.empty()) entities.emplace_back();
  const std::size_t first_group = entities.size();
  for (Entity& group :
       entparse::parse_document(groups.entities, options.file, entparse::Syntax::kLump).entities) {
    entities.push_back(std::move(group));
  }
  const LightDialect dialect =
      options.dialect.value_or(entparse::detect_light_dialect(entities, options.ericw_lead));
  log.info(fmt::format("light dialect: {}", dialect == LightDialect::kEricw ? "ericw" : "classic"));
  std::ranges::copy(options.world_keys.pairs, std::back_inserter(entities[0].pairs));

  Reader reader{.options = options, .effort = effort, .sky_hue = full_strength(sky_colour)};
  reader.rig.classic = dialect == LightDialect::kClassic;
  for (const Entity& entity : entities) {
    reader.entities.emplace_back(entity);
    const std::string_view name = entity.text("targetname");
    if (!name.empty()) reader.named.try_emplace(to_lower(name), &entity);
  }
  read_world(reader);
  read_lights(reader);
  read_looks(reader, bsp, std::span(reader.entities).subspan(first_group), groups.of_face);
  report_unread(reader.entities, reader, log);
  if (!options.dialect) report_ambiguous(reader, log);
  return std::move(reader.rig);
}

}  // namespace quatmap::qrad
