// What the checks share.
#pragma once

#include <string>
#include <unordered_map>
#include <vector>

#include "entparse/definitions.h"
#include "entparse/level.h"
#include "entparse/lint/finding.h"
#include "entparse/orientation.h"

namespace quatmap::entparse {

/// An entity, with what many checks want to know of it.
struct Subject {
  int index;
  const Entity& entity;
  const EntityClass* kind;  // Null if the game lacks the class.
  Orientation orientation;

  [[nodiscard]] bool is(unsigned any_trait) const { return kind != nullptr && kind->is(any_trait); }
  [[nodiscard]] std::string_view classname() const { return entity.classname(); }
};

class Linter {
 public:
  Linter(const Level& level, const Game& game, const Definitions& definitions);

  const Level& level;
  const Game& game;
  const Definitions& definitions;
  const Conventions conventions;
  const std::vector<Subject> subjects;  // Without those in layers that are not exported.

  [[nodiscard]] bool is_map() const { return conventions.syntax == Syntax::kMap; }

  /// The subjects whose `targetname` is `name`, in any letter case as the games match it.
  [[nodiscard]] std::span<const Subject* const> named(std::string_view name) const;

  /// The result lasts until the next report.
  Finding& report(std::string_view rule, const Subject& subject, std::string message,
                  std::string mend);
  Finding& report(std::string_view rule, const Subject& subject, const Solid& brush,
                  std::string message, std::string mend);

  void adopt(std::span<const Diagnostic> diagnostics);

  /// In file order, without those that an entity's `_lint_allow` names.
  [[nodiscard]] std::vector<Finding> take_findings();

 private:
  std::unordered_map<std::string, std::vector<const Subject*>> by_name_;
  std::vector<Finding> findings_;
};

/// A value in quotes, cut short if it is long.
[[nodiscard]] std::string in_quotes(std::string_view value);

/// "x y z" to two decimals.
[[nodiscard]] std::string rounded(Vec3 point);

/// Whether the entity's `_lint_allow` names the rule.
[[nodiscard]] bool allows(const Entity& entity, std::string_view rule);

/// Whether the value is meant to be another entity's `targetname`.
[[nodiscard]] bool is_link(const Subject& subject, const Pair& pair);

/// The part of `check_orientations` that is about keys that cannot be read or are overruled.
void check_spellings(Linter& linter);

void check_origins(Linter& linter);
void check_rotators(Linter& linter);
void check_orientations(Linter& linter);
void check_text(Linter& linter);
void check_classes(Linter& linter);
void check_links(Linter& linter);
void check_firing(Linter& linter);
void check_start(Linter& linter);
void check_placement(Linter& linter);
void check_limits(Linter& linter);

}  // namespace quatmap::entparse
