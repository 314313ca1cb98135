#pragma once

#include "bsp/bit_matrix.h"
#include "bsp/portal_file.h"

namespace quatmap::test {

/// The PVS by the textbook method: in doubles, along every path of portals, with nothing merged.
/// A pair is kept if each sees the other. The time is exponential.
[[nodiscard]] bsp::BitMatrix reference_pvs(const bsp::PortalFile& portals);

}  // namespace quatmap::test
