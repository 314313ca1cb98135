#pragma once

#include <array>

#include "quat/quat.h"
#include "quatmap/render/texture.h"

namespace quatmap::render {

class SkyBox {
 public:
  SkyBox() = default;

  /// The six images `env/<name><side>`, turned by `pose`. A plain blue stands in for missing ones.
  SkyBox(const assets::SearchPath& files, std::string_view name, const Quat& pose);

  [[nodiscard]] Colour colour(Vec3 direction) const;

 private:
  std::array<Texture, 6> sides_;
  Quat unturn_;
};

}  // namespace quatmap::render
