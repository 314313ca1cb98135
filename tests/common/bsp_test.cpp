#include <gmock/gmock.h>

#include "base/error.h"
#include "bsp/engines.h"
#include "bsp/face_groups.h"
#include "bsp/flags.h"
#include "bsp/io.h"
#include "bsp/portal_file.h"
#include "bsp/queries.h"
#include "bsp/visibility.h"
#include "support/random.h"
#include "support/sandbox.h"

namespace quatmap::bsp {
namespace {

using testing::ElementsAre;
using testing::HasSubstr;
using testing::IsEmpty;
using testing::ThrowsMessage;

/// A floor of one square face: empty above z = 0, solid below.
Bsp floor_map() {
  const Bounds bounds{{-64, -64, -16}, {64, 64, 128}};
  return {.entities = "{\n\"classname\" \"worldspawn\"\n}\n",
          .planes = {{{0, 0, 1}, 0, 2}},
          .vertices = {{0, 0, 0}, {0, 64, 0}, {64, 64, 0}, {64, 0, 0}},
          .nodes = {{0, {-2, -3}, bounds, {0, 1}}},
          .texinfos = {{{{{{1, 0, 0}, 8}, {{0, -1, 0}, 0}}}, surface::kLight, 300, "t/floor"}},
          .faces = {{0, 0, {0, 4}, 0, {0, 32, kNoStyle, kNoStyle}, 0}},
          .lighting = std::string(2 * 3 * 6 * 5, 'x'),
          .leaves = {{contents::kSolid},
                     {0, 0, 1, bounds, {0, 1}},
                     {contents::kSolid, -1, 0, bounds, {}, {0, 1}}},
          .leaf_faces = {0},
          .leaf_brushes = {0},
          .edges = {{0, 0}, {0, 1}, {1, 2}, {2, 3}, {0, 3}},
          .surfedges = {1, 2, 3, -4},
          .models = {{bounds, {}, 0, {0, 1}}},
          .brushes = {{{0, 1}, contents::kSolid}},
          .brush_sides = {{0, -1}},
          .areas = {{}, {{1, 0}}},
          .area_portals = {{}}};
}

std::string to_bytes(const Bsp& bsp) { return write_container(encode(bsp)); }
Bsp from_bytes(const std::string& bytes) { return decode(read_container(bytes, "x"), "x"); }

TEST(BspFile, RecordsHaveTheSizesThatEnginesRead) {
  Bsp bsp = floor_map();
  const auto sizes = [&] {
    const Container container = encode(bsp);
    std::vector<std::size_t> bytes;
    for (const Lump lump : {kNodes, kTexInfos, kFaces, kLeaves, kLeafFaces, kEdges, kBrushSides}) {
      bytes.push_back(container.lumps[lump].size());
    }
    return bytes;
  };
  EXPECT_THAT(sizes(), ElementsAre(28, 76, 20, 3 * 28, 2, 5 * 4, 4));
  bsp.wide = true;
  EXPECT_THAT(sizes(), ElementsAre(44, 76, 28, 3 * 52, 4, 5 * 8, 8));
}

TEST(BspFile, BothWidthsKeepEveryField) {
  Bsp wide = floor_map();
  wide.wide = true;
  const std::string narrow_bytes = to_bytes(floor_map());
  EXPECT_TRUE(narrow_bytes.starts_with("IBSP"));
  EXPECT_TRUE(to_bytes(wide).starts_with("QBSP"));

  Bsp back = from_bytes(to_bytes(wide));
  EXPECT_TRUE(std::exchange(back.wide, false));
  EXPECT_EQ(to_bytes(back), narrow_bytes);
  back = from_bytes(narrow_bytes);
  EXPECT_EQ(back.entities, wide.entities);
  EXPECT_EQ(back.leaves[2].cluster, -1);
  EXPECT_EQ(back.brush_sides[0].texinfo, -1);
  EXPECT_EQ(back.areas[1].portals.first, 1);
  back.wide = true;
  EXPECT_EQ(to_bytes(back), to_bytes(wide));
}

TEST(BspFile, WidensWhenAnIndexOrABoundOutgrowsSixteenBits) {
  Bsp bsp = floor_map();
  bsp.vertices.resize(65537);
  bsp.edges.push_back({0, 65535});
  EXPECT_FALSE(encode(bsp).wide);
  bsp.edges.back()[1] = 65536;
  EXPECT_EQ(from_bytes(to_bytes(bsp)).edges.back()[1], 65536);

  bsp = floor_map();
  bsp.nodes[0].bounds.high.x = 40000;
  EXPECT_EQ(from_bytes(to_bytes(bsp)).nodes[0].bounds.high.x, 40000);
}

TEST(BspFile, KeepsExtensionsOfAnyLength) {
  Bsp bsp = floor_map();
  bsp.extensions = {{"ODD", "abcde"}, {"EMPTY", ""}};
  add_face_groups(bsp, {"{\n}\n", {0}});
  const Bsp back = from_bytes(to_bytes(bsp));
  EXPECT_EQ(*find_extension(back, "ODD"), "abcde");
  EXPECT_EQ(*find_extension(back, "EMPTY"), "");
  EXPECT_EQ(find_extension(back, "ABSENT"), nullptr);
  EXPECT_THAT(read_face_groups(back, "x").of_face, ElementsAre(0));
}

TEST(BspFile, RefusesOtherFilesByName) {
  std::string bytes = to_bytes(floor_map());
  EXPECT_THAT([&] { from_bytes(bytes.substr(0, 300)); },
              ThrowsMessage<InputError>(HasSubstr("past the end")));
  bytes[4] = 46;
  EXPECT_THAT([&] { from_bytes(bytes); }, ThrowsMessage<InputError>(HasSubstr("version 46")));
  EXPECT_THAT([] { from_bytes(""); }, ThrowsMessage<InputError>(HasSubstr("not a Quake II BSP")));
}

TEST(BspFile, WhateverSurvivesDamageIsSafeToQuery) {
  const std::string sound = to_bytes(floor_map());
  test::Random random(1);
  int refused = 0;
  for (int i = 0; i < 3000; ++i) {
    std::string bytes = sound;
    bytes[random.below(static_cast<int>(bytes.size()))] = static_cast<char>(random.below(256));
    try {
      const Bsp bsp = from_bytes(bytes);
      EXPECT_LT(leaf_at(bsp, {1, 1, 1}), std::ssize(bsp.leaves));
      EXPECT_THAT(engine_summary(bsp), HasSubstr("Loads in"));
    } catch (const InputError&) {
      ++refused;
    }
  }
  EXPECT_GT(refused, 500);
}

TEST(BspFile, RealMapsComeBackUnchanged) {
  const auto corpus = test::corpus_folder();
  if (!corpus) GTEST_SKIP();
  for (const Path& file : std::filesystem::directory_iterator(*corpus / "bsp")) {
    const Container before = read_container(read_file(file), "x");
    const Container after = encode(decode(before, "x"));
    EXPECT_EQ(after.wide, before.wide);
    EXPECT_EQ(after.extensions.size(), before.extensions.size());
    for (std::size_t lump = kPlanes; lump < kLumpCount; ++lump) {
      // Texture names may have rubbish after their end, and the pop lump is never used.
      if (lump == kTexInfos || lump == kPop) continue;
      EXPECT_TRUE(after.lumps[lump] == before.lumps[lump]) << file << kLumpNames[lump];
    }
  }
}

TEST(Queries, AnswerAsAnEngineDoes) {
  const Bsp bsp = floor_map();
  EXPECT_EQ(leaf_at(bsp, {0, 0, 1}), 1);
  EXPECT_EQ(leaf_at(bsp, {0, 0, -1}), 2);
  EXPECT_EQ(area_vector(polygon_of(bsp, bsp.faces[0])), (Vec3{0, 0, 64 * 64}));
  EXPECT_EQ(lightmap_extent(bsp, bsp.faces[0]), (LightmapExtent{{0, -4}, {6, 5}}));
}

TEST(Queries, EnginesRoundALightmapsEdgeDifferently) {
  const std::array corners{Vec3{45, 0, 0}, Vec3{56, 0, 0}};
  const std::array axes{TexAxis{{1 / 0.7F, 0, 0}, -64}, TexAxis{}};
  EXPECT_EQ(lightmap_extent(corners, axes, Rounding::kEachStep).size[0], 2);
  EXPECT_EQ(lightmap_extent(corners, axes, Rounding::kOnce).size[0], 3);
}

TEST(Visibility, RowsComeBackAtEverySizeAndDensity) {
  test::Random random(2);
  for (const int clusters : {1, 7, 8, 64, 65, 2200}) {
    BitMatrix pvs(clusters);
    BitMatrix phs(clusters);
    for (int i = 0; i < clusters; ++i) {
      pvs.set(random.below(clusters), random.below(clusters));
      for (int k = 0; k < 40; ++k) phs.set(i, random.below(clusters));
    }
    Bsp bsp = floor_map();
    bsp.leaves.resize(clusters + 3);
    bsp.visibility = encode_visibility(pvs, phs);
    EXPECT_TRUE(decode_visibility(bsp, Sense::kSight, "x") == pvs) << clusters;
    EXPECT_TRUE(decode_visibility(bsp, Sense::kHearing, "x") == phs) << clusters;
    bsp.visibility.resize(4 + 8 * clusters);
    EXPECT_THROW((void)decode_visibility(bsp, Sense::kSight, "x"), InputError);
  }
}

TEST(Visibility, ZerosAreStoredAsRuns) {
  BitMatrix matrix(32);
  for (int row = 0; row < 32; ++row) matrix.set(row, 25);
  EXPECT_EQ(encode_visibility(matrix, matrix).substr(4 + 8 * 32), std::string("\0\3\2", 3));
}

TEST(PortalFile, IsWrittenAsEditorsReadItAndComesBack) {
  const PortalFile portals{2, {{{0, 1}, {{64, 0, 0}, {64, 128, 0}, {64, 0.1F, -96}}}}};
  const std::string text = write_portals(portals);
  EXPECT_EQ(text, "PRT1\n2\n1\n3 0 1 (64 0 0 ) (64 128 0 ) (64 0.1 -96 ) \n");
  EXPECT_EQ(parse_portals(text, "x").portals[0].polygon, portals.portals[0].polygon);
  const std::string saved = "\xEF\xBB\xBFPRT1\r\n2\r\n1\r\n3 0 1 (64 0 0)\t(64 128 0) (64 .1 -96)";
  EXPECT_EQ(write_portals(parse_portals(saved, "x")), text);
}

TEST(PortalFile, ErrorsHaveALine) {
  for (const char* portal : {"3 0 2 (0 0 0) (1 0 0) (0 1 0)", "3 0 1 (nan 0 0)", "3 0 1 (0 0"}) {
    try {
      (void)parse_portals(std::string("PRT1\n2\n1\n") + portal, "x.prt");
      ADD_FAILURE() << portal;
    } catch (const InputError& error) {
      EXPECT_EQ(error.where().line, 4) << portal;
    }
  }
}

TEST(Engines, EachLimitStopsOnlyItsEngines) {
  Bsp bsp = floor_map();
  EXPECT_EQ(engine_summary(bsp), "Loads in vanilla, Yamagi and q2pro");
  bsp.leaf_faces.resize(32768);
  EXPECT_EQ(engine_summary(bsp),
            "Loads in Yamagi and q2pro; not in vanilla (leaf faces: 32768, limit 32767)");
  bsp = floor_map();
  bsp.texinfos.resize(8192);
  EXPECT_TRUE(engine_verdicts(bsp)[1].loads());
  bsp.texinfos.resize(8193);
  EXPECT_EQ(engine_summary(bsp),
            "Loads in q2pro; not in vanilla or Yamagi (texinfos: 8193, limit 8192)");
  bsp.areas.resize(257);
  EXPECT_THAT(engine_summary(bsp), HasSubstr("Loads in no engine"));
}

TEST(Engines, LoadersHaveRulesOfTheirOwn) {
  Bsp bsp = floor_map();
  bsp.wide = true;
  EXPECT_EQ(engine_summary(bsp), "Loads in q2pro; not in vanilla or Yamagi (the format is QBSP)");
  bsp = floor_map();
  bsp.nodes[0].children = {-2, -2};
  EXPECT_EQ(engine_summary(bsp),
            "Loads in vanilla and Yamagi; not in q2pro (a leaf has two parents)");
  bsp = floor_map();
  bsp.texinfos.resize(3);
  bsp.texinfos[1].next = 2;
  bsp.texinfos[2].next = 1;
  EXPECT_THAT(engine_verdicts(bsp)[2].obstacles, IsEmpty());
  bsp.texinfos[0].next = 1;
  EXPECT_THAT(engine_verdicts(bsp)[2].obstacles, ElementsAre(HasSubstr("animation")));
}

TEST(Engines, OnlyEntitiesThatStayUseEdicts) {
  Bsp bsp = floor_map();
  const std::string item = "{\n\"classname\" \"item_quad\"\n";
  const std::string trio =
      item + "}\n" + item + "\"spawnflags\" \"257\"\n}\n{\n\"classname\" \"light\"\n}\n";
  for (int i = 0; i < 1024 - 10; ++i) bsp.entities += trio;
  EXPECT_TRUE(engine_verdicts(bsp)[0].loads());
  bsp.entities += item + "}\n";
  EXPECT_THAT(engine_verdicts(bsp)[0].obstacles, ElementsAre("edicts: 1025, limit 1024"));
}

TEST(Engines, ALongValueIsACautionAndNoObstacle) {
  Bsp bsp = floor_map();
  bsp.entities = "{\n\"message\" \"" + std::string(128, 'm') + "\"\n}\n";
  const std::vector<Verdict> verdicts = engine_verdicts(bsp);
  EXPECT_TRUE(verdicts[0].loads());
  EXPECT_THAT(verdicts[0].cautions, ElementsAre(HasSubstr("128, limit 127")));
  EXPECT_THAT(verdicts[1].cautions, IsEmpty());
}

}  // namespace
}  // namespace quatmap::bsp
