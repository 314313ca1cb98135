// Finds the faults of a map's entities.
#pragma once

#include <vector>

#include "base/log.h"
#include "entparse/definitions.h"
#include "entparse/edit.h"
#include "entparse/game.h"
#include "entparse/level.h"
#include "entparse/lint/finding.h"

namespace quatmap::entparse {

/// In file order, without those that an entity's `_lint_allow` names.
[[nodiscard]] std::vector<Finding> lint(const Level& level, const Game& game,
                                        const Definitions& definitions = {});

/// The same for a compiler, which reports `solids.diagnostics` itself.
[[nodiscard]] std::vector<Diagnostic> lint(const Document& document, const Solids& solids,
                                           const Game& game);

/// Only the orientation keys that cannot be read or are overruled.
[[nodiscard]] std::vector<Diagnostic> lint_spelling(const Document& document, const Game& game);

/// The edits that carry out the findings' fixes.
[[nodiscard]] std::vector<Splice> fix(const Document& document, std::span<const Finding> findings);

/// Whether a finding leaves the compiler unable to tell what the mapper meant.
[[nodiscard]] bool stops_compile(const Diagnostic& finding);

/// Whether no engine could load an entity lump with this finding.
[[nodiscard]] bool stops_game(const Diagnostic& finding);

/// For a compiler's log: reports every finding that stops a compile, and the first few of each
/// other rule as warnings, with a count of the rest.
void report_briefly(const std::vector<Diagnostic>& findings, Log& log);

}  // namespace quatmap::entparse
