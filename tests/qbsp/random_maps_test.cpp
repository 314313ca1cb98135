// Random sealed maps, checked against their own brushes.
#include <fmt/core.h>
#include <gtest/gtest.h>

#include "base/parallel.h"
#include "bsp/io.h"
#include "bsp/visibility.h"
#include "compiled.h"
#include "quat/rotation.h"
#include "qvis/qvis.h"
#include "support/random.h"

namespace quatmap::test {
namespace {

constexpr std::uint32_t kPlayerSolid = contents::kSolid | contents::kWindow | contents::kPlayerClip;
constexpr std::uint32_t kChecked = contents::kVisible | contents::kPlayerClip;
constexpr Box kRoom{{-384, -320, -128}, {384, 320, 160}};
constexpr Vec3 kStart{340, 280, 120};

struct Lump {
  std::vector<Plane> planes;
  std::uint32_t contents = contents::kSolid;
  std::array<Vec3, 2> texture_axes;  // The same on every side.

  /// Negative inside.
  [[nodiscard]] double clearance(Vec3 point) const {
    double most = -Box::kFar;
    for (const Plane& plane : planes) most = std::max(most, plane.distance(point));
    return most;
  }

  /// The Minkowski sum with a box, from every direction that could separate the two.
  [[nodiscard]] std::vector<Plane> grown_by(Vec3 half) const {
    std::vector<Vec3> corners;
    std::vector<Vec3> normals{unit_vector(0), unit_vector(1), unit_vector(2)};
    for (const Polygon& face : faces_of_solid(planes, Box{{}, {}}.grown(65536))) {
      normals.push_back(area_vector(face));
      for (std::size_t i = 0; i < face.size(); ++i) {
        corners.push_back(face[i]);
        for (int axis = 0; axis < 3; ++axis) {
          normals.push_back(cross(face[(i + 1) % face.size()] - face[i], unit_vector(axis)));
        }
      }
    }
    std::vector<Plane> sum;
    for (const Vec3& normal : normals) {
      if (length(normal) < 1e-6) continue;
      for (const Vec3& unit : {normalized(normal), -normalized(normal)}) {
        double reach = -Box::kFar;
        for (const Vec3& corner : corners) reach = std::max(reach, dot(unit, corner));
        sum.push_back({unit, reach + dot(abs(unit), half)});
      }
    }
    return sum;
  }
};

/// A room with clutter. The seed's low bits choose whether it is turned, far away and on the grid.
class RandomMap {
 public:
  explicit RandomMap(unsigned seed) : random_(seed), on_grid_((seed & 4) != 0) {
    if ((seed & 1) != 0) {
      turn_ = quat::from_axis_angle({random_.between(0, 360), random_.direction()});
    }
    if ((seed & 2) != 0) shift_ = Vec3{31500, -31500, 20000} + random_.direction() * 100;
    // Walls that meet only along their edges are the hardest to seal.
    for (int wall = 0; wall < 6; ++wall) {
      Box bounds = walls_around(kRoom)[wall];
      for (const int axis : {(wall / 2 + 1) % 3, (wall / 2 + 2) % 3}) {
        if ((seed & 8) != 0) {
          std::tie(bounds.low[axis], bounds.high[axis]) =
              std::pair(kRoom.low[axis], kRoom.high[axis]);
        }
      }
      add(box_planes(bounds), contents::kSolid);
    }
    // A wall across the room gives vis something to hide.
    add(box_planes({{-8, -320, -128}, {8, 200, 160}}), contents::kSolid);
    for (int i = 0; i < 30; ++i) add_clutter();
  }

  [[nodiscard]] Vec3 place(Vec3 point) const { return quat::rotate(turn_, point) + shift_; }
  [[nodiscard]] const std::vector<Lump>& lumps() const { return lumps_; }
  [[nodiscard]] std::string text() const { return world(brushes_) + player_start(place(kStart)); }

