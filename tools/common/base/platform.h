// Everything that differs between operating systems.
#pragma once

#include <cstdio>
#include <string>
#include <vector>

#include "base/files.h"

namespace quatmap::platform {

/// Whether `stream` is a terminal that understands ANSI escapes.
[[nodiscard]] bool is_terminal(std::FILE* stream);

[[nodiscard]] long process_id();

/// The file of the running program.
[[nodiscard]] Path program_path();

/// The command line in UTF-8, program name first.
[[nodiscard]] std::vector<std::string> arguments(int argc, char** argv);

}  // namespace quatmap::platform
