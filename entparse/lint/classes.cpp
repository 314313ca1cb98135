// Classes and keys that the game lacks.
#include <fmt/core.h>

#include <map>

#include "base/text.h"
#include "entparse/editor.h"
#include "entparse/lint/linter.h"

namespace quatmap::entparse {
namespace {

constexpr std::size_t kNamesListed = 8;
constexpr std::size_t kMostSlips = 12;         // Of one misspelling, by copy and paste.
constexpr std::size_t kMostSuggestions = 200;  // Each costs a pass over all the known names.

/// Each use of each name that the game lacks.
struct Use {
  const Subject* subject;
  const Pair* pair;
};
using Unknown = std::map<std::string, std::vector<Use>>;

bool is_defined(const Linter& linter, const Subject& subject) {
  return linter.definitions.classes.contains(subject.classname());
}

void check_shape(Linter& linter, const Subject& subject) {
  const Entity& entity = subject.entity;
  const bool world = equal_ignoring_case(subject.classname(), "worldspawn");
  if (world != (subject.index == 0)) {
    linter.report("worldspawn-misplaced", subject,
                  world ? "this is a second worldspawn" : "the first entity is not worldspawn",
                  "a map has one worldspawn, and it comes first");
  } else if (subject.classname().empty()) {
    linter.report("class-missing", subject, "this entity has no classname",
                  "give it one, or delete it");
  } else if (subject.kind == nullptr || is_defined(linter, subject)) {
    return;
  } else if (subject.is(trait::kBrush) && entity.brushes.empty() && entity.text("model").empty()) {
    if (linter.game.knows_key("mins") && subject.is(trait::kTrigger)) return;
    linter.report("brushes-missing", subject,
                  fmt::format("{} has no brushes, which stops the game", subject.classname()),
                  "give it some, or delete it");
  } else if (!subject.is(trait::kBrush | trait::kMerged) && !entity.brushes.empty()) {
    linter.report(
        "brushes-unused", subject,
        fmt::format("{} is a point entity, so its brushes do not appear", subject.classname()),
        "move them to the world, or change the class");
  }
}

void collect(const Linter& linter, const Subject& subject, Unknown& classes, Unknown& keys) {
  const bool compiled_away = linter.is_map() && subject.is(trait::kCompileOnly);
  if (subject.classname().empty() || compiled_away) return;
  if (!is_defined(linter, subject) &&
      (subject.kind == nullptr || subject.kind->name != subject.classname())) {
    classes[std::string(subject.classname())].push_back(
        {&subject, subject.entity.find("classname")});
    if (subject.kind == nullptr) return;
  }
  for (const Pair& pair : subject.entity.pairs) {
    if (linter.game.knows_key(trim(pair.key))) continue;
    const std::string key = to_lower(pair.key);
    const bool for_compiler = (linter.is_map() && is_source_only_key(key)) ||
                              (subject.is(trait::kLight) && (key == "mangle" || key == "color"));
    if (!for_compiler && !key.empty() && !linter.definitions.keys.contains(key)) {
      keys[key].push_back({&subject, &pair});
    }
  }
}

/// The other game that lacks the fewest of the map's classes and keys, if it has a fair share of
/// those that this one lacks.
const Game* better_game(const Linter& linter, const Unknown& classes, const Unknown& keys) {
  const Game* best = nullptr;
  std::ptrdiff_t most = (std::ssize(classes) + std::ssize(keys)) / 6;
  for (const Game& game : all_games()) {
    if (game.id == linter.game.id) continue;
    std::set<std::string_view> lost;
    for (const Subject& subject : linter.subjects) {
      if (subject.kind != nullptr && (subject.kind->games & game.id) == 0 &&
          game.find_class(subject.classname()) == nullptr) {
        lost.insert(subject.kind->name);
      }
    }
    std::ptrdiff_t gain = -std::ssize(lost);
    for (const auto& [name, uses] : classes) {
      gain += uses[0].subject->kind == nullptr && game.find_class(name) != nullptr ? 1 : 0;
    }
    for (const auto& [name, uses] : keys) gain += game.knows_key(name) ? 1 : 0;
    if (gain > most) {
      best = &game;
      most = gain;
    }
  }
  return best;
}

/// A name that is all over the map, or a variant such as monster_hover2, is a mod's own.
std::optional<std::string_view> likely_meant(const Unknown::value_type& entry,
                                             std::span<const std::string_view> known) {
  const auto& [name, uses] = entry;
  const auto near = near_spelling(trim(name), known);
  if (near && equal_ignoring_case(trim(name), *near)) return near;
  return uses.size() > kMostSlips || (name.back() >= '0' && name.back() <= '9') ? std::nullopt
                                                                                : near;
}

void report_misspelt_classes(Linter& linter, Unknown& classes) {
  std::vector<std::string_view> known(linter.definitions.classes.begin(),
                                      linter.definitions.classes.end());
  for (const EntityClass& kind : all_classes()) {
    if ((kind.games & linter.game.id) != 0) known.push_back(kind.name);
  }
  std::erase_if(classes, [&](const auto& entry) {
    const std::string& name = entry.first;
    const bool elsewhere =
        entry.second[0].subject->kind == nullptr && find_class(name, games::kAll) != nullptr;
    const auto meant = elsewhere ? std::nullopt : likely_meant(entry, known);
    if (!meant) return false;
    const bool certain = equal_ignoring_case(trim(name), *meant);
    for (const Use& use : entry.second) {
      Finding& finding =
          linter
              .report("class-unknown", *use.subject,
                      fmt::format("{} has no class {}{}", linter.game.name, in_quotes(name),
                                  entry.second.size() > 1 && !certain
                                      ? fmt::format(", used {} times", entry.second.size())
                                      : ""),
                      fmt::format("did you mean {}?", *meant))
              .at(*use.pair);
      if (!certain) break;
      finding.fixed_by(
          changing(*use.pair, [right = std::string(*meant)](Pair& own) { own.value = right; }));
    }
    return true;
  });
}

void report_misspelt_keys(Linter& linter, Unknown& keys) {
  std::vector<std::string_view> known = linter.game.keys();
  known.insert(known.end(), linter.definitions.keys.begin(), linter.definitions.keys.end());
  known.insert(known.end(), {"_quat", "_skyquat", "_color", "_minlight", "_cone"});
  std::erase_if(keys, [&](const auto& entry) {
    const auto knows = [&](const Game& game) { return game.knows_key(entry.first); };
    const auto meant =
        std::ranges::any_of(all_games(), knows) ? std::nullopt : likely_meant(entry, known);
    if (!meant) return false;
    const Use& first = entry.second[0];
    linter
        .report(
            "key-unknown", *first.subject,
            fmt::format(
                "{} has no key {}{}", linter.game.name, in_quotes(first.pair->key),
                entry.second.size() > 1 ? fmt::format(", used {} times", entry.second.size()) : ""),
            fmt::format("did you mean {}?", *meant))
        .at(*first.pair);
    return true;
  });
}

/// One finding for them all, as they are most likely a mod's.
void summarise(Linter& linter, std::string_view rule, std::string_view what, const Unknown& unknown,
               const Game* better) {
  std::string list;
  std::size_t listed = 0;
  const Use* first = nullptr;
  for (const auto& [name, uses] : unknown) {
    const auto use = std::ranges::find_if(
        uses, [&](const Use& each) { return !allows(each.subject->entity, rule); });
    if (use == uses.end()) continue;
    if (first == nullptr || use->pair->line < first->pair->line) first = &*use;
    if (++listed > kNamesListed) continue;
    list.append(list.empty() ? "" : ", ") += in_quotes(name);
    if (uses.size() > 1) list += fmt::format(" ({})", uses.size());
  }
  if (first == nullptr) return;
  if (listed > kNamesListed) list += fmt::format(" and {} more", listed - kNamesListed);
  linter
      .report(rule, *first->subject, fmt::format("{} has no {} {}", linter.game.name, what, list),
              better != nullptr ? fmt::format("--game {} fits this map better", better->name)
                                : "for a mod, give its .fgd or .def with --defs")
      .at(*first->pair);
}

}  // namespace

void check_classes(Linter& linter) {
  Unknown classes, keys;
  for (const Subject& subject : linter.subjects) {
    check_shape(linter, subject);
    collect(linter, subject, classes, keys);
  }
  if (classes.empty() && keys.empty()) return;
  const Game* better = better_game(linter, classes, keys);
  if (classes.size() <= kMostSuggestions) report_misspelt_classes(linter, classes);
  if (keys.size() <= kMostSuggestions) report_misspelt_keys(linter, keys);
  summarise(linter, "class-unknown", "class", classes, better);
  summarise(linter, "key-unknown", "key", keys, better);
}

}  // namespace quatmap::entparse
