#pragma once

#include <optional>
#include <span>
#include <vector>

#include "bsp/bsp.h"
#include "entparse/entity_file.h"
#include "entparse/solids.h"

namespace quatmap::entparse {

/// Entities with whatever geometry their file has: a .map's solids, a BSP, or none for an .ent.
struct Level {
  const Document& document;
  const Solids* solids = nullptr;
  const bsp::Bsp* bsp = nullptr;

  [[nodiscard]] std::span<const Solid> solids_of(int entity) const;

  /// The BSP's model for an entity, or null.
  [[nodiscard]] const bsp::Model* model_of(int entity) const;

  [[nodiscard]] std::optional<Vec3> pivot(int entity) const;

  /// The corners of an entity's brushes, where the editor shows them. No origin brush counts.
  [[nodiscard]] std::vector<Vec3> corners(int entity) const;
};

/// Builds and owns a file's geometry. The file and the textures must outlive it.
class Geometry {
 public:
  /// Throws InputError.
  Geometry(const EntityFile& file, const assets::Textures& textures);

  [[nodiscard]] Level level() const {
    return {document_, solids_ ? &*solids_ : nullptr, bsp_ ? &*bsp_ : nullptr};
  }

 private:
  const Document& document_;
  std::optional<Solids> solids_;
  std::optional<bsp::Bsp> bsp_;
};

/// N of a `model` key "*N".
[[nodiscard]] std::optional<int> model_number(const Entity& entity);

/// The same, if `bsp` has that model and it is not the world.
[[nodiscard]] std::optional<int> model_in(const bsp::Bsp& bsp, const Entity& entity);

}  // namespace quatmap::entparse
