// Choosing the plane of a node, which decides how many faces and clusters a map gets.
#pragma once

#include <array>
#include <span>
#include <vector>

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

/// Keeps its working memory from one node to the next.
class SplitterChooser {
 public:
  SplitterChooser(const Planes& planes, Aim aim)
      : planes_(planes), aim_(aim), slot_of_plane_(planes.size() / 2, -1) {}

  [[nodiscard]] Splitter choose(std::span<const Piece> pieces);

 private:
  struct Candidate {
    int plane = 0;
    int pieces = 0;
    float area = 0;
  };
  struct Outcome {
    int front = 0;
    int back = 0;
    int cuts = 0;
  };

  void find_candidates(std::span<const Piece> pieces, Tier tier, std::size_t limit);
  void take_sample(std::span<const Piece> pieces, std::size_t stride);
  [[nodiscard]] Outcome try_axial(const Plane& plane) const;
  [[nodiscard]] Outcome try_slanted(const Plane& plane);

  const Planes& planes_;
  Aim aim_;
  std::vector<int> slot_of_plane_;
  std::vector<Candidate> candidates_;
  // The pieces that candidates are tried on, one array for each measure so that loops vectorise.
  std::vector<const Piece*> sample_;
  std::array<std::vector<float>, 3> middles_, radii_;
  std::vector<int> sides_;
};

}  // namespace quatmap::qbsp
