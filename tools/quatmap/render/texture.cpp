#include "quatmap/render/texture.h"

namespace quatmap::render {
namespace {

/// The two pixels about a coordinate, and the share of the second.
struct Neighbours {
  int first, second;
  float share;
};

Neighbours neighbours(double coordinate, int size, Texture::Edge edge) {
  const bool repeat = edge == Texture::Edge::kRepeat;
  // The comparison with 0 also catches a damaged file's coordinates that are not numbers.
  const double inside = repeat ? coordinate - std::floor(coordinate) : coordinate;
  const auto shifted = static_cast<float>((inside > 0 ? std::min(inside, 1.0) : 0) * size + 0.5);
  const int second = static_cast<int>(shifted);
  return {second > 0 ? second - 1 : (repeat ? size - 1 : 0),
          second < size ? second : (repeat ? 0 : size - 1), shifted - static_cast<float>(second)};
}

}  // namespace

Texture::Texture(assets::Image image, Edge edge) : edge_(edge) {
  levels_.push_back(std::move(image));
  while (edge == Edge::kRepeat && std::min(levels_.back().width, levels_.back().height) > 1) {
    levels_.push_back(halved(levels_.back()));
  }
}

Texel Texture::at(double u, double v, double footprint) const {
  std::size_t level = 0;
  for (; footprint > 2 && level + 1 < levels_.size(); footprint /= 2) ++level;
  const assets::Image& image = levels_[level];
  const Neighbours x = neighbours(u, image.width, edge_);
  const Neighbours y = neighbours(v, image.height, edge_);
  const auto along = [&](int row) {
    const assets::Rgba* pixels = &image.pixels[static_cast<std::size_t>(row) * image.width];
    std::array<float, 4> blend{};
    for (std::size_t i = 0; i < blend.size(); ++i) {
      const float first = pixels[x.first][i];
      blend[i] = first + (pixels[x.second][i] - first) * x.share;
    }
    return blend;
  };
  std::array<float, 4> blend = along(y.first);
  const std::array<float, 4> below = along(y.second);
  for (std::size_t i = 0; i < blend.size(); ++i) blend[i] += (below[i] - blend[i]) * y.share;
  return {{blend[0], blend[1], blend[2]}, blend[3] / 255};
}

Colour colour_of(assets::Rgba pixel) {
  return Colour(Vector3<std::uint8_t>{pixel[0], pixel[1], pixel[2]});
}

assets::Rgba to_pixel(Colour colour) {
  const auto byte = [](float value) {
    return static_cast<std::uint8_t>(std::clamp(value + 0.5F, 0.0F, 255.0F));
  };
  return {byte(colour.x), byte(colour.y), byte(colour.z), 255};
}

assets::Image halved(const assets::Image& image) {
  assets::Image half{image.width / 2, image.height / 2};
  half.pixels.reserve(static_cast<std::size_t>(half.width) * half.height);
  for (std::size_t y = 0; y < static_cast<std::size_t>(half.height); ++y) {
    const assets::Rgba* top = &image.pixels[2 * y * image.width];
    const assets::Rgba* bottom = top + image.width;
    for (int x = 0; x < 2 * half.width; x += 2) {
      assets::Rgba& mean = half.pixels.emplace_back();
      for (std::size_t i = 0; i < mean.size(); ++i) {
        mean[i] = (top[x][i] + top[x + 1][i] + bottom[x][i] + bottom[x + 1][i] + 2) / 4;
      }
    }
  }
  return half;
}

}  // namespace quatmap::render
