#include "qrad/effort.h"

#include <algorithm>

namespace quatmap::qrad {
namespace {

// In the order of Quality.
constexpr std::array<Effort, 3> kPresets{{
    {.dome_rays = 16,
     .dirt_rays = 12,
     .gate = 0.3F,
     .emitter_error = 10,
     .patch_size = 96,
     .patch_rays = 96},
    {.dome_rays = 48,
     .dirt_rays = 24,
     .gate = 0.1F,
     .emitter_error = 2.5F,
     .patch_size = 64,
     .patch_rays = 128},
    {.edge_samples = 4,
     .dome_rays = 128,
     .dirt_rays = 48,
     .gate = 0.03F,
     .emitter_error = 0.6F,
     .patch_size = 48,
     .patch_rays = 384},
}};

}  // namespace

Effort effort_for(const Options& options) {
  Effort effort = kPresets[static_cast<std::size_t>(options.quality)];
  const int soften = std::max(options.soften.value_or(0), 0);
  effort.edge_samples = std::clamp(options.edge_samples.value_or(effort.edge_samples), 1, 4);
  if (soften > 0) {
    effort.edge_width = std::min(1 + 2.0F * soften / effort.edge_samples, 2.0F);
    effort.edge_samples = 4;
  }
  effort.dome_rays = std::clamp(options.dome_rays.value_or(effort.dome_rays), 8, 2048);
  effort.patch_size = std::clamp(options.patch_size.value_or(effort.patch_size), 16.0F, 256.0F);
  effort.gate = std::max(options.gate.value_or(effort.gate), 0.001F);
  if (options.fine_emitters) effort.emitter_error = kPresets.back().emitter_error;
  return effort;
}

}  // namespace quatmap::qrad
