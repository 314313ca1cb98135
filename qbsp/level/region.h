// Compiling part of a map, marked by world brushes whose texture ends in "region" or "antiregion".
#pragma once

#include "qbsp/level/level.h"

namespace quatmap::qbsp {

/// Walls off what the marks leave out, and drops the entities there. A brush entity stays whole,
/// pivot and all, if any of it is left in.
void apply_regions(Level& level, Log& log);

}  // namespace quatmap::qbsp
