// Classic light in a room of boxes, by brute force: no trees, packets, patches or visibility.
#pragma once

#include <vector>

#include "geom/box.h"

namespace quatmap::test {

struct ReferenceRoom {
  struct Lamp {
    Vec3 position;
    double intensity;
  };

  Box space;
  std::vector<Box> blocks;
  std::vector<Lamp> lamps;
  Box panel;  // One of `blocks`, whose underside shines.
  double radiance = 0;
  double reflectivity = 0;

  [[nodiscard]] bool is_open(Vec3 point) const;

  /// The panel is taken as `steps` x `steps` points.
  [[nodiscard]] double direct(Vec3 point, Vec3 normal, int steps) const;

  /// The first bounce.
  [[nodiscard]] double bounced(Vec3 point, Vec3 normal, int rays) const;
};

}  // namespace quatmap::test
