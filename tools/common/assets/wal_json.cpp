#include <fmt/core.h>

#include <nlohmann/json.hpp>

#include "assets/texture_formats.h"
#include "base/error.h"
#include "base/text.h"

namespace quatmap::assets {
namespace {

using Json = nlohmann::json;

// Names in the order of their bits; a dash is a bit with no name.
constexpr std::string_view kContentNames =
    "SOLID WINDOW AUX LAVA SLIME WATER MIST - - - - - - NO_WATERJUMP PROJECTILECLIP AREAPORTAL "
    "PLAYERCLIP MONSTERCLIP CURRENT_0 CURRENT_90 CURRENT_180 CURRENT_270 CURRENT_UP CURRENT_DOWN "
    "ORIGIN MONSTER DEADMONSTER DETAIL TRANSLUCENT LADDER PLAYER PROJECTILE";
constexpr std::string_view kFlagNames =
    "LIGHT SLICK SKY WARP TRANS33 TRANS66 FLOWING NODRAW HINT SKIP - - - - - - - - - - - - - - "
    "NOLIGHTENV ALPHATEST - - N64_UV N64_SCROLL_X N64_SCROLL_Y N64_SCROLL_FLIP";

double number_within(const Json& value, double low, double high, const Asset& file) {
  const auto number = value.get<double>();
  if (number >= low && number <= high) return number;
  throw InputError({file.place}, fmt::format("{} is not from {} to {}", number, low, high));
}

/// A number or a name.
std::uint32_t bits_of(const Json& value, std::string_view bit_names, const Asset& file) {
  if (!value.is_string()) {
    return static_cast<std::int64_t>(number_within(value, INT32_MIN, UINT32_MAX, file));
  }
  const auto name = value.get<std::string>();
  const std::vector<std::string_view> names = split_words(bit_names);
  for (std::size_t bit = 0; bit < names.size(); ++bit) {
    if (name != "-" && equal_ignoring_case(name, names[bit])) return 1U << bit;
  }
  throw InputError({file.place}, fmt::format("\"{}\" is not the name of a flag", name));
}

}  // namespace

TextureInfo apply_wal_json(TextureInfo info, const Asset& file) try {
  const Json json = Json::parse(file.bytes, nullptr, true, /*ignore_comments=*/true);
  const auto read_bits = [&](const char* key, std::string_view names, std::uint32_t& bits) {
    if (!json.contains(key)) return;
    bits = 0;
    // Iterating a lone value yields that value, so it needs no case of its own.
    for (const Json& item : json[key]) bits |= bits_of(item, names, file);
  };
  read_bits("contents", kContentNames, info.contents);
  read_bits("flags", kFlagNames, info.flags);
  const auto read_integer = [&](const char* key, int& value) {
    if (!json.contains(key)) return;
    value = static_cast<int>(number_within(json[key], INT32_MIN, INT32_MAX, file));
  };
  read_integer("value", info.value);
  read_integer("width", info.width);
  read_integer("height", info.height);
  check_image_size(info.width, info.height, file.place);
  info.found = true;
  info.next_frame = json.value("animation", info.next_frame);
  if (json.contains("color")) {
    const auto channel = [&](int i) { return number_within(json["color"].at(i), 0, 255, file); };
    info.colour = Vec3f(Vec3{channel(0), channel(1), channel(2)} / 255);
  }
  return info;
} catch (const Json::exception& error) {
  throw InputError({file.place}, error.what());
}

}  // namespace quatmap::assets
