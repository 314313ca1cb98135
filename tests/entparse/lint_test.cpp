#include "entparse/lint.h"

#include <gtest/gtest.h>

#include <set>

#include "base/text.h"
#include "entparse/lint/rules.h"
#include "quat/rotation.h"
#include "samples.h"
#include "support/random.h"
#include "support/recorder.h"
#include "support/sandbox.h"

namespace quatmap::entparse {
namespace {

using namespace test;

const std::string kRoom = room({-512, -512, 0}, {512, 512, 256});
const std::string kStart = player_start({-400, -400, 24});
const std::string kSlab = box({100, 100, 0}, {164, 108, 96});
const std::string kCube = box({0, 0, 0}, {32, 32, 32});

std::string origin_at(Vec3 centre, const std::string& tail = flagged("origin", contents::kOrigin)) {
  return box(centre - Vec3{4, 4, 4}, centre + Vec3{4, 4, 4}, tail);
}

const std::string kHinge = origin_at({100, 104, 48});

std::string level(const std::string& entities, const Keys& keys = {}) {
  return world(kRoom, keys) + kStart + entities;
}
std::string fan(const std::string& keys, const std::string& brushes = kSlab + kHinge) {
  return thing("func_rotating " + keys, brushes);
}
std::string door(const std::string& keys, const std::string& brushes = kSlab + kHinge) {
  return thing("func_door_rotating " + keys, brushes);
}

std::string repeated(const std::string& text, int count) {
  std::string all;
  while (count-- > 0) all += text;
  return all;
}

std::vector<Finding> findings(const std::string& text, const std::string& game = "baseq2",
                              const Definitions& definitions = {}) {
  const EntityFile file{parse_map(text)};
  const assets::Textures textures;
  return lint(Geometry(file, textures).level(), game_named(game), definitions);
}

/// The findings of `rule`, or of all rules, as they are printed.
std::string said(const std::vector<Finding>& found, std::string_view rule = "") {
  std::string text;
  for (const Finding& finding : found) {
    if (rule.empty() || finding.rule == rule) text += to_line(finding) + "\n";
  }
  return text;
}

/// A map with a fault and a phrase of its finding, and a like map that must have no finding at all.
struct Case {
  std::string rule, phrase, faulty, sound;
  std::string game = "baseq2";
};

std::vector<Case> origin_cases() {
  const std::string turning = level(fan("spawnflags=1"));
  const std::vector<Plane> cube = box_planes({{0, 0, 0}, {8, 8, 8}});
  std::string half = "{\n";
  for (const Plane& plane : cube) {
    half += face_on(plane, &plane == cube.data() ? kWall : "origin 0 0 0 1 1");
  }
  const std::string stray = level(door("distance=90", kSlab) + thing("func_group", kHinge));
  return {
      {"origin-missing", "add an origin brush", level(fan("spawnflags=1", kSlab)),
       level(fan("spawnflags=1|origin=100 104 48", kSlab))},
      {"origin-missing", "stray origin brush at 100 104 48", stray, level(door("distance=90"))},
      {"origin-missing", "func_train", level(thing("func_train spawnflags=32", kSlab)),
       level(thing("rotating_light")), "rerelease"},
      {"origin-misplaced", "into the func_door_rotating nearby", stray,
       level(thing("func_wall", kSlab + kHinge))},
      {"origin-misplaced", "worldspawn", world(kRoom + kHinge), turning},
      {"origin-multiple", "second origin brush",
       level(fan("", kSlab + kHinge + origin_at({0, 0, 8}))),
       level(fan("spawnflags=1", kSlab + kHinge + kHinge))},
      {"origin-only", "nothing but", level(fan("", kHinge)), turning},
      {"origin-conflict", "100 104 48", level(fan("origin=0 0 0")),
       level(fan("spawnflags=1|origin=100 104 48"))},
      {"origin-mixed", "bit 24",
       level(fan("", kSlab + origin_at({100, 104, 48}, flagged("origin", 0)))),
       level(fan("spawnflags=1", kSlab + origin_at({100, 104, 48}, "e1u1/origin 0 0 0 1 1")))},
      {"origin-mixed", "5 of this brush's 6", level(fan("", half + "}\n")), turning},
      {"origin-far", "units from the brushes", level(fan("origin=-500 -500 8", kSlab)), turning},
      {"origin-far", "outside the world", level(fan("origin=100 104 -40", kSlab)), turning},
      {"origin-ignored", "func_detail_wall",
       level(thing("func_detail_wall origin=9000 0 0", kSlab)),
       level(thing("func_detail_wall", kSlab))},
      {"rotator-stray-angles", "about 0 0 0", level(thing("func_wall angles=0 90 0", kSlab)),
       level(thing("func_wall angle=360", kSlab))},
      {"rotator-off-grid", "off the grid", level(fan("", kSlab + origin_at({100.5, 104, 48}))),
       turning}};
}

std::vector<Case> rotator_cases() {
  const std::string plate = box({-128, -128, 0}, {128, 128, 8}) + origin_at({0, 0, 4});
  const std::string hatch = box({0, 0, 0}, {64, 32, 4}) + origin_at({0, 0, 4});
  const std::string fired = thing("trigger_always target=f");
  const auto named = [&](const std::string& keys) {
    return level(fan("targetname=f|" + keys) + fired);
  };
  const std::string ramped = named("accel=50|decel=50");
  const std::string gun =
      thing("turret_breach team=a|target=m", kSlab + kHinge) + thing("info_notnull targetname=m");
  const std::string turret = level(gun + thing("turret_base team=a|origin=100 104 8", kSlab));
  return {
      {"rotator-link-box", "sweep 181 units", level(fan("", plate)),
       level(fan("spawnflags=5", plate))},
      {"rotator-axis-flags", "both", level(fan("spawnflags=12")), level(fan("spawnflags=9"))},
      {"rotator-axis-flags", "use 8", level(fan("spawnflags=128")),
       level(fan("spawnflags=129", hatch))},
      {"rotator-axis-flags", "use 64", level(door("spawnflags=4", hatch)),
       level(door("distance=90|spawnflags=4"))},
      {"rotator-distance", "no distance", level(door("")), level(door("distance=-90"))},
      {"rotator-distance", "cut to 22", level(door("distance=22.5")), level(door("distance=22.0"))},
      {"rotator-angle-ignored", "clears", level(door("angle=90")),
       level(door("distance=90|angle=90|spawnflags=131072")), "rerelease"},
      {"rotator-never-moves", "START_ON", level(fan("")), named("")},
      {"rotator-ramp-ignored", "baseq2 ignores accel", ramped, named("accel=0")},
      {"rotator-ramp-ignored", "set spawnflag 8192", ramped, named("accel=5|spawnflags=8192"),
       "rogue"},
      {"rotator-ramp-ignored", "in rogue, but not", named("spawnflags=8192"),
       named("spawnflags=65536"), "rerelease"},
      {"rotator-ramp-unsafe", "kill the server", named("accel=50"),
       level(fan("accel=50|spawnflags=1")), "quat"},
      {"rotator-ramp-unsafe", "never stop", named("accel=-1|decel=50"), ramped, "quat"},
      {"rotator-ramp-unsafe", "for ever", named("decel=-1|spawnflags=8192"),
       named("decel=1|spawnflags=8192"), "rogue"},
      {"rotator-ramp-steep", "under 1000", named("accel=1001|decel=50"),
       named("accel=1000|decel=50"), "quat"},
      {"rotator-turret", "no team", level(thing("turret_breach", kSlab + kHinge)), turret},
      {"rotator-turret", "no muzzle", level(thing("turret_breach team=a|target=m", kSlab + kHinge)),
       turret},
      {"rotator-turret", "another point",
       level(gun + thing("turret_base team=a|origin=120 104 8", kSlab)), turret}};
}

std::vector<Case> key_cases() {
  const auto one = [](const std::string& spec) { return level(thing(spec)); };
  const auto solid = [](const std::string& spec) { return level(thing(spec, kSlab)); };
  const auto message = [](const std::string& text) { return level("", {{"message", text}}); };
  const std::string sky = level("", {{"skyrotate", "2"}, {"skyaxis", "0 0 1 1"}});
  return {
      {"orientation-invalid", "no rotation", one("misc_banner _quat=0 0 0 0"),
       one("misc_banner _quat=0 0 0 2")},
      {"orientation-invalid", "no rotation", one("misc_banner _quat=0 0 1"), one("misc_banner")},
      {"orientation-invalid", "skyaxis", level("", {{"skyaxis", "nan 0 0 1"}}), sky},
      {"orientation-malformed", "multi", one("misc_banner angle=multi"),
       one("misc_banner angle= 45")},
      {"orientation-malformed", "pitch yaw roll", one("misc_banner angles=0 90"),
       one("misc_banner angle=0 90 0")},
      {"orientation-malformed", "mangle", one("info_player_intermission mangle=30 45 0"),
       one("light mangle=30 45 0")},
      {"orientation-stale", "which wins", one("misc_banner angle=91|_quat=0 0 1 1"),
       one("misc_banner angle=45|_quat=0 0 0.383 0.924")},
      {"orientation-stale", "which wins", solid("func_door angle=-2|_quat=0 -1 0 1"),
       solid("func_door angle=-2|_quat=1 1 -1 1")},
      {"orientation-conflict", "angles wins", one("misc_banner angles=0 5 0|angle=6"),
       one("misc_banner angles=0 5 0|angle=5")},
      {"orientation-not-vertical", "only a yaw", one("misc_banner angle=-1"),
       solid("func_door angle=-1")},
      {"orientation-roll", "rolls", one("misc_banner angles=0 0 30"),
       one("info_player_intermission angles=0 0 30")},
      {"direction-missing", "360", solid("trigger_push angle=0"), solid("trigger_push angle=360")},
      {"secret-door-angle", "45", solid("func_door_secret angle=45"),
       solid("func_door_secret angle=-90")},
      {"secret-door-angle", "360", solid("func_door_secret2 angle=360"),
       solid("func_door_secret2 angle=270"), "rogue"},
      {"sky-no-axis", "no axis", level("", {{"skyrotate", "2"}}), sky},
      {"brush-degenerate", "encloses nothing", world(box({0, 0, 0}, {8, 8, -8})), level("")},
      {"token-too-long", "128 bytes", message(std::string(128, 'a')),
       message(std::string(127, 'a'))},
      {"token-too-long", "qbsp leaves", level("", {{"_tb_textures", std::string(200, 'a')}}),
       level("", {{"mapversion", "220"}})},
      {"brace-in-text", "brace", message("} end"), message("{braces}")},
      {"quote-in-text", "apostrophe", message("say \\\"hi\\\" now"), message("175\\")},
      {"backslash-in-text", "forward", one("target_speaker noise=world\\new.wav"),
       message("two\\nlines")},
      {"key-duplicate", "overruled", one("light style=1|Style=2"), one("light style=1")},
      {"key-spaces", "stray", one("light style =1"), one("light Style=1")},
      {"number-malformed", "decimal point", one("light wait=0,5"), one("light wait=.5")},
      {"number-malformed", "three", one("light origin=1 2"), one("light origin=1 2 3e1")},
      {"number-malformed", "whole", solid("func_door lip=0.5"), solid("func_door lip=")},
      {"worldspawn-misplaced", "second", one("worldspawn"), level("")},
      {"class-missing", "classname", level("{\n}\n"), one("info_null")},
      {"class-unknown", "did you mean monster_soldier?", one("monster_solider"),
       one("monster_soldier")},
      {"class-unknown", "--game rogue", one("monster_stalker"), one("func_group")},
      {"key-unknown", "did you mean targetname?", one("info_null tragetname=a"),
       one("info_null _anything=1")},
      {"key-unknown", "--game rerelease", one("info_null alpha=1"), solid("func_group anything=1")},
      {"brushes-missing", "no brushes", one("func_wall"), solid("func_wall")},
      {"brushes-unused", "point entity", solid("misc_banner"), solid("func_detail")}};
}

std::vector<Case> graph_cases() {
  const auto touch = [](const std::string& keys) { return thing("trigger_once " + keys, kCube); };
  const std::string hidden = thing("monster_tank spawnflags=2|targetname=m");
  const std::string gate = thing("func_door targetname=gate", kSlab);
  const std::string train =
      thing("func_train target=a", kSlab) + thing("path_corner targetname=a|target=b");
  const std::string counted = thing("trigger_counter targetname=c|target=gate") + gate +
                              thing("monster_tank deathtarget=c");
  const std::string leaf = thing("func_door team=t", kSlab),
                    named_leaf = thing("func_door team=t|targetname=gate", kSlab);
  const std::string arena = thing("info_player_deathmatch") + thing("misc_teleporter target=d");
  const std::string coop = thing("info_player_coop") + hidden;
  return {
      {"target-missing", "did you mean \"gate\"?", level(touch("target=gaet") + gate),
       level(touch("target=GATE") + gate)},
      {"target-missing", "killtarget", level(touch("killtarget=x")),
       level(thing("target_spawner targetname=s|target=item_quad") + touch("target=s"))},
      {"target-missing", "on hard",
       level(touch("target=gate") + thing("func_door targetname=gate|spawnflags=1024", kSlab)),
       level(touch("target=m") + thing("monster_tank targetname=m|spawnflags=1024"))},
      {"target-missing", "in deathmatch",
       level(arena + thing("monster_tank") +
             thing("misc_teleporter_dest targetname=d|spawnflags=2048")),
       level(arena + thing("misc_teleporter_dest targetname=d"))},
      {"trigger-never-fires", "nothing fires \"gate\"", level(gate),
       level(thing("func_door targetname=gate|message=Locked", kSlab))},
      {"trigger-never-fires", "on easy: \"c\" is fired fewer",
       level(counted + thing("monster_tank deathtarget=c|spawnflags=256")),
       level(counted + thing("monster_tank deathtarget=c"))},
      {"trigger-never-fires", "never fired itself",
       level(gate + thing("trigger_relay targetname=gate|target=gate")),
       level(gate + thing("mod_thing opens=gate|_lint_allow=class-unknown"))},
      {"monster-unreachable", "never appears on easy:",
       level(hidden + touch("target=m|spawnflags=256")), level(hidden + touch("target=m"))},
      {"monster-unreachable", "no targetname", level(thing("monster_tank spawnflags=2")),
       level(thing("monster_tank spawnflags=258|targetname=m") + touch("target=m|spawnflags=256"))},
      {"monster-unreachable", "in coop", level(coop + touch("target=m|spawnflags=4096")),
       level(coop + touch("target=m")), "rogue"},
      {"secret-unreachable", "nothing fires", level(thing("target_secret targetname=s")),
       level(thing("target_secret targetname=s") + thing("trigger_relay targetname=r|target=s") +
             touch("target=r"))},
      {"path-broken", "\"b\" names nothing", level(train),
       level(train + thing("path_corner targetname=b"))},
      {"path-broken", "on medium", level(train + thing("path_corner targetname=b|spawnflags=512")),
       level("")},
      {"path-broken", "without a target", level(thing("func_train", kSlab)), level("")},
      {"team-broken", "nothing else", level(leaf), level(leaf + leaf)},
      {"team-broken", "only the first", level(leaf + named_leaf),
       level(named_leaf + leaf + touch("target=gate"))},
      {"team-broken", "only the first", level(leaf + leaf + named_leaf),
       level(thing("func_door team=t|spawnflags=1792", kSlab) + named_leaf + leaf +
             touch("target=gate"))}};
}

std::vector<Case> world_cases() {
  const std::string step = kRoom + box({0, -64, 0}, {64, 64, 16});
  const std::string clipped =
      kRoom + box({0, 0, 0}, {64, 64, 64}, flagged("clip", contents::kPlayerClip));
  const std::string portal = thing("func_areaportal targetname=p");
  const std::string wordy = thing("info_null _note=" + std::string(100, 'a'));
  return {
      {"start-missing", "nowhere", world(kRoom), world(kRoom) + thing("info_player_deathmatch")},
      {"stuck-in-solid", "move it by -5 0 0, to -17 0 24",
       world(step) + thing("monster_infantry origin=-12 0 24"),
       world(step) + kStart + thing("monster_infantry origin=-17 0 24")},
      {"stuck-in-solid", "move it by -4 -7 0", level(thing("item_quad origin=500 503 16")),
       level(thing("item_quad origin=496 496 16"))},
      {"stuck-in-solid", "by 0 0 1", level(thing("item_quad origin=0 0 15")), level("")},
      {"stuck-in-solid", "removes it",
       level(thing("func_wall", kCube) + thing("item_quad origin=8 8 40")),
       level(thing("func_wall spawnflags=2048", kCube) + thing("item_quad origin=8 8 40"))},
      {"stuck-in-solid", "players", world(clipped) + player_start({32, 32, 24}),
       world(clipped) + player_start({-99, 0, 16}) + thing("item_quad origin=32 32 16")},
      {"stuck-in-solid", "item_quad", level(thing("item_quad origin=0 0 -8")),
       level(thing("item_quad origin=0 0 8")), "rerelease"},
      {"limit-edicts", "1025", level(repeated(thing("info_notnull"), 1014)),
       level(repeated(thing("info_notnull") + thing("light"), 1013))},
      {"limit-models", "255", level(repeated(thing("func_wall", kCube), 254)),
       level(repeated(thing("func_wall", kCube), 253))},
      {"limit-areaportals", "128", level(repeated(portal, 128)),
       level(repeated(portal, 127) + thing("trigger_always target=p"))},
      {"limit-entity-text", "262143", level(repeated(wordy, 2000)), level(repeated(wordy, 1800))},
      {"model-reference", "*2", level(thing("func_wall", kCube) + thing("func_wall model=*2")),
       level(thing("func_wall", kCube) + thing("func_wall model=*1"))}};
}

TEST(Lint, EachRuleFiresOnItsFaultAndNotOnSoundMaps) {
  std::set<std::string> tested{"syntax"};  // That one is the command's.
  for (const auto& cases :
       {origin_cases(), rotator_cases(), key_cases(), graph_cases(), world_cases()}) {
    for (const auto& [rule, phrase, faulty, sound, game] : cases) {
      const std::string text = said(findings(faulty, game), rule);
      EXPECT_NE(text.find(phrase), std::string::npos)
          << rule << " should say " << phrase << ": " << text;
      EXPECT_EQ(said(findings(sound, game)), "") << rule << ", " << phrase;
      tested.insert(rule);
    }
  }
  for (const Rule& rule : all_rules()) {
    EXPECT_TRUE(tested.contains(std::string(rule.id))) << rule.id;
  }
}

TEST(Lint, ATeleporterWithNoTargetIsAnOrnamentInTheRereleaseOnly) {
  const std::string pad = level(thing("misc_teleporter origin=0 0 24"));
  EXPECT_EQ(findings(pad).size(), 1);
  EXPECT_TRUE(findings(pad, "rerelease").empty());
}

TEST(Lint, TheManualHasEachRule) {
  const std::string manual = read_file(source_path("docs/lint.md"));
  for (const Rule& rule : all_rules()) {
    const std::string row = "`" + std::string(rule.id) + "` | " +
                            std::string(name_of(rule.severity)) + " | " +
                            std::string(rule.explanation);
    EXPECT_NE(manual.find(row), std::string::npos) << row;
  }
}

TEST(Lint, AModsClassesAreOneFindingOrNoneWithItsDefinitions) {
  const std::string text =
      level(repeated(thing("monster_hound") + thing("weapon_sonic") + thing("light glow=1"), 50));
  EXPECT_EQ(findings(text).size(), 2);
  EXPECT_EQ(said(findings(text, "baseq2", {{"monster_hound", "weapon_sonic"}, {"glow"}})), "");
}

TEST(Lint, SkipsWhatAnEntityAllowsOrALayerOmits) {
  EXPECT_EQ(said(findings(level(fan("_lint_allow=Origin-Missing, rotator-never-moves", kSlab)))),
            "");
  EXPECT_EQ(said(findings(
                level(thing("func_group _tb_type=_tb_layer|_tb_id=1|_tb_layer_omit_from_export=1") +
                      fan("_tb_layer=1", kSlab)))),
            "");
}

TEST(Lint, WorksFromABspsModelsAndBrushes) {
  const std::string text = world("") + kStart + thing("func_rotating model=*1|spawnflags=1") +
                           thing("func_rotating model=*1|origin=0 0 64|spawnflags=1") +
                           thing("func_wall model=*2") + thing("item_quad origin=0 0 10");
  const EntityFile file{parse_document(text, "a.bsp", Syntax::kLump), tiny_bsp(text)};
  std::string rules;
  for (const Finding& finding : lint(Geometry(file, assets::Textures()).level(), default_game())) {
    rules += finding.rule + " ";
  }
  EXPECT_EQ(rules, "origin-missing rotator-link-box model-reference stuck-in-solid ");
}

TEST(Lint, TheSuggestedMoveFreesTheBox) {
  Random random(1);
  int stuck = 0;
  for (int i = 0; i < 40; ++i) {
    const Quat tilt = quat::from_axis_angle({random.between(0, 90), random.direction()});
    std::vector<Plane> planes = box_planes({{-40, -8, -24}, {40, 8, 24}});
    for (Plane& plane : planes) plane.normal = quat::rotate(tilt, plane.normal);
    const auto at = [&](const std::string& origin) {
      return said(findings(world(brush(planes)) + thing("monster_gunner origin=" + origin)),
                  "stuck-in-solid");
    };
    const std::string text = at(format_numbers((random.direction() * 36.0).array()));
    if (text.empty()) continue;
    ++stuck;
    const std::size_t to = text.find(", to ") + 5;
    EXPECT_EQ(at(text.substr(to, text.find(" [") - to)), "") << text;
  }
  EXPECT_GT(stuck, 20);
}

TEST(Lint, FixesOnlyWhatHasOneRightAnswer) {
  const std::string rest = "// note\r\n" + thing("light wait=1|wait=2|angle=multi");
  const std::string before = level(
      thing("Misc_Banner angle=180|_quat=0 0 0 1|style =1|count=2|count=2|noise=a\\b") + rest);
  const Document document = parse_map(before);
  EXPECT_EQ(apply_splices(before, fix(document, findings(before))),
            level(thing("misc_banner angle=180|_quat=0 0 1 0|style=1|count=2|noise=a/b") + rest));
}

TEST(Lint, ACompilerShowsAFewOfEachAndStopsOnlyForPivotsAndQuaternions) {
  const std::vector<Finding> found =
      findings(level(repeated(thing("func_wall") + fan("spawnflags=1", kSlab), 5)));
  Recorder log;
  report_briefly({found.begin(), found.end()}, log);
  EXPECT_EQ(log.diagnostics.size(), 3 + 5);
  EXPECT_NE(log.text.find("lists 2 more"), std::string::npos);
  for (const Diagnostic& each : log.diagnostics) {
    EXPECT_EQ(stops_compile(each), each.rule == "origin-missing");
    EXPECT_EQ(stops_compile(each), each.severity == Severity::kError);
  }
}

}  // namespace
}  // namespace quatmap::entparse
