// The files that a compile leaves beside its BSP.
#pragma once

#include "qbsp/qbsp.h"

namespace quatmap::qbsp {

[[nodiscard]] entparse::Document load_map(const Path& path);

/// Writes the .prt, or else the .lin and .pts, and removes those that are out of date.
void write_side_files(const Result& result, const Path& bsp_path);

/// Writes a BSP, and says which engines will load it.
void write_bsp(const bsp::Bsp& bsp, const Path& path, Log& log);

/// Both of those, and then reports a leak. Returns the exit code.
[[nodiscard]] int write_result(const Result& result, const Path& bsp_path, const Options& options,
                               Log& log);

}  // namespace quatmap::qbsp
