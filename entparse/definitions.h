// A mod's entity definitions, as far as lint needs them.
#pragma once

#include <set>
#include <string>
#include <vector>

#include "base/files.h"

namespace quatmap::entparse {

/// A game has one table of keys for all its classes, so keys are not kept by class.
struct Definitions {
  std::set<std::string, std::less<>> classes;
  std::set<std::string, std::less<>> keys;  // In lower case.
};

/// Adds a .fgd, with the files that it includes, or the QUAKED comments of any other file. Throws
/// InputError.
void add_definitions(Definitions& definitions, const Path& path);

/// Returns the names of the files that it includes.
std::vector<std::string> add_fgd(Definitions& definitions, std::string_view text,
                                 const std::string& file);
void add_def(Definitions& definitions, std::string_view text);

}  // namespace quatmap::entparse
