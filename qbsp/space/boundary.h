#pragma once

#include <cstdint>

#include "geom/polygon.h"

namespace quatmap::qbsp {

/// The tree takes its planes from one tier at a time, in this order.
enum class Tier : std::uint8_t {
  kHint,
  kStructural,
  kDetail,  // From here on a plane makes no new cluster.
  kUnseen,  // Last, so that it cuts no face.
};

/// A piece of the surface between two fills, or of a hint.
struct Boundary {
  Polygon polygon;
  int plane = 0;  // Faces the way of the polygon.
  Tier tier = Tier::kUnseen;
  int look = -1;  // What is drawn on it, if anything: see faces/looks.h.
  int whole = 0;  // In a tree, the boundary that this is a piece of.
};

}  // namespace quatmap::qbsp
