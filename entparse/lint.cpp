#include "entparse/lint.h"

#include <fmt/core.h>

#include <map>

#include "entparse/lint/linter.h"
#include "entparse/lint/rules.h"

namespace quatmap::entparse {

std::vector<Diagnostic> lint(const Document& document, const Solids& solids, const Game& game) {
  const Level level{document, &solids};
  Linter linter(level, game);
  check_origins(linter);
  check_rotators(linter);
  check_orientations(linter);
  const std::vector<Finding> findings = linter.take_findings();
  return {findings.begin(), findings.end()};
}

bool stops_compile(const Diagnostic& finding) {
  const Rule* rule = find_rule(finding.rule);
  return rule != nullptr && rule->stops_compile;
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
