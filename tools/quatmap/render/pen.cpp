#include "quatmap/render/pen.h"

namespace quatmap::render {

void Pen::line(Vec3 from, Vec3 to) const {
  constexpr Vec3 kFlat{1, 1, 0};
  from = camera.project(from) * kFlat;
  to = camera.project(to) * kFlat;
  const Box reach = Box{min(from, to), max(from, to)}.grown(width / 2 + 1);
  if (!is_finite(reach.size())) return;
  const auto pixel = [](double at, int size) {
    return static_cast<int>(std::clamp<double>(at, 0, size));
  };
  const Vec3 along = normalized(to - from);
  const double span = length(to - from);
  for (int y = pixel(reach.low.y, image.height); y < pixel(reach.high.y, image.height); ++y) {
    for (int x = pixel(reach.low.x, image.width); x < pixel(reach.high.x, image.width); ++x) {
      const Vec3 offset = Vec3{x + 0.5, y + 0.5, 0} - from;
      const Vec3 nearest = along * std::clamp(dot(offset, along), 0.0, span);
      const double cover = std::min(width / 2 + 0.5 - length(offset - nearest), 1.0);
      if (cover <= 0) continue;
      assets::Rgba& at = image.pixels[static_cast<std::size_t>(y) * image.width + x];
      at = to_pixel(mix(colour_of(at), colour, static_cast<float>(cover) * opacity));
    }
  }
}

void Pen::path(std::span<const Vec3> points) const {
  for (std::size_t i = 1; i < points.size(); ++i) line(points[i - 1], points[i]);
}

void Pen::point(Vec3 at) const { Pen{image, camera, colour, 4 * width, opacity}.line(at, at); }

void Pen::head(Vec3 tip, Vec3 direction) const {
  const Vec3 across = normalized(cross(direction, camera.forward)) * (2 * width / camera.scale);
  const Vec3 back = 2 * cross(across, camera.forward);
  path(std::array{tip + back + across, tip, tip + back - across});
}

}  // namespace quatmap::render
