// The visibility stage: from the portals between clusters to the PVS and PHS.
#pragma once

#include "base/log.h"
#include "bsp/bsp.h"
#include "bsp/portal_file.h"

namespace quatmap::qvis {

struct Options {
  bool fast = false;  // Hides less, and still nothing that can be seen.
};

/// Replaces the visibility lump and leaves the rest of `bsp` as it is. Throws InputError, with no
/// file, if `portals` were not made together with `bsp`.
[[nodiscard]] bsp::Bsp add_visibility(bsp::Bsp bsp, const bsp::PortalFile& portals,
                                      const Options& options, Log& log);

}  // namespace quatmap::qvis
