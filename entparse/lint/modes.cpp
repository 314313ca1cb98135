#include "entparse/lint/modes.h"

#include "base/text.h"

namespace quatmap::entparse {
namespace {

constexpr int kNotEasyBit = 8;  // Medium and hard follow.
constexpr int kCoopShift = 3;
constexpr std::uint32_t kNotDeathmatch = 0x800;

std::string skill_names(Modes skills) {
  constexpr std::array kNames{"",     "easy",          "medium",          "easy and medium",
                              "hard", "easy and hard", "medium and hard", "any skill"};
  return kNames[skills];
}

}  // namespace

Modes modes_of(const Subject& subject, const Game& game) {
  const std::uint32_t flags = subject.index == 0 ? 0 : spawnflags_of(subject.entity);
  const Modes skills = ~(flags >> kNotEasyBit) & modes::kSingle;
  Modes present = (flags & game.coop_only_flag) != 0 ? 0 : skills;
  if ((flags & game.not_coop_flag) == 0) {
    // A game that has NOT_COOP but no COOP_ONLY spells that as all three skill flags.
    const bool coop_only = skills == 0 && game.not_coop_flag != 0 && game.coop_only_flag == 0;
    present |= coop_only ? modes::kCoop : skills << kCoopShift;
  }
  if ((flags & kNotDeathmatch) == 0 && !subject.is(trait::kSinglePlayer)) {
    present |= modes::kDeathmatch;
  }
  return present;
}

Modes played_modes(const Linter& linter) {
  bool coop = false, deathmatch = false, campaign = false;
  for (const Subject& subject : linter.subjects) {
    coop |= equal_ignoring_case(subject.classname(), "info_player_coop");
    deathmatch |= equal_ignoring_case(subject.classname(), "info_player_deathmatch");
    campaign |= subject.is(trait::kMonster | trait::kCounted);
  }
  // Deathmatch maps have an info_player_start too, for their makers to walk round in.
  const bool single = campaign || !deathmatch;
  return (single ? modes::kSingle : 0) | (single && coop ? modes::kCoop : 0) |
         (deathmatch ? modes::kDeathmatch : 0);
}

std::string describe(Modes some, Modes played) {
  if (some == played) return {};
  const Modes single = some & modes::kSingle;
  const Modes coop = (some & modes::kCoop) >> kCoopShift;
  std::string text;
  const auto add = [&](const std::string& part) {
    text.append(text.empty() ? " " : ", and ") += part;
  };
  if (single != 0) add("on " + skill_names(single));
  if (coop != 0 && coop != single) add("in coop on " + skill_names(coop));
  if ((some & modes::kDeathmatch) != 0) add("in deathmatch");
  return text;
}

}  // namespace quatmap::entparse
