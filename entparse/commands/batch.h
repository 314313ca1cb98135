// Working through many files.
#pragma once

#include <algorithm>
#include <span>
#include <vector>

#include "base/files.h"
#include "base/parallel.h"

namespace quatmap::entparse {

struct Input {
  std::string path;
  std::size_t root_size = 0;  // How much of the path names the folder that it was found in.

  [[nodiscard]] Path relative() const { return path_from_utf8(path.substr(root_size)); }
};

/// The files among `paths`, and the .map, .ent and .bsp files below the folders, each once.
/// Throws InputError if that is none.
[[nodiscard]] std::vector<Input> list_inputs(std::span<const Path> paths);

/// Runs `work` on the inputs in parallel and hands the results to `take` in order, a few at a
/// time, so that memory does not grow with their number.
template <class Work, class Take>
void for_each_input(std::span<const Input> inputs, const Work& work, const Take& take) {
  while (!inputs.empty()) {
    const auto some = inputs.first(std::min(inputs.size(), 16 * thread_count()));
    for (auto& result : parallel_map(some.size(), [&](std::size_t i) { return work(some[i]); })) {
      take(result);
    }
    inputs = inputs.subspan(some.size());
  }
}

/// Writes to standard output. A terminal is spared the control codes that a file may hold.
void print_text(std::string_view text);

/// "1 file", "2 files".
[[nodiscard]] std::string counted(std::size_t count, std::string_view noun);

}  // namespace quatmap::entparse
