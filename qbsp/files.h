// The files that a compile leaves beside its BSP.
#pragma once

#include "qbsp/qbsp.h"

namespace quatmap::qbsp {

[[nodiscard]] entparse::Document load_map(const Path& path);

/// Writes a BSP, and says which engines will load it.
void write_bsp(const bsp::Bsp& bsp, const Path& path, Log& log);

/// Writes `finished`, which is the result's BSP or what later stages made of it, with the .prt or
/// else the leak line, and then reports a leak. Returns the exit code.
[[nodiscard]] int write_result(const Result& result, const bsp::Bsp& finished, const Path& bsp_path,
                               const Options& options, Log& log);

}  // namespace quatmap::qbsp
