#include "entparse/lint/linter.h"

#include <fmt/core.h>

#include "base/text.h"
#include "entparse/editor.h"
#include "entparse/lint/rules.h"

namespace quatmap::entparse {
namespace {

std::vector<Subject> subjects_of(const Document& document, const Conventions& conventions) {
  std::vector<Subject> subjects;
  subjects.reserve(document.entities.size());
  const std::vector<bool> omitted = find_omitted(document.entities);
  for (int index = 0; index < std::ssize(document.entities); ++index) {
    if (omitted[index] && index != 0) continue;
    const Entity& entity = document.entities[index];
    subjects.push_back({index, entity, conventions.game.find_class(entity.classname()),
                        orientation_of(entity, conventions)});
  }
  return subjects;
}

}  // namespace

Linter::Linter(const Level& level, const Game& game, const Definitions& definitions)
    : level(level),
      game(game),
      definitions(definitions),
      conventions{game, level.document.syntax, detect_light_dialect(level.document.entities)},
      subjects(subjects_of(level.document, conventions)) {
  for (const Subject& subject : subjects) {
    const std::string_view name = subject.entity.text("targetname");
    if (!name.empty()) by_name_[to_lower(name)].push_back(&subject);
  }
}

std::span<const Subject* const> Linter::named(std::string_view name) const {
  const auto found = by_name_.find(to_lower(name));
  return found != by_name_.end() ? found->second : std::span<const Subject* const>();
}

Finding& Linter::report(std::string_view rule, const Subject& subject, std::string message,
                        std::string mend) {
  Diagnostic diagnostic{.severity = find_rule(rule)->severity,
                        .rule = std::string(rule),
                        .message = std::move(message),
                        .mend = std::move(mend)};
  if (!subject.is(trait::kMerged)) {
    const Box bounds = Box::around(level.corners(subject.index));
    if (!bounds.empty()) diagnostic.position = bounds.centre().array();
  }
  return findings_.emplace_back(
      Finding{level.document.about(subject.index, std::move(diagnostic))});
}

Finding& Linter::report(std::string_view rule, const Subject& subject, const Solid& brush,
                        std::string message, std::string mend) {
  Finding& finding = report(rule, subject, std::move(message), std::move(mend));
  finding.where.line = brush.line;
  finding.brush = brush.number;
  finding.position = brush.bounds.centre().array();
  return finding;
}

void Linter::adopt(std::span<const Diagnostic> diagnostics) {
  for (const Diagnostic& diagnostic : diagnostics) findings_.push_back({diagnostic});
}

std::vector<Finding> Linter::take_findings() {
  std::erase_if(findings_, [&](const Finding& finding) {
    return allows(level.document.entities[*finding.entity], finding.rule);
  });
  std::ranges::stable_sort(findings_, {},
                           [](const Finding& finding) { return finding.where.line; });
  return std::move(findings_);
}

bool allows(const Entity& entity, std::string_view rule) {
  return std::ranges::count(split_list(entity.text("_lint_allow")), rule) > 0;
}

std::string in_quotes(std::string_view value) {
  constexpr std::size_t kLongest = 48;
  return fmt::format("\"{}{}\"", value.substr(0, kLongest), value.size() > kLongest ? "..." : "");
}

std::string rounded(Vec3 point) {
  for (int axis = 0; axis < 3; ++axis) point[axis] = std::round(point[axis] * 100) / 100;
  return format_numbers(point.array());
}

}  // namespace quatmap::entparse
