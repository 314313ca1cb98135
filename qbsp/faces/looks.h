#pragma once

#include <vector>

#include "bsp/bsp.h"
#include "qbsp/space/planes.h"

namespace quatmap::qbsp {

/// All that two faces must share to become one.
struct Look {
  Surface surface;
  int group = -1;
  bool two_sided = false;
  bool solid = false;
  const Source* source = nullptr;  // Of the first brush that has it.
};

struct Looks {
  std::vector<Look> all;
  std::vector<std::vector<int>> of_side;  // For each side of each brush; -1 if it is never drawn.
};

[[nodiscard]] Looks collect_looks(const std::vector<Brush>& brushes);

/// The axes as the file will hold them.
[[nodiscard]] std::array<bsp::TexAxis, 2> stored_axes(const Surface& surface);

}  // namespace quatmap::qbsp
