#include "qbsp/faces/looks.h"

#include <unordered_map>

#include "base/bytes.h"
#include "bsp/flags.h"

namespace quatmap::qbsp {
namespace {

bool is_drawn(const Brush& brush, const Surface& side) {
  if ((brush.fill.contents & contents::kVisible) == 0) return false;
  // The sky is drawn where its faces are, and a light needs a face to shine from.
  const bool shines = (side.flags & surface::kLight) != 0 && side.value != 0;
  return (side.flags & surface::kNoDraw) == 0 || (side.flags & surface::kSky) != 0 || shines;
}

}  // namespace

std::array<bsp::TexAxis, 2> stored_axes(const Surface& surface) {
  // Adding zero turns -0 into 0, so that equal axes have equal bytes.
  const auto stored = [](const TextureAxis& axis) {
    return bsp::TexAxis{Vec3f(axis.direction) + Vec3f{}, static_cast<float>(axis.offset) + 0.0F};
  };
  return {stored(surface.axes[0]), stored(surface.axes[1])};
}

Looks collect_looks(const std::vector<Brush>& brushes) {
  Looks looks;
  std::unordered_map<std::string, int> known;
  std::string key;
  for (const Brush& brush : brushes) {
    std::vector<int>& ids = looks.of_side.emplace_back(brush.sides.size(), -1);
    for (std::size_t s = 0; s < ids.size(); ++s) {
      const Look look{brush.sides[s].surface, brush.group, brush.two_sided, brush.fill.opaque(),
                      &brush.source};
      if (!is_drawn(brush, look.surface)) continue;
      key.clear();
      append_bytes(key, stored_axes(look.surface));
      append_bytes(key, reinterpret_cast<std::uintptr_t>(look.surface.info));
      append_bytes(key, look.surface.flags);
      append_bytes(key, std::array{look.surface.value, look.group});
      append_bytes(key, std::array{look.two_sided, look.solid});
      const auto [entry, is_new] = known.try_emplace(key, static_cast<int>(looks.all.size()));
      if (is_new) looks.all.push_back(look);
      ids[s] = entry->second;
    }
  }
  return looks;
}

}  // namespace quatmap::qbsp
