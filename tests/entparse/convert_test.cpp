#include "entparse/convert.h"

#include <gtest/gtest.h>

#include <cstdio>
#include <set>

#include "base/text.h"
#include "entparse/entity_file.h"
#include "entparse/orientation.h"
#include "quat/rotation.h"
#include "samples.h"
#include "support/random.h"
#include "support/sandbox.h"

namespace quatmap::entparse {
namespace {

using namespace test;

Document converted(const Document& document, const ConvertOptions& options) {
  return parse_document(apply_splices(document.text, convert(document, options).splices),
                        document.file, document.syntax);
}

/// What the original game makes of an entity, written from its rules and not from the tables.
struct Spawned {
  Vec3 angles, direction;
  bool moves = false;

  bool operator==(const Spawned&) const = default;
};

Spawned spawn(const Entity& entity, Syntax syntax) {
  static const std::set<std::string_view> movers{"func_door",      "func_button",
                                                 "func_water",     "target_splash",
                                                 "target_blaster", "trigger_monsterjump"};
  static const std::set<std::string_view> triggers{"trigger_multiple", "trigger_once",
                                                   "trigger_push"};
  Spawned spawned;
  Vec3& angles = spawned.angles;
  for (const Pair& pair : entity.pairs) {
    if (to_lower(pair.key) == "angles") {
      angles = {};
      std::sscanf(pair.value.c_str(), "%lf %lf %lf", &angles.x, &angles.y, &angles.z);
    } else if (to_lower(pair.key) == "angle" &&
               (syntax == Syntax::kLump || !entity.has("angles"))) {
      angles = {0, std::strtod(pair.value.c_str(), nullptr), 0};
    }
  }
  const std::string_view name = entity.classname();
  spawned.moves = movers.contains(name) || (triggers.contains(name) && angles != Vec3{}) ||
                  (name == "target_laser" && !entity.has("target"));
  const double pitch = to_radians(angles.x), yaw = to_radians(angles.y);
  spawned.direction = {std::cos(pitch) * std::cos(yaw), std::cos(pitch) * std::sin(yaw),
                       -std::sin(pitch)};
  if (spawned.moves && (angles == Vec3{0, -1, 0} || angles == Vec3{0, -2, 0})) {
    spawned.direction = {0, 0, angles.y == -1 ? 1.0 : -1.0};
  }
  return spawned;
}

void expect_same_game(const Document& before, const Document& after) {
  ASSERT_EQ(before.entities.size(), after.entities.size());
  for (std::size_t i = 0; i < before.entities.size(); ++i) {
    const Entity& entity = after.entities[i];
    const Spawned spawned = spawn(entity, after.syntax);
    ASSERT_TRUE(spawned == spawn(before.entities[i], before.syntax))
        << after.file << ':' << entity.line;
    const auto stored = read_quat(entity.find("_quat")).value;
    const std::string_view name = entity.classname();
    const bool posed =
        name.starts_with("info_") || (name.starts_with("monster_") && name != "monster_turret");
    if (stored && (spawned.moves || posed)) {
      ASSERT_LT(length(quat::forward(*stored) - spawned.direction), 1e-6)
          << after.file << ':' << entity.line;
    }
  }
}

void expect_faithful(const Document& document, const Game& game = default_game()) {
  for (const Spelling to : {Spelling::kQuat, Spelling::kAngles, Spelling::kLegacy}) {
    const Document after = converted(document, {to, &game});
    expect_same_game(document, after);
    EXPECT_TRUE(convert(after, {to, &game}).splices.empty()) << document.file;
    if (to == Spelling::kQuat) {
      EXPECT_TRUE(converted(after, {Spelling::kLegacy, &game}).text == document.text)
          << document.file;
    }
  }
}

TEST(Convert, LaysANewKeyOutLikeItsNeighbour) {
  const std::vector<std::pair<std::string, std::string>> cases{
      {"\r\n\t\"angle\"  \"0\" // east\r\n",
       "\r\n\t\"angle\"  \"0\" // east\r\n\t\"_quat\" \"0 0 0 1\"\r\n"},
      {"\n\"angle\" \"0\"", "\n\"angle\" \"0\" \"_quat\" \"0 0 0 1\""},
      {" \"angle\" \"0\"  \"a\" \"b\"\n", " \"angle\" \"0\" \"_quat\" \"0 0 0 1\"  \"a\" \"b\"\n"}};
  for (const auto& [before, after] : cases) {
    EXPECT_EQ(converted(parse_map("{" + before + "}"), {Spelling::kQuat}).text, "{" + after + "}");
  }
}

TEST(Convert, KeepsTheGameAndTheBytesInAnyLayout) {
  const std::array classes{"func_door",  "trigger_once", "monster_tank",
                           "func_train", "light",        "mod_thing"};
  const std::array pairs{R"("angle" "-1")",    R"("Angle" "360")",          R"("angle" "0")",
                         "angle 45 ",          R"("angles" "10 20 30")",    R"("angles" "0 -2 0")",
                         R"("angle" "multi")", "\"message\" \"caf\xe9 {}\""};
  const std::array gaps{"\n", "\r\n", "\r", " ", "", "\t\n\n  ", " // note\n"};
  Random random(1);
  const auto pick = [&](const auto& choices) {
    return std::string(choices[random.below(std::ssize(choices))]);
  };
  for (int i = 0; i < 400; ++i) {
    std::string text = "{ \"classname\" \"" + pick(classes) + "\"" + pick(gaps);
    for (int count = random.below(4); count > 0; --count) text += pick(pairs) + pick(gaps);
    text += "}";
    expect_faithful(parse_document(text, text, i % 2 == 0 ? Syntax::kMap : Syntax::kLump));
  }
}

TEST(Convert, KeepsTheGameAndTheBytesOfRealFiles) {
  const auto corpus = corpus_folder();
  if (!corpus) GTEST_SKIP();
  int files = 0;
  for (const auto& entry : std::filesystem::recursive_directory_iterator(*corpus)) {
    if (!is_entity_file(entry.path())) continue;
    const Document document = load_entity_file(entry.path()).document;
    for (const char* game : {"baseq2", "rerelease", "quat"}) {
      expect_faithful(document, game_named(game));
    }
    ++files;
  }
  EXPECT_GT(files, 0);
}

TEST(Convert, RespellsOnlyWhatItCan) {
  const auto after = [](const std::string& spec, Spelling to, Syntax syntax = Syntax::kMap) {
    return keys_of(converted(parse_document(thing(spec), "a", syntax), {to}).entities[0]);
  };
  EXPECT_EQ(after("func_door angle=-1|lip=4", Spelling::kAngles), "angles=0 -1 0|lip=4");
  EXPECT_EQ(after("light angle=40", Spelling::kAngles), "angle=40");
  EXPECT_EQ(after("item_quad angle=1 2 3", Spelling::kAngles), "angles=1 2 3");
  EXPECT_EQ(after("item_quad angle=1 2 3", Spelling::kAngles, Syntax::kLump), "angle=1 2 3");
  EXPECT_EQ(after("item_quad angles=1 2 3|angle=4", Spelling::kAngles, Syntax::kLump),
            "angles=0 4 0");
  EXPECT_EQ(after("item_quad _quat=0 0 1 0", Spelling::kLegacy), "angle=180");
  EXPECT_EQ(after("item_quad _quat=0 0 0", Spelling::kLegacy), "_quat=0 0 0");
  EXPECT_EQ(after("worldspawn skyaxis=0 3 0 4", Spelling::kLegacy), "skyaxis=0 1 0");
  EXPECT_EQ(convert(parse_map(thing("item_quad angle=multi")), {Spelling::kQuat})
                .diagnostics.at(0)
                .where.line,
            3);
}

TEST(Convert, RefusesAnEditThatWouldRunTokensTogether) {
  const Document document =
      parse_document("{ classname info_null a b))c d }", "a.map", Syntax::kMap);
  Entity without = document.entities[0];
  without.erase(")");
  std::vector<Splice> splices;
  EXPECT_THROW(add_splices(splices, document, document.entities[0], without), InputError);
}

TEST(Convert, RefusesToPushALumpPastTheLimit) {
  std::string text;
  for (int i = 0; i < 4000; ++i) text += thing("item_quad angle=45");
  const Document lump = parse_document(text, "a.ent", Syntax::kLump);
  EXPECT_THROW(std::ignore = convert(lump, {Spelling::kQuat}), InputError);
  EXPECT_EQ(convert(lump, {Spelling::kQuat, &game_named("rerelease")}).entities_changed, 4000);
}

TEST(Convert, TranslatesRampsOnce) {
  const auto after = [](const std::string& keys, const char* from, const char* to) {
    const ConvertOptions options{.game = &game_named(to), .from_game = &game_named(from)};
    const Document document = converted(parse_map(thing("func_rotating " + keys)), options);
    EXPECT_TRUE(convert(document, options).splices.empty());
    return keys_of(document.entities[0]);
  };
  EXPECT_EQ(after("accel=40|decel=20", "quat", "rogue"), "accel=4|decel=2|spawnflags=8192");
  EXPECT_EQ(after("accel=40|speed=60|spawnflags=1", "quat", "rerelease"),
            "accel=1|speed=60|spawnflags=65537|decel=60");
  EXPECT_EQ(after("spawnflags=8193|accel=4", "rogue", "quat"), "spawnflags=1|accel=40|decel=10");
  EXPECT_EQ(after("spawnflags=65536|accel=1|decel=2", "rerelease", "rogue"),
            "spawnflags=8192|accel=4|decel=8");
  EXPECT_EQ(after("accel=4", "rogue", "rerelease"), "accel=4");
}

TEST(Convert, ShowsAUnifiedDiff) {
  const Document document = parse_map(
      "{\n\"classname\" \"item_quad\"\n\"angle\" \"0\"\n}\n\n\n\n\n\n\n{ \"angle\" \"180\" }");
  EXPECT_EQ(
      to_diff(document, convert(document, {Spelling::kQuat}).splices),
      "--- a.map\n+++ a.map\n@@ -1,6 +1,7 @@\n {\n \"classname\" \"item_quad\"\n \"angle\" \"0\"\n"
      "+\"_quat\" \"0 0 0 1\"\n }\n \n \n@@ -8,4 +9,4 @@\n \n \n \n-{ \"angle\" \"180\" }\n"
      "\\ No newline at end of file\n+{ \"angle\" \"180\" \"_quat\" \"0 0 1 0\" }\n\\ No newline "
      "at end of file\n");
}

}  // namespace
}  // namespace quatmap::entparse
