// Leaks, areaportals and regions.
#include <fmt/core.h>
#include <gtest/gtest.h>

#include "compiled.h"

namespace quatmap::test {
namespace {

using namespace contents;

constexpr Box kSpace{{0, 0, 0}, {768, 256, 128}};

std::string box_of(const Box& bounds, std::string_view tail = kWall) {
  return box(bounds.low, bounds.high, tail);
}

/// The room without its east wall.
std::string open_room() {
  std::vector<Box> walls = walls_around(kSpace);
  walls.erase(walls.begin() + 1);
  std::string text;
  for (const Box& wall : walls) text += box_of(wall);
  return text;
}

/// A wall across the room at `x`, with a slit from y = 100 on.
std::string slit_wall(double x, double slit) {
  return box({x, 0, 0}, {x + 16, 100, 128}) + box({x, 100 + slit, 0}, {x + 16, 256, 128});
}

int line_of_brush(int number) { return 3 + 8 * number; }

const std::string kStart = player_start({64, 32, 32});

TEST(Leak, TheReportFindsTheHoleAndItsBrushes) {
  // The doorway on the way is wider than the hole.
  const Compiled map(world(open_room() + slit_wall(768, 2) + slit_wall(256, 64)) + kStart);
  ASSERT_TRUE(map.leak);
  EXPECT_FALSE(map.portals);
  EXPECT_EQ(map.leak->classname, "info_player_start");
  const std::string& message = map.leak->message;
  EXPECT_TRUE(message.find("at 768 101 64") != std::string::npos ||
              message.find("at 784 101 64") != std::string::npos)
      << message;
  EXPECT_NE(message.find(fmt::format("{} and {}", line_of_brush(5), line_of_brush(6))),
            std::string::npos)
      << message;

  ASSERT_GE(map.leak_line.size(), 3);
  EXPECT_EQ(map.leak_line.front(), (Vec3{64, 32, 33}));
  EXPECT_FALSE(kSpace.grown(16).contains(map.leak_line.back()));
  for (std::size_t i = 1; i < map.leak_line.size(); ++i) {
    EXPECT_EQ(map.contents_at((map.leak_line[i - 1] + map.leak_line[i]) / 2), 0);
  }
  EXPECT_EQ(map.flaws(), "");
}

TEST(Leak, AnEntityInTheVoidIsNamed) {
  for (const char* origin : {"-20 0 0", "-2000 0 0"}) {
    const Compiled map(world(room(kSpace.low, kSpace.high)) + kStart +
                       entity("light", {{"origin", origin}}));
    ASSERT_TRUE(map.leak);
    EXPECT_EQ(map.leak->classname, "light");
    EXPECT_NE(map.leak->message.find("outside"), std::string::npos);
    EXPECT_GE(map.leak_line.size(), 2);
  }
}

TEST(Leak, AnEntityFlushWithAnOuterFaceIsNoneUnlessItIsTheOnlyOne) {
  const std::string walls = world(room(kSpace.low, kSpace.high));
  const std::string sealed = walls + kStart;
  for (const char* origin : {"64 64 144", "64 64 143.5", "-16 64 64", "784 64 64"}) {
    const Compiled map(sealed + entity("light", {{"origin", origin}}));
    EXPECT_TRUE(map.portals) << origin;
    EXPECT_EQ(map.contents_at({64, 64, 150}), kSolid);
  }
  const std::string on_roof = entity("light", {{"origin", "64 64 144"}});
  EXPECT_NE(Compiled(sealed + on_roof).log.find("entity-outside"), nullptr);
  EXPECT_TRUE(Compiled(walls + on_roof).leak);
  EXPECT_TRUE(Compiled(world(open_room()) + player_start({64, 32, 0})).leak);
}

TEST(Leak, AHairlineIsNoneButAWiderGapIs) {
  // Detail on both sides carries the crack's planes on, as thin leaves, into the room and the void.
  for (const double slit : {0.004, 0.02, 0.08, 0.15, 0.25, 1.0}) {
    const Compiled map(world(open_room() + slit_wall(768, slit) + box({900, 0, 0}, {916, 16, 16})) +
                       kStart);
    EXPECT_EQ(map.leak.has_value(), slit > 0.2) << slit;
    EXPECT_EQ(map.contents_at({400, 100 + slit / 2, 64}), 0) << slit;
    EXPECT_EQ(map.flaws(), "") << slit;
  }
}

TEST(Leak, PivotsAndNofillEntitiesStartNone) {
  const std::string fan =
      box({64, 64, 64}, {96, 96, 72}) + box({-108, 0, 0}, {-92, 16, 16}, "t/origin 0 0 0 1 1");
  const Compiled map(
      world(room(kSpace.low, kSpace.high)) + kStart + entity("func_rotating", {}, fan) +
      entity("light", {{"origin", "-500 0 0"}, {"_nofill", "1"}}) +
      entity("func_detail_wall", {{"origin", "-500 0 0"}}, box({128, 0, 0}, {144, 16, 16})));
  EXPECT_FALSE(map.leak);
  EXPECT_EQ(map.contents_at({136, 8, 8}), kSolid);
}

TEST(Leak, SolidDetailSealsWithANoteAndGlassDoesNot) {
  const auto closed_by = [](const std::string& tail, const std::string& more = "") {
    return Compiled(world(open_room() + box({768, 0, 0}, {784, 256, 128}, tail) + more) + kStart);
  };
  const Compiled detail = closed_by(flagged("t/x", kDetail));
  EXPECT_FALSE(detail.leak);
  ASSERT_NE(detail.log.find("detail-seals"), nullptr);
  EXPECT_EQ(detail.log.find("detail-seals")->brush, 5);
  EXPECT_TRUE(closed_by(flagged("t/x", 0, surface::kTrans66)).leak);

  const Compiled overlapped =
      closed_by(std::string(kWall), box({760, 64, 32}, {800, 96, 64}, flagged("t/x", kDetail)));
  EXPECT_FALSE(overlapped.leak);
  EXPECT_EQ(overlapped.log.find("detail-seals"), nullptr);
}

TEST(Leak, GlassWithAnOpaqueFirstFaceIsSolidOnlyIfTheMapNeedsIt) {
  const auto pane = [](double x) {
    const std::vector<Plane> planes = box_planes({{x, 0, 0}, {x + 16, 256, 128}});
    return brush({planes.begin() + 1, planes.end()}, flagged("t/glass", 0, surface::kTrans33))
        .insert(2, face_on(planes[0]));
  };
  const Compiled inner(world(room(kSpace.low, kSpace.high) + pane(256)) + kStart);
  EXPECT_EQ(inner.contents_at({260, 64, 64}) & kVisible, kWindow);
  EXPECT_EQ(inner.contents_at({500, 64, 64}), 0);
  const Compiled outer(world(open_room() + pane(768)) + kStart);
  EXPECT_FALSE(outer.leak);
  EXPECT_EQ(outer.contents_at({770, 64, 64}), kSolid);
  EXPECT_NE(outer.log.find("glass-seals"), nullptr);
}

TEST(Leak, LightStylesSurviveIt) {
  const Compiled map(world(open_room()) +
                     entity("light", {{"origin", "64 64 64"}, {"style", "1"}}));
  EXPECT_TRUE(map.leak);
  EXPECT_EQ(map.entity_of("light").text("style"), "1");
}

TEST(Fill, RemovesRoomsWithoutEntitiesUnlessThereAreNoneAtAll) {
  const std::string rooms = world(room(kSpace.low, kSpace.high) + slit_wall(256, 0));
  EXPECT_EQ(Compiled(rooms + kStart).contents_at({500, 64, 64}), kSolid);
  const Compiled empty(rooms);
  EXPECT_NE(empty.log.find("no-inside"), nullptr);
  EXPECT_EQ(empty.contents_at({500, 64, 64}), 0);
  EXPECT_EQ(empty.contents_at({-20, 64, 64}), kSolid);
}

std::string areaportal(double x, double width = 64) {
  return entity("func_areaportal", {{"targetname", fmt::format("door{}", x)}},
                box({x + 4, 100, 0}, {x + 12, 100 + width, 128}));
}

const std::string kThreeRooms =
    room(kSpace.low, kSpace.high) + slit_wall(256, 64) + slit_wall(512, 64);

TEST(Areaportal, PartsTwoAreasAndIsListedFromBoth) {
  const Compiled map(world(kThreeRooms) + kStart + areaportal(256) + areaportal(512));
  const std::array areas{map.leaf_at({64, 64, 64}).area, map.leaf_at({400, 64, 64}).area,
                         map.leaf_at({700, 64, 64}).area};
  ASSERT_EQ(map.bsp.areas.size(), 4);
  for (int number = 1; number <= 2; ++number) {
    EXPECT_EQ(map.entities()[1 + number].integer("style"), number);
    EXPECT_FALSE(map.entities()[1 + number].has("model"));
    for (const int from : {number - 1, number}) {
      const auto listed = map.bsp.areas[areas[from]].portals.in(map.bsp.area_portals);
      const auto record = std::ranges::find(listed, number, &bsp::AreaPortal::portal);
      ASSERT_NE(record, listed.end());
      EXPECT_EQ(record->other_area, areas[2 * number - 1 - from]);
    }
  }
  EXPECT_EQ(map.texture_at({260, 120, 64}, {-1, 0, 0}), "");
  EXPECT_EQ(map.flaws(), "");
}

TEST(Areaportal, OneWithAWayRoundItIsExplained) {
  const Compiled map(world(kThreeRooms) + kStart + areaportal(256, 62));
  const Diagnostic* warning = map.log.find("areaportal-leak");
  ASSERT_NE(warning, nullptr);
  EXPECT_EQ(warning->entity, 2);
  EXPECT_NE(warning->message.find(" 163 64"), std::string::npos) << warning->message;
  EXPECT_NE(warning->message.find(std::to_string(line_of_brush(7))), std::string::npos)
      << warning->message;
  EXPECT_GE(map.areaportal_line.size(), 3);
  // Its door must still be able to open it.
  EXPECT_GT(map.bsp.area_portals.size(), 1);
}

TEST(Region, KeepsPivotsAndAreaportalsWorking) {
  const auto door = [](double x) {
    return entity("func_door_rotating", {{"distance", "90"}},
                  box({x, 0, 0}, {x + 64, 8, 96}) +
                      box({x + 56, 0, 0}, {x + 72, 16, 16}, "t/origin 0 0 0 1 1"));
  };
  const Compiled map(
      world(kThreeRooms + box({-64, -64, -64}, {400, 320, 192}, "t/region 0 0 0 1 1")) + kStart +
      areaportal(512) + areaportal(256) + door(600) + door(380) +
      entity("light", {{"origin", "700 64 64"}}));
  ASSERT_FALSE(map.leak);
  EXPECT_EQ(map.contents_at({700, 64, 64}), kSolid);
  EXPECT_EQ(map.bsp.models.size(), 2);
  EXPECT_EQ(map.entity_of("func_door_rotating").text("origin"), "444 8 8");
  EXPECT_FALSE(map.entity_of("light").has("origin"));
  EXPECT_NE(map.log.find("region"), nullptr);
  EXPECT_EQ(map.entity_of("func_areaportal").text("style"), "1");
  EXPECT_NE(map.leaf_at({64, 64, 64}).area, map.leaf_at({300, 64, 64}).area);
}

TEST(Region, AnAntiregionLeavesOutItsOwnSpace) {
  const Compiled map(
      world(kThreeRooms + box({512, -64, -64}, {900, 320, 192}, "t/antiregion 0 0 0 1 1")) +
      kStart + entity("light", {{"origin", "700 64 64"}}));
  ASSERT_FALSE(map.leak);
  EXPECT_EQ(map.contents_at({400, 64, 64}), 0);
  EXPECT_EQ(map.contents_at({700, 64, 64}), kSolid);
  EXPECT_FALSE(map.entity_of("light").has("origin"));
}

}  // namespace
}  // namespace quatmap::test
