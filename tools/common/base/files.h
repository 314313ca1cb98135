#pragma once

#include <filesystem>
#include <string>
#include <string_view>

namespace quatmap {

using Path = std::filesystem::path;

[[nodiscard]] Path path_from_utf8(std::string_view text);
[[nodiscard]] std::string to_utf8(const Path& path);

/// The extension in lower case, with its dot.
[[nodiscard]] std::string extension_of(const Path& path);
[[nodiscard]] Path with_extension(Path path, std::string_view extension);

/// Throws InputError if the file is unreadable or larger than `limits::kFileBytes`.
[[nodiscard]] std::string read_file(const Path& path);

/// Up to `count` bytes from `offset`; fewer where the file ends.
[[nodiscard]] std::string read_file_part(const Path& path, std::size_t offset, std::size_t count);

/// Writes a temporary file and renames it, so `path` is never half written. An existing file
/// keeps its permissions, and a link to it stays a link.
void write_file(const Path& path, std::string_view bytes);

/// Removes a file if it is there.
void remove_file(const Path& path);

}  // namespace quatmap
