// Brush faces as a .map spells them.
#pragma once

#include <array>
#include <cstdint>
#include <optional>
#include <string_view>
#include <variant>
#include <vector>

#include "entparse/document.h"

namespace quatmap::entparse {

/// Projected along the nearest world axis.
struct StandardMapping {
  std::array<double, 2> shift{};
  double rotation = 0;
  std::array<double, 2> scale{1, 1};
};

struct ValveMapping {
  std::array<Vec3, 2> axes;
  std::array<double, 2> shift{};
  std::array<double, 2> scale{1, 1};
};

/// Brush primitives: from coordinates in the face's plane to texture widths and heights.
struct PrimitiveMapping {
  std::array<Vec3, 2> rows;
};

/// QuArK: the face's points span 128 texels of each axis.
struct PointMapping {
  bool s_to_second_point = false;  // TX2.
};

using Mapping = std::variant<StandardMapping, ValveMapping, PrimitiveMapping, PointMapping>;

struct FaceFlags {
  std::uint32_t contents = 0;
  std::uint32_t flags = 0;
  int value = 0;
};

struct Face {
  std::array<Vec3, 3> points;
  std::string_view texture;  // Points into the document.
  Mapping mapping;
  std::optional<FaceFlags> flags;  // Where absent, the texture's apply.
  int line = 0;
};

/// Each face tells its own format. Throws InputError.
[[nodiscard]] std::vector<Face> parse_faces(const Document& document, const BrushText& brush);

}  // namespace quatmap::entparse
