#pragma once

#include <span>

#include "quatmap/render/camera.h"
#include "quatmap/render/texture.h"

namespace quatmap::render {

/// Draws smooth lines, given in map units, over a picture from a parallel camera.
struct Pen {
  assets::Image& image;
  const Camera& camera;
  Colour colour;
  double width = 1.5;  // In pixels.
  float opacity = 1;

  void line(Vec3 from, Vec3 to) const;
  void path(std::span<const Vec3> points) const;
  void point(Vec3 at) const;

  /// The head of an arrow that points along `direction`.
  void head(Vec3 tip, Vec3 direction) const;
};

}  // namespace quatmap::render
