#pragma once

#include <vector>

#include "assets/image.h"
#include "geom/vec3.h"

namespace quatmap::render {

/// Red, green and blue, from 0 to 255.
using Colour = Vec3f;

struct Texel {
  Colour colour;
  float alpha = 1;
};

/// An image that is read between its pixels.
class Texture {
 public:
  enum class Edge { kRepeat, kClamp };

  Texture() = default;
  Texture(assets::Image image, Edge edge);

  [[nodiscard]] bool empty() const { return levels_.empty(); }
  [[nodiscard]] int width() const { return levels_[0].width; }

  /// `u` and `v` run from 0 to 1 across the image. A repeating image is blurred to suit a sample
  /// that covers `footprint` pixels.
  [[nodiscard]] Texel at(double u, double v, double footprint = 0) const;

 private:
  std::vector<assets::Image> levels_;  // Each half the size of the last.
  Edge edge_ = Edge::kRepeat;
};

[[nodiscard]] Colour colour_of(assets::Rgba pixel);
[[nodiscard]] assets::Rgba to_pixel(Colour colour);
[[nodiscard]] inline Colour mix(Colour from, Colour to, float share) {
  return from + (to - from) * share;
}

/// Each pixel is the mean of four.
[[nodiscard]] assets::Image halved(const assets::Image& image);

}  // namespace quatmap::render
