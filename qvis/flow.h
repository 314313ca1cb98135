// Finds the clusters that one cluster may see.
//
// A beam is the set of lines through a source portal and a part of a later portal. As in Quake's
// vis, it is clipped from portal to portal by separating planes. But all the beams that reach one
// portal are merged into the convex hull of their parts, so the work follows the number of visible
// portals, not of paths to them. Merging only adds lines, so nothing visible is lost.
#pragma once

#include <cstdint>
#include <memory>
#include <span>

#include "bsp/bit_matrix.h"
#include "qvis/graph.h"

namespace quatmap::qvis {

/// Scratch memory for one thread.
class Flow {
 public:
  using Row = std::span<bsp::BitMatrix::Word>;

  virtual ~Flow() = default;

  /// Sets the bits of `seen` for the clusters that `cluster` may see, without entering those set in
  /// `hidden`. Returns the work done, in beams clipped.
  virtual std::uint64_t trace(int cluster, Row hidden, Row seen) = 0;
};

/// A `rough` flow lets a beam through the whole of any portal that it reaches.
[[nodiscard]] std::unique_ptr<Flow> make_flow(const PortalGraph& graph, bool rough);

}  // namespace quatmap::qvis
