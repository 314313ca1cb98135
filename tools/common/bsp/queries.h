// The questions that an engine asks of a BSP.
#pragma once

#include <array>
#include <string_view>

#include "bsp/bsp.h"
#include "geom/polygon.h"

namespace quatmap::bsp {

/// The index of the leaf of `model` that holds `point`.
[[nodiscard]] int leaf_at(const Bsp& bsp, Vec3 point, int model = 0);

/// The same, from a node or leaf as in Node::children.
[[nodiscard]] int leaf_below(const Bsp& bsp, int child, Vec3 point);

/// One more than the highest cluster of any leaf.
[[nodiscard]] int cluster_count(const Bsp& bsp);

/// The vertex that a surfedge starts at.
[[nodiscard]] int first_vertex(const Bsp& bsp, int surfedge);

[[nodiscard]] Polygon polygon_of(const Bsp& bsp, const Face& face);

/// The plane that `face` looks out of.
[[nodiscard]] Plane plane_of(const Bsp& bsp, const Face& face);

/// The outward planes of a brush, bevels included.
[[nodiscard]] std::vector<Plane> planes_of(const Bsp& bsp, const Brush& brush);

inline constexpr int kTexelsPerLuxel = 16;

/// A face's classic lightmap: luxel i of an axis lies at texel 16 * (first + i).
struct LightmapExtent {
  std::array<int, 2> first{};
  std::array<int, 2> size{};

  friend bool operator==(const LightmapExtent&, const LightmapExtent&) = default;
};

/// How an engine rounds texel coordinates. The file does not store lightmap sizes, so a face is
/// only safe where all three agree.
enum class Rounding {
  kOnce,      // q2pro: sums in double, then rounds to float.
  kEachStep,  // Yamagi: float throughout.
  kNever,     // x87 builds: wide registers.
};

[[nodiscard]] LightmapExtent lightmap_extent(std::span<const Vec3> corners,
                                             const std::array<TexAxis, 2>& axes,
                                             Rounding rounding = Rounding::kOnce);
[[nodiscard]] LightmapExtent lightmap_extent(const Bsp& bsp, const Face& face);

/// The bytes of a BSPX lump, or null.
[[nodiscard]] const std::string* find_extension(const Bsp& bsp, std::string_view name);

}  // namespace quatmap::bsp
