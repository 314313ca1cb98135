#pragma once

#include <vector>

#include "qrad/direct.h"
#include "qrad/samples.h"

namespace quatmap::qrad {

/// Replaces the light of each sample beside a shadow's edge with its mean over the luxel.
/// `shades` must hold only `Direct::add_sharp`'s light.
void smooth_edges(const Charts& charts, const Placer& placer, const Samples& samples,
                  const Direct& direct, const Effort& effort, std::vector<Shade>& shades, Log& log);

}  // namespace quatmap::qrad
