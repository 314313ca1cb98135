// What a map's brushes mean: their shapes, contents and surfaces.
#pragma once

#include <vector>

#include "assets/textures.h"
#include "base/diagnostic.h"
#include "entparse/faces.h"
#include "geom/polygon.h"

namespace quatmap::entparse {

struct SolidSide {
  Face face;
  const assets::TextureInfo* texture = nullptr;
  FaceFlags flags;  // The face's own, or else the texture's.
  Plane plane;      // Faces outwards.
  Polygon polygon;
};

struct Solid {
  int number = 0;  // Among its entity's brushes, as editors count.
  int line = 0;
  std::uint32_t contents = 0;    // Has contents::kOrigin for an origin brush.
  std::vector<SolidSide> sides;  // Those that touch the brush.
  Box bounds;
};

/// Refers to the document and the textures that it was built from.
struct Solids {
  std::vector<std::vector<Solid>> of_entity;  // Without brushes that enclose nothing.
  std::vector<Diagnostic> diagnostics;
};

[[nodiscard]] bool has_origin_texture(const Face& face);

/// Throws InputError for the first face that cannot be read.
[[nodiscard]] Solids build_solids(const Document& document, const assets::Textures& textures);

}  // namespace quatmap::entparse
