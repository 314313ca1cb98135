// The switches of id's tools, q2tools-220, ericw-tools and ArghRad that we spell otherwise or lack.
#pragma once

#include <span>
#include <string>
#include <string_view>
#include <vector>

namespace quatmap::cli {

enum class Dialect { kAny, kEricw };

struct Alias {
  unsigned stages;
  std::string_view names;  // Without dashes, between spaces.
  std::string_view value;  // As in Option.
  std::string_view ours;   // What stands before the value instead. Empty if it means nothing here.
  Dialect dialect = Dialect::kAny;
};

[[nodiscard]] std::span<const Alias> aliases();

/// ericw-tools' qbsp builds for Quake II only when told to, which gives its command lines away.
[[nodiscard]] Dialect dialect_of(std::span<const std::string> words);

/// What `name` means to the earliest of `stages` that knows it, or null.
[[nodiscard]] const Alias* find_alias(std::string_view name, unsigned stages, Dialect dialect);

[[nodiscard]] std::vector<std::string_view> alias_names(unsigned stages);

}  // namespace quatmap::cli
