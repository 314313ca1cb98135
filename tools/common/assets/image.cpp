#include "assets/image.h"

#include <fmt/core.h>
#include <stb_image.h>
#include <stb_image_write.h>

#include "base/bytes.h"
#include "base/limits.h"

namespace quatmap::assets {
namespace {

const stbi_uc* data_of(const Asset& file) {
  return reinterpret_cast<const stbi_uc*>(file.bytes.data());
}

[[noreturn]] void fail_to_decode(const Asset& file) {
  throw InputError({file.place}, "not a readable TGA, PNG or JPEG image");
}

}  // namespace

void check_image_size(std::int64_t width, std::int64_t height, const std::string& place) {
  if (std::min(width, height) > 0 && std::max(width, height) <= limits::kImageSide) return;
  throw InputError({place}, fmt::format("the image is {}x{}, but each side must be 1 to {}", width,
                                        height, limits::kImageSide));
}

std::optional<Asset> find_image(const SearchPath& files, std::string_view stem) {
  for (const std::string_view extension : {"tga", "png", "jpg", "jpeg"}) {
    if (auto file = files.read(fmt::format("{}.{}", stem, extension))) return file;
  }
  return std::nullopt;
}

std::array<int, 2> image_size(const Asset& file) {
  int width = 0;
  int height = 0;
  const int size = static_cast<int>(file.bytes.size());
  if (stbi_info_from_memory(data_of(file), size, &width, &height, nullptr) == 0) {
    fail_to_decode(file);
  }
  check_image_size(width, height, file.place);
  return {width, height};
}

Image decode_image(const Asset& file) {
  auto [width, height] = image_size(file);
  const int size = static_cast<int>(file.bytes.size());
  const std::unique_ptr<stbi_uc, decltype(&stbi_image_free)> decoded(
      stbi_load_from_memory(data_of(file), size, &width, &height, nullptr, 4), stbi_image_free);
  if (!decoded) fail_to_decode(file);
  const auto* pixels = reinterpret_cast<const Rgba*>(decoded.get());
  return {width, height, {pixels, pixels + std::ptrdiff_t{width} * height}};
}

Palette decode_palette(const Asset& file) {
  constexpr std::size_t kHeaderBytes = 128;
  constexpr std::size_t kPaletteBytes = 768;
  ByteReader in(file.bytes, file.place);
  if (file.bytes.size() < kHeaderBytes + kPaletteBytes || in.read<std::uint8_t>() != 10) {
    in.fail("not a PCX file with a palette");
  }
  in.seek(file.bytes.size() - kPaletteBytes);
  Palette palette;
  for (Rgba& colour : palette) {
    const auto [red, green, blue] = in.read<std::array<std::uint8_t, 3>>();
    colour = {red, green, blue, 255};
  }
  palette.back()[3] = 0;
  return palette;
}

std::string encode_png(const Image& image) {
  std::string png;
  const auto append = [](void* out, void* bytes, int size) {
    static_cast<std::string*>(out)->append(static_cast<const char*>(bytes), size);
  };
  stbi_write_png_to_func(append, &png, image.width, image.height, 4, image.pixels.data(), 0);
  return png;
}

}  // namespace quatmap::assets
