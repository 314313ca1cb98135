#include "cli/paths.h"

#include <algorithm>
#include <array>

namespace quatmap::cli {
namespace {

namespace fs = std::filesystem;

constexpr std::array<std::string_view, 4> kExtensions{".map", ".reg", ".bsp", ".prt"};

bool is_file(const Path& path) {
  std::error_code absent;
  return fs::is_regular_file(path, absent);
}

/// Any other dot is part of the map's name.
Path stem_of(const Path& path) {
  const bool known = std::ranges::find(kExtensions, extension_of(path)) != kExtensions.end();
  return known ? with_extension(path, "") : path;
}

Path find_file(const Path& typed, std::string_view extension, std::string_view upper_case) {
  if (extension_of(typed) == extension) return typed;
  const Path stem = stem_of(typed);
  Path usual = Path(stem) += extension;
  if (is_file(usual)) return usual;
  if (Path shouted = Path(stem) += upper_case; is_file(shouted)) return shouted;
  return stem == typed && is_file(typed) ? typed : usual;
}

}  // namespace

Path map_file(const Path& typed) {
  return extension_of(typed) == ".reg" ? typed : find_file(typed, ".map", ".MAP");
}

Path bsp_file(const Path& typed) { return find_file(typed, ".bsp", ".BSP"); }

Path output_file(const Path& input, const std::optional<Path>& typed) {
  Path output = typed.value_or(input);
  if (std::error_code absent; !output.has_filename() || fs::is_directory(output, absent)) {
    output /= input.filename();
  }
  return extension_of(output) == ".bsp" ? output : stem_of(output) += ".bsp";
}

}  // namespace quatmap::cli
