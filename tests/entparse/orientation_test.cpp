#include "entparse/orientation.h"

#include <gtest/gtest.h>

#include "entparse/spawn_data.h"
#include "entparse/spin.h"
#include "quat/rotation.h"
#include "samples.h"
#include "support/random.h"
#include "support/recorder.h"

namespace quatmap::entparse {
namespace {

using namespace test;

struct Case {
  std::string given, expected;
  std::string game = "baseq2";
};

std::vector<Entity> compiled(const std::string& text, const std::string& game = "baseq2") {
  Log log;
  return with_spawn_data(parse_map(text).entities, game_named(game), "a.map", log);
}

/// Also checks that a second pass changes nothing.
void expect_lumps(const std::vector<Case>& cases) {
  for (const auto& [given, expected, game] : cases) {
    const std::vector<Entity> once = compiled(thing(given), game);
    EXPECT_EQ(keys_of(once[0]), expected) << given;
    EXPECT_EQ(keys_of(compiled(write_entities(once), game)[0]), expected) << given;
  }
}

const std::string kNorth = "0 0 0.70710677 0.70710677";
const std::string kUp = "0 -0.70710677 0 0.70710677";
const std::string kDown = "0 0.70710677 0 0.70710677";
const std::string kTilted = "0.17813554 0.06837983 0.35178372 0.9164279";

TEST(SpawnData, ReadsEverySpellingAndLeavesOneLegacyKey) {
  expect_lumps(
      {{"info_player_start angle=90.0", "angle=90.0|_quat=" + kNorth},
       {"info_player_start ANGLE=450", "ANGLE=450|_quat=" + kNorth},
       {"info_player_start angle=0 42 22", "angles=0 42 22|_quat=" + kTilted},
       {"info_player_start angles=0\" \"42\" \"22", "angles=0 42 22|_quat=" + kTilted},
       {"info_player_start angles=0 90 0|angle=5|angle=6", "angles=0 90 0|_quat=" + kNorth},
       {"info_player_start angle=90|_quat=0 0 0 1", "angle=90|_quat=" + kNorth},
       {"info_player_start angle=90|_quat=0 0 0.707 0.708", "angle=90|_quat=" + kNorth},
       {"info_player_start angle=multi", "angle=multi"},
       {"info_player_start angles=0 90", "angles=0 90"},
       {"info_player_start angle=1e300", "angle=1e300"},
       {"info_player_start", ""}});
  EXPECT_EQ(compiled(thing("Func_Door"))[0].classname(), "func_door");
}

TEST(SpawnData, FollowsWhatEachClassDoesWithItsAngles) {
  const std::string tiny_yaw = "0 0 -0.008726535 0.9999619";
  expect_lumps({{"func_door angle=-1", "angle=-1|_quat=" + kUp},
                {"func_door angles=0 -2 0", "angles=0 -2 0|_quat=" + kDown},
                {"func_door angle=359", "angle=359|_quat=" + tiny_yaw},
                {"func_door angle=360", "angle=360|_quat=0 0 0 1"},
                {"monster_tank angle=-1", "angle=-1|_quat=" + tiny_yaw},
                {"trigger_once angle=0", "angle=0"},
                {"trigger_once angle=0", "angle=0|_quat=0 0 0 1", "rerelease"},
                {"trigger_once angle=360", "angle=360|_quat=0 0 0 1"},
                {"func_train angle=90|_quat=" + kNorth, "angle=90"},
                {"path_corner angle=90", "angle=90"},
                {"target_laser angle=-1|target=a", "angle=-1|target=a"},
                {"target_spawner angle=-1|speed=5", "angle=-1|_quat=" + kUp + "|speed=5"},
                {"target_spawner angle=-1", "angle=-1|_quat=" + tiny_yaw},
                {"func_rotating angles=120 0 0", "angles=120 0 0|_quat=0 0.8660254 0 0.5"},
                {"info_world_text angle=-3", "angle=-3", "rerelease"},
                {"mod_thing angle=-1", "angle=-1|_quat=" + tiny_yaw},
                {"mod_thing model=*1|angle=-1", "model=*1|angle=-1|_quat=" + kUp}});
}

TEST(SpawnData, AimsLightsByTheirDialect) {
  expect_lumps({{"light mangle=0 90 0|angle=40", "mangle=0 90 0|_quat=" + kUp + "|angle=40"},
                {"light _mangle=90 0", "_mangle=90 0|_quat=" + kNorth},
                {"light angle=90", "angle=90"},
                {"light_spot angle=-2", "angle=-2|_quat=" + kDown},
                {"light_spot angle=40|_dirt=1", "angle=40|_dirt=1"},
                {"light_spot angle=90|target=a", "angle=90|target=a"},
                {"light _dirt=1|_quat=" + kDown, "_dirt=1|_quat=" + kDown + "|mangle=0 -90 0"}});
}

TEST(SpawnData, DerivesALegacyKeyThatIsNoCode) {
  expect_lumps(
      {{"monster_tank _quat=0 0 -2 -2", "_quat=" + kNorth + "|angle=90"},
       {"func_door _quat=0 0 -0.008726535 0.9999619", "_quat=0 0 -0.008726535 0.9999619|angle=359"},
       {"func_door _quat=0 -1 0 1", "_quat=" + kUp + "|angle=-1"},
       {"func_door _quat=0.5 0.5 -0.5 0.5", "_quat=0.5 0.5 -0.5 0.5|angle=-2"},
       {"monster_tank _quat=0 -1 0 1", "_quat=" + kUp + "|angles=-90 0 0"},
       {"trigger_push _quat=0 0 0 1", "_quat=0 0 0 1|angle=360"},
       {"monster_tank _quat=" + kTilted, "_quat=" + kTilted + "|angles=0 42 22"}});
}

TEST(SpawnData, DerivedKeysMeanWhatTheQuaternionDid) {
  Random random(1);
  for (int i = 0; i < 300; ++i) {
    const Quat q = normalized(Quat{random.bell(), random.bell(), random.bell(), random.bell()});
    const std::vector<Entity> once = compiled(thing("misc_banner _quat=" + format_quat(q)));
    ASSERT_LT(quat::degrees_between(orientation_of(once[0], {default_game()}).meant.value(), q),
              1e-3);
    ASSERT_EQ(keys_of(compiled(write_entities(once))[0]), keys_of(once[0]));
  }
}

TEST(SpawnData, SpellsTheSkyForEachGame) {
  expect_lumps(
      {{"worldspawn skyaxis=0 0 5|skyrotate=2", "skyaxis=0 0 5|skyrotate=2"},
       {"worldspawn skyaxis=0", "skyaxis=0"},
       {"worldspawn skyaxis=0 0 1 1", "skyaxis=0 0 1|_skyquat=" + kNorth},
       {"worldspawn skyaxis=0 0 -1 -1|skyrotate=2",
        "skyaxis=0 0 -1|_skyquat=" + kNorth + "|skyrotate=2"},
       {"worldspawn skyaxis=0 0 0 1", "skyaxis=0 0 1|_skyquat=0 0 0 1"},
       {"worldspawn _skyquat=0 0 1 1|skyaxis=1 0 0", "_skyquat=" + kNorth + "|skyaxis=1 0 0"},
       {"worldspawn skyaxis=0 0 1 1|_skyspin=1 0 0", "skyaxis=1 0 0|_skyquat=" + kNorth},
       {"target_sky skyaxis=0 0 1 1",
        "skyaxis=0 0 1|skyrotate=90|skyautorotate=0|_skyquat=" + kNorth, "rerelease"},
       {"worldspawn skyaxis=0 0 1 1|skyrotate=2",
        "skyaxis=0 0 1|_skyquat=" + kNorth + "|skyrotate=2", "rerelease"},
       {"worldspawn skyaxis=1 0 0", "skyaxis=0 0 0 1|_skyspin=1 0 0", "quat"},
       {"worldspawn _skyquat=0 0 1 1|skyaxis=1 0 0",
        "_skyquat=" + kNorth + "|skyaxis=" + kNorth + "|_skyspin=1 0 0", "quat"}});
}

TEST(SpawnData, LeavesQuaternionsOutOnlyIfTheyAloneBreakTheLimit) {
  const auto keeps_quats = [](int count, const char* game) {
    Recorder log;
    const std::vector many(count, parse_map(thing("item_quad angle=45")).entities[0]);
    const bool kept = with_spawn_data(many, game_named(game), "a.map", log)[0].has("_quat");
    EXPECT_EQ(log.find("quat-omitted") == nullptr, kept);
    return kept;
  };
  EXPECT_TRUE(keeps_quats(3000, "baseq2"));
  EXPECT_FALSE(keeps_quats(4000, "baseq2"));
  EXPECT_TRUE(keeps_quats(4000, "rerelease"));
  EXPECT_TRUE(keeps_quats(7000, "baseq2"));
}

TEST(Turning, ComposesOntoWhatTheEntityHas) {
  const std::vector<Case> cases{{"monster_tank angle=300", "angle=30"},
                                {"monster_tank", "angle=90"},
                                {"monster_tank _quat=" + kTilted, "angles=0 132 22"},
                                {"func_door", "angle=90"},
                                {"func_door angle=-1", "angle=-1"},
                                {"trigger_once", ""},
                                {"trigger_push angle=270", "angle=360"},
                                {"func_wall", ""},
                                {"func_train angle=5", "angle=5"},
                                {"light mangle=10 -30 0", "mangle=100 -30 0"},
                                {"func_rotating spawnflags=5", "spawnflags=9"},
                                {"func_door_rotating spawnflags=128", "spawnflags=66"}};
  for (const Case& each : cases) {
    Entity entity = parse_map(thing(each.given)).entities[0];
    turn_entity(entity, quat::from_euler({0, 90, 0}), default_game());
    EXPECT_EQ(keys_of(entity), each.expected) << each.given;
  }
}

SpinReport spin_of(const std::string& spec, const char* game, std::vector<double> toggles = {}) {
  const Document document = parse_map(thing(spec, box({-30, -40, 0}, {30, 40, 8})));
  const assets::Textures textures;
  const Solids solids = build_solids(document, textures);
  return report_spins({document, &solids}, game_named(game), toggles).at(0);
}

TEST(Spin, TurnsAsIfOneEulerAngleGrew) {
  const Vec3 start{120, 30, 10};
  for (const auto& [flags, part] : {std::pair{1, 1}, {1 | 4, 2}, {1 | 8, 0}, {1 | 2 | 8, 0}}) {
    const SpinReport spin = spin_of(
        "func_rotating angles=120 30 10|spawnflags=" + std::to_string(flags), "baseq2", {1});
    const Vec3 expected = start + unit_vector(part) * ((flags & 2) != 0 ? -50 : 50);
    EXPECT_LT(quat::degrees_between(spin.frames.at(5).orientation, quat::from_euler(expected)),
              1e-9);
  }
  EXPECT_DOUBLE_EQ(spin_of("func_rotating origin=0 0 0", "baseq2").swept_radius.value(), 50);
  EXPECT_EQ(spin_of("func_door_rotating spawnflags=64|distance=-90|angle=45", "baseq2").axis,
            (Vec3{-1, 0, 0}));
}

TEST(Spin, RampsByTheGamesDialect) {
  const std::string fan = "func_rotating speed=200|accel=5|spawnflags=";
  EXPECT_DOUBLE_EQ(spin_of(fan + "0", "quat").seconds_to_full_speed, 40);
  EXPECT_DOUBLE_EQ(spin_of(fan + "8192", "rogue").seconds_to_full_speed, 4);
  EXPECT_DOUBLE_EQ(spin_of(fan + "8192", "rogue").seconds_to_stop, 20);
  EXPECT_DOUBLE_EQ(spin_of(fan + "65536", "rerelease").seconds_to_full_speed, 1);
  EXPECT_EQ(spin_of(fan + "8192", "rerelease").seconds_to_full_speed, 0);
  EXPECT_EQ(spin_of(fan + "8192", "baseq2").seconds_to_full_speed, 0);
  // A third trigger comes while it slows.
  EXPECT_EQ(spin_of(fan + "8192|decel=5", "rogue", {0, 2, 2.5}).frames.back().speed, 0);
  EXPECT_EQ(spin_of(fan + "0|decel=5", "quat", {0, 2, 2.5}).frames.back().speed, 200);
}

}  // namespace
}  // namespace quatmap::entparse
