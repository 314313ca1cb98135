// From one map file's text to entities with brushes.
#pragma once

#include "qbsp/level/level.h"

namespace quatmap::qbsp {

/// One item for each entity that the editor would export, the world first. Reports what lint
/// finds, and throws InputError if any of that stops a compile.
[[nodiscard]] std::vector<Item> read_items(const entparse::Document& document,
                                           const assets::Textures& textures,
                                           const entparse::Game& game, bool is_external, Log& log);

/// An affine map: point' = columns * point + offset. Its columns are at right angles.
struct Transform {
  std::array<Vec3, 3> columns{unit_vector(0), unit_vector(1), unit_vector(2)};
  Vec3 offset;

  [[nodiscard]] Vec3 point(Vec3 p) const {
    return columns[0] * p.x + columns[1] * p.y + columns[2] * p.z + offset;
  }
};

/// Moves a brush, and its textures with it.
void transform(Brush& brush, const Transform& by);

/// A structural solid box.
[[nodiscard]] Brush box_brush(const Box& bounds, const Brush& textured_like);

}  // namespace quatmap::qbsp
