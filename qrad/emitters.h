// Surface lights, in trees: from afar many faces are one point, and from close by one face is many.
#pragma once

#include <vector>

#include "qrad/kernels.h"
#include "qrad/scene.h"

namespace quatmap::qrad {

/// How a face shines, if it does.
[[nodiscard]] std::optional<Emission> emission_of(const Scene& scene, int face);

struct Emitters {
  struct Node {
    Glow glow;
    std::array<int, 2> children{-1, -1};
    bsp::Run corners;    // A leaf's.
    int onlookers = -1;  // Below a whole face it is -1: the same as the parent's.

    [[nodiscard]] bool is_leaf() const { return children[0] < 0; }
  };

  /// Faces that shine alike, but for their colour, and look much the same way.
  struct Tree {
    Emission emission;
    bool is_sky = false;
    std::vector<Node> nodes;  // The root is the last.
    std::vector<Vec3f> corners;
    std::vector<ClusterSet> onlookers;
  };

  std::vector<Tree> trees;
  int face_count = 0;
};

[[nodiscard]] Emitters find_emitters(const Scene& scene);

}  // namespace quatmap::qrad
