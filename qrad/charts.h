// Where each face's luxels lie.
#pragma once

#include <array>
#include <vector>

#include "base/log.h"
#include "bsp/light_lumps.h"
#include "qrad/qrad.h"
#include "qrad/scene.h"

namespace quatmap::qrad {

struct Chart {
  bsp::Lightmap lightmap;  // In the model's coordinates. Its size is 0 for an unlit face.
  int first = 0;           // Among all luxels of the map.
  Vec3 origin;             // Of the first luxel, in the world.
  std::array<Vec3, 2> steps;

  [[nodiscard]] int width() const { return lightmap.size[0]; }
  [[nodiscard]] int height() const { return lightmap.size[1]; }
  [[nodiscard]] int count() const { return width() * height(); }
};

/// A face's classic lightmap, then the one for DECOUPLED_LM. A liquid that bounces light has the
/// second even where that lump is not written.
using FaceCharts = std::array<Chart, 2>;

[[nodiscard]] inline const Chart& finest(const FaceCharts& charts) {
  return charts[charts[1].width() > 0 ? 1 : 0];
}

/// Finds the luxel of a face's finest chart that a ray has met. One cache line.
struct alignas(64) LuxelFinder {
  std::array<bsp::TexAxis, 2> axes;  // In the world.
  Vec3f normal;
  int first = 0, width = 0, height = 0;

  /// -1 on an unlit face, or from behind.
  [[nodiscard]] int luxel_at(Vec3f point, Vec3f direction) const {
    if (width == 0 || dot(direction, normal) >= 0) return -1;
    const auto along = [&](int axis, int size) {
      const float place = dot(axes[axis].direction, point) + axes[axis].offset + 0.5F;
      return place > 0 ? static_cast<int>(std::min(place, static_cast<float>(size - 1))) : 0;
    };
    return first + along(1, height) * width + along(0, width);
  }
};

struct Charts {
  std::vector<FaceCharts> of_face;
  std::vector<LuxelFinder> finders;
  int luxel_count = 0;
  bool decoupled = false;
};

/// Throws InputError for more than `limits::kLuxels`.
[[nodiscard]] Charts lay_out_charts(const Scene& scene, const Options& options, Log& log);

}  // namespace quatmap::qrad
