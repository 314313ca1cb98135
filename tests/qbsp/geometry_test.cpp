// Faces, contents and texture alignment.
#include <fmt/core.h>
#include <gtest/gtest.h>

#include "bsp/engines.h"
#include "bsp/io.h"
#include "compiled.h"
#include "support/random.h"
#include "support/sandbox.h"

namespace quatmap::test {
namespace {

using namespace contents;

constexpr Vec3 kUp{0, 0, 1};
constexpr Vec3 kEast{1, 0, 0};

/// A room with its floor at 0, `more` brushes in the world, and `entities`.
std::string hall(const std::string& more, const std::string& entities = "") {
  return world(room({-256, -256, 0}, {256, 256, 256}) + more) + player_start({200, 200, 200}) +
         entities;
}

std::string cube(std::string_view tail = kWall) { return box({-32, -32, 0}, {32, 32, 64}, tail); }

TEST(Faces, ABareRoomHasOneForEachLightmap) {
  const Compiled map(hall(""));
  EXPECT_EQ(map.bsp.faces.size(), 2 * 4 + 4 * 2);
  EXPECT_DOUBLE_EQ(map.face_area(), 2 * 512 * 512 + 4 * 512 * 256);
  EXPECT_EQ(map.portals->cluster_count, 1);
  EXPECT_EQ(map.flaws(), "");
}

TEST(Faces, AbuttingBrushesMerge) {
  std::string tiles;
  for (double x = 0; x < 128; x += 32) {
    for (double y = 0; y < 128; y += 32) tiles += box({x, y, 64}, {x + 32, y + 32, 72});
  }
  EXPECT_EQ(Compiled(hall("", entity("func_wall", {}, tiles))).bsp.models[1].faces.count, 6);
}

TEST(Faces, TheLaterOfTwoFlushBrushesShowsUnlessItIsDetail) {
  const auto shown = [](const std::string& second) {
    return Compiled(hall(cube("t/first 0 0 0 1 1") + second)).texture_at({1, 2, 64}, kUp);
  };
  EXPECT_EQ(shown(cube("t/second 0 0 0 1 1")), "t/second");
  EXPECT_EQ(shown(cube(flagged("t/second", kDetail))), "t/first");
}

TEST(Faces, ARockIsWatertightWhereverItStands) {
  Random random(1);
  std::vector<Plane> rock = box_planes({{-40, -40, -8}, {40, 40, 60}});
  for (int i = 0; i < 14; ++i) rock.push_back({random.direction(), 38});
  std::vector<double> areas;
  for (const double shift : {0.0, 0.004, 0.125, 0.3333, 17.7}) {
    std::string halves;
    for (const double side : {1.0, -1.0}) {
      std::vector<Plane> half = rock;
      half.push_back({normalized(Vec3{3, 1, 0.2}) * side, 0});
      for (Plane& plane : half) plane = plane.moved({shift, -shift, 0});
      halves += brush(half);
    }
    const Compiled map(hall(halves));
    EXPECT_EQ(map.flaws(), "");
    for (int i = 0; i < 200; ++i) {
      const Vec3 from = random.point_in({{-100, -100, 70}, {100, 100, 100}});
      ASSERT_NE(map.shoot(from, normalized(random.direction() * 30 - from)).face, nullptr);
    }
    areas.push_back(map.face_area());
  }
  for (const double total : areas) EXPECT_NEAR(total, areas[0], 5);
}

TEST(Faces, BrushModelsHaveNoTJunctions) {
  const Compiled map(hall(
      "", entity("func_wall", {},
                 box({0, 0, 0}, {128, 16, 16}) + box({0, 16, 0}, {64, 32, 16}, "t/a 0 0 0 1 1") +
                     box({64, 16, 0}, {128, 32, 16}, "t/b 0 0 0 1 1"))));
  EXPECT_EQ(map.flaws(), "");
  EXPECT_EQ(map.faces_at({8, 8, 16}, kUp, 1).at(0)->surfedges.count, 5);
}

TEST(Faces, SliversLeaveNoDegenerateOnes) {
  for (const double thickness : {0.0005, 0.005, 0.015, 0.03, 0.05, 0.2}) {
    const Compiled map(hall(box({0, 0, 0}, {thickness, 64, 64}) +
                            box({-64, -64, 0}, {-32, -32, thickness}) +
                            brush({{{0, 0, -1}, -64},
                                   {normalized(Vec3{-thickness, 0, 100}), 64},
                                   {{1, 0, 0}, 100},
                                   {{0, 1, 0}, 8},
                                   {{0, -1, 0}, 8}})));
    EXPECT_TRUE(map.portals) << thickness;
    EXPECT_EQ(map.flaws(), "") << thickness;
  }
}

TEST(Faces, LightmapSizesAgreeInEveryEngine) {
  // At scale 0.7, coordinate 56 with offset -64 is texel 16 in floats and just over it in doubles.
  const Compiled map(hall(box({0, 0, 0}, {56, 56, 56}, "t/fine -64 0 0 0.7 0.7")));
  EXPECT_EQ(map.flaws(), "");
  EXPECT_NEAR(map.texel_at({56, 8, 56}, kUp)[0], 16, 0.1);
}

TEST(Faces, OneWithManyNeighboursIsSplitForTheSoftwareRenderer) {
  std::string comb = box({0, 0, 64}, {240, 16, 80});
  for (int x = 0; x < 240; x += 2) {
    comb += box({x + 0.0, 16, 64}, {x + 2.0, 24, 80}, fmt::format("t/{} 0 0 0 1 1", x));
  }
  EXPECT_EQ(Compiled(hall(comb)).flaws(), "");
}

TEST(Faces, NodrawOnesAreLeftOutButStillSolid) {
  const Compiled map(hall(cube(flagged("t/hidden", 0, surface::kNoDraw))));
  EXPECT_EQ(map.texture_at({0, 0, 64}, kUp), "");
  EXPECT_EQ(map.contents_at({0, 0, 32}), kSolid);
}

TEST(Faces, SkipHidesOneWhereverItComesInItsBrush) {
  const std::vector<Plane> planes = box_planes({{-32, -32, 0}, {32, 32, 64}});
  const Compiled map(hall(
      brush({planes.begin() + 1, planes.end()}).insert(2, face_on(planes[0], "t/skip 0 0 0 1 1"))));
  EXPECT_EQ(map.contents_at({0, 0, 32}), kSolid);
  EXPECT_EQ(map.texture_at({-32, 1, 32}, -kEast) + map.texture_at({32, 1, 32}, kEast), "t/wall");
}

TEST(Faces, TheFloorShowsThroughInvisibleDetail) {
  const Compiled map(hall(cube(flagged("t/hidden", kDetail, surface::kNoDraw))));
  EXPECT_EQ(map.texture_at({1, 2, 0}, kUp), "t/wall");
  EXPECT_LT(map.trace({0, 0, 100}, {0, 0, 10}, {}, kSolid), 0.5);
}

TEST(Contents, WaterHasTwoSidesAndGlassOne) {
  const Compiled water(hall(cube(flagged("t/water", kWater, surface::kWarp))));
  EXPECT_EQ(water.contents_at({0, 0, 32}), kWater);
  EXPECT_EQ(water.texture_at({1, 2, 64}, kUp) + water.texture_at({1, 2, 64}, -kUp),
            "t/watert/water");
  EXPECT_EQ(water.texture_at({1, 2, 0}, kUp) + water.texture_at({1, 2, 0}, -kUp), "t/wall");
  for (const std::uint32_t flag : {surface::kTrans33, surface::kAlphaTest}) {
    const Compiled glass(hall(cube(flagged("t/glass", 0, flag))));
    EXPECT_EQ(glass.contents_at({0, 0, 32}) & kVisible, kWindow);
    EXPECT_EQ(glass.texture_at({1, 2, 64}, kUp) + glass.texture_at({1, 2, 64}, -kUp), "t/glass");
    EXPECT_EQ(glass.texture_at({1, 2, 0}, kUp), "t/wall");
  }
}

TEST(Contents, ClipStopsPlayersAndCutsNoFace) {
  const Compiled map(hall(cube("e1u1/clip 0 0 0 1 1")));
  EXPECT_EQ(map.bsp.faces.size(), Compiled(hall("")).bsp.faces.size());
  EXPECT_DOUBLE_EQ(map.trace({0, 0, 128}, {0, 0, 0}, {}, kPlayerClip), 0.5);
  EXPECT_DOUBLE_EQ(map.trace({0, 0, 128}, {0, 0, 8}, {}, kSolid), 1);
}

TEST(Contents, ASolidLadderKeepsItsBit) {
  const Compiled map(
      hall(box({-256, 0, 0}, {-248, 32, 256}, flagged("t/rungs", kSolid | kLadder))));
  EXPECT_LT(map.trace({-200, 16, 64}, {-252, 16, 64}, {}, kLadder), 1);
  EXPECT_EQ(map.trace({-200, 64, 64}, {-260, 64, 64}, {}, kLadder), 1);
}

TEST(Contents, AHintDividesClustersAndIsNeverDrawn) {
  std::string hint = "{\n";
  for (const Plane& plane : box_planes({{0, -256, 0}, {8, 256, 256}})) {
    hint += face_on(plane, plane.normal.x < 0 ? "t/hint 0 0 0 1 1" : "t/skip 0 0 0 1 1");
  }
  const Compiled map(hall(hint + "}\n"));
  EXPECT_EQ(map.portals->cluster_count, 2);
  EXPECT_NE(map.leaf_at({-1, 0, 9}).cluster, map.leaf_at({1, 0, 9}).cluster);
  EXPECT_DOUBLE_EQ(map.face_area(), Compiled(hall("")).face_area());
}

TEST(Detail, MakesNoClusterUnlessAsked) {
  const std::string text = hall("", entity("func_detail", {}, cube()));
  EXPECT_EQ(Compiled(text).portals->cluster_count, 1);
  EXPECT_EQ(Compiled(text).contents_at({0, 0, 32}), kSolid);
  EXPECT_FALSE(Compiled(text).entity_of("func_detail").has("classname"));
  EXPECT_GT(Compiled(text, {.detail = qbsp::Detail::kStructural}).portals->cluster_count, 1);
  EXPECT_EQ(Compiled(text, {.detail = qbsp::Detail::kOmit}).contents_at({0, 0, 32}), 0);
}

TEST(Detail, AWallLeavesTheFloorWholeButRemovesWhatItCovers) {
  const Compiled map(hall(box({-8, -8, 8}, {8, 8, 16}, "t/buried 0 0 0 1 1"),
                          entity("func_detail_wall", {}, cube())));
  EXPECT_EQ(map.texture_at({20, 21, 0}, kUp), "t/wall");
  EXPECT_EQ(map.texture_at({1, 2, 16}, kUp), "");
  EXPECT_EQ(map.contents_at({20, 21, 32}), kSolid);
}

TEST(Detail, AFenceIsSolidToPlayersAndKeepsWhatIsBehindIt) {
  for (const bool mirrored : {false, true}) {
    const Compiled map(
        hall("", entity("func_detail_fence", {{"_mirrorinside", mirrored ? "1" : "0"}}, cube())));
    EXPECT_EQ(map.contents_at({0, 0, 32}) & kVisible, kWindow);
    EXPECT_EQ(map.texture_at({1, 2, 0}, kUp), "t/wall");
    EXPECT_EQ(map.faces_at({1, 2, 64}, -kUp).size(), mirrored ? 1 : 0);
  }
}

TEST(Detail, AnIllusionCanBeWalkedThroughAndOnlyAVisblockerBlocksVis) {
  const auto with = [](std::string_view classname) {
    return Compiled(hall("", entity(classname, {}, box({0, -256, 0}, {8, 256, 256}))));
  };
  for (const Compiled& map :
       {with("func_detail_illusionary"), with("func_illusionary_visblocker")}) {
    EXPECT_EQ(map.trace({-50, 0, 50}, {50, 0, 50}, {}, kSolid | kWindow), 1);
    EXPECT_EQ(map.texture_at({8, 3, 50}, kEast), "t/wall");
    EXPECT_TRUE(map.portals->portals.empty());
  }
  EXPECT_EQ(with("func_detail_illusionary").portals->cluster_count, 1);
  EXPECT_EQ(with("func_illusionary_visblocker").portals->cluster_count, 3);
}

TEST(Vis, IsBlockedOnlyByALiquidsOpaqueSurface) {
  const auto portals_with = [](std::uint32_t top_flags) {
    return Compiled(
               hall(box({-256, -256, 0}, {256, 256, 64}, flagged("t/deep", kWater)) +
                    box({-256, -256, 64}, {256, 256, 96}, flagged("t/top", kWater, top_flags))))
        .portals.value();
  };
  EXPECT_EQ(portals_with(0).cluster_count, 2);
  EXPECT_EQ(portals_with(0).portals.size(), 0);
  EXPECT_EQ(portals_with(surface::kTrans33).cluster_count, 2);
  EXPECT_EQ(portals_with(surface::kTrans33).portals.size(), 1);
}

TEST(Vis, SeesThroughAVeryThinLeaf) {
  const std::string hint = flagged("t/hint", 0, surface::kHint);
  const Compiled map(hall(box({0, -300, -40}, {0.0125, 300, 300}, hint)));
  ASSERT_EQ(map.portals->cluster_count, 3);
  EXPECT_EQ(map.portals->portals.size(), 2);
  EXPECT_EQ(map.contents_at({-100, 0, 50}), 0);
  EXPECT_EQ(map.leaf_at({-100, 0, 50}).area, map.leaf_at({100, 0, 50}).area);
}

struct Spelling {
  const char* top;
  std::array<double, 2> texel;  // At 16 8 64.
};

TEST(Textures, EachFormatLandsWhereItsEditorShowsIt) {
  for (const auto& [top, texel] : {
           Spelling{"( 0 0 64 ) ( 0 128 64 ) ( 128 0 64 ) t/x 3 5 0 2 0.5", {11, -11}},
           Spelling{"( 0 0 64 ) ( 0 128 64 ) ( 128 0 64 ) t/x 0 0 90 1 1", {8, 16}},
           Spelling{"( 0 0 64 ) ( 0 128 64 ) ( 128 0 64 ) t/x 0 0 0 0 0", {16, -8}},
           Spelling{"( 0 0 64 ) ( 0 128 64 ) ( 128 0 64 ) t/x [ 0 1 0 3 ] [ 1 0 0 5 ] 45 2 4",
                    {7, 9}},
           Spelling{
               "( 0 0 64 ) ( 0 128 64 ) ( 128 0 64 ) ( ( 0.015625 0 0.5 ) ( 0 0.03125 0 ) ) t/x",
               {40, 32}},
           Spelling{"( 8 0 64 ) ( 8 64 64 ) ( 40 0 64 ) t/x 0 0 0 1 1 //TX1", {32, -16}},
           Spelling{"( 8 0 64 ) ( 8 64 64 ) ( 40 0 64 ) t/x 0 0 0 1 1 0 0 0 ;TX2", {16, -32}},
       }) {
    std::vector<Plane> sides = box_planes({{-32, -32, 0}, {32, 32, 64}});
    sides.pop_back();
    const Compiled map(hall(brush(sides).insert(2, std::string(top) + "\n")));
    EXPECT_EQ(map.texel_at({16, 8, 64}, kUp), texel) << top;
  }
}

TEST(Textures, DegenerateAxesGetALocatedWarningAndDefaults) {
  for (const char* mapping : {"[ 0 0 1 0 ] [ 0 -1 0 0 ] 0 1 1", "[ 1 0 0 nan ] [ 0 -1 0 0 ] 0 1 1",
                              "[ 0 0 0 0 ] [ 0 0 0 0 ] 0 1 1", "0 0 0 1e-9 1"}) {
    const Compiled map(hall(cube(std::string("t/x ") + mapping)));
    ASSERT_NE(map.log.find("texture-degenerate"), nullptr) << mapping;
    EXPECT_EQ(map.log.find("texture-degenerate")->brush, 6);
    EXPECT_GT(map.log.find("texture-degenerate")->where.line, 50);
    EXPECT_EQ(map.texel_at({16, 8, 64}, kUp), (std::array<double, 2>{16, -8}));
    EXPECT_EQ(map.flaws(), "");
  }
}

TEST(Textures, StayPutOnARotator) {
  for (const char* tail :
       {"t/x 3 5 30 0.5 2", "t/x [ 0.866 0.5 0.3 7 ] [ 0.5 -0.866 0.4 9 ] 30 0.5 2"}) {
    const Compiled still(hall("", entity("func_wall", {}, cube(tail))));
    const Compiled turning(
        hall("", entity("func_door_rotating", {{"distance", "90"}},
                        cube(tail) + box({20, 21, 8}, {35, 36, 24}, "t/origin 0 0 0 1 1"))));
    const Vec3 pivot{27.5, 28.5, 16};
    EXPECT_EQ(turning.entity_of("func_door_rotating").vector("origin"), pivot);
    EXPECT_EQ(turning.bsp.models[1].bounds.box().moved(pivot).high, (Vec3{32, 32, 64}));
    for (int k = 0; k < 2; ++k) {
      EXPECT_NEAR(turning.texel_at(Vec3{16, 8, 64} - pivot, kUp, 1)[k],
                  still.texel_at({16, 8, 64}, kUp, 1)[k], 0.05);
    }
  }
}

TEST(Textures, AnimationsFormRingsThatAvoidTexinfoZero) {
  const Sandbox game;
  game.write("textures/t/wall.wal_json", R"({"animation": "t/b"})");
  game.write("textures/t/b.wal_json", R"({"animation": "t/c"})");
  game.write("textures/t/c.wal_json", R"({"animation": "T/Wall"})");
  const Compiled map(hall(""), {}, assets::Textures(assets::SearchPath({game.path()})));
  for (const bsp::Face& face : map.bsp.faces) {
    std::string frames;
    int frame = face.texinfo;
    for (int i = 0; i < 3; ++i, frame = map.bsp.texinfos.at(frame).next) {
      frames += map.bsp.texinfos.at(frame).texture;
    }
    EXPECT_EQ(frames, "t/wallt/bt/c");
    EXPECT_EQ(frame, face.texinfo);
    EXPECT_GT(frame, 0);
  }
}

TEST(Limits, AlignmentsThatDifferByWholeTexturesMergeWhenTheyMust) {
  const Sandbox game;
  game.write("textures/t/x.wal_json", R"({"width": 64, "height": 64})");
  std::string cubes;
  for (int i = 0; i < 2744; ++i) {
    const Vec3 low = Vec3(Vector3<int>{i % 14, i / 14 % 14, i / 196}) * 12 + Vec3{0, 0, 8};
    cubes +=
        box(low, low + Vec3{8, 8, 8}, fmt::format("t/x {} 0 0 1 1 {} 0 0", 64 * i + 5, kDetail));
  }
  const Compiled map(hall(cubes), {}, assets::Textures(assets::SearchPath({game.path()})));
  EXPECT_LT(map.bsp.texinfos.size(), 10);
  EXPECT_EQ(std::fmod(map.texel_at({14, 2, 16}, kUp)[0], 64), 19);
}

TEST(Limits, AFarMapCompilesAndWidensOnlyWhenItMust) {
  const auto at = [](double y) {
    return Compiled(world(room({0, y, 0}, {128, y + 128, 128})) + player_start({64, y + 64, 64}));
  };
  EXPECT_FALSE(encode(at(-4300).bsp).wide);
  EXPECT_FALSE(bsp::engine_verdicts(at(-4300).bsp)[1].cautions.empty());
  EXPECT_TRUE(encode(at(-32768).bsp).wide);
  EXPECT_EQ(at(-32768).flaws(), "");
}

TEST(Limits, ATextureTooFineForItsFaceIsRefused) {
  EXPECT_THROW(Compiled(world(room({0, 0, 0}, {30000, 30000, 128}, "t/x 0 0 0 0.01 0.01")) +
                        player_start({8, 8, 8})),
               InputError);
}

TEST(Limits, ABrushEntitysOriginMustBeInRange) {
  const auto with_origin = [](const char* origin) {
    return world(room({0, 0, 0}, {256, 256, 128})) + player_start({32, 32, 32}) +
           entity("func_wall", {{"origin", origin}}, box({128, 128, 0}, {160, 160, 32}));
  };
  EXPECT_EQ(Compiled(with_origin("0 -131072 0")).bsp.models.size(), 2U);
  for (const char* origin : {"131073 0 0", "0 0 -131073", "-1e30 1e30 1e-30"}) {
    EXPECT_THROW(Compiled{with_origin(origin)}, InputError) << origin;
  }
}

TEST(Limits, AnEmptyWorldStillLoads) {
  const Compiled map(world("") + player_start({0, 0, 0}));
  EXPECT_TRUE(map.leak);
  EXPECT_NO_THROW(static_cast<void>(decode(encode(map.bsp), "empty")));
}

}  // namespace
}  // namespace quatmap::test