  /// Nothing within `margin` of a surface.
  [[nodiscard]] std::optional<std::uint32_t> contents_at(Vec3 point, double margin = 0.05) const {
    std::uint32_t bits = 0;
    for (const Lump& lump : lumps_) {
      if (std::abs(lump.clearance(point)) < margin) return std::nullopt;
      if (lump.clearance(point) < 0) bits |= lump.contents & kChecked;
    }
    return (bits & contents::kSolid) != 0 ? contents::kSolid : bits;
  }

 private:
  void add_clutter() {
    using namespace contents;
    constexpr std::array kKinds{kSolid,           kSolid, kSolid | kDetail, kSolid | kDetail,
                                kSolid | kDetail, kWater, kPlayerClip,      kWindow};
    Vec3 middle = random_.point_in({kRoom.low, {220, 320, 160}});
    Vec3 half = random_.point_in({{1, 8, 8}, {64, 64, 64}});
    for (int axis = 0; axis < 3 && on_grid_; ++axis) {
      middle[axis] = 32 * std::round(middle[axis] / 32);
      half[axis] = 16 * std::ceil(half[axis] / 16);
    }
    std::vector<Plane> planes = box_planes({-half, half});
    for (int cuts = random_.below(4); cuts > 0; --cuts) {
      planes.push_back({random_.direction(), random_.between(4, 40)});
    }
    const Quat tilt = on_grid_
                          ? Quat{0, 0, 0, 1}
                          : quat::from_axis_angle({random_.between(0, 360), random_.direction()});
    for (Plane& plane : planes) {
      plane = Plane{quat::rotate(tilt, plane.normal), plane.dist}.moved(middle);
    }
    add(planes, kKinds[random_.below(kKinds.size())]);
  }

  void add(const std::vector<Plane>& planes, std::uint32_t bits) {
    const auto axis = [&] { return random_.direction() * random_.between(0.3, 2); };
    Lump lump{{}, bits, {axis(), axis()}};
    const auto [s, t] = lump.texture_axes;
    const std::string tail = fmt::format("t/{} [ {} {} {} 0 ] [ {} {} {} 0 ] 0 1 1 {} 0 0",
                                         lumps_.size(), s.x, s.y, s.z, t.x, t.y, t.z, bits);
    brushes_ += "{\n";
    for (const Plane& local : planes) {
      lump.planes.push_back({quat::rotate(turn_, local.normal), 0});
      const Vec3 base = place(local.normal * local.dist);
      lump.planes.back().dist = dot(lump.planes.back().normal, base);
      // Rounded as editors round.
      const Vec3 across = perpendicular(lump.planes.back().normal) * random_.between(64, 256);
      for (const Vec3 p : {base + across, base, base + cross(lump.planes.back().normal, across)}) {
        brushes_ += fmt::format("( {:.4f} {:.4f} {:.4f} ) ", p.x, p.y, p.z);
      }
      brushes_ += tail + "\n";
    }
    brushes_ += "}\n";
    lumps_.push_back(lump);
  }

  Random random_;
  bool on_grid_;
  Quat turn_{0, 0, 0, 1};
  Vec3 shift_;
  std::vector<Lump> lumps_;
  std::string brushes_;
};

class RandomMaps : public testing::TestWithParam<unsigned> {
 protected:
  void check_ray(Vec3 from, const bsp::BitMatrix& pvs) {
    const Vec3 direction = random.direction();
    double distance = 2000;
    for (const Lump& lump : map.lumps()) {
      if ((lump.contents & contents::kSolid) != 0) {
        distance =
            std::min(distance, 2000 * entry_into(lump.planes, from, from + direction * 2000));
      }
    }
    // A ray that grazes an edge may go either way.
    if (!map.contents_at(from + direction * (distance + 1)) ||
        !map.contents_at(from + direction * (distance - 1)) ||
        map.contents_at(from + direction * (distance + 1)) != contents::kSolid) {
      return;
    }
    const Hit hit = compiled.shoot(from, direction);
    ASSERT_NEAR(hit.distance, distance, 0.5);
    ASSERT_NE(hit.face, nullptr);
    const Vec3 point = from + direction * hit.distance;
    const bsp::TexInfo& info = compiled.bsp.texinfos[hit.face->texinfo];
    const Lump& owner = map.lumps().at(std::stoi(info.texture.substr(2)));
    EXPECT_NEAR(owner.clearance(point), 0, 0.2);
    for (int k = 0; k < 2; ++k) {
      if (compiled.log.find("texture-degenerate") == nullptr) {
        EXPECT_NEAR(info.axes[k].at(point), dot(owner.texture_axes[k], point), 0.2);
      }
    }
    for (const int leaf : hit.leaves) {
      if (((compiled.bsp.leaves[leaf].contents ^ compiled.contents_at(from)) & contents::kWater) !=
          0) {
        break;
      }
      ASSERT_TRUE(pvs.test(compiled.leaf_at(from).cluster, compiled.bsp.leaves[leaf].cluster));
    }
  }

