#include <fmt/core.h>

#include <nlohmann/json.hpp>
#include <span>

#include "assets/texture_formats.h"
#include "base/error.h"
#include "base/text.h"

namespace quatmap::assets {
namespace {

using Json = nlohmann::json;

// Names by bit number.
constexpr std::array<std::string_view, 32> kContentNames{"SOLID",
                                                         "WINDOW",
                                                         "AUX",
                                                         "LAVA",
                                                         "SLIME",
                                                         "WATER",
                                                         "MIST",
                                                         "",
                                                         "",
                                                         "",
                                                         "",
                                                         "",
                                                         "",
                                                         "NO_WATERJUMP",
                                                         "PROJECTILECLIP",
                                                         "AREAPORTAL",
                                                         "PLAYERCLIP",
                                                         "MONSTERCLIP",
                                                         "CURRENT_0",
                                                         "CURRENT_90",
                                                         "CURRENT_180",
                                                         "CURRENT_270",
                                                         "CURRENT_UP",
                                                         "CURRENT_DOWN",
                                                         "ORIGIN",
                                                         "MONSTER",
                                                         "DEADMONSTER",
                                                         "DETAIL",
                                                         "TRANSLUCENT",
                                                         "LADDER",
                                                         "PLAYER",
                                                         "PROJECTILE"};
constexpr std::array<std::string_view, 32> kFlagNames{"LIGHT",
                                                      "SLICK",
                                                      "SKY",
                                                      "WARP",
                                                      "TRANS33",
                                                      "TRANS66",
                                                      "FLOWING",
                                                      "NODRAW",
                                                      "HINT",
                                                      "SKIP",
                                                      "",
                                                      "",
                                                      "",
                                                      "",
                                                      "",
                                                      "",
                                                      "",
                                                      "",
                                                      "",
                                                      "",
                                                      "",
                                                      "",
                                                      "",
                                                      "",
                                                      "NOLIGHTENV",
                                                      "ALPHATEST",
                                                      "",
                                                      "",
                                                      "N64_UV",
                                                      "N64_SCROLL_X",
                                                      "N64_SCROLL_Y",
                                                      "N64_SCROLL_FLIP"};

/// A number or a name.
std::uint32_t bits_of(const Json& value, std::span<const std::string_view> names,
                      const Asset& file) {
  if (!value.is_string()) return static_cast<std::uint32_t>(value.get<std::int64_t>());
  const auto name = value.get<std::string>();
  for (std::size_t bit = 0; bit < names.size(); ++bit) {
    if (!name.empty() && equal_ignoring_case(name, names[bit])) return 1U << bit;
  }
  throw InputError({file.place}, fmt::format("\"{}\" is not the name of a flag", name));
}

}  // namespace

TextureInfo apply_wal_json(TextureInfo info, const Asset& file) try {
  const Json json = Json::parse(file.bytes, nullptr, true, /*ignore_comments=*/true);
  const auto read_bits = [&](const char* key, const auto& names, std::uint32_t& bits) {
    if (!json.contains(key)) return;
    bits = 0;
    // Iterating a lone value yields that value, so it needs no case of its own.
    for (const Json& item : json[key]) bits |= bits_of(item, names, file);
  };
  read_bits("contents", kContentNames, info.contents);
  read_bits("flags", kFlagNames, info.flags);
  info.found = true;
  info.value = json.value("value", info.value);
  info.next_frame = json.value("animation", info.next_frame);
  info.width = json.value("width", info.width);
  info.height = json.value("height", info.height);
  check_image_size(info.width, info.height, file.place);
  if (json.contains("color")) {
    const auto [red, green, blue] = json["color"].get<std::array<float, 3>>();
    info.colour = Vec3f{red, green, blue} / 255;
  }
  return info;
} catch (const Json::exception& error) {
  throw InputError({file.place}, error.what());
}

}  // namespace quatmap::assets
