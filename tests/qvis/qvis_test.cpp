#include "qvis/qvis.h"

#include <gmock/gmock.h>
#include <hwy/targets.h>

#include "base/parallel.h"
#include "bsp/flags.h"
#include "bsp/io.h"
#include "bsp/queries.h"
#include "bsp/visibility.h"
#include "qbsp/qbsp.h"
#include "qvis/hot_spots.h"
#include "qvis/sets.h"
#include "reference_flow.h"
#include "support/map_text.h"
#include "support/rays.h"
#include "support/recorder.h"
#include "support/sandbox.h"

namespace quatmap::qvis {
namespace {

using bsp::BitMatrix;
using testing::HasSubstr;

struct Level {
  bsp::Bsp bsp;
  bsp::PortalFile portals;

  [[nodiscard]] BitMatrix pvs(const Options& options = {},
                              bsp::Sense sense = bsp::Sense::kSight) const {
    Log log;
    return decode_visibility(add_visibility(bsp, portals, options, log), sense, "");
  }
  [[nodiscard]] int cluster_at(Vec3 point) const { return bsp.leaves[leaf_at(bsp, point)].cluster; }
};

/// A room that holds `brushes`. The player starts in a corner, under all of them.
Level compile_room(const Box& space, const std::string& brushes) {
  const std::string text = test::world(test::room(space.low, space.high) + brushes) +
                           test::player_start(space.low + Vec3{4, 4, 4});
  Log log;
  qbsp::Result result =
      qbsp::compile(entparse::parse_document(text, "test.map", entparse::Syntax::kMap),
                    assets::Textures(), entparse::default_game(), {}, log);
  return {std::move(result.bsp), result.portals.value()};
}

struct Forest {
  int walls;
  bool tilted;
  Vec3 offset;
};

/// A hall of walls that stand on a grid, or lean every way.
Level forest(const Forest& kind, unsigned seed) {
  test::Random random(seed);
  std::string brushes;
  for (int i = 0; i < kind.walls; ++i) {
    const Vec3 middle{128.0 + 32 * random.below(25), 128.0 + 32 * random.below(25), 128};
    Vec3 along = unit_vector(i % 2);
    Vec3 up = unit_vector(2);
    if (kind.tilted) {
      up = normalized(up + random.direction() * 0.3);
      along = normalized(cross(up, random.direction()));
    }
    const double height = i % 4 == 0 ? 64 : 192;
    std::vector<Plane> planes;
    for (const Plane& side : {Plane{along, 96}, Plane{cross(up, along), 16}, Plane{up, height}}) {
      planes.push_back(side.moved(middle + kind.offset));
      planes.push_back(Plane{-side.normal, side.dist}.moved(middle + kind.offset));
    }
    brushes += test::brush(
        planes, i % 7 == 6 ? test::flagged("t/wall", contents::kDetail | contents::kSolid)
                           : std::string(test::kWall));
  }
  return compile_room(Box{{-64, -64, 0}, {1088, 1088, 256}}.moved(kind.offset), brushes);
}

/// How many pairs `a` has that `b` lacks.
int pairs_beyond(const BitMatrix& a, const BitMatrix& b) {
  int count = 0;
  for (std::size_t from = 0; from < a.size(); ++from) {
    for (std::size_t to = 0; to < a.size(); ++to) count += a.test(from, to) && !b.test(from, to);
  }
  return count;
}

TEST(Pvs, KeepsEveryClearSightline) {
  unsigned seed = 0;
  for (const Forest& kind :
       {Forest{30, false}, Forest{20, true}, Forest{20, true, {30'000.3, -31'000, 20'000}}}) {
    for (int round = 0; round < 2; ++round) {
      const Level level = forest(kind, ++seed);
      const BitMatrix pvs = level.pvs();
      test::Random random(seed);
      EXPECT_EQ(test::missed_sightlines(level.bsp, pvs, 50'000, random), 0) << "seed " << seed;
      EXPECT_LT(mean_row(pvs), 0.9 * level.portals.cluster_count) << "seed " << seed;
    }
  }
}

TEST(Pvs, RaysFindAWrongAnswer) {
  const Level level = forest({10, false}, 1);
  BitMatrix blind(level.portals.cluster_count);
  for (std::size_t i = 0; i < blind.size(); ++i) blind.set(i, i);
  test::Random random(1);
  EXPECT_GT(test::missed_sightlines(level.bsp, blind, 1000, random), 100);
}

TEST(Pvs, AgreesWithFlowAlongEveryPath) {
  for (const Forest& kind : {Forest{16, false}, Forest{7, true}}) {
    const Level level = forest(kind, 5);
    const BitMatrix pvs = level.pvs();
    const BitMatrix reference = test::reference_pvs(level.portals);
    const double pairs = mean_row(reference) * level.portals.cluster_count;
    EXPECT_EQ(pairs_beyond(reference, pvs), 0);
    EXPECT_LE(pairs_beyond(pvs, reference), 0.02 * pairs);
  }
}

TEST(Pvs, IsSymmetricAndHearsWhatItsClustersSee) {
  const Level level = forest({40, false}, 2);
  const BitMatrix pvs = level.pvs();
  BitMatrix heard(pvs.size());
  ASSERT_GT(pvs.size(), 64U) << "rows must span words";
  for (std::size_t a = 0; a < pvs.size(); ++a) {
    EXPECT_TRUE(pvs.test(a, a));
    for (std::size_t b = 0; b < pvs.size(); ++b) {
      ASSERT_EQ(pvs.test(a, b), pvs.test(b, a));
      for (std::size_t c = 0; c < pvs.size() && pvs.test(a, b); ++c) {
        if (pvs.test(b, c)) heard.set(a, c);
      }
    }
  }
  EXPECT_TRUE(level.pvs({}, bsp::Sense::kHearing) == heard);
}

TEST(Pvs, FastHidesLess) {
  const Level level = forest({20, true}, 3);
  const BitMatrix fast = level.pvs({.fast = true});
  EXPECT_EQ(pairs_beyond(level.pvs(), fast), 0);
  EXPECT_GT(pairs_beyond(fast, level.pvs()), 0);
}

TEST(Pvs, IgnoresThreadsAndInstructionSets) {
  const Level level = forest({16, true}, 4);
  const BitMatrix expected = level.pvs();
  for (const int threads : {1, 2, 7}) {
    with_threads(threads, [&] { EXPECT_TRUE(level.pvs() == expected) << threads; });
  }
  for (const auto target : hwy::SupportedAndGeneratedTargets()) {
    hwy::SetSupportedTargetsForTest(target);
    hwy::GetChosenTarget().Update(target);
    EXPECT_TRUE(level.pvs() == expected) << hwy::TargetName(target);
  }
  hwy::SetSupportedTargetsForTest(0);
}

TEST(Pvs, TakesAPortalsClustersInEitherOrder) {
  Level level = forest({12, true}, 6);
  const BitMatrix expected = level.pvs();
  for (bsp::Portal& portal : level.portals.portals) {
    std::swap(portal.clusters[0], portal.clusters[1]);
  }
  EXPECT_TRUE(level.pvs() == expected);
}

/// Clusters in a row along X, with a square portal at each of `cuts`.
Level corridor(const std::vector<double>& cuts) {
  Level level;
  const int count = static_cast<int>(cuts.size());
  for (int i = 0; i < count; ++i) {
    const double x = static_cast<float>(cuts[i]);
    level.bsp.planes.push_back({{1, 0, 0}, static_cast<float>(x)});
    level.bsp.nodes.push_back({i, {i + 1 < count ? i + 1 : -2 - i, -1 - i}});
    level.portals.portals.push_back({{i + 1, i}, {{x, 0, 0}, {x, 0, 64}, {x, 64, 64}, {x, 64, 0}}});
  }
  for (int i = 0; i <= count; ++i) level.bsp.leaves.push_back({.cluster = i});
  level.bsp.models.emplace_back();
  level.portals.cluster_count = count + 1;
  return level;
}

TEST(Pvs, SeesThroughVeryThinClusters) {
  for (const double gap : {0.5, 0.02, 0.01, 0.004, 0.0001, 0.0}) {
    const BitMatrix pvs = corridor({0, 100, 100 + gap, 100 + 2 * gap, 200, 200 + gap}).pvs();
    EXPECT_EQ(mean_row(pvs), 7) << gap;
  }
}

TEST(Pvs, SeesThroughAVeryThinClusterRoundACorner) {
  for (const double gap : {0.5, 0.02, 0.007, 0.002, 0.0}) {
    Level level = corridor({0, 100, 100 + gap});
    // The first portal moves to a side wall, and has an edge on the plane of the second.
    level.bsp.planes[0] = {{0, 1, 0}, 0};
    level.portals.portals[0].polygon = {{0, 0, 0}, {100, 0, 0}, {100, 0, 64}, {0, 0, 64}};
    EXPECT_EQ(mean_row(level.pvs()), 4) << gap;
  }
}

TEST(Pvs, SeesThroughPortalsOfManyCorners) {
  Level level = corridor({0, 100, 200, 300});
  const auto make_disc = [&](int index, double y) {
    Polygon& polygon = level.portals.portals[index].polygon;
    polygon.clear();
    for (int degrees = 0; degrees < 360; degrees += 10) {
      polygon.push_back({100.0 * index, y + 10 * std::sin(to_radians(degrees)),
                         32 + 10 * std::cos(to_radians(degrees))});
    }
  };
  // Lines through the first two discs reach y = 30 at the third.
  make_disc(0, 0);
  make_disc(1, 0);
  make_disc(2, 39);
  EXPECT_TRUE(level.pvs().test(0, 3));
  make_disc(2, 50);
  EXPECT_FALSE(level.pvs().test(0, 3));
}

TEST(Pvs, SeesThroughAClusterThatNoLeafNames) {
  Level level = corridor({0, 100, 200});
  level.bsp.leaves[1].cluster = level.bsp.leaves[3].cluster = -1;
  EXPECT_EQ(mean_row(level.pvs()), 4);
}

TEST(Pvs, TakesOneClusterWithNoPortals) {
  const Level level = compile_room({{0, 0, 0}, {128, 128, 128}}, "");
  ASSERT_TRUE(level.portals.portals.empty());
  EXPECT_EQ(mean_row(level.pvs()), 1);
}

TEST(Pvs, DoesNotSeeRoundTwoCorners) {
  const Level level =
      compile_room({{0, 0, 0}, {512, 512, 128}}, test::box({128, 0, 0}, {192, 400, 128}) +
                                                     test::box({320, 112, 0}, {384, 512, 128}));
  const int start = level.cluster_at({64, 64, 64});
  EXPECT_TRUE(level.pvs().test(start, level.cluster_at({160, 450, 64})));
  EXPECT_FALSE(level.pvs().test(start, level.cluster_at({450, 450, 64})));
}

TEST(HotSpots, PointAtStructuralClutter) {
  std::string brushes =
      test::box({1024, 0, 0}, {1056, 400, 128}) + test::box({1200, 112, 0}, {1232, 512, 128});
  for (int i = 0; i < 36; ++i) {
    const auto [row, column] = std::div(i, 6);
    const Vec3 low{1700.0 + 40 * row + column, 120.0 + 40 * column + row, 0};
    brushes += test::box(low, low + Vec3{8, 8, 32.0 + i});
  }
  const Level level = compile_room({{0, 0, 0}, {2048, 512, 128}}, brushes);
  const PortalGraph graph = make_graph(level.bsp, level.portals);
  test::Recorder log;
  const auto spots = find_hot_spots(graph, compute_pvs(graph, false, log).work, 3);
  ASSERT_FALSE(spots.empty());
  EXPECT_LT(length(spots[0].position - Vec3{1810, 230, 32}), 300);
  EXPECT_GT(spots[0].share, 0.5);
  std::ignore = add_visibility(level.bsp, level.portals, {}, log);
  EXPECT_THAT(log.text, HasSubstr("% of the work near ("));
}

class Program : public testing::Test {
 protected:
  void SetUp() override {
    level.bsp.lighting = "light";
    level.bsp.extensions = {{"MINE", "bytes"}};
    level.bsp.wide = true;
    bsp::save(level.bsp, box.path("a.bsp"));
    before = box.read("a.bsp");
  }

  void expect_refusal(const std::string& cause) const {
    const test::Outcome outcome = box.run("qvis a.bsp");
    EXPECT_EQ(outcome.exit_code, 1);
    EXPECT_THAT(outcome.err, testing::AllOf(HasSubstr("a.prt"), HasSubstr(cause)));
    EXPECT_TRUE(box.read("a.bsp") == before);
  }

  test::Sandbox box;
  Level level = forest({6, false}, 1);
  std::string before;
};

TEST_F(Program, ChangesOnlyTheVisibilityLump) {
  box.write("a.prt", write_portals(level.portals));
  ASSERT_EQ(box.run("qvis a").exit_code, 0);
  EXPECT_TRUE(decode_visibility(bsp::load(box.path("a.bsp")), bsp::Sense::kSight, "") ==
              level.pvs());
  bsp::Container after = bsp::read_container(box.read("a.bsp"), "");
  after.lumps[bsp::kVisibility].clear();
  EXPECT_TRUE(write_container(after) == before);
}

TEST_F(Program, RefusesAnotherMapsPortals) {
  box.write("a.prt", write_portals(forest({9, false}, 2).portals));
  expect_refusal("does not belong to the BSP");
}

TEST_F(Program, RefusesPortalsFromBeforeAWallMoved) {
  for (Vec3& point : level.portals.portals[3].polygon) point += Vec3{1, 1, 1};
  box.write("a.prt", write_portals(level.portals));
  expect_refusal("portal 3 is not between its two clusters");
}

TEST_F(Program, ExplainsAMissingPortalFile) {
  expect_refusal("run qbsp first");
  box.write("a.lin", "0 0 0\n1 1 1\n");
  expect_refusal("the map leaked");
}

}  // namespace
}  // namespace quatmap::qvis
