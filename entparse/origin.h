#pragma once

#include <optional>
#include <span>

#include "entparse/solids.h"

namespace quatmap::entparse {

[[nodiscard]] bool is_origin_brush(const Solid& solid);

/// The point that a brush entity turns about: the exact centre of its first origin brush, or else
/// its `origin` key. Entities that the compiler merges into the world have none.
[[nodiscard]] std::optional<Vec3> pivot_of(const Entity& entity, std::span<const Solid> solids);

}  // namespace quatmap::entparse
