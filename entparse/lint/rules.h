#pragma once

#include <span>
#include <string_view>

#include "base/diagnostic.h"

namespace quatmap::entparse {

enum class Stops { kNothing, kCompile, kGame };

struct Rule {
  std::string_view id;
  Severity severity = Severity::kWarning;
  std::string_view explanation;
  Stops stops = Stops::kNothing;
};

[[nodiscard]] std::span<const Rule> all_rules();

/// Null for an id that is not one of lint's.
[[nodiscard]] const Rule* find_rule(std::string_view id);

}  // namespace quatmap::entparse
