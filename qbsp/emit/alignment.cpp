#include "qbsp/emit/alignment.h"

#include <numeric>

#include "base/parallel.h"
#include "bsp/flags.h"
#include "qbsp/faces/mesh.h"

namespace quatmap::qbsp {
namespace {

using Axes = std::array<bsp::TexAxis, 2>;

// In texels. The last are for far coordinates and fine textures, where floats are coarse.
constexpr std::array kNudges{0.0F,  0x1p-6F, -0x1p-6F, 0x1p-4F, -0x1p-4F,
                             0.11F, -0.11F,  0.4F,     -0.4F};

Axes wrapped(Axes axes, const assets::TextureInfo& texture) {
  for (int k = 0; k < 2; ++k) {
    // Whole luxels too, so that the lightmap keeps its size.
    const auto period =
        static_cast<float>(std::lcm(k == 0 ? texture.width : texture.height, bsp::kTexelsPerLuxel));
    axes[k].offset -= period * std::floor(axes[k].offset / period);
  }
  return axes;
}

/// The least shift that suits all of `faces`.
std::optional<Axes> nudged(const Axes& axes, std::span<const Polygon> faces, int most_luxels) {
  Axes result = axes;
  for (int k = 0; k < 2; ++k) {
    const auto* nudge = std::ranges::find_if(kNudges, [&](float shift) {
      result[k].offset = axes[k].offset + shift;
      const LightmapGrid one_axis{{result[k], bsp::TexAxis()}, most_luxels};
      return std::ranges::all_of(faces,
                                 [&](const Polygon& face) { return one_axis.is_safe(face); });
    });
    if (nudge == kNudges.end()) return std::nullopt;
  }
  return result;
}

}  // namespace

std::vector<Axes> safe_axes(const Model& model, int most_luxels, bool wrap) {
  const std::vector<Face>& faces = model.faces.all;
  std::vector<std::vector<std::size_t>> of_look(model.looks.all.size());
  for (std::size_t f = 0; f < faces.size(); ++f) of_look[faces[f].look].push_back(f);

  std::vector<Axes> result(faces.size());
  parallel_for(of_look.size(), [&](std::size_t look) {
    const Surface& drawn = model.looks.all[look].surface;
    const Axes axes =
        wrap && drawn.info->found ? wrapped(stored_axes(drawn), *drawn.info) : stored_axes(drawn);
    std::vector<Polygon> corners;
    if ((drawn.flags & surface::kUnlit) == 0) {
      for (const std::size_t f : of_look[look]) {
        corners.push_back(points_of(faces[f].loop, model.faces.vertices));
      }
    }
    // One shift for all saves texinfos.
    const std::optional<Axes> shared = nudged(axes, corners, most_luxels);
    for (std::size_t i = 0; i < of_look[look].size(); ++i) {
      result[of_look[look][i]] =
          shared ? *shared : nudged(axes, {&corners[i], 1}, most_luxels).value_or(axes);
    }
  });
  return result;
}

}  // namespace quatmap::qbsp
