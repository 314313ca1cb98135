#pragma once

#include "qrad/qrad.h"

namespace quatmap::qrad {

/// How hard each step works. None of it changes what the light converges to.
struct Effort {
  int edge_samples = 1;
  float edge_width = 1;  // Of the square that they cover, in luxels.
  int dome_rays = 0;
  int dirt_rays = 0;
  float gate = 0;           // Light weaker than this is skipped.
  float emitter_error = 0;  // The light that one shadow ray may decide for a wide emitter.
  float patch_size = 0;
  int patch_rays = 0;  // Bounce rays from a whole patch.
};

[[nodiscard]] Effort effort_for(const Options& options);

}  // namespace quatmap::qrad
