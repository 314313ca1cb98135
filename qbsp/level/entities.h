// The entity lump.
#pragma once

#include <string>
#include <string_view>

#include "qbsp/level/level.h"

namespace quatmap::qbsp {

/// Whether an item becomes a brush model. They are numbered in order, after the world.
[[nodiscard]] inline bool has_model(const Item& item) { return !item.brushes.empty(); }

/// Switchable lights keep the styles that they have in `earlier`, which a lightmap may be using.
[[nodiscard]] std::string entity_lump(const Level& level, const entparse::Game& game,
                                      std::span<const entparse::Entity> earlier, Log& log);

/// A place that players can reach, by the evidence of an entity there.
struct Seed {
  Vec3 origin;
  Source source;

  /// One unit up, since an origin may lie on the floor.
  [[nodiscard]] Vec3 position() const { return origin + Vec3{0, 0, 1}; }
};

[[nodiscard]] std::vector<Seed> seeds_of(const Level& level);

}  // namespace quatmap::qbsp
