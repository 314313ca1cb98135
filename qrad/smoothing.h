#pragma once

#include <vector>

#include "bsp/light_lumps.h"
#include "qrad/scene.h"

namespace quatmap::qrad {

/// The normals that shade faces as parts of one curve.
class Smoothing {
 public:
  explicit Smoothing(const Scene& scene);

  /// At a point of the face, in the world's coordinates.
  [[nodiscard]] Vec3 normal_at(int face, Vec3 point) const;

  /// For FACENORMALS, in each model's own coordinates.
  [[nodiscard]] std::vector<bsp::CornerBasis> corner_bases() const;

 private:
  struct Corner {
    Vec3 position, normal;
  };

  const Scene& scene_;
  std::vector<std::vector<Corner>> corners_;  // None for a flat face.
};

}  // namespace quatmap::qrad
