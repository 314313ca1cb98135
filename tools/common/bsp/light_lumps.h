// The BSPX lumps that the rerelease added for lighting. Each `add_` replaces an older lump. Each
// `read_` throws InputError for a damaged one, and names `file` in it.
#pragma once

#include <array>
#include <cstdint>
#include <optional>
#include <span>
#include <string>
#include <vector>

#include "bsp/bsp.h"

namespace quatmap::bsp {

/// A face's lightmap in DECOUPLED_LM, whose density does not follow the texture's.
struct Lightmap {
  std::array<int, 2> size{};
  int offset = -1;              // In `Bsp::lighting`. The styles are the face's.
  std::array<TexAxis, 2> axes;  // To luxel coordinates; the first luxel is at (0, 0).
};

/// The classic lightmap that engines work out from a face's texture axes, in the same form.
[[nodiscard]] Lightmap lightmap_along(std::span<const Vec3> corners,
                                      const std::array<TexAxis, 2>& axes, int offset = -1);

void add_decoupled_lightmaps(Bsp& bsp, const std::vector<Lightmap>& lightmaps);

/// One for each face, all within `bsp.lighting`; none if there is no such lump.
[[nodiscard]] std::vector<Lightmap> read_decoupled_lightmaps(const Bsp& bsp,
                                                             const std::string& file);

/// LIGHTGRID_OCTREE: the light on models, at the points `origin + index * step`.
struct LightGrid {
  struct Light {
    std::uint8_t style = 0;
    std::array<std::uint8_t, 3> colour{};

    friend bool operator==(const Light&, const Light&) = default;
  };
  struct Point {
    static constexpr std::uint8_t kBuried = 255;

    std::uint8_t count = kBuried;
    std::array<Light, 4> lights{};

    friend bool operator==(const Point&, const Point&) = default;
  };

  Vec3f origin, step;
  std::array<int, 3> size{};
  std::vector<Point> points;  // X runs fastest, then Y.

  [[nodiscard]] std::size_t index(int x, int y, int z) const {
    return (static_cast<std::size_t>(z) * size[1] + y) * size[0] + x;
  }
};

void add_light_grid(Bsp& bsp, const LightGrid& grid);
[[nodiscard]] std::optional<LightGrid> read_light_grid(const Bsp& bsp, const std::string& file);

/// FACENORMALS: the smoothed normal, tangent and bitangent at a face's corner.
using CornerBasis = std::array<Vec3f, 3>;

/// `corners` holds each corner of each face, in order.
void add_face_normals(Bsp& bsp, const std::vector<CornerBasis>& corners);
[[nodiscard]] std::vector<CornerBasis> read_face_normals(const Bsp& bsp, const std::string& file);

/// Removes these lumps and all others that describe a lighting, which a new one makes wrong.
void remove_light_lumps(Bsp& bsp);

}  // namespace quatmap::bsp
