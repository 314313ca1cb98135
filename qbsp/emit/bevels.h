#pragma once

#include <vector>

#include "qbsp/level/brush.h"

namespace quatmap::qbsp {

struct CollisionSide {
  Plane plane;
  const Surface* surface = nullptr;
};

/// The brush's sides and its bevels. Engines collide a box by pushing each plane outwards, which is
/// only right if every plane that can part the brush from a box is there.
[[nodiscard]] std::vector<CollisionSide> collision_sides(const Brush& brush);

}  // namespace quatmap::qbsp
