#include "assets/sources.h"

#include <fmt/core.h>
#include <zip.h>

#include <algorithm>
#include <map>
#include <tuple>
#include <unordered_map>

#include "base/bytes.h"
#include "base/limits.h"
#include "base/text.h"

namespace quatmap::assets {
namespace {

namespace fs = std::filesystem;

std::vector<Path> list_folder(const Path& folder) {
  std::error_code absent;
  std::vector<Path> entries(fs::directory_iterator(folder, absent), {});
  std::ranges::sort(entries);
  return entries;
}

std::string lower_name(const Path& path) { return to_lower(to_utf8(path.filename())); }

void check_entry_count(const Path& archive, std::size_t count) {
  if (count <= limits::kArchiveEntries) return;
  throw InputError({to_utf8(archive)},
                   fmt::format("the archive has over {} entries", limits::kArchiveEntries));
}

class Folder : public Source {
 public:
  using Source::Source;

  std::optional<Found> read(const std::string& name, std::size_t limit) override {
    return read_below(path(), name, limit);
  }

 private:
  std::optional<Found> read_below(const Path& folder, std::string_view name, std::size_t limit) {
    const auto [listing, is_new] = listings_.try_emplace(folder.native());
    if (is_new) {
      for (Path& entry : list_folder(folder)) listing->second.emplace(lower_name(entry), entry);
    }
    // Several entries can differ only in case, and each may hold part of the files.
    const std::size_t slash = name.find('/');
    const auto [first, last] = listing->second.equal_range(std::string(name.substr(0, slash)));
    for (auto entry = first; entry != last; ++entry) {
      const Path& found = entry->second;
      if (slash != std::string_view::npos) {
        if (auto below = read_below(found, name.substr(slash + 1), limit)) return below;
      } else if (std::error_code error; fs::is_regular_file(found, error)) {
        return Found{read_file_part(found, 0, limit), found};
      }
    }
    return std::nullopt;
  }

  std::map<Path::string_type, std::multimap<std::string, Path>> listings_;
};

class Pak : public Source {
 public:
  explicit Pak(const Path& file) : Source(file) {
    const std::string header = read_file_part(file, 0, 12);
    ByteReader in(header, to_utf8(file));
    if (in.take(4) != "PACK") in.fail("not a .pak archive");
    const auto [offset, size] = in.read<Extent>();
    check_entry_count(file, size / 64);
    const std::string directory = read_file_part(file, offset, size);
    in = ByteReader(directory, to_utf8(file));
    for (std::size_t left = size / 64; left > 0; --left) {
      std::string key = asset_key(in.name(56));
      entries_.emplace(std::move(key), in.read<Extent>());
    }
  }

  std::optional<Found> read(const std::string& name, std::size_t limit) override {
    const auto entry = entries_.find(name);
    if (entry == entries_.end()) return std::nullopt;
    const auto [offset, size] = entry->second;
    return Found{read_file_part(path(), offset, std::min<std::size_t>(size, limit)), path()};
  }

 private:
  struct Extent {
    std::uint32_t offset, size;
  };
  std::unordered_map<std::string, Extent> entries_;
};

class Zip : public Source {
 public:
  explicit Zip(const Path& file)
      : Source(file), archive_(zip_open(to_utf8(file).c_str(), ZIP_RDONLY, nullptr), zip_discard) {
    if (!archive_) throw InputError({to_utf8(file)}, "not a readable zip archive");
    const auto count = static_cast<zip_uint64_t>(zip_get_num_entries(archive_.get(), 0));
    check_entry_count(file, count);
    for (zip_uint64_t i = 0; i < count; ++i) {
      if (const char* name = zip_get_name(archive_.get(), i, ZIP_FL_ENC_RAW)) {
        entries_.emplace(asset_key(name), i);
      }
    }
  }

  std::optional<Found> read(const std::string& name, std::size_t limit) override {
    const auto entry = entries_.find(name);
    if (entry == entries_.end()) return std::nullopt;
    zip_stat_t status;
    const std::unique_ptr<zip_file_t, decltype(&zip_fclose)> file(
        zip_fopen_index(archive_.get(), entry->second, 0), zip_fclose);
    if (file && zip_stat_index(archive_.get(), entry->second, 0, &status) == 0 &&
        status.size <= limits::kFileBytes) {
      std::string bytes(std::min<std::size_t>(status.size, limit), '\0');
      if (zip_fread(file.get(), bytes.data(), bytes.size()) == std::ssize(bytes)) {
        return Found{std::move(bytes), path()};
      }
    }
    throw InputError({to_utf8(path())}, fmt::format("{} is damaged or too large", name));
  }

 private:
  std::unique_ptr<zip_t, decltype(&zip_discard)> archive_;
  std::unordered_map<std::string, zip_uint64_t> entries_;
};

/// Engines load pak0 to pak99 and then the rest, and what is loaded later wins.
auto load_order(const Path& archive) {
  const std::string stem = lower_name(archive.stem());
  const auto number = stem.starts_with("pak") ? parse_number(stem.substr(3)) : std::nullopt;
  const bool numbered = number && *number >= 0;
  return std::tuple(!numbered, numbered ? *number : 0, lower_name(archive));
}

}  // namespace

std::string asset_key(std::string_view name) {
  std::string key = to_lower(name);
  std::ranges::replace(key, '\\', '/');
  return key;
}

std::vector<std::unique_ptr<Source>> open_sources(const Path& folder) {
  std::vector<Path> entries = list_folder(folder);
  std::ranges::stable_sort(entries, std::ranges::greater(), load_order);
  std::vector<std::unique_ptr<Source>> sources;
  for (const Path& entry : entries) {
    const std::string extension = extension_of(entry);
    if (std::error_code error; !fs::is_regular_file(entry, error)) continue;
    if (extension == ".pak") sources.push_back(std::make_unique<Pak>(entry));
    if (extension == ".pk3" || extension == ".pkz") sources.push_back(std::make_unique<Zip>(entry));
  }
  sources.push_back(std::make_unique<Folder>(folder));
  return sources;
}

std::vector<Path> entries_named(const Path& folder, std::string_view name) {
  std::vector<Path> entries = list_folder(folder);
  std::erase_if(entries, [&](const Path& entry) { return lower_name(entry) != to_lower(name); });
  return entries;
}

}  // namespace quatmap::assets
