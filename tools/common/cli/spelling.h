// From what mappers and editors type to what CLI11 reads.
#pragma once

#include <string>
#include <vector>

#include "cli/command.h"

namespace quatmap::cli {

/// Stands for an optional number that was left out, so that CLI11 does not take the file for it.
inline constexpr std::string_view kLeftOut = "default";

struct Respelt {
  std::vector<std::string> words;
  std::string ignored;  // Other compilers' switches that mean nothing here, each after a space.
};

/// Gives each option two dashes and our name for it. Throws UsageError for an unknown one.
[[nodiscard]] Respelt respell(const Command& program, std::vector<std::string> words);

}  // namespace quatmap::cli
