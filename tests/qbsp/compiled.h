// Compiles map text, and asks the result what an engine would.
#pragma once

#include <optional>
#include <string>

#include "bsp/flags.h"
#include "bsp/queries.h"
#include "qbsp/qbsp.h"
#include "support/map_text.h"
#include "support/recorder.h"

namespace quatmap::test {

struct Hit {
  double distance = 0;
  const bsp::Face* face = nullptr;  // Null where the ray meets solid but no face.
  std::vector<int> leaves;          // The open ones on the way.
};

struct Compiled : qbsp::Result {
  explicit Compiled(const std::string& text, const qbsp::Options& options = {},
                    const assets::Textures& textures = assets::Textures(),
                    const std::string& file = "test.map");

  [[nodiscard]] const bsp::Leaf& leaf_at(Vec3 point, int model = 0) const {
    return bsp.leaves[bsp::leaf_at(bsp, point, model)];
  }
  [[nodiscard]] std::uint32_t contents_at(Vec3 point) const { return leaf_at(point).contents; }

  /// The faces that hold `point` and look along `normal`.
  [[nodiscard]] std::vector<const bsp::Face*> faces_at(Vec3 point, Vec3 normal,
                                                       int model = 0) const;
  [[nodiscard]] std::string texture_at(Vec3 point, Vec3 normal, int model = 0) const;
  [[nodiscard]] std::array<double, 2> texel_at(Vec3 point, Vec3 normal, int model = 0) const;
  [[nodiscard]] double face_area() const;

  [[nodiscard]] Hit shoot(Vec3 from, Vec3 direction) const;

  /// The share of the way that a box gets, by the brushes that the leaves list; -1 if it starts
  /// stuck.
  [[nodiscard]] double trace(Vec3 from, Vec3 to, Vec3 half, std::uint32_t mask) const;

  /// The first entity of a class.
  [[nodiscard]] entparse::Entity entity_of(std::string_view classname) const;
  [[nodiscard]] std::vector<entparse::Entity> entities() const;

  /// What is wrong with any face or with the file: T-junctions, degenerate or inside-out faces,
  /// lightmap sizes that engines dispute, what a loader refuses. Empty if nothing is.
  [[nodiscard]] std::string flaws() const;

  Recorder log;
};

/// Where a segment enters the space behind all `planes`, as a share of the way; 1 if it never
/// does and -1 if it starts there.
[[nodiscard]] double entry_into(std::span<const Plane> planes, Vec3 from, Vec3 to);

}  // namespace quatmap::test
