// Finds the clusters that one cluster may see.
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
  /// `hidden`. Returns the work done, in portals tested.
  virtual std::uint64_t trace(int cluster, Row hidden, Row seen) = 0;

 protected:
  [[nodiscard]] static bool has(Row row, int cluster) {
    return (row[cluster / 64] >> cluster % 64 & 1) != 0;
  }
  static void add(Row row, int cluster) { row[cluster / 64] |= std::uint64_t{1} << cluster % 64; }
};

[[nodiscard]] std::unique_ptr<Flow> make_beam_flow(const PortalGraph& graph);

/// Sees all that the beams do and much more: whatever can be reached without turning back.
[[nodiscard]] std::unique_ptr<Flow> make_flood(const PortalGraph& graph);

}  // namespace quatmap::qvis
