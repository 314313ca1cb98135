#include "entparse/game.h"

#include <fmt/core.h>

#include <unordered_map>

#include "base/text.h"

namespace quatmap::entparse {
namespace {

constexpr std::array kGames{
    Game{.name = "baseq2", .id = games::kBase},
    Game{.name = "ctf", .id = games::kCtf},
    Game{.name = "xatrix", .id = games::kXatrix},
    Game{.name = "rogue",
         .id = games::kRogue,
         .ramp = {.per_second = 10, .flag = 0x2000, .when_missing = 1, .on_doors = true},
         .not_coop_flag = 0x1000},
    Game{.name = "rerelease",
         .id = games::kRerelease,
         .frame_seconds = 0.025,
         .ramp = {.per_second = 40, .flag = 0x10000, .when_missing = 1, .on_doors = true},
         .sky = SkyDialect::kFixedTurn,
         .angle_key_directs_triggers = true,
         .frees_stuck = true,
         .not_coop_flag = 0x1000,
         .coop_only_flag = 0x4000,
         .limits = {.entity_bytes = SIZE_MAX,
                    .token_bytes = 511,
                    .edicts = 8192,
                    .models = 8192,
                    .areaportals = 255}},
    Game{.name = "quat",
         .id = games::kQuat,
         .ramp = {.per_second = 1, .reversible = true},
         .sky = SkyDialect::kPose},
};

struct KeyRow {
  GameSet games;
  KeyType type;
  std::string_view names;
};

constexpr std::array kKeyRows{
    KeyRow{games::kAll, KeyType::kText,
           "classname model target targetname pathtarget deathtarget killtarget combattarget "
           "message team map noise item gravity sky nextmap light angle angles skyaxis"},
    KeyRow{games::kAll, KeyType::kInteger,
           "spawnflags style count health sounds dmg mass lip distance height"},
    KeyRow{games::kAll, KeyType::kNumber,
           "speed accel decel wait delay random volume attenuation pausetime skyrotate minyaw "
           "maxyaw minpitch maxpitch"},
    KeyRow{games::kAll, KeyType::kVector, "origin move_origin move_angles"},
    KeyRow{games::kRerelease, KeyType::kText,
           "healthtarget itemtarget style_on style_off rgba mangle message2 power_armor_type music "
           "achievement shadowlightstyletarget goals image start_items reinforcements noise_start "
           "noise_middle noise_end"},
    KeyRow{games::kRerelease, KeyType::kInteger,
           "crosslevel_flags hackflags dead_frame frame effects renderfx bmodel_anim_start "
           "bmodel_anim_end bmodel_anim_style bmodel_anim_speed bmodel_anim_nowrap "
           "bmodel_anim_alt_start bmodel_anim_alt_end bmodel_anim_alt_style bmodel_anim_alt_speed "
           "bmodel_anim_alt_nowrap power_armor_power monster_slots skyautorotate instantitems "
           "hub_map shadowlightresolution shadowlightstyle fade_start_dist fade_end_dist "
           "no_grapple loop_count"},
    KeyRow{games::kRerelease, KeyType::kNumber,
           "alpha scale fog_density fog_density_off fog_sky_factor fog_sky_factor_off "
           "heightfog_falloff heightfog_density heightfog_start_dist heightfog_end_dist "
           "heightfog_falloff_off heightfog_density_off heightfog_start_dist_off "
           "heightfog_end_dist_off vision_cone radius shadowlightradius shadowlightintensity "
           "shadowlightstartfadedistance shadowlightendfadedistance shadowlightconeangle "
           "health_multiplier"},
    KeyRow{games::kRerelease, KeyType::kVector,
           "fog_color fog_color_off heightfog_start_color heightfog_end_color "
           "heightfog_start_color_off heightfog_end_color_off eye_position mins maxs"},
};

const std::unordered_map<std::string_view, const KeyRow*>& key_table() {
  static const auto table = [] {
    std::unordered_map<std::string_view, const KeyRow*> rows;
    for (const KeyRow& row : kKeyRows) {
      for (const std::string_view name : split_words(row.names)) rows[name] = &row;
    }
    return rows;
  }();
  return table;
}

const KeyRow* find_key(std::string_view key) {
  const auto found = key_table().find(to_lower(key));
  return found == key_table().end() ? nullptr : found->second;
}

}  // namespace

const EntityClass* Game::find_class(std::string_view classname) const {
  return entparse::find_class(classname, id);
}

bool Game::knows_key(std::string_view key) const {
  if (key.starts_with('_')) return true;
  const KeyRow* row = find_key(key);
  return row != nullptr && (row->games & id) != 0;
}

std::vector<std::string_view> Game::keys() const {
  std::vector<std::string_view> names;
  for (const auto& [key, row] : key_table()) {
    if ((row->games & id) != 0) names.push_back(key);
  }
  std::ranges::sort(names);
  return names;
}

std::span<const Game> all_games() { return kGames; }

const Game* find_game(std::string_view name) {
  const auto found = std::ranges::find_if(
      kGames, [&](const Game& game) { return equal_ignoring_case(game.name, name); });
  return found == kGames.end() ? nullptr : &*found;
}

const Game& game_named(std::string_view name) {
  if (const Game* game = find_game(name)) return *game;
  std::string choices;
  for (const Game& game : kGames) choices.append(choices.empty() ? "" : ", ") += game.name;
  throw UsageError(fmt::format("there is no game \"{}\"; choose from {}", name, choices));
}

KeyType type_of_key(std::string_view key) {
  const KeyRow* row = find_key(key);
  return row != nullptr ? row->type : KeyType::kText;
}

}  // namespace quatmap::entparse
