// What each dialect's keys and switches do, and the lumps that they ask for.
#include <gtest/gtest.h>

#include "base/error.h"
#include "base/text.h"
#include "bsp/io.h"
#include "bsp/queries.h"
#include "lit.h"
#include "support/sandbox.h"

namespace quatmap::test {
namespace {

const std::string kClassic = "-bounce 0 --light-dialect classic ";
const std::string kEricw = "-bounce 0 --light-dialect ericw ";

// The sample at kAside is 125 units from kOver, at a cosine of 0.8; kBelow is 100 from kOverhead.
constexpr Vec3 kOver{5, 0, 101};
constexpr Vec3 kAside{80, 0, 0};
constexpr Vec3 kOverhead{0, 0, 101};
constexpr Vec3 kBelow{0, 0, 0};

struct Case {
  Keys keys;
  double expected;
};

/// A light of 200 at kOver gives each case's level at kAside.
void expect_aside(const std::string& switches, const std::vector<Case>& cases) {
  for (const auto& [keys, expected] : cases) {
    Keys all{{"origin", format_numbers(kOver.array())}, {"light", "200"}};
    for (const auto& pair : keys) {
      if (pair.first == "light") all.erase(all.begin() + 1);
      all.push_back(pair);
    }
    const Lit lit(world(hall()) + entity("light", all) +
                      entity("info_null", {{"targetname", "down"}, {"origin", "5 0 50"}}),
                  switches);
    EXPECT_NEAR(lit.at(kAside), expected, 1.5) << entity("light", keys);
  }
}

TEST(Classic, FalloffKeys) {
  expect_aside(kClassic, {{{}, 60},
                          {{{"light", "0"}}, 140},
                          {{{"_fade", "0.4"}}, 120},
                          {{{"_wait", "0.4"}}, 120},
                          {{{"_distance", "250"}}, 80},
                          {{{"_angfade", "0.5"}}, 67.5},
                          {{{"_cap", "30"}}, 30},
                          {{{"light", "10000"}, {"_falloff", "1"}}, 64},
                          {{{"light", "10000"}, {"_falloff", "1"}, {"_distance", "120"}}, 1},
                          {{{"light", "1000000"}, {"_falloff", "2"}}, 51.2},
                          {{{"light", "900"}}, 196},
                          {{{"_color", "64 128 0"}}, 30}});
}

TEST(Classic, SpotsAndTheirAims) {
  expect_aside(kClassic, {{{{"target", "down"}}, 1},
                          {{{"target", "down"}, {"_cone", "38"}}, 60},
                          {{{"target", "down"}, {"_cone", "36"}}, 1},
                          {{{"target", "down"}, {"_cone", "90"}, {"_focus", "1"}}, 48},
                          {{{"_spotvector", "3 0 -4"}}, 60},
                          {{{"_spotvector", "-3 0 -4"}}, 1},
                          {{{"_spotpoint", "80 0 0"}}, 60},
                          {{{"_mangle", "0 -53"}}, 60},
                          {{{"_mangle", "0 53"}}, 1},
                          {{{"angle", "180"}}, 60}});
}

TEST(Aim, AnglesAndQuatWorkInBothDialects) {
  for (const auto& [switches, on] : {std::pair(kClassic, 60.0), {kEricw, 67.5}}) {
    expect_aside(switches, {{{{"angles", "53 0 0"}}, on},
                            {{{"angles", "53 180 0"}}, 0.5},
                            {{{"angles", "0 180 0"}}, on},
                            {{{"angles", "0 180 0"}, {"_cone", "60"}}, 0.5},
                            {{{"_quat", "0 0.4472 0 0.8944"}}, on},
                            {{{"_quat", "0 -0.4472 0 0.8944"}}, 0.5}});
  }
}

TEST(Ericw, FalloffAndConeKeys) {
  expect_aside(kEricw, {{{}, 67.5},
                        {{{"_anglescale", "1"}}, 60},
                        {{{"wait", "0.4"}}, 135},
                        {{{"_falloff", "250"}}, 90},
                        {{{"delay", "1"}}, 184.3},
                        {{{"delay", "2"}}, 188.7},
                        {{{"delay", "3"}}, 180},
                        {{{"delay", "4"}}, 200},
                        {{{"delay", "5"}}, 46.1},
                        {{{"_color", "0.5 0.5 0.5"}}, 33.7},
                        {{{"light", "51 255 255 200"}}, 13.5},
                        {{{"_nostaticlight", "1"}}, 0},
                        {{{"mangle", "0 -90 0"}, {"angle", "76"}}, 67.5},
                        {{{"mangle", "0 -90 0"}, {"angle", "72"}}, 0},
                        {{{"mangle", "0 -90 0"}, {"angle", "120"}, {"_softangle", "0.1"}}, 40.5}});
}

TEST(Ericw, ALampLevelWithAFaceLightsNoPartOfIt) {
  const std::string table = world(hall() + box({-64, -64, 0}, {200, 64, 64}));
  const auto level_at = [&](double height, double x) {
    const Lit lit(table + light({-96, 0, height}, 100, {{"delay", "3"}}), kEricw);
    return lit.colour({x, 0, 64}, kUp).x;
  };
  for (const double x : {-48, 176}) {
    EXPECT_EQ(level_at(64, x), 0);
    EXPECT_NEAR(level_at(65, x), 50, 1);
  }
}

TEST(Ericw, DevianceSoftensShadows) {
  const auto at_edge = [](const Keys& keys) {
    const std::string brushes = hall() + box({-256, -256, 96}, {2, 256, 104});
    return Lit(world(brushes) + light({0, 0, 201}, 400, keys), kEricw).at(kBelow);
  };
  EXPECT_EQ(at_edge({}), 0);
  EXPECT_NEAR(at_edge({{"_deviance", "32"}, {"_samples", "64"}}), 82, 20);
}

TEST(Lights, NegativeOnesSubtract) {
  const std::string map = world(hall()) + light(kOverhead, 250) + light(kOverhead, -140);
  EXPECT_NEAR(Lit(map, kClassic).at(kBelow), 110, 1);
  EXPECT_NEAR(Lit(map, kEricw).at(kBelow), 110, 1);
}

TEST(Suns, ClassicKeys) {
  const auto floor_under = [](const Keys& keys, const std::string& entities = "") {
    return Lit(world(hall(sky(200)), keys) + entities, kClassic).colour(kBelow);
  };
  const double sky_alone = floor_under({}).x;
  EXPECT_EQ(floor_under({{"_sun_light", "100"}, {"_sun_color", "1 .5 0"}}), (Vec3{100, 50, 1}));
  EXPECT_NEAR(floor_under({{"_sun_light", "100"}, {"_sun_surface", "1"}}).x, 100 + sky_alone, 1);
  EXPECT_NEAR(floor_under({{"_sun2_light", "100"}, {"_sun2_vector", "3 0 -4"}}).x, 80, 1);
  EXPECT_NEAR(floor_under({{"_sun_light", "100"}, {"_sun_angle", "0 -60"}}).x, 86.6, 1);
  EXPECT_NEAR(floor_under({{"_sun_light", "50"}, {"_sun_ambient", "30"}}).x, 80, 1);
  EXPECT_NEAR(floor_under({{"_sun_light", "100"}, {"_sun_diffuse", "60"}}).x, 99, 1.5);
  const std::string pointer = light({0, 0, 40}, 300, {{"target", "t"}, {"_cone", "80"}}) +
                              entity("info_null", {{"targetname", "t"}, {"origin", "15 0 20"}});
  EXPECT_NEAR(floor_under({{"_sun", "t"}, {"_sun_light", "100"}}, pointer).x, 80, 1);
}

TEST(Suns, EricwKeys) {
  const std::string open_air =
      room(kHall.low, kHall.high, sky()) + box({-64, -64, 96}, {64, 64, 128});
  const auto lit = [&](const Keys& keys, const std::string& entities = "") {
    return Lit(world(open_air, keys) + entities, kEricw);
  };
  const Vec3 top{0, 0, 128};
  EXPECT_NEAR(lit({{"_sunlight", "100"}, {"_sun_mangle", "0 -30 0"}}).at(top), 75, 1);
  EXPECT_NEAR(lit({}, light({0, 0, 200}, 100, {{"_sun", "1"}, {"mangle", "0 -30"}})).at(top), 75,
              1);
  const Lit domes = lit({{"_sunlight2", "100"}, {"_sunlight3", "50"}});
  EXPECT_NEAR(domes.at(top), 78, 2);
  EXPECT_NEAR(domes.at({0, 0, 96}, -kUp), 39, 2);

  const std::string roofed = hall(sky()) + box({-256, -256, 128}, {0, 256, 129});
  EXPECT_NEAR(
      Lit(world(roofed, {{"_sunlight", "100"}, {"_sunlight_penumbra", "10"}}), kEricw).at(kBelow),
      50, 8);
}

TEST(Ericw, DirtDarkensCornersOnly) {
  const auto lit = [](const Keys& world_keys, Keys keys) {
    keys.insert(keys.end(), {{"delay", "3"}, {"_anglescale", "0"}});
    return Lit(world(hall(), world_keys) + light(kOverhead, 200, keys), kEricw);
  };
  const Vec3 corner{256, 0, 0};
  const Lit dirty = lit({{"_dirt", "1"}}, {});
  EXPECT_EQ(dirty.at(kBelow), 200);
  EXPECT_NEAR(dirty.at(corner), 105, 10);
  EXPECT_EQ(lit({{"_dirt", "1"}}, {{"_dirt", "-1"}}).at(corner), 200);
  EXPECT_NEAR(lit({}, {{"_dirt", "1"}, {"_dirtscale", "0.5"}}).at(corner), 152, 6);
}

TEST(Ericw, GlassTintsAndFencesCastTheirPattern) {
  const auto under = [](const std::string& tail, const std::string& switches) {
    const std::string pane = box({-128, -128, 60}, {128, 128, 64}, tail);
    return Lit(world(hall(sky()) + pane, {{"_sunlight", "150"}}), switches);
  };
  const std::string glass = flagged("t/orange", contents::kWindow, surface::kTrans66);
  EXPECT_EQ(under(glass, kEricw).colour(kBelow), (Vec3{150, 100, 51}));
  EXPECT_EQ(under(glass, kClassic).colour(kBelow), (Vec3{150, 150, 150}));
  const Lit fenced = under(flagged("t/fence", contents::kWindow, surface::kAlphaTest), kEricw);
  EXPECT_EQ(fenced.at({16, 0, 0}), 150);
  EXPECT_EQ(fenced.at({48, 0, 0}), 0);
}

TEST(Shadows, FollowTheKeysOfModelsAndGroups) {
  const std::string shelves = box({-64, -64, 128}, {64, 64, 136}) + box({0, -32, 64}, {32, 32, 72});
  struct Expected {
    std::string classname, key, value;
    bool on_floor, on_itself;
  };
  for (const auto& [classname, key, value, on_floor, on_itself] :
       {Expected{"func_wall", "_shadow", "0", false, false},
        {"func_wall", "_shadow", "1", true, true},
        {"func_wall", "_shadowself", "1", false, true},
        {"func_wall", "_shadowworldonly", "1", true, false},
        {"func_group", "_shadow", "-1", false, false},
        {"func_detail_illusionary", "_shadow", "0", false, false},
        {"func_detail_illusionary", "_shadow", "1", true, true},
        {"func_detail_fence", "_shadow", "0", true, true}}) {
    const Lit lit(
        world(hall(sky()), {{"_sunlight", "150"}}) + entity(classname, {{key, value}}, shelves),
        kEricw);
    const int model = classname == "func_wall" ? 1 : 0;
    EXPECT_EQ(lit.at({-32, 0, 0}), on_floor ? 0 : 150) << classname << key;
    EXPECT_EQ(lit.colour({16, 0, 72}, kUp, 0, model).x, on_itself ? 0 : 150) << classname << key;
  }
}

TEST(Smoothing, JoinsTheShadingOfFacesInOneGroup) {
  // A ridge whose slopes lean 30 degrees each way, under a sun from one side.
  const Vec3 left{-0.5, 0, std::sqrt(0.75)}, right{0.5, 0, left.z};
  const Vec3 top{0, 0, 64};
  const auto step = [&](const Keys& keys, int value, const std::string& switches) {
    std::vector<Plane> planes = box_planes({{-100, -64, 0}, {100, 64, 100}});
    planes.back() = {left, dot(left, top)};
    planes.push_back({right, dot(right, top)});
    const Lit lit(world(hall(sky()), {{"_sun_light", "150"}, {"_sun_angle", "0 -60"}}) +
                      entity("func_group", keys, brush(planes, flagged("t/wall", 1, 0, value))),
                  switches);
    return lit.at(top, left) - lit.at(top, right);
  };
  EXPECT_NEAR(step({}, 0, kClassic), 75, 2);
  EXPECT_NEAR(step({}, 7, kClassic), 0, 2);
  EXPECT_NEAR(step({}, 0, kClassic + "-smooth 61"), 0, 2);
  EXPECT_NEAR(step({{"_phong", "1"}}, 0, kEricw), 0, 2);
  EXPECT_NEAR(step({{"_phong_angle", "45"}}, 0, kEricw), 37, 2);
}

TEST(Levels, FloorsCeilingsAndSwitches) {
  const std::string door = entity("func_wall", {}, box({-32, -32, 32}, {32, 32, 64}));
  const Lit classic(world(hall(), {{"_minlight", "0.25"}}) + door, kClassic);
  EXPECT_EQ(classic.at(kBelow), 55);
  EXPECT_EQ(classic.colour({0, 0, 64}, kUp, 0, 1).x, 1);
  const Lit ericw(world(hall(), {{"_minlight", "0.25"}, {"_minlight_color", "1 .5 0"}}) + door,
                  kEricw);
  EXPECT_EQ(ericw.colour({0, 0, 64}, kUp, 0, 1), (Vec3{32, 16, 0}));

  const bsp::Bsp unlit = compile_unlit(world(hall()) + light(kOverhead, 200));
  for (const auto& [switches, expected] : {std::pair("-scale 1.5", 150),
                                           {"-entity 1.25", 150},
                                           {"-ambient 0.25", 132},
                                           {"-ambient 20", 120},
                                           {"-maxlight 0.5", 64},
                                           {"-maxlight 80", 80},
                                           {"-gamma 2", 159},
                                           {"-minlighta 110", 110}}) {
    EXPECT_NEAR(Lit(unlit, kClassic + switches).at(kBelow), expected, 1) << switches;
  }
}

TEST(Ericw, SurfaceLightKeys) {
  const std::string lamp = panel({{-8, -8, 201}, {8, 8, 209}}, 100000);
  const auto below = [&](const Keys& keys, int style = 0) {
    return Lit(world(hall()) + entity("func_group", keys, lamp), kEricw).colour(kBelow, kUp, style);
  };
  const double expected = 100000 * kWallGrey * 256 * 0.65 / (199 * 199);
  EXPECT_NEAR(below({}).x, expected, 1.5);
  EXPECT_NEAR(below({{"_surflight_atten", "2"}}).x, expected / 4, 1.5);
  EXPECT_NEAR(below({{"_surflight_color", "0.1 0 0"}}).x, expected / 2, 1.5);
  EXPECT_NEAR(below({{"_surflight_style", "5"}}, 5).x, expected, 1.5);
  EXPECT_EQ(below({{"_surflight_style", "5"}}).x, 0);
}

TEST(Ericw, ABentWallThatShinesIsAsBrightHoweverItIsTurned) {
  const auto darkest = [](double degrees) {
    const auto facing = [&](double turn) {
      return Vec3{std::cos(to_radians(degrees + turn)), std::sin(to_radians(degrees + turn)), 0};
    };
    std::string walls;
    for (const double bend : {-10.0, 10.0}) {
      walls += brush({{facing(bend), 0},
                      {-facing(bend), 16},
                      {facing(bend * 9), 0},
                      {facing(bend * -9), 128},
                      {kUp, 200},
                      {-kUp, 0}},
                     flagged("t/wall", contents::kSolid, surface::kLight, 200));
    }
    const Lit lit(world(hall() + walls), kEricw);
    double least = 255;
    for (double along = 8; along < 100; along += 8) {
      least = std::min(least, lit.at(facing(-80) * along + kUp * 100, facing(10)));
    }
    return least;
  };
  const double square = darkest(-10);
  EXPECT_GT(square, 200 * kWallGrey + 10);  // More than its own glow.
  for (const double degrees : {3.0, 17.0, 24.0}) {
    EXPECT_NEAR(darkest(degrees), square, 0.15 * square);
  }
}

TEST(Styles, TheBrightestAreKeptAndThePlaceIsNamed) {
  std::string lights;
  for (int style = 1; style <= 5; ++style) {
    lights += light({100, 100, 21}, 30 + 10 * style, {{"style", std::to_string(style)}});
  }
  const Lit lit(world(hall()) + lights, kClassic);
  const bsp::Face& face = lit.bsp.faces[lit.faces_at({96, 96, 0}).at(0)];
  EXPECT_EQ(face.styles, (std::array<std::uint8_t, 4>{0, 3, 4, 5}));
  EXPECT_NEAR(lit.colour({96, 96, 0}, kUp, 5).x, 57, 1.5);
  const Diagnostic* warning = lit.log.find("light-styles");
  ASSERT_NE(warning, nullptr);
  EXPECT_TRUE(warning->position.has_value());
}

TEST(Styles, BounceOnlyInTheEricwDialect) {
  const bsp::Bsp unlit = compile_unlit(world(hall() + box({-64, -64, 150}, {64, 64, 160})) +
                                       light({128, 0, 200}, 500, {{"style", "2"}}));
  EXPECT_EQ(Lit(unlit).colour({0, 0, 150}, -kUp, 2).x, 0);
  EXPECT_GT(Lit(unlit, "--light-dialect ericw").colour({0, 0, 150}, -kUp, 2).x, 10);
}

TEST(Dialect, IsChosenFromKeysAndSwitches) {
  const auto chosen = [](const Keys& keys, const std::string& switches) {
    const std::string text = Lit(world(hall()) + light(kOverhead, 1, keys), switches).log.text;
    return text.find("light dialect: ericw") != std::string::npos ? "ericw" : "classic";
  };
  EXPECT_STREQ(chosen({}, "-extra"), "classic");
  EXPECT_STREQ(chosen({{"delay", "2"}}, ""), "ericw");
  EXPECT_STREQ(chosen({{"_falloff", "2"}}, ""), "classic");
  EXPECT_STREQ(chosen({{"_falloff", "200"}}, ""), "ericw");
  EXPECT_STREQ(chosen({{"shadowlightradius", "256"}}, ""), "ericw");
  EXPECT_STREQ(chosen({}, "-dirt"), "ericw");
  EXPECT_STREQ(chosen({{"_fade", "2"}}, "-dirt"), "classic");
  EXPECT_STREQ(chosen({}, "--quality final"), "classic");
}

TEST(Dialect, AmbiguousAndIgnoredKeysAreReportedOnce) {
  const Keys keys{{"_falloff", "1"}, {"_project_texture", "t/wall"}, {"_tb_group", "3"}};
  const Lit lit(world(hall()) + light(kOverhead, 9000, keys) + light(kOver, 9000, keys));
  ASSERT_EQ(lit.log.diagnostics.size(), 2) << lit.log.text;
  EXPECT_NE(lit.log.diagnostics[0].message.find("_project_texture"), std::string::npos);
  EXPECT_NE(lit.log.find("light-key-ambiguous"), nullptr);
}

TEST(Relighting, LeavesNothingOfTheOldLight) {
  const bsp::Bsp unlit = compile_unlit(world(hall()) + light(kOverhead, 200, {{"style", "3"}}));
  const Lit again(Lit(unlit, "-world_units_per_luxel 8 -lightgrid -wrnormals").bsp);
  EXPECT_TRUE(bsp::write_container(bsp::encode(again.bsp)) ==
              bsp::write_container(bsp::encode(Lit(unlit).bsp)));
}

TEST(HostileKeys, NeverBreakTheLightmaps) {
  const bsp::Bsp unlit = compile_unlit(world(room({-256, -256, 180}, {-200, -200, 230}) +
                                             panel({{-250, -250, 220}, {-240, -240, 225}}, 900)));
  for (const std::string value : {"nan", "inf", "-1e30", "1e30", "1e-30", "1e30 -1e30 1e30", "x"}) {
    for (const std::string_view key : split_words(
             "light origin _color _fade _distance _angfade _cap _cone _focus _falloff style mangle "
             "angles _quat wait delay _deviance _samples _softangle _bouncescale _dirtgain _dist "
             "_dirtdepth _dirtangle _dirtscale _gamma _range _minlight _maxlight _bounce _ambient "
             "_sun_light _sun_vector _sunlight _sunlight_penumbra _surflightscale _surflight_atten "
             "_surflight_color _phong_angle _lightcolorscale _world_units_per_luxel")) {
      bsp::Bsp hostile = unlit;
      const Keys keys{{"origin", "-230 -230 200"},
                      {"_cone", "80"},
                      {"angles", "90 0 0"},
                      {std::string(key), value}};
      hostile.entities = entity("worldspawn", keys) + entity("light", keys);
      for (const std::string dialect : {"classic", "ericw"}) {
        const Lit lit(hostile, "--quality draft -dirt --light-dialect " + dialect);
        EXPECT_GE(lit.bsp.lighting.size(), 3 * lit.bsp.faces.size()) << key << " " << value;
      }
    }
  }
}

TEST(Lumps, DecoupledLightmapsHaveTheirOwnDensity) {
  const std::string map = world(hall()) + light(kOver, 200);
  const Lit lit(map, kEricw + "-world_units_per_luxel 4");
  const int face = lit.faces_at(kAside).at(0);
  EXPECT_NEAR(lit.at(kAside), 67.5, 1.5);
  EXPECT_FLOAT_EQ(length(lit.decoupled[face].axes[0].direction), 0.25F);
  EXPECT_GE(lit.bsp.faces[face].light_offset, 0);
  const Lit bare(map, kEricw + "-world_units_per_luxel 4 -novanilla");
  EXPECT_EQ(bare.bsp.faces[face].light_offset, -1);
  EXPECT_NEAR(bare.at(kAside), 67.5, 1.5);
}

TEST(Lumps, TheLightGridHoldsEachStyleAndKnowsWalls) {
  const Vec3 source{1, 1, 129};
  const Lit lit(world(hall() + box({100, 100, 0}, {200, 200, 100})) + light(source, 200) +
                    light(source, 100, {{"style", "4"}}),
                kEricw + "-lightgrid -lightgrid_dist 32 32 64");
  const bsp::LightGrid grid = bsp::read_light_grid(lit.bsp, "").value();
  EXPECT_EQ(grid.origin, Vec3f(kHall.low));
  EXPECT_EQ(grid.size, (std::array{17, 17, 5}));
  const bsp::LightGrid::Point& near = grid.points[grid.index(10, 8, 2)];
  ASSERT_EQ(near.count, 2);
  EXPECT_EQ(near.lights[0], (bsp::LightGrid::Light{0, {136, 136, 136}}));
  EXPECT_EQ(near.lights[1], (bsp::LightGrid::Light{4, {36, 36, 36}}));
  EXPECT_EQ(grid.points[grid.index(13, 13, 1)].count, bsp::LightGrid::Point::kBuried);
}

TEST(Lumps, FaceNormalsFollowEachCorner) {
  const Lit lit(world(hall()), "-wrnormals");
  const std::vector<bsp::CornerBasis> corners = bsp::read_face_normals(lit.bsp, "");
  std::size_t next = 0;
  for (const bsp::Face& face : lit.bsp.faces) {
    for (int i = 0; i < face.surfedges.count; ++i, ++next) {
      EXPECT_EQ(corners.at(next)[0], Vec3f(bsp::plane_of(lit.bsp, face).normal));
      EXPECT_EQ(corners[next][1], lit.bsp.texinfos[face.texinfo].axes[0].direction);
    }
  }
  EXPECT_EQ(next, corners.size());
}

TEST(Lumps, DamagedOnesAreRefused) {
  const Lit lit(world(hall()), "-world_units_per_luxel 32 -lightgrid -wrnormals");
  bsp::Bsp cut = lit.bsp;
  for (bsp::Extension& lump : cut.extensions) lump.bytes.pop_back();
  EXPECT_THROW((void)bsp::read_decoupled_lightmaps(cut, ""), InputError);
  EXPECT_THROW((void)bsp::read_light_grid(cut, ""), InputError);
  EXPECT_THROW((void)bsp::read_face_normals(cut, ""), InputError);
  cut = lit.bsp;
  cut.lighting.pop_back();
  EXPECT_THROW((void)bsp::read_decoupled_lightmaps(cut, ""), InputError);
}

TEST(Lumps, ThoseOfReleasedMapsAreReadAndWrittenBack) {
  const std::optional<Path> corpus = corpus_folder();
  if (!corpus) GTEST_SKIP() << "no corpus";
  int grids = 0, normals = 0;
  for (const auto& entry : std::filesystem::directory_iterator(*corpus / "bsp")) {
    bsp::Bsp bsp = bsp::load(entry.path());
    if (const auto grid = bsp::read_light_grid(bsp, "")) {
      ++grids;
      bsp::add_light_grid(bsp, *grid);
      EXPECT_TRUE(bsp::read_light_grid(bsp, "").value().points == grid->points);
    }
    if (const auto corners = bsp::read_face_normals(bsp, ""); !corners.empty()) {
      ++normals;
      EXPECT_GT(dot(Vec3(corners[0][0]), bsp::plane_of(bsp, bsp.faces[0]).normal), 0.5);
      bsp::add_face_normals(bsp, corners);
      EXPECT_TRUE(bsp::read_face_normals(bsp, "") == corners);
    }
  }
  EXPECT_GT(grids, 0);
  EXPECT_GT(normals, 0);
}

TEST(Program, LightsAFileInPlaceAndRefusesBadInput) {
  const Sandbox folder;
  folder.write("maps/bad.bsp", "IBSP");
  bsp::save(compile_unlit(world(hall()) + light(kOverhead, 200)), folder.path("maps/a b.bsp"));
  const Outcome outcome = folder.run("qrad -extra -bounce -chop 32 \"maps/a b\"");
  EXPECT_EQ(outcome.exit_code, 0) << outcome.err;
  EXPECT_FALSE(bsp::load(folder.path("maps/a b.bsp")).lighting.empty());
  EXPECT_EQ(folder.run("qrad maps/bad.bsp").exit_code, 1);
  EXPECT_EQ(folder.run("qrad -scale nan \"maps/a b\"").exit_code, 2);
  EXPECT_EQ(folder.run("qrad -lightgrid -lightgrid_dist 1 1 1 \"maps/a b\"").exit_code, 1);
}

}  // namespace
}  // namespace quatmap::test
