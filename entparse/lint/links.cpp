// Targets that name nothing, and broken paths and teams.
#include <fmt/core.h>

#include <map>

#include "base/text.h"
#include "entparse/lint/modes.h"

namespace quatmap::entparse {
namespace {

/// The map's targetnames.
class Names {
 public:
  void add(std::string_view name) { names_.push_back(name); }

  /// Names that differ only in their digits, as t12 and t13 do, are siblings rather than slips.
  std::optional<std::string_view> misspelt_as(std::string_view name) {
    if ((compared_ += names_.size()) > kMostComparisons) return std::nullopt;
    const auto near = near_spelling(name, names_);
    return near && letters(*near) != letters(name) ? near : std::nullopt;
  }

 private:
  static constexpr std::size_t kMostComparisons = 100'000;  // Keeps a wholly broken file quick.

  static std::string letters(std::string_view text) {
    std::string kept = to_lower(text);
    std::erase_if(kept, [](char c) { return c >= '0' && c <= '9'; });
    return kept;
  }

  std::vector<std::string_view> names_;
  std::size_t compared_ = 0;
};

void check_link(Linter& linter, const Subject& subject, const Pair& link, Modes played,
                Names& names) {
  const bool is_target = equal_ignoring_case(link.key, "target");
  const bool path = is_target && subject.is(trait::kWaypoint | trait::kFollowsPath);
  const char* rule = path ? "path-broken" : "target-missing";
  const auto targets = linter.named(link.value);
  const Modes present = modes_of(subject, linter.game) & played;
  if (targets.empty()) {
    const auto meant = names.misspelt_as(link.value);
    linter
        .report(rule, subject, fmt::format("{} {} names nothing", link.key, in_quotes(link.value)),
                meant ? fmt::format("did you mean {}?", in_quotes(*meant))
                      : "give an entity that targetname, or remove the key")
        .at(link);
    return;
  }
  Modes lacking = present;
  for (std::size_t i = 0; i < targets.size() && lacking != 0; ++i) {
    lacking &= ~modes_of(*targets[i], linter.game);
  }
  // Logic that fires into the blue where its monsters are left out is usual, and harms nothing.
  const bool depends = path || (is_target && subject.is(trait::kNeedsTarget));
  const bool moves = targets[0]->is(trait::kBrush) && subject.is(trait::kBrush) && is_target;
  if (!depends) lacking &= moves && lacking != present ? modes::kSingle : 0;
  if (subject.is(trait::kWaypoint)) lacking &= ~modes::kDeathmatch;
  if (lacking == 0) return;
  linter
      .report(rule, subject,
              fmt::format("{} {} names nothing{}, as spawnflags leave out the {} on line {}",
                          link.key, in_quotes(link.value), describe(lacking, played),
                          targets[0]->classname(), targets[0]->entity.line),
              "give both the same skill and mode flags")
      .at(link);
}

void check_team(Linter& linter, std::string_view name, const std::vector<const Subject*>& members,
                Modes played) {
  const Subject& first = *members[0];
  if (!first.is(trait::kBrush)) return;
  if (members.size() == 1) {
    linter
        .report("team-broken", first,
                fmt::format("nothing else is in the team {}", in_quotes(name)),
                "check the spelling and letter case, or remove the key")
        .at(*first.entity.find("team"));
  }
  // Each mode has its own leader: the first member that it spawns.
  for (auto leader = members.begin(); leader != members.end() && played != 0; ++leader) {
    const Modes led = modes_of(**leader, linter.game) & played;
    played &= ~led;
    if (!(*leader)->is(trait::kDoor) || (*leader)->entity.has("targetname")) continue;
    const auto named = std::find_if(leader, members.end(), [&](const Subject* member) {
      return member->is(trait::kDoor) && member->entity.has("targetname") &&
             (modes_of(*member, linter.game) & led) != 0;
    });
    if (named == members.end()) continue;
    linter.report("team-broken", **named,
                  fmt::format("firing this door does nothing, as only the first of its team, on "
                              "line {}, obeys",
                              (*leader)->entity.line),
                  "give that one the same targetname");
    return;
  }
}

}  // namespace

bool is_link(const Subject& subject, const Pair& pair) {
  if (pair.key.empty() || to_lower(pair.key.back()) != 't') return false;
  constexpr std::array<std::string_view, 7> kKeys{"target",      "killtarget",   "pathtarget",
                                                  "deathtarget", "combattarget", "healthtarget",
                                                  "itemtarget"};
  const auto is_key = [&](std::string_view key) { return equal_ignoring_case(pair.key, key); };
  return std::ranges::any_of(kKeys, is_key) && !pair.value.empty() &&
         !(subject.is(trait::kSpawner) && is_key("target"));
}

void check_links(Linter& linter) {
  const Modes played = played_modes(linter);
  Names names;
  std::map<std::string_view, std::vector<const Subject*>> teams;
  for (const Subject& subject : linter.subjects) {
    if (const auto name = subject.entity.text("targetname"); !name.empty()) names.add(name);
    if (const auto team = subject.entity.text("team"); !team.empty()) {
      teams[team].push_back(&subject);
    }
  }
  for (const Subject& subject : linter.subjects) {
    if (subject.kind == nullptr || (modes_of(subject, linter.game) & played) == 0) continue;
    if (subject.is(trait::kLight) && !linter.is_map()) continue;  // Its aim has done its work.
    for (const Pair& pair : subject.entity.pairs) {
      if (is_link(subject, pair) && subject.entity.find(pair.key) == &pair) {
        check_link(linter, subject, pair, played, names);
      }
    }
    if (subject.is(trait::kNeedsTarget) && subject.entity.text("target").empty()) {
      linter.report(subject.is(trait::kFollowsPath) ? "path-broken" : "target-missing", subject,
                    fmt::format("{} does not work without a target", subject.classname()),
                    "give it one");
    }
  }
  for (const auto& [name, members] : teams) check_team(linter, name, members, played);
}

}  // namespace quatmap::entparse
