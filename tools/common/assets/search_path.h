#pragma once

#include <map>
#include <memory>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "base/files.h"

namespace quatmap::assets {

struct Folders {
  std::vector<Path> extra;  // Searched first.
  Path mod;
  Path base;
  Path game;  // Other compilers' -gamedir: a mod, the base game or the installation.
};

/// The game folders for the map or BSP `file`, most important first. What `given` leaves empty is
/// the folder above `maps/` and its sibling `baseq2`. A folder that holds a `baseq2` stands for it.
/// The file's own folder comes last, so that a map can bring its textures along.
[[nodiscard]] std::vector<Path> game_folders(const Path& file, const Folders& given);

struct Asset {
  std::string bytes;
  std::string place;  // For messages.
};

/// Game files in the engine's order: folder by folder, archives before loose files, later archives
/// before earlier ones. Names match in any letter case. Safe to share between threads.
class SearchPath {
 public:
  explicit SearchPath(const std::vector<Path>& folders = {});
  SearchPath(SearchPath&&) noexcept;
  ~SearchPath();

  /// At most `limit` bytes of `name`. A name that leads out of the game folders is never found.
  [[nodiscard]] std::optional<Asset> read(std::string_view name,
                                          std::size_t limit = SIZE_MAX) const;

  /// Each folder and archive, in search order.
  [[nodiscard]] std::vector<Path> places() const;

  /// The loose files and archives that have been read from, sorted.
  [[nodiscard]] std::vector<Path> files_used() const;

  /// Each name that has been asked for, with its loose file or archive, or no path for a miss.
  [[nodiscard]] std::map<std::string, Path> lookups() const;

 private:
  struct State;
  std::unique_ptr<State> state_;
};

}  // namespace quatmap::assets
