#pragma once

#include <vector>

#include "qbsp/faces/looks.h"
#include "qbsp/faces/subdivide.h"
#include "qbsp/space/cells.h"

namespace quatmap::qbsp {

struct Face {
  int node = 0;
  int plane = 0;
  int look = 0;
  std::vector<int> loop;    // Vertices, clockwise.
  std::vector<int> leaves;  // Those that see it.
};

struct Faces {
  std::vector<Vec3> vertices;
  std::vector<Face> all;  // By node.
};

/// What is drawn on the tree's nodes, merged, cut to `most_luxels` and free of T-junctions.
[[nodiscard]] Faces make_faces(const Tree& tree, const Cells& cells, std::span<const Look> looks,
                               int most_luxels);

}  // namespace quatmap::qbsp
