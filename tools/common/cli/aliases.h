// The switches of id's tools, q2tools-220, ericw-tools and ArghRad that we spell otherwise or lack.
#pragma once

#include <span>
#include <string_view>
#include <vector>

namespace quatmap::cli {

struct Alias {
  unsigned stages;
  std::string_view names;  // Without dashes, between spaces.
  std::string_view value;  // As in Option.
  std::string_view ours;   // What stands before the value instead. Empty if it means nothing here.
};

[[nodiscard]] std::span<const Alias> aliases();

/// What `name` means to the earliest of `stages` that knows it, or null.
[[nodiscard]] const Alias* find_alias(std::string_view name, unsigned stages);

[[nodiscard]] std::vector<std::string_view> alias_names(unsigned stages);

}  // namespace quatmap::cli
