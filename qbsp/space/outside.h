// Telling the playable space from the void round it.
#pragma once

#include <optional>
#include <span>
#include <vector>

#include "qbsp/space/flood.h"

namespace quatmap::qbsp {

/// A quick tree of all boundaries, inside and out.
struct Survey {
  Tree tree;
  Cells cells;
};

/// Whether the frame is in plain sight of `point` in three or more of the six axial directions.
[[nodiscard]] bool stands_in_void(const Survey& survey, Vec3 point);

/// Numbers each sealed space that holds one of `starts`. With no starts, each space that the void
/// does not reach. The map leaks if kBeyond gets a number.
[[nodiscard]] Labels find_inside(const Cells& cells, std::span<const int> starts);

/// Whether brushes of at least this solidity keep the void from all `starts`.
[[nodiscard]] bool is_sealed_by(Solidity least, const Cells& cells, std::span<const int> starts);

/// A way from `starts` to the void on which only detail brushes stand, if there is one.
[[nodiscard]] std::vector<Step> way_out_through_detail(const Cells& cells,
                                                       std::span<const int> starts);

/// The boundaries that enclose `inside` and divide it.
[[nodiscard]] std::vector<Boundary> boundaries_inside(std::vector<Boundary> all,
                                                      const Survey& survey, const Labels& inside);

}  // namespace quatmap::qbsp
