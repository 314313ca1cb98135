// Finds the faults of a map's entities.
#pragma once

#include <vector>

#include "base/log.h"
#include "entparse/game.h"
#include "entparse/solids.h"

namespace quatmap::entparse {

/// The findings in a .map, in file order, without those that an entity's `_lint_allow` names and
/// without `solids.diagnostics`.
[[nodiscard]] std::vector<Diagnostic> lint(const Document& document, const Solids& solids,
                                           const Game& game);

/// Whether a finding leaves the compiler unable to tell what the mapper meant.
[[nodiscard]] bool stops_compile(const Diagnostic& finding);

/// For a compiler's log: reports every finding that stops a compile, and the first few of each
/// other rule as warnings, with a count of the rest.
void report_briefly(const std::vector<Diagnostic>& findings, Log& log);

}  // namespace quatmap::entparse
