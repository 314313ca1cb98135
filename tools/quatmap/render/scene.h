// A compiled map as it stands when the level starts, ready to draw.
#pragma once

#include <map>
#include <string>
#include <vector>

#include "assets/textures.h"
#include "bsp/bsp.h"
#include "bsp/flags.h"
#include "entparse/document.h"
#include "entparse/orientation.h"
#include "geom/polygon.h"
#include "quatmap/render/sky_box.h"

namespace quatmap::render {

struct Level {
  bsp::Bsp bsp;
  entparse::Document document;  // Of the entity lump.
  entparse::Conventions conventions;
};

[[nodiscard]] Level load_level(const Path& file, const entparse::Game& game);

/// A face in the world. Its axes run from 0 to 1 across their image.
struct Surface {
  Polygon polygon;
  Plane plane;
  std::uint32_t flags = 0;
  const Texture* texture = nullptr;
  std::array<bsp::TexAxis, 2> texture_axes;
  double texels_per_unit = 1;
  Texture light;  // Empty for a face that engines draw at full brightness.
  std::array<bsp::TexAxis, 2> light_axes;

  [[nodiscard]] bool see_through() const {
    return (flags & (surface::kTranslucent | surface::kAlphaTest)) != 0;
  }
};

struct Scene {
  std::map<std::string, Texture> textures;
  std::vector<Surface> surfaces;
  SkyBox sky;
};

[[nodiscard]] Scene build_scene(const Level& level, const assets::Textures& textures);

}  // namespace quatmap::render
