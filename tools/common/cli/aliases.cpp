#include "cli/aliases.h"

#include <algorithm>

#include "base/text.h"
#include "cli/command.h"

namespace quatmap::cli {
namespace {

constexpr Alias kAliases[] = {
    {kAllStages, "v", "", "--verbose"},
};

}  // namespace

std::span<const Alias> aliases() { return kAliases; }

const Alias* find_alias(std::string_view name, unsigned stages) {
  for (const Alias& alias : kAliases) {
    if ((alias.stages & stages) == 0) continue;
    if (std::ranges::count(split_words(alias.names), name) > 0) return &alias;
  }
  return nullptr;
}

std::vector<std::string_view> alias_names(unsigned stages) {
  std::vector<std::string_view> names;
  for (const Alias& alias : kAliases) {
    if ((alias.stages & stages) == 0) continue;
    std::ranges::copy(split_words(alias.names), std::back_inserter(names));
  }
  return names;
}

}  // namespace quatmap::cli
