// Choosing the plane of a node, which decides how many faces and clusters a map gets.
#pragma once

#include <span>

#include "qbsp/space/boundary.h"
#include "qbsp/space/planes.h"

namespace quatmap::qbsp {

/// A boundary with the measures that the choice needs.
struct Piece {
  Boundary boundary;
  Vec3f low, high;
  float area = 0;
};

/// A piece like `boundary`, with another polygon. A sliver drops to the last tier.
[[nodiscard]] Piece to_piece(const Boundary& boundary, Polygon polygon);

enum class Aim {
  kQuick,  // For a tree that is thrown away.
  kLean,   // Few faces and few clusters.
};

struct Splitter {
  int plane = 0;  // Even.
  Tier tier = Tier::kUnseen;
};

[[nodiscard]] Splitter choose_splitter(std::span<const Piece> pieces, const Planes& planes,
                                       Aim aim);

}  // namespace quatmap::qbsp
