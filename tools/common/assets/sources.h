// The places that hold game files: folders, .pak files and .pk3 files.
#pragma once

#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "base/files.h"

namespace quatmap::assets {

/// `name` in lower case, with forward slashes.
[[nodiscard]] std::string asset_key(std::string_view name);

class Source {
 public:
  struct Found {
    std::string bytes;
    Path file;  // On disk: the loose file, or the archive.
  };

  explicit Source(Path path) : path_(std::move(path)) {}
  virtual ~Source() = default;

  [[nodiscard]] const Path& path() const { return path_; }

  /// `name` comes from `asset_key`.
  [[nodiscard]] virtual std::optional<Found> read(const std::string& name, std::size_t limit) = 0;

 private:
  Path path_;
};

/// The archives in `folder` and then the folder itself, in search order.
[[nodiscard]] std::vector<std::unique_ptr<Source>> open_sources(const Path& folder);

/// The entries of `folder` whose name is `name` in any letter case, sorted.
[[nodiscard]] std::vector<Path> entries_named(const Path& folder, std::string_view name);

}  // namespace quatmap::assets
