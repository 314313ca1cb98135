// Which space a map's entities mark as inside.
#pragma once

#include <span>
#include <vector>

#include "qbsp/level/entities.h"
#include "qbsp/space/outside.h"

namespace quatmap::qbsp {

struct Marking {
  std::vector<int> starts;  // The open leaves that hold a seed.
  Labels inside;
  std::vector<Seed> flush;  // Those passed over.

  [[nodiscard]] bool leaks() const { return inside[kBeyond] != 0; }
};

[[nodiscard]] int leaf_of_seed(const Survey& survey, const Seed& seed);

/// An entity flush with the outer face of a wall is as much in the wall as in the void, so it
/// proves no leak while others mark the inside.
[[nodiscard]] Marking mark_inside(const Survey& survey, std::span<const Seed> seeds);

}  // namespace quatmap::qbsp
