#pragma once

#include <optional>
#include <vector>

#include "quatmap/render/raster.h"

namespace quatmap::render {

struct PlanOptions {
  int width = 0, height = 0;
  std::optional<double> below;  // Leave out what is higher.
  std::vector<Vec3> leak;
};

/// The floors from above, north at the top, with entities' facings, rotators' pivots and sweeps,
/// and the leak line.
[[nodiscard]] assets::Image draw_plan(const Level& level, Scene scene, const Look& look,
                                      const PlanOptions& options);

}  // namespace quatmap::render
