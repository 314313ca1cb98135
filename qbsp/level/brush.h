#pragma once

#include <array>
#include <cstdint>
#include <string_view>
#include <vector>

#include "assets/texture_formats.h"
#include "base/diagnostic.h"
#include "entparse/document.h"
#include "geom/polygon.h"

namespace quatmap::qbsp {

/// Texel coordinate = dot(direction, point) + offset.
struct TextureAxis {
  Vec3 direction;
  double offset = 0;
};

struct Surface {
  std::string_view texture;
  const assets::TextureInfo* info = nullptr;
  std::array<TextureAxis, 2> axes;
  std::uint32_t flags = 0;
  int value = 0;
};

struct BrushSide {
  Plane plane;  // Faces outwards.
  Polygon polygon;
  Surface surface;
};

/// Where a mapper finds a brush or an entity.
struct Source {
  const entparse::Document* document = nullptr;
  int entity = 0;
  std::optional<int> brush;
  int line = 0;

  [[nodiscard]] Diagnostic locate(Diagnostic diagnostic) const {
    if (diagnostic.where.line == 0) diagnostic.where.line = line;
    diagnostic.brush = brush;
    return document->about(entity, std::move(diagnostic));
  }
};

enum class Solidity : std::uint8_t {
  kOpen,
  kDoubtful,   // Opaque on its first face only: glass to id's compiler, solid to ericw-tools.
  kInvisible,  // Solid detail with no drawn side: it seals the map, but hides nothing.
  kDetail,
  kStructural,
};

/// What fills a brush, or a piece of space that any number of brushes share.
struct Fill {
  std::uint32_t contents = 0;
  std::uint32_t veil = 0;  // Contents whose surface cannot be seen through, though not solid.
  Solidity solidity = Solidity::kOpen;
  int areaportal = 0;  // Its number, from 1.

  [[nodiscard]] bool seals() const { return solidity >= Solidity::kInvisible; }
  [[nodiscard]] bool opaque() const { return solidity >= Solidity::kDetail; }

  friend bool operator==(const Fill&, const Fill&) = default;
  friend Fill operator|(const Fill& a, const Fill& b) {
    return {a.contents | b.contents, a.veil | b.veil, std::max(a.solidity, b.solidity),
            std::max(a.areaportal, b.areaportal)};
  }
};

struct Brush {
  std::vector<BrushSide> sides;
  Box bounds;
  Fill fill;
  bool structural = true;   // Its planes divide the map for vis.
  bool two_sided = false;   // Its faces show from inside too.
  bool cuts_faces = true;   // If not, a face that it covers in part stays whole.
  bool cut_by_like = true;  // If not, its faces show inside brushes of the same contents.
  int precedence = 0;       // Where faces coincide, the higher shows; then the later.
  int group = -1;           // See bsp/face_groups.h.
  Source source;
};

}  // namespace quatmap::qbsp
