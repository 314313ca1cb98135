#pragma once

#include "base/files.h"
#include "qvis/qvis.h"

namespace quatmap::qvis {

/// `add_visibility` with the .prt that lies beside `bsp_path`.
[[nodiscard]] bsp::Bsp add_visibility_from_file(bsp::Bsp bsp, const Path& bsp_path,
                                                const Options& options, Log& log);

}  // namespace quatmap::qvis
