#include "geom/polygon.h"

#include <gtest/gtest.h>

#include "support/map_text.h"
#include "support/random.h"

namespace quatmap {
namespace {

constexpr Box kReach{{-4096, -4096, -4096}, {4096, 4096, 4096}};

TEST(Polygon, FacesTheWayOfItsPlane) {
  test::Random random(1);
  for (int i = 0; i < 100; ++i) {
    const Plane plane{random.direction(), random.between(-100, 100)};
    const Polygon polygon = polygon_across(plane, kReach);
    EXPECT_EQ(side_of(polygon, plane), Side::kOn);
    EXPECT_NEAR(dot(normalized(area_vector(polygon)), plane.normal), 1, 1e-12);
    EXPECT_NEAR(dot(Plane::through({polygon[0], polygon[1], polygon[2]})->normal, plane.normal), 1,
                1e-12);
  }
}

TEST(Polygon, SplittingKeepsTheArea) {
  test::Random random(2);
  for (int i = 0; i < 100; ++i) {
    const Polygon polygon = polygon_across({random.direction(), 0}, kReach);
    const Plane knife{random.direction(), random.between(-100, 100)};
    const auto [front, back] = split(polygon, knife);
    EXPECT_NEAR(area(front) + area(back), area(polygon), 1e-3);
    EXPECT_EQ(side_of(front, knife), Side::kFront);
    EXPECT_EQ(side_of(back, knife), Side::kBack);
  }
}

TEST(Polygon, RepeatedAndDistantPlanesGetNoFace) {
  std::vector<Plane> planes = test::box_planes({{0, 0, 0}, {2, 3, 4}});
  planes.push_back(planes[1]);
  planes.push_back({{0, 0, 1}, 9});
  std::vector<double> areas;
  for (const Polygon& face : faces_of_solid(planes, kReach)) areas.push_back(area(face));
  EXPECT_EQ(areas, (std::vector<double>{12, 12, 8, 8, 6, 6, 0, 0}));
}

}  // namespace
}  // namespace quatmap
