#include "support/sandbox.h"

#include <fmt/core.h>

#include <cstdlib>
#include <random>

#include "base/text.h"

namespace quatmap::test {

namespace fs = std::filesystem;

Path source_path(const Path& relative) { return QUATMAP_SOURCE_DIR / relative; }

std::optional<Path> corpus_folder() {
  const char* folder = std::getenv("QUATMAP_CORPUS");
  return folder != nullptr ? std::optional<Path>(folder) : std::nullopt;
}

Sandbox::Sandbox()
    : root_(fs::temp_directory_path() / fmt::format("quatmap-{:x}", std::random_device()()) /
            "game") {
  fs::create_directories(root_);
}

Sandbox::~Sandbox() {
  std::error_code ignored;
  fs::remove_all(root_.parent_path(), ignored);
}

void Sandbox::write(std::string_view name, std::string_view bytes) const {
  fs::create_directories(path(name).parent_path());
  write_file(path(name), bytes);
}

Outcome Sandbox::run(const std::string& command) const {
  const std::string script = fmt::format(
      "cd '{}' && export PATH='{}':\"$PATH\" && ({}) >../out 2>../err; echo $? >../code",
      to_utf8(root_), QUATMAP_PROGRAM_DIR, command);
  if (std::system(script.c_str()) != 0) throw std::runtime_error("cannot run " + command);
  return {static_cast<int>(leading_number(read("../code"))), read("../out"), read("../err")};
}

}  // namespace quatmap::test
