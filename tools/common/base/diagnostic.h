#pragma once

#include <array>
#include <optional>
#include <string>
#include <string_view>

#include "base/error.h"

namespace quatmap {

enum class Severity { kNote, kWarning, kError };

/// Something wrong with the input. TrenchBroom finds it by line, Radiant by entity and brush
/// number, and any editor by position.
struct Diagnostic {
  Severity severity = Severity::kWarning;
  std::string rule;  // The id that `--allow` takes.
  Location where;
  std::string message;
  std::string mend;  // What to do about it.
  std::optional<int> entity;
  std::string classname;
  std::optional<int> brush;
  std::optional<std::array<double, 3>> position;
};

[[nodiscard]] std::string_view name_of(Severity severity);

/// The message with its entity, brush, position and mend.
[[nodiscard]] std::string full_message(const Diagnostic& diagnostic);

/// `file:line: severity: message [rule]` on one line that is safe to print.
[[nodiscard]] std::string to_line(const Diagnostic& diagnostic, bool colour = false);

[[nodiscard]] Diagnostic to_diagnostic(const InputError& error);

}  // namespace quatmap
