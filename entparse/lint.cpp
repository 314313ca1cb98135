#include "entparse/lint.h"

#include <fmt/core.h>

#include <map>

#include "entparse/lint/linter.h"
#include "entparse/lint/rules.h"

namespace quatmap::entparse {

namespace {

std::vector<Diagnostic> without_fixes(const std::vector<Finding>& findings) {
  return {findings.begin(), findings.end()};
}

}  // namespace

std::vector<Finding> lint(const Level& level, const Game& game, const Definitions& definitions) {
  if (level.document.entities.empty()) {
    throw InputError({level.document.file}, "the file has no entities");
  }
  Linter linter(level, game, definitions);
  if (level.solids != nullptr) linter.adopt(level.solids->diagnostics);
  check_text(linter);
  check_classes(linter);
  check_origins(linter);
  check_rotators(linter);
  check_orientations(linter);
  check_limits(linter);
  // Another file may hold the other end of any link, and the start points.
  const bool whole = std::ranges::none_of(
      linter.subjects, [](const Subject& subject) { return subject.is(trait::kImports); });
  if (whole) {
    check_links(linter);
    check_firing(linter);
    check_start(linter);
  }
  check_placement(linter);
  return linter.take_findings();
}

std::vector<Diagnostic> lint(const Document& document, const Solids& solids, const Game& game) {
  std::vector<Finding> findings = lint(Level{document, &solids}, game);
  std::erase_if(findings,
                [](const Finding& finding) { return finding.rule == "brush-degenerate"; });
  return without_fixes(findings);
}

std::vector<Diagnostic> lint_spelling(const Document& document, const Game& game) {
  const Level level{document};
  const Definitions none;
  Linter linter(level, game, none);
  check_spellings(linter);
  return without_fixes(linter.take_findings());
}

std::vector<Splice> fix(const Document& document, std::span<const Finding> findings) {
  std::map<int, Entity> mended;
  for (const Finding& finding : findings) {
    if (finding.fix) {
      finding.fix(
          mended.try_emplace(*finding.entity, document.entities[*finding.entity]).first->second);
    }
  }
  std::vector<Splice> splices;
  for (const auto& [index, entity] : mended) {
    add_splices(splices, document, document.entities[index], entity);
  }
  return splices;
}

bool stops_compile(const Diagnostic& finding) {
  const Rule* rule = find_rule(finding.rule);
  return rule != nullptr && rule->stops == Stops::kCompile;
}

bool stops_game(const Diagnostic& finding) {
  const Rule* rule = find_rule(finding.rule);
  return rule != nullptr && rule->stops == Stops::kGame;
}

void report_briefly(const std::vector<Diagnostic>& findings, Log& log) {
  constexpr int kShown = 3;
  std::map<std::string_view, int> total, seen;
  for (const Diagnostic& finding : findings) ++total[finding.rule];
  for (Diagnostic finding : findings) {
    const int place = ++seen[total.find(finding.rule)->first];
    if (!stops_compile(finding)) {
      if (place > kShown) continue;
      finding.severity = std::min(finding.severity, Severity::kWarning);
      if (const int rest = total[finding.rule] - kShown; place == kShown && rest > 0) {
        finding.mend += fmt::format("; entparse lint lists {} more", rest);
      }
    }
    log.report(finding);
  }
}

}  // namespace quatmap::entparse
