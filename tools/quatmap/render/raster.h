#pragma once

#include "quatmap/render/camera.h"
#include "quatmap/render/scene.h"

namespace quatmap::render {

struct Look {
  bool textures = true;
  bool light = true;
  double exposure = 1;
};

/// Draws `scene` with four samples a pixel.
[[nodiscard]] assets::Image draw(const Scene& scene, const Camera& camera, const Look& look);

}  // namespace quatmap::render
