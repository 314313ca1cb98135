#pragma once

#include <algorithm>
#include <string>
#include <vector>

#include "base/log.h"

namespace quatmap::test {

/// A log that keeps what it is told.
struct Recorder : Log {
  std::vector<Diagnostic> diagnostics;
  std::string text;

  void report(const Diagnostic& diagnostic) override {
    diagnostics.push_back(diagnostic);
    text += to_line(diagnostic) + "\n";
  }
  void info(std::string_view line) override { text.append(line) += "\n"; }

  /// The first diagnostic of `rule`, or null.
  [[nodiscard]] const Diagnostic* find(std::string_view rule) const {
    const auto found = std::ranges::find(diagnostics, rule, &Diagnostic::rule);
    return found == diagnostics.end() ? nullptr : &*found;
  }
};

}  // namespace quatmap::test
