#include "qrad/charts.h"

#include <fmt/core.h>

#include "base/limits.h"
#include "base/parallel.h"
#include "bsp/queries.h"
#include "qrad/directions.h"

namespace quatmap::qrad {
namespace {

constexpr float kLiquidLuxel = 48;
constexpr double kFarthestLuxel = 16 * limits::kCoordinate;
constexpr int kWidestChart = 513;  // No engine takes more.

bool fits(const bsp::Lightmap& lightmap) { return std::ranges::max(lightmap.size) <= kWidestChart; }

/// Its grid depends only on the plane, so the next face's luxels fall on the same points.
bsp::Lightmap decoupled_lightmap(const Polygon& corners, Vec3 normal, float luxel_size) {
  const Frame frame{Vec3f(normal)};
  for (float scale = bsp::kTexelsPerLuxel / luxel_size;; scale /= 2) {
    const bsp::Lightmap lightmap =
        bsp::lightmap_along(corners, {{{frame.x * scale}, {frame.y * scale}}});
    if (fits(lightmap)) return lightmap;
  }
}

Chart chart_of(const bsp::Lightmap& lightmap, const Plane& plane, const Surface& surface,
               const Pose& pose) {
  const Vec3 s(lightmap.axes[0].direction);
  const Vec3 t(lightmap.axes[1].direction);
  const double volume = dot(cross(s, t), plane.normal);
  const Vec3 step_s = cross(t, plane.normal) / volume;
  const Vec3 step_t = cross(plane.normal, s) / volume;
  const Vec3 origin = cross(s, t) * (plane.dist / volume) - step_s * lightmap.axes[0].offset -
                      step_t * lightmap.axes[1].offset;
  // A texture seen edge-on, or a damaged file's, gives no way from luxels to points.
  if (!(std::abs(volume) > tolerance::kAxialTilt * length(s) * length(t)) ||
      !(length(origin) + length(step_s) + length(step_t) < kFarthestLuxel)) {
    return {.lightmap = lightmap, .origin = centre(surface.polygon)};
  }
  return {.lightmap = lightmap,
          .origin = pose.to_world(origin),
          .steps = {pose.direction_to_world(step_s), pose.direction_to_world(step_t)}};
}

FaceCharts charts_of(const Scene& scene, std::size_t index, const Options& options) {
  const Surface& surface = scene.surfaces[index];
  const bsp::Face& face = scene.bsp.faces[index];
  FaceCharts charts;
  if (!options.any_lightmaps || surface.is(surface::kSky) || surface.polygon.empty()) return charts;
  const Polygon corners = bsp::polygon_of(scene.bsp, face);
  const Plane plane = bsp::plane_of(scene.bsp, face);
  const Pose& pose = scene.poses[surface.model];
  const float luxel_size = surface.look->luxel_size;
  if (luxel_size > 0) {
    charts[1] =
        chart_of(decoupled_lightmap(corners, plane.normal, luxel_size), plane, surface, pose);
  }
  if ((options.classic_lightmaps || luxel_size == 0) &&
      (options.light_liquids || !surface.is(surface::kWarp))) {
    charts[0] = chart_of(bsp::lightmap_along(corners, scene.bsp.texinfos[face.texinfo].axes), plane,
                         surface, pose);
  }
  if (scene.rig.classic && finest(charts).width() == 0) {
    charts[1] =
        chart_of(decoupled_lightmap(corners, plane.normal, kLiquidLuxel), plane, surface, pose);
  }
  return charts;
}

LuxelFinder finder_of(const Chart& chart, const Surface& surface, const Pose& pose) {
  LuxelFinder finder{{}, Vec3f(surface.plane.normal), chart.first, chart.width(), chart.height()};
  for (int k = 0; k < 2; ++k) {
    const bsp::TexAxis& axis = chart.lightmap.axes[k];
    const Vec3 direction = pose.direction_to_world(Vec3(axis.direction));
    finder.axes[k] = {Vec3f(direction),
                      static_cast<float>(axis.offset - dot(direction, pose.origin))};
  }
  return finder;
}

}  // namespace

Charts lay_out_charts(const Scene& scene, const Options& options, Log& log) {
  Charts charts{
      .of_face = parallel_map(scene.surfaces.size(),
                              [&](std::size_t i) { return charts_of(scene, i, options); }),
      .decoupled = options.any_lightmaps && scene.rig.looks[0].luxel_size > 0};
  bool reported = false;
  for (std::size_t face = 0; face < charts.of_face.size(); ++face) {
    for (Chart& chart : charts.of_face[face]) {
      if (!fits(chart.lightmap)) {
        chart = {};
        if (std::exchange(reported, true)) continue;
        log.report({.rule = "lightmap-too-large",
                    .where = {options.file},
                    .message = "a face is too large for a lightmap, and stays unlit",
                    .mend = "let qbsp subdivide faces",
                    .position = scene.surfaces[face].bounds.centre().array()});
      }
      chart.first = charts.luxel_count;
      charts.luxel_count += chart.count();
      if (static_cast<std::size_t>(charts.luxel_count) > limits::kLuxels) {
        throw InputError(options.file,
                         fmt::format("the lightmaps need more than {} luxels; raise the texture "
                                     "scale or -world_units_per_luxel",
                                     limits::kLuxels));
      }
    }
  }
  charts.finders = parallel_map(scene.surfaces.size(), [&](std::size_t face) {
    const Surface& surface = scene.surfaces[face];
    return finder_of(finest(charts.of_face[face]), surface, scene.poses[surface.model]);
  });
  return charts;
}

}  // namespace quatmap::qrad
