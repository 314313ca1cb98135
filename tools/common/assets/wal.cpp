#include "assets/texture_formats.h"
#include "base/bytes.h"

namespace quatmap::assets {
namespace {

constexpr std::size_t kNameBytes = 32;
constexpr std::size_t kMipOffsetsAt = kNameBytes + 8;

}  // namespace

TextureInfo read_wal_header(const Asset& file) {
  ByteReader in(file.bytes, file.place);
  in.seek(kNameBytes);
  TextureInfo info{.found = true, .width = in.read<int>(), .height = in.read<int>()};
  check_image_size(info.width, info.height, file.place);
  in.take(4 * sizeof(std::uint32_t));
  info.next_frame = in.name(kNameBytes);
  info.flags = in.read<std::uint32_t>();
  info.contents = in.read<std::uint32_t>();
  info.value = in.read<int>();
  return info;
}

Image decode_wal(const Asset& file, const Palette& palette) {
  const TextureInfo info = read_wal_header(file);
  ByteReader in(file.bytes, file.place);
  in.seek(kMipOffsetsAt);
  in.seek(in.read<std::uint32_t>());
  const std::string_view indices = in.take(static_cast<std::size_t>(info.width) * info.height);
  Image image{info.width, info.height, std::vector<Rgba>(indices.size())};
  std::ranges::transform(indices, image.pixels.begin(), [&](std::uint8_t i) { return palette[i]; });
  return image;
}

}  // namespace quatmap::assets
