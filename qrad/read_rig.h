#pragma once

#include "base/log.h"
#include "bsp/bsp.h"
#include "entparse/document.h"
#include "qrad/effort.h"
#include "qrad/qrad.h"
#include "qrad/rig.h"

namespace quatmap::qrad {

/// Chooses the dialect, says which, and reports each light key that nothing acts on.
[[nodiscard]] Rig read_rig(const bsp::Bsp& bsp, const entparse::Document& entities, Rgb sky_colour,
                           const Options& options, const Effort& effort, Log& log);

}  // namespace quatmap::qrad
