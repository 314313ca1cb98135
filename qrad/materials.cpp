#include "qrad/materials.h"

#include <map>

#include "base/parallel.h"
#include "base/text.h"
#include "bsp/flags.h"

namespace quatmap::qrad {
namespace {

/// Of the texels that are drawn.
Rgb mean_colour(const assets::Image& image) {
  Vector3<std::uint64_t> sum;
  std::uint64_t count = 0;
  for (const assets::Rgba& texel : image.pixels) {
    if (texel[3] == 0) continue;
    sum += {texel[0], texel[1], texel[2]};
    ++count;
  }
  return count == 0 ? Rgb{} : Rgb(Vec3(sum) / (255.0 * static_cast<double>(count)));
}

void load(Material& material, const assets::Textures& textures, bool keep_image) {
  const assets::TextureInfo& info = textures.info(material.name);
  std::optional<assets::Image> image = textures.image(material.name);
  material.found = image || info.colour;
  material.colour = info.colour.value_or(image ? mean_colour(*image) : material.colour);
  material.size = {info.width, info.height};
  if (image && keep_image) material.image = std::move(*image);
}

}  // namespace

Rgb Material::classic_reflectivity() const {
  if (!found) return colour;
  return peak(colour) < 0.5F ? colour * 2 : colour / peak(colour);
}

assets::Rgba Material::texel(double s, double t) const {
  if (image.pixels.empty()) return {255, 255, 255, 255};
  const auto wrapped = [](double repeats, int side) {
    const double share = repeats - std::floor(repeats);
    return share >= 0 && share < 1 ? std::min(static_cast<int>(share * side), side - 1) : 0;
  };
  return image.pixels[static_cast<std::size_t>(wrapped(t / size[1], image.height)) * image.width +
                      wrapped(s / size[0], image.width)];
}

Materials::Materials(const bsp::Bsp& bsp, const assets::Textures& textures)
    : of_texinfo_(bsp.texinfos.size(), -1) {
  std::map<std::string, int> numbers;
  std::vector<std::uint32_t> flags;
  for (const bsp::Face& face : bsp.faces) {
    int& number = of_texinfo_[face.texinfo];
    if (number >= 0) continue;
    const bsp::TexInfo& texinfo = bsp.texinfos[face.texinfo];
    const auto [entry, added] = numbers.try_emplace(to_lower(texinfo.texture), numbers.size());
    if (added) {
      materials_.push_back({entry->first});
      flags.push_back(0);
    }
    number = entry->second;
    flags[number] |= texinfo.flags;
  }
  parallel_for(materials_.size(), [&](std::size_t i) {
    load(materials_[i], textures, (flags[i] & (surface::kTranslucent | surface::kAlphaTest)) != 0);
  });
}

}  // namespace quatmap::qrad
