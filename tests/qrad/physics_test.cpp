// The core against closed forms and brute force, and the artefacts that it must not have.
#include <gtest/gtest.h>

#include "base/parallel.h"
#include "bsp/io.h"
#include "bsp/queries.h"
#include "lit.h"
#include "reference.h"
#include "support/random.h"

namespace quatmap::test {
namespace {

constexpr double kPi = std::numbers::pi;
constexpr double kReflectivity = 2 * kWallGrey;
constexpr double kRadiancePerValue = 0.4 * kReflectivity;

/// The integral of cos cos / d^2 over an a x b rectangle, from `height` below one corner.
double under_corner(double a, double b, double height) {
  const auto term = [&](double u, double v) {
    return u / std::hypot(u, height) * std::atan(v / std::hypot(u, height));
  };
  return (term(a, b) + term(b, a)) / 2;
}

TEST(Direct, PointLightFadesLinearlyAndByTheCosine) {
  const Vec3 source{0, 0, 101};
  const Lit lit(world(hall()) + light(source, 280), "-bounce 0");
  for (int x = -240; x <= 240; x += 16) {
    const double distance = length(source - Vec3{1.0 * x, 32, 1});
    EXPECT_NEAR(lit.at({1.0 * x, 32, 0}), std::max((280 - distance) * 100 / distance, 1.0), 1.5);
  }
}

TEST(Direct, SurfaceLightIsItsFormFactorAtAnyHeight) {
  for (const double height : {9, 33, 201}) {
    const int value = height > 100 ? 2000 : 300;
    const Lit lit(world(hall() + panel({{-64, -48, height}, {64, 48, height + 8}}, value)),
                  "-bounce 0");
    for (const double x : {0, 48, 64, 96, 160}) {
      const double factor =
          2 * (under_corner(x + 64, 48, height - 1) - under_corner(x - 64, 48, height - 1));
      const double expected = value * kRadiancePerValue * factor;
      EXPECT_NEAR(lit.at({x, 0, 0}), expected, 1.5 + 0.03 * expected) << height << " " << x;
    }
  }
}

TEST(Direct, SurfaceLightGlowsInItsOwnColour) {
  const Lit lit(world(hall() + panel({{-32, -32, 128}, {32, 32, 136}}, 100, "t/orange")),
                "-bounce 0");
  EXPECT_EQ(lit.colour({0, 0, 128}, -kUp), (Vec3{100, 25, 1}));
}

TEST(Bounce, AnEvenlyLitRoomSumsAGeometricSeries) {
  const bsp::Bsp unlit = compile_unlit(
      world(hall()) +
      light({0, 0, 128}, 100, {{"_angfade", "0"}, {"_fade", "1e-6"}, {"_bounce", "1"}}));
  for (const int bounces : {0, 1, 2, 8}) {
    const Lit lit(unlit, "-bounce " + std::to_string(bounces));
    const double expected = 100 * (1 - std::pow(kReflectivity, bounces + 1)) / (1 - kReflectivity);
    for (const Vec3 point : {Vec3{0, 0, 0}, Vec3{256, 256, 0}, Vec3{-100, 250, 0}}) {
      EXPECT_NEAR(lit.at(point), expected, 1.5) << bounces;
    }
  }
}

struct RandomRoom {
  explicit RandomRoom(unsigned seed) {
    Random random(seed);
    room.blocks = {room.panel};
    std::string brushes = hall() + panel(room.panel, 3000), lights;
    for (int i = 0; i < 6; ++i) {
      // Off the luxels' grid, so that no sample lies on a shadow's very edge.
      const Vec3 low{16.0 * random.below(24) - 203, 16.0 * random.below(24) - 197,
                     48.0 * random.below(2)};
      room.blocks.push_back({low, low + Vec3{41, 29, 75}});
      brushes += box(low, room.blocks.back().high);
    }
    for (int i = 0; i < 3; ++i) {
      room.lamps.push_back(
          {Vec3(Vec3f(random.point_in({{-200, -200, 130}, {200, 200, 170}}))), 230});
      lights += light(room.lamps.back().position, 230);
    }
    map = world(brushes) + lights;
  }

