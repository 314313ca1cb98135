#include "entparse/entity_class.h"

#include <algorithm>

#include "base/text.h"

namespace quatmap::entparse {
namespace {

using namespace trait;
using AngleUse::kDirection, AngleUse::kIgnored, AngleUse::kLightAim, AngleUse::kPose;

constexpr GameSet kRemaster = games::kRerelease;
constexpr GameSet kClassic = games::kAll & ~kRemaster;
constexpr GameSet kCtf = games::kCtf | kRemaster;
constexpr GameSet kXatrix = games::kXatrix | kRemaster;
constexpr GameSet kRogue = games::kRogue | kRemaster;
constexpr GameSet kNotCtf = games::kAll & ~games::kCtf;
constexpr GameSet kAll = games::kAll;

constexpr Condition kIfNamed{.key = "targetname"};
constexpr Condition kIfAimed{.key = "target"};
constexpr Condition kUnlessOn{.flags = 1, .negated = true};

constexpr Box hull(double radius, double bottom, double top) {
  return {{-radius, -radius, bottom}, {radius, radius, top}};
}

constexpr Box kHumanHull = hull(16, -24, 32);

constexpr EntityClass monsters(GameSet games, std::string_view names, Box box = {}) {
  return {names, games, kMonster | kSinglePlayer, {kPose}, {}, {.flags = 2}, {}, box};
}

constexpr EntityClass items(GameSet games, std::string_view names) {
  return {names, games, kItem, {kPose}, {}, {.flags = 1}, {}, hull(15, -15, 15)};
}

constexpr EntityClass starts(GameSet games, std::string_view names) {
  return {.name = names, .games = games, .traits = kStart, .angles = {kPose}, .hull = kHumanHull};
}

/// Classes that act only when they are fired.
constexpr EntityClass effects(GameSet games, std::string_view names, unsigned traits = 0,
                              AngleRule angles = {}) {
  return {.name = names, .games = games, .traits = traits, .angles = angles, .waits = kAlways};
}

constexpr EntityClass rotating_door(GameSet games, AngleRule angles) {
  return {"func_door_rotating",        games, kBrush | kDoor, angles, kAlways, kIfNamed,
          {Spin::Kind::kDoor, 64, 128}};
}

// Each row stands for all the names in it: names, games, traits, angles, needs_pivot, waits.
constexpr EntityClass kRows[] = {
    // The world and the compiler's own
    {"worldspawn", kAll, kMerged | kSky},
    {"func_group func_detail func_detail_wall func_detail_fence", kAll, kMerged | kCompileOnly},
    {"func_detail_illusionary func_illusionary_visblocker", kAll,
     kMerged | kCompileOnly | kPassable},
    {"misc_external_map", kAll, kCompileOnly | kImports},
    {"func_areaportal", kAll, kMerged | kAreaportal | kPassable, {}, {}, kAlways},
    {"light", kAll, kLight | kAims | kFreed, {kLightAim}},
    {"light_spot", kAll, kLight | kAims, {kLightAim}},
    {"dynamic_light target_light", kRemaster, kAims},

    // Brush models
    {"func_door", kAll, kBrush | kDoor, {kDirection}, {}, kIfNamed},
    {"func_water", kAll, kBrush, {kDirection}, {}, kIfNamed},
    {"func_button", kAll, kBrush, {kDirection}},
    {"func_door_secret", kAll, kBrush | kAxialYaw, {kPose}},
    {"func_door_secret2", kRogue, kBrush | kAxialYaw | kExactYaw, {kPose}},
    rotating_door(kClassic, {}),
    rotating_door(kRemaster, {kIgnored, {.flags = 0x20000}, kDirection}),
    {"func_rotating",
     kAll,
     kBrush | kTurnsModel,
     {kPose},
     kAlways,
     kUnlessOn,
     {Spin::Kind::kEndless, 4, 8}},
    {"func_spinning", kRemaster, kBrush | kTurnsModel, {kPose}, kAlways},
    {"func_eye", kRemaster, kBrush | kTurnsModel, {kPose}, kAlways},
    {"turret_breach", kNotCtf, kBrush | kTurnsModel | kTurret | kAims, {kPose}, kAlways},
    {"turret_base", kNotCtf, kBrush | kTurnsModel, {kPose}, kAlways},
    {"func_plat", kAll, kBrush, {}, {}, kIfNamed},
    {"func_plat2", kRogue, kBrush, {}, {}, kIfNamed},
    {"func_train", kClassic, kBrush | kFollowsPath | kNeedsTarget},
    {"func_train", kRemaster, kBrush | kFollowsPath | kNeedsTarget, {}, {.flags = 32}},
    {"func_wall", kAll, kBrush | kTurnsModel | kWall, {kPose}},
    {"func_conveyor target_character", kAll, kBrush | kTurnsModel, {kPose}},
    {"func_object", kAll, kBrush | kTurnsModel, {kPose}, {}, {.flags = 1}},
    {"func_explosive",
     kAll,
     kBrush | kTurnsModel | kSinglePlayer | kOnce,
     {kPose},
     {},
     {.flags = 1}},
    {"func_animation", kRemaster, kBrush | kTurnsModel, {kPose}},
    effects(kAll, "func_killbox", kBrush),
    {"func_force_wall", kRogue, kBrush},

    // Triggers
    {"trigger_multiple", kAll, kBrush | kTrigger, {AngleUse::kTrigger}, {}, {.flags = 4}},
    {"trigger_once", kAll, kBrush | kTrigger | kOnce, {AngleUse::kTrigger}, {}, {.flags = 1 | 4}},
    {"trigger_push", kAll, kBrush | kTrigger | kNeedsDirection, {AngleUse::kTrigger}},
    {"trigger_monsterjump", kAll, kBrush | kTrigger, {kDirection}},
    {"trigger_flashlight", kRemaster, kBrush | kTrigger, {kDirection}},
    {"trigger_fog", kRemaster, kBrush | kTrigger | kAims, {kDirection}},
    {"trigger_hurt trigger_gravity", kAll, kBrush | kTrigger},
    {"trigger_teleport", kCtf | kRogue, kBrush | kTrigger | kAims | kNeedsTarget},
    {"trigger_ctf_teleport", kRemaster, kBrush | kAims | kNeedsTarget},
    {"trigger_disguise", kRogue, kBrush},
    {"dm_dball_goal dm_dball_speed_change", kRogue, kBrush, {AngleUse::kTrigger}},
    effects(kAll, "trigger_relay trigger_key trigger_elevator"),
    effects(kAll, "trigger_counter", kCounter | kOnce),
    effects(kRemaster, "trigger_health_relay"),
    {"trigger_coop_relay", kRemaster, kBrush | kTrigger},
    {"trigger_always target_crosslevel_target func_clock"},
    {"func_timer", kAll, 0, {}, {}, kUnlessOn},
    {"func_object_repair", kXatrix},

    // Targets
    effects(kAll, "target_secret target_goal", kCounted | kSinglePlayer),
    effects(kAll, "target_changelevel", kExit),
    effects(kAll, "target_help", kSinglePlayer),
    effects(kAll, "target_lightramp", kSinglePlayer | kAims),
    effects(kAll,
            "target_temp_entity target_explosion "
            "target_crosslevel_trigger target_earthquake target_string"),
    effects(kAll, "target_splash target_blaster", 0, {kDirection}),
    effects(kAll, "target_spawner", kSpawner, {kPose, {.key = "speed"}, kDirection}),
    {"target_speaker", kAll, 0, {}, {}, kUnlessOn},
    {"target_laser", kAll, kAims, {kDirection, kIfAimed, kIgnored}, {}, kUnlessOn},
    {"target_mal_laser", kXatrix, kAims, {kDirection}, {}, kUnlessOn},
    {"target_steam", kRogue, kAims, {kDirection, kIfAimed, kIgnored}},
    {"target_actor", kNotCtf, kWaypoint, {kIgnored, {.flags = 1}, kDirection}},
    effects(kRogue, "target_anger", kAims),
    effects(kRogue, "target_killplayers"),
    {"target_blacklight target_orb", kRogue, 0, {kPose}},
    effects(kRemaster | games::kQuat, "target_sky", kSky),
    effects(kRemaster, "target_camera", kFollowsPath, {kPose}),
    effects(kRemaster, "target_healthbar info_nav_lock", kAims),
    effects(kRemaster,
            "target_achievement target_autosave target_crossunit_trigger target_gravity "
            "target_music target_poi target_soundfx target_story"),
    {"target_crossunit_target", kRemaster},

    // Places
    starts(kAll, "info_player_start info_player_deathmatch info_player_coop"),
    starts(kCtf, "info_player_team1 info_player_team2"),
    starts(kRogue, "info_player_coop_lava dm_dball_team1_start dm_dball_team2_start"),
    {"info_player_intermission", kAll, kMarker | kAims, {kPose}},
    {"misc_teleporter", kClassic, kAims | kNeedsTarget, {kPose}},
    {"misc_teleporter", kRemaster, kAims, {kPose}},  // With no target it is an ornament.
    {"misc_teleporter_dest", kAll, kMarker, {kPose}},
    {"info_teleport_destination", kCtf | kRogue, kMarker, {kPose}},
    {"info_ctf_teleport_destination info_landmark", kRemaster, kMarker, {kPose}},
    {"info_world_text", kRemaster, kViewerYaw, {kPose}},
    {"info_null", kAll, kMarker | kFreed},
    {"info_notnull", kAll, kMarker},
    {"path_corner", kAll, kWaypoint},
    {"point_combat", kAll, kWaypoint | kSinglePlayer},
    {"hint_path", kRogue, kMarker | kAims | kSinglePlayer},

    // Models
    {"light_mine1 light_mine2 misc_banner misc_bigviper misc_blackhole misc_easterchick "
     "misc_easterchick2 misc_eastertank misc_gib_arm misc_gib_head misc_gib_leg "
     "misc_satellite_dish misc_viper_bomb viewthing",
     kAll,
     0,
     {kPose}},
    {"misc_deadsoldier misc_explobox", kAll, kSinglePlayer, {kPose}},
    {"monster_commander_body monster_boss3_stand", kNotCtf, 0, {kPose}},
    {"turret_driver", kNotCtf, kSinglePlayer | kAims},
    {"misc_actor misc_insane", kNotCtf, kSinglePlayer, {kPose}},
    effects(kAll, "misc_viper misc_strogg_ship", kFollowsPath | kNeedsTarget, {kPose}),
    effects(kXatrix, "misc_crashviper misc_transport", kFollowsPath, {kPose}),
    {"rotating_light misc_amb4 misc_nuke", kXatrix, 0, {kPose}},
    {"misc_viper_missile", kXatrix, kAims, {kPose}},
    {"misc_ctf_banner misc_ctf_small_banner", kCtf, 0, {kPose}},
    {"misc_nuke_core dm_dball_ball dm_dball_ball_start dm_tag_token", kRogue, 0, {kPose}},
    {"turret_invisible_brain", kRogue, kAims},
    {"misc_flare misc_hologram misc_lavaball misc_model misc_player_mannequin monster_tank_stand",
     kRemaster,
     0,
     {kPose}},

    // Monsters. The rerelease reshapes many, and frees those that are stuck by itself.
    monsters(kNotCtf,
             "monster_berserk monster_brain monster_flyer monster_gunner monster_infantry "
             "monster_soldier monster_soldier_light monster_soldier_ss",
             kHumanHull),
    monsters(kNotCtf, "monster_boss2", hull(56, 0, 80)),
    monsters(kNotCtf, "monster_chick", hull(16, 0, 56)),
    monsters(kNotCtf, "monster_flipper", hull(16, 0, 32)),
    monsters(kNotCtf, "monster_floater monster_hover monster_medic", hull(24, -24, 32)),
    monsters(kNotCtf, "monster_gladiator", hull(32, -24, 64)),
    monsters(kNotCtf, "monster_jorg", hull(80, 0, 140)),
    monsters(kNotCtf, "monster_mutant", hull(32, -24, 48)),
    monsters(kNotCtf, "monster_parasite", hull(16, -24, 24)),
    monsters(kNotCtf, "monster_supertank", hull(64, 0, 112)),
    monsters(kNotCtf, "monster_tank monster_tank_commander", hull(32, -16, 72)),
    monsters(kXatrix, "monster_soldier_hypergun monster_soldier_lasergun monster_soldier_ripper",
             kHumanHull),
    monsters(kXatrix, "monster_boss5", hull(64, 0, 112)),
    monsters(kXatrix, "monster_chick_heat", hull(16, 0, 56)),
    monsters(kXatrix, "monster_fixbot", hull(32, -24, 24)),
    monsters(kXatrix, "monster_gekk", hull(24, -24, 16)),
    monsters(kXatrix, "monster_gladb", hull(32, -24, 64)),
    monsters(kRogue, "monster_carrier", hull(56, -44, 44)),
    monsters(kRogue, "monster_daedalus monster_medic_commander", hull(24, -24, 32)),
    monsters(kRogue, "monster_kamikaze", hull(16, -24, 16)),
    monsters(kRogue, "monster_stalker", hull(28, -18, 18)),
    monsters(kRogue, "monster_widow", hull(40, 0, 144)),
    monsters(kRogue, "monster_widow2", hull(70, 0, 144)),
    {"monster_turret", kRogue, kMonster | kSinglePlayer, {kDirection}, {}, {.flags = 2}},
    monsters(kRemaster,
             "monster_arachnid monster_guardian monster_guncmdr monster_makron monster_shambler"),

    // Items
    items(kAll,
          "ammo_bullets ammo_cells ammo_grenades ammo_rockets ammo_shells ammo_slugs "
          "item_adrenaline item_ancient_head item_armor_body item_armor_combat item_armor_jacket "
          "item_armor_shard item_bandolier item_breather item_enviro item_health item_health_large "
          "item_health_mega item_health_small item_invulnerability item_pack item_power_screen "
          "item_power_shield item_quad item_silencer key_airstrike_target key_blue_key "
          "key_commander_head key_data_cd key_data_spinner key_pass key_power_cube key_pyramid "
          "key_red_key weapon_bfg weapon_blaster weapon_chaingun weapon_grenadelauncher "
          "weapon_hyperblaster weapon_machinegun weapon_railgun weapon_rocketlauncher "
          "weapon_shotgun weapon_supershotgun"),
    items(kCtf,
          "item_flag_team1 item_flag_team2 item_tech1 item_tech2 item_tech3 item_tech4 "
          "weapon_grapple"),
    items(kXatrix,
          "ammo_magslug ammo_trap item_quadfire key_green_key weapon_boomer weapon_phalanx"),
    items(kRogue,
          "ammo_disruptor ammo_flechettes ammo_nails ammo_nuke ammo_prox ammo_tesla item_compass "
          "item_doppleganger item_double item_ir_goggles item_sphere_defender item_sphere_hunter "
          "item_sphere_vengeance key_nuke key_nuke_container weapon_chainfist weapon_disintegrator "
          "weapon_etf_rifle weapon_heatbeam weapon_nailgun weapon_plasmabeam weapon_proxlauncher"),
    items(games::kRogue, "item_torch"),
    items(kRemaster,
          "item_flashlight item_invisibility item_legacy_head key_explosive_charges "
          "key_power_core key_yellow_key"),
};

}  // namespace

bool Condition::holds(const Entity& entity) const {
  const std::string_view value = key.empty() ? key : entity.text(key);
  const bool set = !value.empty() && parse_number(trim(value)) != 0.0;
  return (set || (flags != 0 && (spawnflags_of(entity) & flags) != 0)) != negated;
}

std::span<const EntityClass> all_classes() {
  static const auto classes = [] {
    std::vector<EntityClass> each;
    for (const EntityClass& row : kRows) {
      for (const std::string_view name : split_words(row.name)) each.emplace_back(row).name = name;
    }
    std::ranges::stable_sort(each, {}, &EntityClass::name);
    return each;
  }();
  return classes;
}

const EntityClass* find_class(std::string_view name, GameSet among) {
  const std::string lower = to_lower(name);
  const auto classes = all_classes();
  auto row = std::ranges::lower_bound(classes, std::string_view(lower), {}, &EntityClass::name);
  for (; row != classes.end() && row->name == lower; ++row) {
    if ((row->games & among) != 0) return &*row;
  }
  return nullptr;
}

std::uint32_t spawnflags_of(const Entity& entity) {
  return static_cast<std::uint32_t>(entity.integer("spawnflags").value_or(0));
}

bool gives_light(const Entity& entity) { return starts_ignoring_case(entity.classname(), "light"); }

bool is_brush_entity(const Entity& entity) {
  return !entity.brushes.empty() || entity.text("model").starts_with('*');
}

}  // namespace quatmap::entparse
