// Files and programs for tests.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include "base/files.h"

namespace quatmap::test {

/// A path in the checkout.
[[nodiscard]] Path source_path(const Path& relative);

/// The folder of real maps that the environment variable QUATMAP_CORPUS names.
[[nodiscard]] std::optional<Path> corpus_folder();

struct Outcome {
  int exit_code = 0;
  std::string out, err;
};

/// A temporary folder, removed at the end of the test.
class Sandbox {
 public:
  Sandbox();
  Sandbox(const Sandbox&) = delete;
  Sandbox& operator=(const Sandbox&) = delete;
  ~Sandbox();

  [[nodiscard]] Path path(std::string_view name = "") const { return root_ / path_from_utf8(name); }
  [[nodiscard]] bool has(std::string_view name) const {
    return std::filesystem::exists(path(name));
  }
  [[nodiscard]] std::string read(std::string_view name) const { return read_file(path(name)); }

  /// Makes the folders on the way.
  void write(std::string_view name, std::string_view bytes) const;

  /// Runs a shell command here, with the project's programs first on the PATH.
  [[nodiscard]] Outcome run(const std::string& command) const;

 private:
  Path root_;
};

}  // namespace quatmap::test
