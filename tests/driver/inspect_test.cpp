#include <nlohmann/json.hpp>

#include "assets/image.h"
#include "bsp/flags.h"
#include "fixture.h"

namespace quatmap::test {
namespace {

using assets::Image;
using assets::Rgba;
using Info = Programs;

constexpr Rgba kRed{200, 0, 0, 255};
constexpr Rgba kGreen{0, 200, 0, 255};
constexpr Rgba kBlue{0, 0, 200, 255};

TEST_F(Info, TellsLumpsLimitsTexturesAndEngines) {
  files.write("a.map", sealed_map());
  must("qbsp -qbsp a");
  const bsp::Bsp bsp = load("a.bsp");
  const auto json = nlohmann::json::parse(must("quatmap info --format json a"));
  EXPECT_EQ(json["format"], "QBSP");
  EXPECT_EQ(json["lumps"][bsp::kFaces]["bytes"], 28 * bsp.faces.size());
  EXPECT_EQ(json["limits"][0]["used"], bsp.entities.size() + 1);
  EXPECT_EQ(json["textures"][0],
            (nlohmann::json{{"name", "t/wall"}, {"faces", bsp.faces.size()}, {"found", false}}));
  EXPECT_EQ(json["engines"][2]["loads"], true);
  EXPECT_THAT(must("quatmap info a.bsp"),
              HasSubstr("Yamagi    does not load\n    the format is QBSP"));
}

class Render : public Programs {
 protected:
  Render() {
    paint("textures/t/wall", kGreen);
    paint("textures/t/red", kRed);
  }

  void paint(const std::string& name, Rgba colour) {
    files.write(name + ".png", assets::encode_png({1, 1, {colour}}));
  }

  Image draw(const std::string& options) {
    must("quatmap render a --size 100x100 " + options);
    return assets::decode_image({files.read("a.png")});
  }

  static Rgba at(const Image& image, int x, int y) { return image.pixels[y * image.width + x]; }

  /// The box round the pixels that pass `test`.
  template <class Test>
  static Box where(const Image& image, const Test& test) {
    Box found;
    for (int y = 0; y < image.height; ++y) {
      for (int x = 0; x < image.width; ++x) {
        if (test(at(image, x, y))) found.add(Vec3(Vector3<int>{x, y, 0}));
      }
    }
    return found;
  }
};

TEST_F(Render, ThingsAppearWherePerspectivePutsThem) {
  // 100 units ahead of the eye, so that one unit is half a pixel: right of and above the centre.
  const std::string panel = box({36, -60, 64}, {128, -20, 84}, "t/red 0 0 0 1 1");
  files.write("a.map", hall() + entity("func_wall", {}, panel) + player_start({-64, 0, 32}));
  must("qbsp a");
  const Image view = draw("");
  const Box red = where(view, [](Rgba pixel) { return pixel == kRed; });
  EXPECT_EQ(std::pair(red.high.x, red.low.y), std::pair(79.0, 35.0));
  EXPECT_TRUE(where(view, [](Rgba pixel) { return pixel[0] + pixel[1] < 199; }).empty()) << "a gap";
  EXPECT_EQ(at(view, 69, 40), kRed);
  EXPECT_EQ(at(draw("--angles 0 0 180"), 30, 59), kRed);
  EXPECT_EQ(at(draw("--camera 80 -40 120 --angles 90 0 0"), 50, 50), kRed);
}

TEST_F(Render, LightShowsInEitherKindOfLightmap) {
  files.write("a.map", sealed_map());
  for (const char* kind : {"", "-world_units_per_luxel 8 -novanilla"}) {
    must(std::string("quatmap build -bounce 0 --light-dialect classic a ") + kind);
    const std::string under_the_lamp = "--camera 0 -64 64 --angles 90 0 0";
    const Image light = draw(under_the_lamp + " --lightmap");
    EXPECT_NEAR(at(light, 50, 50)[0], 200 - 96, 2) << kind;
    EXPECT_NEAR(at(light, 10, 50)[0], at(light, 89, 50)[0], 1) << kind;
    EXPECT_NEAR(at(draw(under_the_lamp), 50, 50)[1], 200.0 * (200 - 96) / 128, 4) << kind;
  }
}

TEST_F(Render, TheSkyTurnsByItsQuaternionAndShowsThroughGlass) {
  paint("env/xrt", kRed);
  paint("env/xbk", kBlue);
  const std::string glass =
      box({-32, -64, 0}, {-24, 64, 64}, flagged("t/wall", contents::kWindow, surface::kTrans33));
  files.write("a.map", world(room({-128, -128, 0}, {128, 128, 128}, "sky 0 0 0 1 1") + glass,
                             {{"sky", "x"}, {"skyaxis", "0 0 -0.707107 0.707107"}}) +
                           player_start({0, 0, 32}));
  must("qbsp a");
  EXPECT_EQ(at(draw(""), 50, 50), kBlue);
  EXPECT_EQ(at(draw("--angles 0 -90 0"), 50, 50), kRed);
  EXPECT_EQ(at(draw("--camera -64 0 32"), 50, 50), (Rgba{0, 66, 134, 255}));
}

TEST_F(Render, APlanShowsASweepAndALeakUnderTheRoof) {
  const std::string door = entity("func_door_rotating", {{"origin", "0 0 32"}, {"distance", "-90"}},
                                  box({0, -4, 0}, {96, 4, 64}));
  const auto is_sweep = [](Rgba pixel) {
    return pixel[0] > 200 && pixel[2] > 200 && pixel[1] < 150;
  };
  const auto is_leak = [](Rgba pixel) { return pixel[0] > 240 && pixel[2] < 60; };
  files.write("a.map", sealed_map() + door);
  must("qbsp a");
  Image plan = draw("--plan");
  // From east round to south, with a radius of 96 units of the 288 that fill 94 pixels.
  EXPECT_NEAR(where(plan, is_sweep).high.x, 81, 2);
  EXPECT_NEAR(where(plan, is_sweep).high.y, 82, 3);
  EXPECT_NEAR(where(plan, is_sweep).low.y, 47, 2);
  EXPECT_TRUE(where(plan, is_leak).empty());

  const std::string rug = box({-96, -96, 0}, {0, 0, 8}, "t/blue 0 0 0 1 1");
  paint("textures/t/blue", kBlue);
  files.write("a.map", world(room({-128, -128, 0}, {128, 128, 128}) + rug) +
                           player_start({64, 64, 32}) + player_start({160, 0, 32}));
  must("qbsp --allow leak a");
  plan = draw("--plan");
  EXPECT_FALSE(where(plan, is_leak).empty());
  EXPECT_FALSE(where(plan, [](Rgba pixel) { return pixel == kBlue; }).empty());
}

TEST_F(Render, RefusesWhatItCannotDraw) {
  files.write("a.map", sealed_map());
  must("qbsp a");
  for (const char* words :
       {"--size 0x9", "--size 9", "--size 9999x9", "--fov 180", "--from 2", "a.map"}) {
    EXPECT_EQ(files.run(std::string("quatmap render a ") + words).exit_code, 2) << words;
  }
  EXPECT_EQ(files.run("quatmap render absent").exit_code, 1);
}

}  // namespace
}  // namespace quatmap::test
