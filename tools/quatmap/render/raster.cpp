// A depth-buffered scanline renderer. It works in bands, which fit the cache and share no memory.
#include "quatmap/render/raster.h"

#include <limits>

#include "base/parallel.h"
#include "bsp/flags.h"

namespace quatmap::render {
namespace {

constexpr int kBandRows = 16;
constexpr double kNearPlane = 1;
constexpr Colour kBackground{18, 20, 26};
/// Engines double the product of texture and lightmap, so this value leaves a texture as it is.
constexpr float kNeutralLight = 128;

/// A surface as the camera sees it.
struct Shape {
  const Surface* surface = nullptr;
  Polygon outline;
  Box bounds;
  Vec3 nearness;
};

std::vector<Shape> project(const Scene& scene, const Camera& camera) {
  const Plane behind{-camera.forward, -dot(camera.forward, camera.eye) - kNearPlane};
  std::vector<Shape> shapes;
  for (const Surface& surface : scene.surfaces) {
    if (!camera.faces(surface.plane)) continue;
    Shape shape{&surface, surface.polygon, {}, camera.nearness_of(surface.plane)};
    keep_back(shape.outline, behind);
    for (Vec3& point : shape.outline) point = camera.project(point);
    shape.bounds = Box::around(shape.outline);
    if (shape.bounds.high.x > 0 && shape.bounds.low.x < camera.width) {
      shapes.push_back(std::move(shape));
    }
  }
  // See-through surfaces are blended from the back.
  std::ranges::stable_sort(shapes, {}, [](const Shape& shape) { return shape.bounds.low.z; });
  return shapes;
}

/// The first pixel whose centre is at or past `coordinate`.
int first_pixel(double coordinate, int low, int high) {
  return coordinate > low ? static_cast<int>(std::ceil(std::min<double>(coordinate, high) - 0.5))
                          : low;
}

class Band {
 public:
  Band(const Scene& scene, const Camera& camera, const Look& look, int top)
      : scene_(scene),
        camera_(camera),
        look_(look),
        top_(top),
        rows_(std::min(kBandRows, camera.height - top)),
        samples_(static_cast<std::size_t>(rows_) * camera.width) {}

  assets::Image draw(const std::vector<Shape>& shapes) {
    for (const Shape& shape : shapes) {
      if (shape.surface->see_through()) continue;
      scan(shape, [&](Sample& sample, Vec3 pixel) { sample = {pixel.z, shape.surface}; });
    }
    shade_nearest();
    for (const Shape& shape : shapes) {
      if (!shape.surface->see_through()) continue;
      scan(shape, [&](Sample& sample, Vec3 pixel) {
        const Texel texel = shade(*shape.surface, pixel);
        sample.colour = mix(sample.colour, texel.colour, texel.alpha);
      });
    }
    assets::Image image{camera_.width, rows_};
    image.pixels.reserve(samples_.size());
    for (const Sample& sample : samples_) image.pixels.push_back(to_pixel(sample.colour));
    return image;
  }

 private:
  struct Sample {
    double nearness = std::numeric_limits<double>::lowest();
    const Surface* surface = nullptr;
    Colour colour = kBackground;
  };

  Sample& sample_at(int x, int y) {
    return samples_[static_cast<std::size_t>(y - top_) * camera_.width + x];
  }

  /// Visits the samples that `shape` covers where it is nearer than what they hold.
  template <class Visit>
  void scan(const Shape& shape, const Visit& visit) {
    const int bottom = first_pixel(shape.bounds.high.y, top_, top_ + rows_);
    for (int y = first_pixel(shape.bounds.low.y, top_, top_ + rows_); y < bottom; ++y) {
      const double row = y + 0.5;
      double left = Box::kFar;
      double right = -Box::kFar;
      for (std::size_t i = 0; i < shape.outline.size(); ++i) {
        Vec3 from = shape.outline[i];
        Vec3 to = shape.outline[i + 1 < shape.outline.size() ? i + 1 : 0];
        if (from.y > to.y) std::swap(from, to);  // Neighbours then round their shared edge alike.
        if (row < from.y || row >= to.y) continue;
        const double x = from.x + (to.x - from.x) * (row - from.y) / (to.y - from.y);
        left = std::min(left, x);
        right = std::max(right, x);
      }
      const int end = first_pixel(right, 0, camera_.width);
      for (int x = first_pixel(left, 0, camera_.width); x < end; ++x) {
        const Vec3 pixel{x + 0.5, row, dot(shape.nearness, Vec3{x + 0.5, row, 1})};
        if (Sample& sample = sample_at(x, y); pixel.z > sample.nearness) visit(sample, pixel);
      }
    }
  }

  void shade_nearest() {
    for (int y = top_; y < top_ + rows_; ++y) {
      for (int x = 0; x < camera_.width; ++x) {
        Sample& sample = sample_at(x, y);
        if (sample.surface == nullptr) continue;
        sample.colour = shade(*sample.surface, {x + 0.5, y + 0.5, sample.nearness}).colour;
      }
    }
  }

  [[nodiscard]] Texel shade(const Surface& surface, Vec3 pixel) const {
    const Vec3 point = camera_.unproject(pixel);
    if ((surface.flags & surface::kSky) != 0) return {scene_.sky.colour(point - camera_.eye)};

    Texel texel{{kNeutralLight, kNeutralLight, kNeutralLight}};
    if (look_.textures) {
      texel =
          surface.texture->at(surface.texture_axes[0].at(point), surface.texture_axes[1].at(point),
                              2 * surface.texels_per_unit * camera_.pixel_size(pixel.z));
    }
    if (look_.light && !surface.light.empty()) {
      const Colour light =
          surface.light.at(surface.light_axes[0].at(point), surface.light_axes[1].at(point)).colour;
      texel.colour = texel.colour * light * (1 / kNeutralLight);
    }
    texel.colour *= static_cast<float>(look_.exposure);
    if ((surface.flags & surface::kAlphaTest) == 0) texel.alpha = 1;
    if ((surface.flags & surface::kTranslucent) != 0) {
      texel.alpha *= (surface.flags & surface::kTrans33) != 0 ? 0.33F : 0.66F;
    }
    return texel;
  }

  const Scene& scene_;
  const Camera& camera_;
  const Look& look_;
  int top_, rows_;
  std::vector<Sample> samples_;
};

}  // namespace

assets::Image draw(const Scene& scene, const Camera& camera, const Look& look) {
  const Camera fine = camera.enlarged(2);
  const std::vector<Shape> shapes = project(scene, fine);
  const std::vector<assets::Image> bands =
      parallel_map((fine.height + kBandRows - 1) / kBandRows, [&](std::size_t band) {
        return halved(Band(scene, fine, look, static_cast<int>(band) * kBandRows).draw(shapes));
      });
  assets::Image image{camera.width, camera.height};
  for (const assets::Image& band : bands) {
    image.pixels.insert(image.pixels.end(), band.pixels.begin(), band.pixels.end());
  }
  return image;
}

}  // namespace quatmap::render
