#include "assets/search_path.h"

#include <algorithm>
#include <mutex>
#include <set>

#include "assets/sources.h"
#include "base/text.h"

namespace quatmap::assets {
namespace {

namespace fs = std::filesystem;

Path normal_form(const Path& path) {
  const Path normal = fs::absolute(path).lexically_normal();
  return normal.has_filename() ? normal : normal.parent_path();
}

/// The folder above the nearest `maps`, or the file's own where it is in none.
Path folder_above_maps(const Path& file) {
  const Path own = normal_form(file).parent_path();
  for (Path folder = own; folder.has_filename(); folder = folder.parent_path()) {
    if (equal_ignoring_case(to_utf8(folder.filename()), "maps")) return folder.parent_path();
  }
  return own;
}

}  // namespace

std::vector<Path> game_folders(const Path& file, const Folders& given) {
  std::vector<Path> folders;
  const auto add = [&](const Path& folder) {
    const std::vector<Path> inner = entries_named(folder, "baseq2");
    const Path chosen = normal_form(inner.empty() ? folder : inner.front());
    if (std::ranges::find(folders, chosen) == folders.end()) folders.push_back(chosen);
  };
  for (const Path& folder : given.extra) add(folder);

  const Path own = folder_above_maps(file);
  Path mod = given.mod.empty() ? own : normal_form(given.mod);
  // A bare name such as "rogue" is a folder of the installation.
  const Path base = given.base.empty() ? own : normal_form(given.base);
  for (const Path& root : {base, base.parent_path()}) {
    if (std::error_code error; !fs::exists(mod, error) && fs::exists(root / given.mod, error)) {
      mod = root / given.mod;
    }
  }
  add(mod);
  if (!given.base.empty()) add(given.base);
  for (const Path& sibling : entries_named(mod.parent_path(), "baseq2")) add(sibling);
  add(own);
  return folders;
}

struct SearchPath::State {
  std::mutex mutex;
  std::vector<std::unique_ptr<Source>> sources;
  std::set<Path> used;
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
      state_->used.insert(found->file);
      const bool archived = found->file == source->path();
      return Asset{std::move(found->bytes), to_utf8(found->file) + (archived ? "/" + key : "")};
    }
  }
  return std::nullopt;
}

std::vector<Path> SearchPath::places() const {
  std::vector<Path> places;
  places.reserve(state_->sources.size());
  for (const auto& source : state_->sources) places.push_back(source->path());
  return places;
}

std::vector<Path> SearchPath::files_used() const {
  const std::scoped_lock lock(state_->mutex);
  return {state_->used.begin(), state_->used.end()};
}

}  // namespace quatmap::assets
