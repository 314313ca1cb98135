// What has to be the same for a rebuild to reuse a stage's work.
#pragma once

#include <map>
#include <optional>
#include <span>
#include <string>

#include "assets/search_path.h"
#include "entparse/document.h"

namespace quatmap::build {

/// The text of every entity but the point entities.
[[nodiscard]] std::string brushwork_of(const entparse::Document& map);

/// The entities of a lump that may bear on its lighting.
[[nodiscard]] std::string light_keys_of(const std::string& lump);

struct Stamp {
  std::filesystem::file_time_type time;
  std::uintmax_t size = 0;

  friend bool operator==(const Stamp&, const Stamp&) = default;
};

/// Nothing if there is no such file.
[[nodiscard]] std::optional<Stamp> stamp_of(const Path& file);

/// The files that a build read beside its map, and where each name that it looked for led.
class AssetState {
 public:
  AssetState() = default;
  /// A file saved since `start` may have been read too early, and counts as changed.
  AssetState(const assets::SearchPath& search, std::span<const Path> files,
             std::filesystem::file_time_type start);

  [[nodiscard]] bool unchanged() const;

  /// False if a file has come that was missing, or that hides one.
  [[nodiscard]] bool found_alike_in(const assets::SearchPath& search) const;

  void restamp();

 private:
  std::map<std::string, Path> lookups_;
  std::map<Path, std::optional<Stamp>> stamps_;
};

}  // namespace quatmap::build
