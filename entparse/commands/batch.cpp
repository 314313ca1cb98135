#include "entparse/commands/batch.h"

#include <fmt/core.h>

#include <set>

#include "base/platform.h"
#include "base/text.h"
#include "entparse/entity_file.h"

namespace quatmap::entparse {
namespace {

namespace fs = std::filesystem;

std::vector<Input> inputs_of(const Path& path) {
  std::error_code error;
  if (!fs::is_directory(path, error)) {
    const std::string name = to_utf8(path);
    return {{name, name.size() - to_utf8(path.filename()).size()}};
  }
  std::vector<Input> inputs;
  const Path root = path / "";
  for (const auto& entry :
       fs::recursive_directory_iterator(root, fs::directory_options::skip_permission_denied)) {
    if (is_entity_file(entry.path()) && !entry.is_directory(error)) {
      inputs.push_back({to_utf8(entry.path()), to_utf8(root).size()});
    }
  }
  std::ranges::sort(inputs, {}, &Input::path);
  return inputs;
}

}  // namespace

std::vector<Input> list_inputs(std::span<const Path> paths) {
  std::vector<Input> inputs;
  std::set<std::string> seen;  // Two threads must not rewrite one file under two names.
  for (const Path& path : paths) {
    for (Input& input : inputs_of(path)) {
      std::error_code error;
      const Path real = fs::canonical(path_from_utf8(input.path), error);
      if (error || seen.insert(to_utf8(real)).second) inputs.push_back(std::move(input));
    }
  }
  if (inputs.empty()) {
    throw InputError({to_utf8(paths[0])}, "there is no .map, .ent or .bsp file here");
  }
  return inputs;
}

void print_text(std::string_view text) {
  std::string shown;
  if (platform::is_terminal(stdout)) {
    while (!text.empty()) {
      const std::size_t end = std::min(text.find_first_of("\t\r\n"), text.size());
      shown += printable(text.substr(0, end));
      if (end < text.size() && text[end] != '\r') shown += text[end];
      text.remove_prefix(std::min(end + 1, text.size()));
    }
    text = shown;
  }
  if (std::fwrite(text.data(), 1, text.size(), stdout) != text.size() || std::fflush(stdout) != 0) {
    throw InputError({"standard output"}, "cannot write");
  }
}

std::string counted(std::size_t count, std::string_view noun) {
  return fmt::format("{} {}{}", count, noun, count == 1 ? "" : "s");
}

}  // namespace quatmap::entparse
