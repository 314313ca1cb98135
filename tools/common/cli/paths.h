// Editors name a map by its bare stem or by any of its files: "dm1.v2", "dm1.v2.map", "dm1.v2.bsp".
#pragma once

#include <optional>

#include "base/files.h"

namespace quatmap::cli {

/// The source that `typed` stands for: a .map, or Radiant's .reg if that is what was typed.
[[nodiscard]] Path map_file(const Path& typed);

/// The .bsp that `typed` stands for.
[[nodiscard]] Path bsp_file(const Path& typed);

/// Where the BSP made from `input` goes: beside it, in the folder `typed`, or in the file `typed`.
/// It always ends in .bsp, so `with_extension` names its .prt, and no source is overwritten.
[[nodiscard]] Path output_file(const Path& input, const std::optional<Path>& typed = {});

}  // namespace quatmap::cli
