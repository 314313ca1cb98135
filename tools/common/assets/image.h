#pragma once

#include <array>
#include <cstdint>
#include <string>
#include <vector>

#include "assets/search_path.h"

namespace quatmap::assets {

using Rgba = std::array<std::uint8_t, 4>;
using Palette = std::array<Rgba, 256>;

struct Image {
  int width = 0;
  int height = 0;
  std::vector<Rgba> pixels;  // Row by row, from the top.
};

/// Throws InputError for a size that is not positive or is over `limits::kImageSide`.
void check_image_size(std::int64_t width, std::int64_t height, const std::string& place);

/// The TGA, PNG or JPEG file that is `stem` plus an extension.
[[nodiscard]] std::optional<Asset> find_image(const SearchPath& files, std::string_view stem);

/// TGA, PNG or JPEG.
[[nodiscard]] Image decode_image(const Asset& file);
[[nodiscard]] std::array<int, 2> image_size(const Asset& file);

/// The palette at the end of a PCX file. Index 255 is transparent.
[[nodiscard]] Palette decode_palette(const Asset& file);

[[nodiscard]] std::string encode_png(const Image& image);

}  // namespace quatmap::assets
