// The entity lump, external maps, and the program as a mapper runs it.
#include <fmt/core.h>
#include <gtest/gtest.h>

#include "bsp/face_groups.h"
#include "bsp/io.h"
#include "compiled.h"
#include "support/sandbox.h"

namespace quatmap::test {
namespace {

using namespace contents;

constexpr Vec3 kUp{0, 0, 1};

const std::string kWalls = room({-256, -256, 0}, {256, 256, 256});
const std::string kStart = player_start({200, 200, 32});
const std::string kCube = box({0, 0, 0}, {32, 16, 64});
const std::string kPivot = box({-8, -8, 0}, {8, 8, 16}, "t/origin 0 0 0 1 1");

std::string light(const std::string& name) {
  return entity("light", {{"origin", "0 0 200"}, {"targetname", name}, {"style", "5"}});
}

std::vector<int> light_styles(const std::string& lump) {
  std::vector<int> styles;
  const entparse::Document document =
      entparse::parse_document(lump, "lump", entparse::Syntax::kLump);
  for (const entparse::Entity& entity : document.entities) {
    if (entity.classname() == "light") styles.push_back(entity.integer("style").value_or(0));
  }
  return styles;
}

TEST(Entities, GetQuaternionsAndLoseEditorKeys) {
  const Compiled map(
      world(kWalls, {{"_tb_textures", "a;b"}, {"mapversion", "220"}, {"skyaxis", "0 0 1 0"}}) +
      entity("info_player_start", {{"origin", "0 0 32"}, {"angle", "180"}, {"_tb_group", "7"}}));
  EXPECT_EQ(map.entity_of("info_player_start").text("_quat"), "0 0 1 0");
  EXPECT_EQ(map.entity_of("worldspawn").text("_skyquat"), "0 0 1 0");
  EXPECT_EQ(map.bsp.entities.find("_tb_"), std::string::npos);
  EXPECT_EQ(map.bsp.entities.find("mapversion"), std::string::npos);
}

TEST(Entities, SwitchedLightsGetAStyleForEachNameButNeverTheDarkOne) {
  EXPECT_EQ(
      light_styles(
          Compiled(world(kWalls) + light("a") + light("b") + light("A") + light("")).bsp.entities),
      (std::vector{32, 33, 32, 5}));
  std::string many;
  for (int i = 0; i < 33; ++i) many += light(fmt::format("l{}", i));
  const std::vector<int> styles = light_styles(Compiled(world(kWalls) + many).bsp.entities);
  EXPECT_EQ(std::vector(styles.begin() + 30, styles.end()), (std::vector{62, 64, 65}));
}

TEST(Entities, AClassInOtherLetterCaseCompilesAlike) {
  const auto lump = [](const std::string& start, const std::string& lamp) {
    return Compiled(world(kWalls) + entity(start, {{"origin", "0 0 0"}}) +
                    entity(lamp, {{"origin", "0 0 0"}, {"targetname", "a"}}))
        .bsp.entities;
  };
  EXPECT_EQ(lump("Info_Player_Start", "LIGHT"), lump("info_player_start", "light"));
}

TEST(Entities, AnOriginKeyIsThePivotUnlessThereIsABrush) {
  const Compiled keyed(world(kWalls) + kStart +
                       entity("func_rotating", {{"origin", "4 4 4"}}, kCube));
  EXPECT_EQ(keyed.bsp.models[1].bounds.low, (Vec3f{-4, -4, -4}));
  const Compiled both(world(kWalls) + kStart +
                      entity("func_rotating", {{"origin", "4 4 4"}}, kCube + kPivot));
  EXPECT_EQ(both.entity_of("func_rotating").text("origin"), "0 0 8");
  EXPECT_NE(both.log.find("origin-conflict"), nullptr);
}

TEST(Entities, OmittedLayersAndBrushesAreLeftOut) {
  const Compiled map(
      world(kWalls) + kStart +
      entity("func_group",
             {{"_tb_type", "_tb_layer"}, {"_tb_id", "1"}, {"_tb_layer_omit_from_export", "1"}},
             kCube) +
      entity("func_group", {{"_tb_type", "_tb_group"}, {"_tb_id", "2"}, {"_tb_layer", "1"}}) +
      entity("func_rotating", {{"_tb_group", "2"}}, kCube) +
      entity("func_group", {{"_tb_type", "_tb_layer"}, {"_tb_id", "3"}, {"_tb_layer_hidden", "1"}},
             box({64, 0, 0}, {96, 16, 16})) +
      entity("func_group", {{"_omitbrushes", "1"}}, kCube) +
      entity("func_wall", {{"_omitbrushes", "1"}}, kCube));
  EXPECT_EQ(map.entities().size(), 2);
  EXPECT_EQ(map.contents_at({8, 8, 8}), 0);
  EXPECT_EQ(map.contents_at({72, 8, 8}), kSolid);
}

TEST(Entities, GroupsPassTheirLightKeysToTheirFaces) {
  EXPECT_TRUE(Compiled(world(kWalls) + kStart + entity("func_group", {{"_tb_id", "1"}}, kCube))
                  .bsp.extensions.empty());
  const Compiled map(world(kWalls) + kStart + entity("func_detail", {{"_phong", "1"}}, kCube));
  const bsp::FaceGroups groups = read_face_groups(map.bsp, "test");
  EXPECT_NE(groups.entities.find("\"_phong\" \"1\""), std::string::npos);
  EXPECT_EQ(groups.of_face[map.faces_at({8, 8, 64}, kUp).at(0) - map.bsp.faces.data()], 0);
  EXPECT_EQ(groups.of_face[map.faces_at({-99, 8, 0}, kUp).at(0) - map.bsp.faces.data()], -1);
}

class ExternalMap : public testing::Test {
 protected:
  [[nodiscard]] Compiled with(Keys keys) const {
    keys.emplace_back("_external_map", "parts\\part.map");
    return Compiled(world(kWalls) + kStart + entity("misc_external_map", keys), {},
                    assets::Textures(), to_utf8(folder.path("main.map")));
  }
  Sandbox folder;
};

TEST_F(ExternalMap, BringsBrushesTexturesAndEntitiesIntoPlace) {
  folder.write("parts/part.map",
               world(kCube) +
                   entity("info_player_deathmatch", {{"origin", "40 0 16"}, {"angles", "30 0 0"}}));
  const Compiled map =
      with({{"origin", "100 0 8"}, {"_external_map_angle", "90"}, {"_external_map_scale", "2"}});
  EXPECT_EQ(map.contents_at({100 - 31, 63, 135}), kSolid);
  EXPECT_EQ(map.contents_at({100 - 33, 63, 135}), 0);
  EXPECT_EQ(map.texel_at({100 - 10, 20, 136}, kUp), (std::array<double, 2>{10, -5}));
  const entparse::Entity spawn = map.entity_of("info_player_deathmatch");
  EXPECT_EQ(spawn.text("origin"), "100 80 40");
  EXPECT_EQ(spawn.text("angles"), "30 90 0");
  EXPECT_EQ(map.external_maps.size(), 1);
}

TEST_F(ExternalMap, CanBecomeABrushEntity) {
  folder.write("parts/part.map", world(kCube));
  const Compiled map = with({{"origin", "100 0 8"},
                             {"_external_map_classname", "func_rotating"},
                             {"speed", "20"},
                             {"_external_map_scale", "-1 1 1"}});
  EXPECT_EQ(map.entity_of("func_rotating").text("origin"), "100 0 8");
  EXPECT_EQ(map.entity_of("func_rotating").text("speed"), "20");
  EXPECT_EQ(map.bsp.models.at(1).bounds.low, (Vec3f{-32, 0, 0}));
  EXPECT_EQ(map.flaws(), "");
}

TEST_F(ExternalMap, IsRefusedIfMissingOrEndless) {
  EXPECT_THROW(static_cast<void>(with({})), InputError);
  folder.write("parts/part.map",
               world(kCube) + entity("misc_external_map", {{"_external_map", "part.map"}}));
  EXPECT_THROW(static_cast<void>(with({})), InputError);
}

TEST(Recompile, GivesAFullCompilesLumpUnlessTheFillChanges) {
  const std::string rooms = world(kWalls + box({-256, -8, 0}, {256, 8, 256}));
  const Compiled earlier(rooms + kStart);
  const auto lump_of = [&](const std::string& text) {
    Log log;
    return qbsp::recompile_entities(
        earlier, entparse::parse_document(text, "test.map", entparse::Syntax::kMap),
        assets::Textures(), entparse::default_game(), {}, log);
  };
  const std::string moved = rooms + player_start({-100, 100, 32});
  EXPECT_EQ(lump_of(moved), Compiled(moved).bsp.entities);
  EXPECT_FALSE(lump_of(moved + player_start({0, -100, 32})));
  EXPECT_FALSE(lump_of(moved + player_start({0, 900, 32})));
}

class Program : public testing::Test {
 protected:
  [[nodiscard]] Outcome qbsp(const std::string& text, const std::string& switches = "") const {
    folder.write("m.map", text);
    return folder.run("qbsp " + switches + " m");
  }
  [[nodiscard]] std::string files() const {
    std::string found;
    for (const std::string name : {"m.bsp", "m.prt", "m.lin", "m.pts"}) {
      found += folder.has(name) ? name.substr(1) : "";
    }
    return found;
  }
  Sandbox folder;
};

TEST_F(Program, ALeakIsTheLastWordAndItsFilesGoWhenItIsMended) {
  const std::string sealed = world(kWalls) + kStart;
  const std::string leaking = sealed + player_start({900, 0, 0});
  EXPECT_EQ(qbsp(leaking, "-leaktest").exit_code, 1);
  EXPECT_EQ(files(), ".lin.pts");
  EXPECT_EQ(qbsp(sealed).exit_code, 0);
  EXPECT_EQ(files(), ".bsp.prt");
  const Outcome leak = qbsp(leaking);
  EXPECT_EQ(leak.exit_code, 1);
  EXPECT_TRUE(leak.err.ends_with("[leak]\n")) << leak.err;
  EXPECT_EQ(files(), ".bsp.lin.pts");
  EXPECT_EQ(qbsp(leaking, "--allow leak").exit_code, 0);
}

TEST_F(Program, BadInputLeavesTheOldBspAlone) {
  ASSERT_EQ(qbsp(world(kWalls) + kStart).exit_code, 0);
  const std::string before = folder.read("m.bsp");
  const Outcome no_pivot = qbsp(world(kWalls) + entity("func_rotating", {}, kCube));
  EXPECT_EQ(no_pivot.exit_code, 1);
  EXPECT_NE(no_pivot.err.find("m.map:52: error:"), std::string::npos) << no_pivot.err;
  EXPECT_NE(no_pivot.err.find("[origin-missing]"), std::string::npos);
  const Outcome broken = qbsp(world(kWalls + "{\n( 0 0 ) \n}\n"));
  EXPECT_EQ(broken.exit_code, 1);
  EXPECT_NE(broken.err.find("m.map:52: error:"), std::string::npos) << broken.err;
  EXPECT_EQ(qbsp(world(kWalls), "-nonsense").exit_code, 2);
  EXPECT_TRUE(folder.read("m.bsp") == before);
}

TEST_F(Program, OnlyentsKeepsStylesAndRefusesOtherGeometry) {
  const auto portal = [](double x) {
    return entity("func_areaportal", {}, box({x, -256, 0}, {x + 8, 256, 256}));
  };
  const std::string door = entity("func_door", {}, kCube);
  const std::string portals = portal(-100) + portal(100);
  ASSERT_EQ(qbsp(world(kWalls) + light("a") + light("b") + door + portals).exit_code, 0);
  const bsp::Container before = bsp::read_container(folder.read("m.bsp"), "m.bsp");

  ASSERT_EQ(qbsp(world(kWalls) + light("c") + light("b") + door + portals, "-onlyents").exit_code,
            0);
  bsp::Container after = bsp::read_container(folder.read("m.bsp"), "m.bsp");
  EXPECT_EQ(light_styles(after.lumps[bsp::kEntities]), (std::vector{34, 33}));
  after.lumps[bsp::kEntities] = before.lumps[bsp::kEntities];
  EXPECT_TRUE(after.lumps == before.lumps);

  const std::string level = world(kWalls) + kStart;
  const std::vector<std::string> changes{
      portals,
      door + door + portals,
      entity("func_door", {}, box({0, 0, 0}, {64, 16, 64})) + portals,
      door + portal(100) + portal(-100),
      door + portal(-100),
      door + portals + portal(200)};
  for (const std::string& changed : changes) {
    const Outcome refusal = qbsp(level + changed, "-onlyents");
    EXPECT_EQ(refusal.exit_code, 1);
    EXPECT_NE(refusal.err.find("full compile"), std::string::npos) << refusal.err;
  }
}

}  // namespace
}  // namespace quatmap::test