  ReferenceRoom room{.space = kHall,
                     .panel = {{-40, -24, 200}, {56, 40, 208}},
                     .radiance = 3000 * kRadiancePerValue,
                     .reflectivity = kReflectivity};
  std::string map;
};

/// The summed error over the summed light, on every `stride`th luxel of the floor and of a wall.
template <class Expected>
double relative_error(const Lit& lit, const ReferenceRoom& room, int stride, Expected expected) {
  double error = 0, total = 0;
  for (int u = -224; u <= 224; u += 16 * stride) {
    for (int v = 16; v <= 240; v += 16 * stride) {
      for (const auto& [point, normal] : {std::pair(Vec3{1.0 * u, 2.0 * v - 256, 0}, kUp),
                                          {Vec3{256, 1.0 * u, 1.0 * v}, Vec3{-1, 0, 0}}}) {
        if (!room.is_open(point + normal)) continue;
        const auto [got, wanted] = expected(lit.at(point, normal) + 0.5, point, normal);
        error += std::abs(got - wanted);
        total += wanted;
      }
    }
  }
  return error / total;
}

TEST(BruteForce, AgreesOnShadowsAndBounce) {
  for (const unsigned seed : {1, 2, 3}) {
    const RandomRoom scene(seed);
    const bsp::Bsp unlit = compile_unlit(scene.map);
    const Lit direct(unlit, "-bounce 0 -maxlight 255");
    const auto against_direct = [&](double got, Vec3 point, Vec3 normal) {
      return std::pair(got, std::clamp(scene.room.direct(point, normal, 16), 1.5, 255.0));
    };
    EXPECT_LT(relative_error(direct, scene.room, 1, against_direct), 0.035) << seed;

    const auto against_bounce = [&](double got, Vec3 point, Vec3 normal) {
      return std::pair(got - direct.at(point, normal) - 0.5,
                       scene.room.bounced(point, normal, 500));
    };
    EXPECT_LT(relative_error(Lit(unlit, "-bounce 1 -maxlight 255"), scene.room, 4, against_bounce),
              0.15)
        << seed;
  }
}

TEST(Edges, ExtraSamplesGiveEachLuxelItsShareOfTheShadow) {
  // The sun shines straight down past a roof whose edge leaves a quarter of a luxel lit.
  const bsp::Bsp unlit = compile_unlit(
      world(hall(sky()) + box({-256, -256, 64}, {4, 256, 72}), {{"_sunlight", "160"}}));
  EXPECT_EQ(Lit(unlit, "-bounce 0").at({0, 16, 0}), 0);
  for (const std::string switches : {"-extra", "-extra4"}) {
    const Lit lit(unlit, "-bounce 0 " + switches);
    EXPECT_NEAR(lit.at({0, 16, 0}), 40, 1) << switches;
    EXPECT_EQ(lit.at({16, 16, 0}), 160);
    EXPECT_EQ(lit.at({-16, 16, 0}), 0);
  }
  EXPECT_NEAR(Lit(unlit, "-bounce 0 -soft").at({16, 16, 0}), 140, 11);
}

TEST(Edges, AThinShadowIsFollowedBetweenSamples) {
  // A bar 4 units wide, at a slant that takes it over only every eighth luxel of a row.
  const Vec3 across = normalized(Vec3{1, 0.125, 0});
  std::vector<Plane> planes = box_planes({{-64, -200, 64}, {64, 200, 68}});
  planes[0] = {-across, 2};
  planes[1] = {across, 2};
  const Lit lit(world(hall(sky()) + brush(planes), {{"_sunlight", "160"}}), "-bounce 0 -extra4");
  for (int y = -128; y <= 128; y += 16) {
    double lost = 0;
    for (int x = -48; x <= 48; x += 16) lost += 160 - lit.at({1.0 * x, 1.0 * y, 0});
    EXPECT_NEAR(lost, 40, 21) << y;
  }
}

TEST(Determinism, BytesIgnoreTheThreadCount) {
  const bsp::Bsp unlit = compile_unlit(RandomRoom(4).map);
  for (const std::string switches : {"", "-extra -dirt -lightgrid -world_units_per_luxel 12"}) {
    std::vector<std::string> files;
    for (const int threads : {1, 2, 7}) {
      with_threads(threads, [&] {
        files.push_back(bsp::write_container(bsp::encode(Lit(unlit, switches).bsp)));
      });
    }
    EXPECT_TRUE(files[0] == files[1] && files[0] == files[2]) << switches;
  }
}

TEST(Artefacts, NoLightPassesAThinWall) {
  for (const std::string& wall : {std::string(kWall), flagged("t/wall", 1, surface::kNoDraw)}) {
    const std::string brushes = hall() + box({5, -256, 0}, {7, 256, 256}, wall);
    const bsp::Bsp unlit =
        compile_unlit(world(brushes) + light({-40, 0, 40}, 600) + player_start({100, 0, 100}));
    for (const std::string switches : {"-nopvs", "-nopvs --quality final --light-dialect ericw"}) {
      const Lit lit(unlit, switches);
      for (int y = -256; y <= 256; y += 8) EXPECT_LE(lit.at({7, 1.0 * y, 0}), 1) << y;
      EXPECT_GT(lit.at({5, 0, 0}), 100);
    }
  }
}

TEST(Artefacts, WallsAreEvenlyLitUpToTheSky) {
  const Lit lit(world(hall(sky(400))), "-bounce 0");
  // At the top, half of what a wall sees is sky.
  EXPECT_NEAR(lit.at({256, 0, 256}, {-1, 0, 0}), 400 * kRadiancePerValue * kPi / 2, 4);
  for (int z = 16; z <= 256; z += 16) {
    EXPECT_GE(lit.at({256, 0, 1.0 * z}, {-1, 0, 0}), lit.at({256, 0, z - 16.0}, {-1, 0, 0})) << z;
  }
}

TEST(Artefacts, SkyAndLiquidsPointAtNoLightmap) {
  const std::string pool =
      box({-64, -64, 0}, {64, 64, 32}, flagged("t/wall", contents::kWater, surface::kWarp));
  const Lit lit(world(hall(sky(100)) + pool));
  int unlit = 0;
  for (const bsp::Face& face : lit.bsp.faces) {
    const bool drawn_unlit = (lit.bsp.texinfos[face.texinfo].flags & surface::kUnlit) != 0;
    unlit += drawn_unlit ? 1 : 0;
    EXPECT_EQ(face.light_offset == -1, drawn_unlit);
    EXPECT_EQ(face.styles[0], drawn_unlit ? bsp::kNoStyle : 0);
  }
  EXPECT_GT(unlit, 2);
}

TEST(Artefacts, ABlockOnOrJustOverTheFloorLeavesNoSmear) {
  const Keys sun{{"_sunlight", "150"}};
  const auto block = [](double gap, std::string_view tail) {
    return box({-37, -37, gap}, {37, 37, 40}, tail);
  };
  for (const std::string& map :
       {world(hall(sky()) + block(0, kWall), sun), world(hall(sky()) + block(0.4, kWall), sun),
        world(hall(sky()) + block(0, flagged("t/wall", contents::kMist)), sun),
        world(hall(sky()), sun) + entity("func_wall", {{"_shadow", "1"}}, block(0, kWall))}) {
    const Lit lit(map, "-bounce 0");
    for (int y = -36; y <= 36; y += 6) EXPECT_NEAR(lit.at({38, 1.0 * y, 0}), 150, 1) << y;
  }
}

TEST(Artefacts, FacesOfOnePlaneAgreeAlongTheirSeams) {
  const RandomRoom scene(5);
  const std::string leak = entity("info_null", {{"origin", "0 0 900"}});
  for (const std::string& map : {scene.map, scene.map + leak}) {
    const bsp::Bsp unlit = compile_unlit(map);
    for (const std::string switches : {"", "-extra4 -soft -dirt", "-world_units_per_luxel 10"}) {
      const Lit lit(unlit, switches);
      int seams = 0;
      for (int face = 0; face < std::ssize(lit.bsp.faces); ++face) {
        const Polygon polygon = bsp::polygon_of(lit.bsp, lit.bsp.faces[face]);
        if (!kHall.contains(centre(polygon)) || area_vector(polygon).z <= 0) continue;
        for (std::size_t i = 1; i < polygon.size(); ++i) {
          const Vec3 point = polygon[i - 1] * 0.6 + polygon[i] * 0.4;
          for (const int other : lit.faces_at(point)) {
            seams += other != face ? 1 : 0;
            EXPECT_NEAR(lit.on_face(face, point).x, lit.on_face(other, point).x, 1)
                << switches << " at " << point.x << " " << point.y << " " << point.z;
          }
        }
      }
      EXPECT_GT(seams, 8);
    }
  }
}

TEST(Artefacts, PhongLeavesRightAnglesAlone) {
  const auto lit_cube = [](const Keys& keys) {
    return Lit(world(hall()) + entity("func_group", keys, box({-32, -32, 64}, {32, 32, 128})) +
                   light({-150, 0, 96}, 300),
               "--light-dialect ericw")
        .bsp.lighting;
  };
  const std::string plain = lit_cube({{"_phong", "0"}});
  EXPECT_TRUE(lit_cube({{"_phong", "1"}}) == plain);
  EXPECT_TRUE(lit_cube({{"_phong", "0"}, {"_phong_angle", "45"}}) == plain);
  EXPECT_FALSE(lit_cube({{"_phong_angle", "91"}}) == plain);
}

std::string pivot_at(Vec3 point) {
  const Box bounds = Box{point, point}.grown(4);
  return box(bounds.low, bounds.high, flagged("t/origin", contents::kOrigin));
}

TEST(Rotators, CastTheirShadowWhereTheyStand) {
  const std::string world_text = world(hall(sky()), {{"_sunlight", "150"}});
  const std::string slab = box({100, 100, 64}, {200, 140, 72});
  const Keys casts{{"_shadow", "1"}};
  const Lit plain(world_text + entity("func_door", casts, slab));
  const Lit pivoted(world_text +
                    entity("func_door_rotating", casts, slab + pivot_at({100, 120, 68})));
  for (const Vec3 point : {Vec3{160, 112, 0}, Vec3{48, 0, 0}, Vec3{0, 0, 0}}) {
    EXPECT_NEAR(pivoted.at(point), plain.at(point), 2);
    EXPECT_EQ(pivoted.at(point) > 100, point.x < 100);
  }
}

TEST(Rotators, AreLitInTheirStartingPose) {
  const std::string world_text = world(hall(sky()), {{"_sunlight", "150"}});
  const std::string brushes = box({0, -20, 64}, {200, 20, 72}) + pivot_at({0, 0, 68});
  for (const std::string& turned :
       {entity("func_rotating", {{"_shadow", "1"}, {"angle", "90"}}, brushes),
        entity("func_door_rotating", {{"_shadow", "1"}, {"spawnflags", "1"}, {"distance", "90"}},
               brushes)}) {
    const Lit lit(world_text + turned, "-bounce 0");
    EXPECT_EQ(lit.at({0, 128, 0}), 0);
    EXPECT_EQ(lit.at({128, 0, 0}), 150);
  }
  const Lit flipped(world_text + entity("func_rotating", {{"angles", "0 0 180"}}, brushes),
                    "-bounce 0");
  EXPECT_EQ(flipped.colour({100, 0, -4}, -kUp, 0, 1).x, 150);
  EXPECT_EQ(flipped.colour({100, 0, 4}, kUp, 0, 1).x, 0);
}

TEST(Rotators, BuriedFacesAreNotBlack) {
  const std::string blade = box({-16, -16, -100}, {16, 16, 100}) + pivot_at({0, 0, 0});
  const Lit lit(world(hall()) + entity("func_rotating", {}, blade) + light({100, 100, 100}, 400));
  EXPECT_GT(lit.colour({16, 0, -80}, {1, 0, 0}, 0, 1).x, 50);
  EXPECT_GT(lit.colour({0, 0, -100}, -kUp, 0, 1).x, 20);
}

}  // namespace
}  // namespace quatmap::test
