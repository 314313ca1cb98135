// bench_judge MAP.bsp [REFERENCE.bsp]: the quality figures of the benchmark, a name and a number
// on each line. The reference is the same BSP, lit by another program.
#include <fmt/core.h>

#include <cmath>

#include "base/error.h"
#include "bsp/flags.h"
#include "bsp/io.h"
#include "bsp/queries.h"
#include "bsp/visibility.h"
#include "qvis/sets.h"
#include "support/rays.h"

namespace quatmap {
namespace {

constexpr int kRays = 200'000;
constexpr double kAreaPerLightSample = 16 * 16;

void print_visibility(const bsp::Bsp& map, const std::string& file) {
  const bsp::BitMatrix pvs = decode_visibility(map, bsp::Sense::kSight, file);
  if (pvs.size() == 0) return;
  test::Random random(1);
  fmt::print("clusters_per_row {}\nmissed_sightlines {}\n", qvis::mean_row(pvs),
             test::missed_sightlines(map, pvs, kRays, random));
}

/// A face's steady light, filtered as engines do.
class SteadyLight {
 public:
  SteadyLight(const bsp::Bsp& map, const bsp::Face& face)
      : axes_(map.texinfos[face.texinfo].axes), extent_(lightmap_extent(map, face)) {
    const auto style = std::ranges::find(face.styles, 0);
    if (face.light_offset < 0 || style == face.styles.end()) return;
    const std::size_t bytes = std::size_t{3} * extent_.size[0] * extent_.size[1];
    const std::size_t start = face.light_offset + bytes * (style - face.styles.begin());
    if (start + bytes <= map.lighting.size()) {
      luxels_ = std::string_view(map.lighting).substr(start, bytes);
    }
  }

  [[nodiscard]] Vec3 at(Vec3 point) const {
    if (luxels_.empty()) return {};
    const double s = axes_[0].at(point) / bsp::kTexelsPerLuxel - extent_.first[0];
    const double t = axes_[1].at(point) / bsp::kTexelsPerLuxel - extent_.first[1];
    Vec3 light;
    for (const double x : {std::floor(s), std::floor(s) + 1}) {
      for (const double y : {std::floor(t), std::floor(t) + 1}) {
        light += luxel(x, y) * (1 - std::abs(s - x)) * (1 - std::abs(t - y));
      }
    }
    return light;
  }

 private:
  [[nodiscard]] Vec3 luxel(double x, double y) const {
    const auto column = static_cast<std::size_t>(std::clamp(x, 0.0, extent_.size[0] - 1.0));
    const auto row = static_cast<std::size_t>(std::clamp(y, 0.0, extent_.size[1] - 1.0));
    Vec3 colour;
    for (int k = 0; k < 3; ++k) {
      colour[k] = static_cast<unsigned char>(luxels_[3 * (row * extent_.size[0] + column) + k]);
    }
    return colour;
  }

  std::array<bsp::TexAxis, 2> axes_;
  bsp::LightmapExtent extent_;
  std::string_view luxels_;
};

/// Points spread evenly over `polygon`.
std::vector<Vec3> scatter(const Polygon& polygon, test::Random& random) {
  std::vector<Vec3> points;
  for (std::size_t i = 2; i < polygon.size(); ++i) {
    const std::array triangle{polygon[0], polygon[i - 1], polygon[i]};
    const double wanted = area(triangle) / kAreaPerLightSample + random.between(0, 1);
    for (int count = static_cast<int>(wanted); count > 0; --count) {
      const double out = std::sqrt(random.between(0, 1));
      const double across = random.between(0, 1);
      points.push_back(triangle[0] * (1 - out) +
                       (triangle[1] * across + triangle[2] * (1 - across)) * out);
    }
  }
  return points;
}

/// The summed difference over the reference's summed light, on the world's uncovered surfaces.
void print_light_difference(const bsp::Bsp& map, const bsp::Bsp& reference) {
  if (map.faces.size() != reference.faces.size()) throw InputError({}, "the faces differ");
  test::Random random(1);
  double difference = 0;
  double total = 0;
  const bsp::Run world = map.models.front().faces;
  for (int i = world.first; i < world.first + world.count; ++i) {
    const bsp::Face& face = map.faces[i];
    if ((map.texinfos[face.texinfo].flags & (surface::kUnlit | surface::kNoDraw)) != 0) continue;
    const SteadyLight ours(map, face);
    const SteadyLight theirs(reference, reference.faces[i]);
    for (const Vec3& point : scatter(polygon_of(map, face), random)) {
      if (map.leaves[leaf_at(map, point + plane_of(map, face).normal)].cluster < 0) continue;
      difference += dot(abs(ours.at(point) - theirs.at(point)), {1, 1, 1});
      total += dot(theirs.at(point), {1, 1, 1});
    }
  }
  if (total > 0) fmt::print("light_difference_percent {}\n", 100 * difference / total);
}

}  // namespace
}  // namespace quatmap

int main(int argc, char** argv) try {
  using namespace quatmap;
  if (argc < 2) throw UsageError("usage: bench_judge MAP.bsp [REFERENCE.bsp]");
  const bsp::Bsp map = bsp::load(argv[1]);
  fmt::print("faces {}\n", map.faces.size());
  if (argc == 2) {
    print_visibility(map, argv[1]);
  } else {
    print_light_difference(map, bsp::load(argv[2]));
  }
  return 0;
} catch (const std::exception& error) {
  std::fputs(error.what(), stderr);
  return 1;
}
