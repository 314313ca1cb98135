#include "assets/search_path.h"

#include <algorithm>
#include <mutex>
#include <set>

#include "assets/sources.h"
#include "base/text.h"

namespace quatmap::assets {
namespace {

namespace fs = std::filesystem;

constexpr std::string_view kBaseGame = "baseq2";

Path normal_form(const Path& path) {
  const Path normal = fs::absolute(path).lexically_normal();
  return normal.has_filename() ? normal : normal.parent_path();
}

bool is_named(const Path& path, std::string_view name) {
  return equal_ignoring_case(to_utf8(path.filename()), name);
}

/// An installation stands for its base game.
Path game_folder(const Path& folder) {
  const std::vector<Path> inner = entries_named(folder, kBaseGame);
  return normal_form(inner.empty() ? folder : inner.front());
}

/// A bare name such as "rogue" is a folder of the installation that one of `hints` is in, or is.
Path find_mod(const Path& mod, const std::vector<Path>& hints) {
  if (std::error_code absent; fs::exists(mod, absent)) return normal_form(mod);
  for (const Path& hint : hints) {
    if (hint.empty()) continue;
    const std::vector<Path> found = entries_named(game_folder(hint).parent_path(), to_utf8(mod));
    if (!found.empty()) return found.front();
  }
  return normal_form(mod);
}

/// The folder above the nearest `maps`, or the file's own where it is in none.
Path folder_above_maps(const Path& file) {
  Path own = normal_form(file).parent_path();
  for (Path folder = own; folder.has_filename(); folder = folder.parent_path()) {
    if (is_named(folder, "maps")) return folder.parent_path();
  }
  return own;
}

}  // namespace

std::vector<Path> game_folders(const Path& file, const Folders& given) {
  std::vector<Path> folders;
  const auto add = [&](const Path& folder) {
    if (folder.empty()) return;
    const Path chosen = game_folder(folder);
    if (std::ranges::find(folders, chosen) == folders.end()) folders.push_back(chosen);
  };
  const Path own = folder_above_maps(file);
  const bool game_is_mod = !given.game.empty() && !is_named(game_folder(given.game), kBaseGame);
  Path mod = given.mod.empty() && game_is_mod ? given.game : given.mod;
  mod = mod.empty() ? own : find_mod(mod, {given.base, given.game, own});

  for (const Path& folder : given.extra) add(folder);
  add(mod);
  add(given.base);
  if (!game_is_mod || !given.mod.empty()) add(given.game);
  for (const Path& sibling : entries_named(mod.parent_path(), kBaseGame)) add(sibling);
  add(own);
  for (const Path& sibling : entries_named(own.parent_path(), kBaseGame)) add(sibling);
  add(normal_form(file).parent_path());
  return folders;
}

struct SearchPath::State {
  std::mutex mutex;
  std::vector<std::unique_ptr<Source>> sources;
  std::map<std::string, Path> lookups;
};

SearchPath::SearchPath(const std::vector<Path>& folders) : state_(std::make_unique<State>()) {
  for (const Path& folder : folders) {
    std::ranges::move(open_sources(folder), std::back_inserter(state_->sources));
  }
}

SearchPath::SearchPath(SearchPath&&) noexcept = default;
SearchPath::~SearchPath() = default;

std::optional<Asset> SearchPath::read(std::string_view name, std::size_t limit) const {
  // Names are matched against folder listings, in which ".." and drive letters never appear.
  const std::string key = asset_key(name);
  const std::scoped_lock lock(state_->mutex);
  for (const auto& source : state_->sources) {
    if (auto found = source->read(key, limit)) {
      state_->lookups[key] = found->file;
      const bool archived = found->file == source->path();
      return Asset{std::move(found->bytes), to_utf8(found->file) + (archived ? "/" + key : "")};
    }
  }
  state_->lookups[key] = Path();
  return std::nullopt;
}

std::vector<Path> SearchPath::places() const {
  std::vector<Path> places;
  places.reserve(state_->sources.size());
  for (const auto& source : state_->sources) places.push_back(source->path());
  return places;
}

std::vector<Path> SearchPath::files_used() const {
  std::set<Path> used;
  for (const auto& [name, file] : lookups()) {
    if (!file.empty()) used.insert(file);
  }
  return {used.begin(), used.end()};
}

std::map<std::string, Path> SearchPath::lookups() const {
  const std::scoped_lock lock(state_->mutex);
  return state_->lookups;
}

}  // namespace quatmap::assets
