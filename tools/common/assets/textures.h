#pragma once

#include <map>
#include <mutex>
#include <optional>
#include <set>
#include <string>
#include <string_view>

#include "assets/image.h"
#include "assets/search_path.h"
#include "assets/texture_formats.h"
#include "base/log.h"

namespace quatmap::assets {

/// A game's textures, by the names that maps use. Safe to share between threads.
class Textures {
 public:
  explicit Textures(SearchPath files = SearchPath()) : files_(std::move(files)) {}

  [[nodiscard]] const SearchPath& files() const { return files_; }

  /// From the .wal_json, the .wal and the image. Where nothing gives flags, well-known names such
  /// as `clip` and `origin` keep their role. The reference lives as long as this object.
  [[nodiscard]] const TextureInfo& info(std::string_view name) const;

  /// The .wal's pixels, or else those of a TGA, PNG or JPEG. Decoded anew at each call.
  [[nodiscard]] std::optional<Image> image(std::string_view name) const;

  /// One warning for the files missed since the last call, with the places searched.
  void report_missing(const std::string& map_file, Log& log) const;

 private:
  [[nodiscard]] TextureInfo load_info(const std::string& name) const;
  [[nodiscard]] const std::optional<Palette>& palette() const;

  SearchPath files_;
  mutable std::mutex mutex_;
  mutable std::map<std::string, TextureInfo> infos_;
  mutable std::set<std::string> missing_;
  mutable std::optional<std::optional<Palette>> palette_;
};

}  // namespace quatmap::assets
