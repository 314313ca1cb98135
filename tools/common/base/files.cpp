#include "base/files.h"

#include <fmt/core.h>

#include <algorithm>
#include <cerrno>
#include <fstream>

#include "base/error.h"
#include "base/limits.h"
#include "base/platform.h"
#include "base/text.h"

namespace quatmap {
namespace {

namespace fs = std::filesystem;

[[noreturn]] void fail(const Path& path, std::string_view action, std::error_code error) {
  throw InputError({to_utf8(path)}, fmt::format("cannot {} the file: {}", action, error.message()));
}

std::error_code last_error() { return {errno, std::generic_category()}; }

/// Unlike `fs::canonical`, this also follows a link to a file that is yet to be made.
Path through_links(const Path& path) {
  constexpr int kMostLinks = 40;
  Path target = path;
  std::error_code absent;
  for (int links = 0; fs::is_symlink(target, absent); ++links) {
    if (links == kMostLinks) {
      fail(path, "write", std::make_error_code(std::errc::too_many_symbolic_link_levels));
    }
    target = target.parent_path() / fs::read_symlink(target);
  }
  return target;
}

}  // namespace

Path path_from_utf8(std::string_view text) { return std::u8string(text.begin(), text.end()); }

std::string to_utf8(const Path& path) {
  const std::u8string text = path.u8string();
  return {text.begin(), text.end()};
}

std::string extension_of(const Path& path) { return to_lower(to_utf8(path.extension())); }

Path with_extension(Path path, std::string_view extension) {
  return path.replace_extension(extension);
}

std::string read_file(const Path& path) { return read_file_part(path, 0, SIZE_MAX); }

std::string read_file_part(const Path& path, std::size_t offset, std::size_t count) {
  std::error_code error;
  const std::size_t size = fs::file_size(path, error);
  if (error) fail(path, "read", error);
  count = std::min(count, size - std::min(size, offset));
  if (count > limits::kFileBytes) {
    throw InputError({to_utf8(path)},
                     fmt::format("the file is over the limit of {} MiB", limits::kFileBytes >> 20));
  }
  std::string bytes(count, '\0');
  std::ifstream in(path, std::ios::binary);
  if (!in.seekg(static_cast<std::streamoff>(offset)).read(bytes.data(), std::ssize(bytes))) {
    fail(path, "read", last_error());
  }
  return bytes;
}

void write_file(const Path& path, std::string_view bytes) {
  std::error_code error;
  const Path target = through_links(path);
  const fs::file_status old = fs::status(target, error);
  if (fs::exists(old) && !fs::is_regular_file(old)) {
    throw InputError({to_utf8(path)}, "cannot write the file: something else has that name");
  }
  // Renaming would replace even a file that its owner has protected.
  if (fs::exists(old) && !std::ofstream(target, std::ios::app)) fail(path, "write", last_error());

  const Path temporary = Path(target) += fmt::format(".{}.tmp", platform::process_id());
  std::ofstream out(temporary, std::ios::binary);
  out.write(bytes.data(), std::ssize(bytes));
  out.close();
  error = out ? std::error_code() : last_error();
  if (!error && fs::exists(old)) fs::permissions(temporary, old.permissions(), error);
  if (!error) fs::rename(temporary, target, error);
  if (error) {
    std::error_code ignored;
    fs::remove(temporary, ignored);
    fail(path, "write", error);
  }
}

void remove_file(const Path& path) {
  std::error_code error;
  fs::remove(path, error);
  if (error) fail(path, "remove", error);
}

}  // namespace quatmap
