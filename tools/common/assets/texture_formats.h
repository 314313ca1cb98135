// The files that describe a texture: .wal and .wal_json.
#pragma once

#include <cstdint>
#include <optional>
#include <string>

#include "assets/image.h"
#include "geom/vec3.h"

namespace quatmap::assets {

struct TextureInfo {
  bool found = false;
  int width = 64;
  int height = 64;
  std::uint32_t flags = 0;
  std::uint32_t contents = 0;
  int value = 0;
  std::string next_frame;
  std::optional<Vec3f> colour;  // Stands in for the mean of the pixels; 0 to 1.
};

inline constexpr std::size_t kWalHeaderBytes = 100;

[[nodiscard]] TextureInfo read_wal_header(const Asset& file);
[[nodiscard]] Image decode_wal(const Asset& file, const Palette& palette);

/// `info` with whatever members the .wal_json `file` has.
[[nodiscard]] TextureInfo apply_wal_json(TextureInfo info, const Asset& file);

}  // namespace quatmap::assets