  void check_trace(Vec3 from) {
    const Vec3 to = from + random.direction() * 200;
    // A trace that grazes an edge is ill-conditioned, so it is held between those of two other
    // boxes.
    const auto share = [&](const std::vector<std::vector<Plane>>& obstacles) {
      double least = 1;
      for (const std::vector<Plane>& planes : obstacles) {
        least = std::min(least, entry_into(planes, from, to));
      }
      return least;
    };
    const double traced = compiled.trace(from, to, kHalf, kPlayerSolid);
    EXPECT_GE(traced, share(larger));
    EXPECT_LE(traced, share(smaller));
  }

  [[nodiscard]] std::vector<std::vector<Plane>> obstacles(double margin) const {
    std::vector<std::vector<Plane>> all;
    for (const Lump& lump : map.lumps()) {
      if ((lump.contents & kPlayerSolid) != 0) {
        all.push_back(lump.grown_by(kHalf + Vec3{margin, margin, margin}));
      }
    }
    return all;
  }

  static constexpr Vec3 kHalf{16, 16, 28};
  Random random{GetParam()};
  RandomMap map{GetParam()};
  Compiled compiled{map.text()};
  std::vector<std::vector<Plane>> larger = obstacles(0.25);
  std::vector<std::vector<Plane>> smaller = obstacles(-0.25);
};

TEST_P(RandomMaps, AgreeWithTheirBrushes) {
  ASSERT_TRUE(compiled.portals) << to_line(*compiled.leak);
  EXPECT_EQ(compiled.flaws(), "");
  const bsp::Bsp vised = qvis::add_visibility(compiled.bsp, *compiled.portals, {}, compiled.log);
  const bsp::BitMatrix pvs = decode_visibility(vised, bsp::Sense::kSight, "compiled");
  int open = 0;
  for (int i = 0; i < 600 && !HasFailure(); ++i) {
    const Vec3 point = map.place(random.point_in(kRoom));
    const auto expected = map.contents_at(point);
    if (!expected) continue;
    ASSERT_EQ(compiled.contents_at(point) & kChecked, *expected);
    if (*expected == contents::kSolid) continue;
    ++open;
    check_ray(point, pvs);
    check_trace(point);
  }
  EXPECT_GT(open, 300);
  EXPECT_EQ(compiled.contents_at(map.place(kRoom.high + Vec3{100, 0, 0})), contents::kSolid);
}

INSTANTIATE_TEST_SUITE_P(Seeds, RandomMaps, testing::Range(0U, 16U));

TEST(Threads, DoNotChangeTheBytes) {
  std::string text;
  for (const unsigned seed : {5U, 7U}) text += RandomMap(seed).text();
  text.replace(text.rfind("worldspawn"), 10, "func_group");
  const auto bytes_with = [&](int threads) {
    std::string bytes;
    with_threads(threads, [&] {
      const Compiled compiled(text);
      bytes = write_container(encode(compiled.bsp)) + write_portals(compiled.portals.value());
    });
    return bytes;
  };
  const std::string one = bytes_with(1);
  EXPECT_TRUE(one == bytes_with(2));
  EXPECT_TRUE(one == bytes_with(7));
}

}  // namespace
}  // namespace quatmap::test
