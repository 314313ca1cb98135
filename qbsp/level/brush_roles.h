// What a brush's flags and its entity's class and keys make of it.
#pragma once

#include <string_view>

#include "qbsp/level/level.h"

namespace quatmap::qbsp {

/// Whether a class only tells the compiler how to treat brushes that belong to the world.
[[nodiscard]] bool melts_into_world(std::string_view classname);

/// Sets each brush's fill and manner from `item`'s keys, and drops those that are not wanted.
void assign_roles(Item& item, const Options& options);

}  // namespace quatmap::qbsp
