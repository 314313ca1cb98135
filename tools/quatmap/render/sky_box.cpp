#include "quatmap/render/sky_box.h"

#include <fmt/core.h>

#include "quat/rotation.h"

namespace quatmap::render {
namespace {

struct BoxSide {
  std::string_view suffix;
  Vec3 right, down;
};

/// +X, -X, +Y, -Y, +Z, -Z.
constexpr std::array<BoxSide, 6> kSides{{{"rt", {0, -1, 0}, {0, 0, -1}},
                                         {"lf", {0, 1, 0}, {0, 0, -1}},
                                         {"bk", {1, 0, 0}, {0, 0, -1}},
                                         {"ft", {-1, 0, 0}, {0, 0, -1}},
                                         {"up", {0, -1, 0}, {1, 0, 0}},
                                         {"dn", {0, -1, 0}, {-1, 0, 0}}}};

constexpr Colour kHorizon{170, 185, 205};
constexpr Colour kZenith{70, 105, 170};

}  // namespace

SkyBox::SkyBox(const assets::SearchPath& files, std::string_view name, const Quat& pose)
    : unturn_(conjugate(pose)) {
  for (std::size_t i = 0; i < kSides.size(); ++i) {
    if (const auto file =
            assets::find_image(files, fmt::format("env/{}{}", name, kSides[i].suffix))) {
      sides_[i] = Texture(assets::decode_image(*file), Texture::Edge::kClamp);
    }
  }
}

Colour SkyBox::colour(Vec3 direction) const {
  direction = quat::rotate(unturn_, direction);
  const int axis = major_axis(direction);
  const int side = 2 * axis + (direction[axis] < 0 ? 1 : 0);
  if (sides_[side].empty()) {
    return mix(kHorizon, kZenith, static_cast<float>(std::abs(normalized(direction).z)));
  }
  const Vec3 on_box = direction / (2 * std::abs(direction[axis]));
  return sides_[side]
      .at(0.5 + dot(on_box, kSides[side].right), 0.5 + dot(on_box, kSides[side].down))
      .colour;
}

}  // namespace quatmap::render
