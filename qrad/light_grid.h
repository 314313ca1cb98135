#pragma once

#include "bsp/light_lumps.h"
#include "qrad/bounce.h"
#include "qrad/direct.h"

namespace quatmap::qrad {

/// The light at points throughout the world. `radiosity` is null if nothing bounces. Throws
/// InputError for more than `limits::kGridPoints`.
[[nodiscard]] bsp::LightGrid make_light_grid(const Scene& scene, const Direct& direct,
                                             const Radiosity* radiosity, const Options& options,
                                             Log& log);

}  // namespace quatmap::qrad
