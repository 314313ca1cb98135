#include "qrad/light_grid.h"

#include <fmt/core.h>

#include "base/limits.h"
#include "base/parallel.h"
#include "qrad/encode.h"

namespace quatmap::qrad {
namespace {

constexpr int kBlockSide = 4;

bsp::LightGrid empty_grid(const Scene& scene, const Options& options) {
  Box bounds;
  for (const Surface& surface : scene.surfaces) {
    if (surface.model == 0) bounds.add(surface.bounds);
  }
  if (bounds.empty()) bounds.add(Vec3{});
  bsp::LightGrid grid{.origin = Vec3f(bounds.low), .step = Vec3f(options.grid_step)};
  double count = 1;
  for (int k = 0; k < 3; ++k) {
    const double size = std::ceil(bounds.size()[k] / options.grid_step[k]) + 1;
    count *= size;
    if (!(size >= 1 && count <= limits::kGridPoints)) {
      throw InputError(
          options.file,
          fmt::format("the light grid needs more than {} points; raise -lightgrid_dist",
                      limits::kGridPoints));
    }
    grid.size[k] = static_cast<int>(size);
  }
  grid.points.resize(static_cast<std::size_t>(count));
  return grid;
}

/// Grid points often lie just on a wall or a floor, where models stand.
std::optional<Sample> sample_near(const Scene& scene, Vec3 point, int node) {
  for (int corner = 0; corner < 8; ++corner) {
    const Vec3 side{(corner & 1) != 0 ? -1.0 : 1.0, (corner & 2) != 0 ? -1.0 : 1.0,
                    (corner & 4) != 0 ? -1.0 : 1.0};
    const Vec3 position = point + side * tolerance::kSampleLift;
    if (const bsp::Leaf* leaf = scene.open_leaf(position, 0, node)) {
      return Sample{.position = Vec3f(position), .cluster = scene.cluster_of(*leaf)};
    }
  }
  return std::nullopt;
}

bsp::LightGrid::Point encode_point(const Scene& scene, const Shade& shade, int lane) {
  StyleTally tally;
  tally.add(shade, lane);
  const StyleTally::Choice choice = tally.choose(scene.rig.grade.scale);
  const Grader grader{scene.rig.grade, scene.rig.looks[0]};
  bsp::LightGrid::Point point{.count = static_cast<std::uint8_t>(choice.count)};
  for (int i = 0; i < choice.count; ++i) {
    point.lights[i] = {choice.styles[i], grader(shade, lane, choice.styles[i])};
  }
  return point;
}

void light_block(const Scene& scene, const Direct& direct, const Radiosity* radiosity,
                 Vector3<int> first, bsp::LightGrid& grid) {
  const auto position = [&](Vector3<int> at) {
    return Vec3(grid.origin) + Vec3(at) * Vec3(grid.step);
  };
  const Box bounds =
      Box{position(first), position(first + Vector3<int>{1, 1, 1} * (kBlockSide - 1))}.grown(
          tolerance::kSampleLift);
  if (!scene.touches_open_space(bounds)) return;
  const int node = scene.node_around(bounds);
  const std::vector<int> lamps = direct.lamps_near(bounds);
  Packet packet{.in_air = true};
  std::array<std::size_t, kLanes> indices{};
  const auto flush = [&] {
    Shade shade;
    direct.add_sharp(packet, lamps, 2, shade);
    direct.add_soft(packet, shade);
    if (radiosity != nullptr) radiosity->add_in_air(packet, shade);
    for_lanes(packet.mask(),
              [&](int lane) { grid.points[indices[lane]] = encode_point(scene, shade, lane); });
    packet.count = 0;
  };
  for (int i = 0; i < kBlockSide * kBlockSide * kBlockSide; ++i) {
    // Along a Morton curve, so that each packet is compact.
    const Vector3<int> at =
        first + Vector3<int>{(i & 1) | (i >> 2 & 2), (i >> 1 & 1) | (i >> 3 & 2),
                             (i >> 2 & 1) | (i >> 4 & 2)};
    if (at.x >= grid.size[0] || at.y >= grid.size[1] || at.z >= grid.size[2]) continue;
    const std::optional<Sample> sample = sample_near(scene, position(at), node);
    if (!sample) continue;
    indices[packet.count] = grid.index(at.x, at.y, at.z);
    packet.add(*sample);
    if (packet.count == kLanes) flush();
  }
  if (packet.count > 0) flush();
}

}  // namespace

bsp::LightGrid make_light_grid(const Scene& scene, const Direct& direct, const Radiosity* radiosity,
                               const Options& options, Log& log) {
  bsp::LightGrid grid = empty_grid(scene, options);
  const auto blocks = [&](int axis) { return (grid.size[axis] + kBlockSide - 1) / kBlockSide; };
  const int count = blocks(0) * blocks(1) * blocks(2);
  Progress progress(log, "light grid", count);
  parallel_for(count, [&](std::size_t block) {
    const auto i = static_cast<int>(block);
    const Vector3<int> at{i % blocks(0), i / blocks(0) % blocks(1), i / blocks(0) / blocks(1)};
    light_block(scene, direct, radiosity, at * kBlockSide, grid);
    progress.advance();
  });
  return grid;
}

}  // namespace quatmap::qrad
