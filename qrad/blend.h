#pragma once

#include <span>
#include <vector>

#include "qrad/effort.h"
#include "qrad/samples.h"

namespace quatmap::qrad {

struct StyledLight {
  int style = 0;
  std::vector<Rgb> of_patch;
};

/// Adds to each sample a smooth mean of the light on the patches round it. Those must face its way
/// and be in sight of its own, so nothing comes through a wall.
void blend_patches(const Scene& scene, const Shadows& shadows, const Samples& samples,
                   const Effort& effort, std::span<const StyledLight> lights,
                   std::vector<Shade>& shades);

}  // namespace quatmap::qrad
