#pragma once

#include <vector>

#include "assets/textures.h"
#include "bsp/bsp.h"
#include "qrad/rig.h"

namespace quatmap::qrad {

struct Material {
  std::string name;           // In lower case.
  Rgb colour{0.5, 0.5, 0.5};  // The mean of its texels.
  bool found = false;
  // Only where light may pass through a face that shows it.
  assets::Image image;
  std::array<int, 2> size{};  // In the units of texture coordinates.

  /// qrad3's, which brightens the colour.
  [[nodiscard]] Rgb classic_reflectivity() const;

  /// Opaque white where there is no image.
  [[nodiscard]] assets::Rgba texel(double s, double t) const;
};

/// The textures that a BSP's faces show.
class Materials {
 public:
  Materials() = default;
  Materials(const bsp::Bsp& bsp, const assets::Textures& textures);

  [[nodiscard]] const Material& of(const bsp::Face& face) const {
    return materials_[of_texinfo_[face.texinfo]];
  }

 private:
  std::vector<Material> materials_;
  std::vector<int> of_texinfo_;
};

}  // namespace quatmap::qrad
