// What the engine has no room for.
#include <fmt/core.h>

#include "entparse/editor.h"
#include "entparse/entity_file.h"
#include "entparse/lint/modes.h"

namespace quatmap::entparse {
namespace {

constexpr std::size_t kReservedEdicts = 1 + 8;  // One player and the corpses.
constexpr std::size_t kReservedModels = 2;      // None, and the players' own.

bool reaches_game(const Linter& linter, const Subject& subject) {
  return !linter.is_map() || !subject.is(trait::kCompileOnly);
}

std::size_t edicts_used(const Linter& linter) {
  std::array<std::size_t, modes::kCount> counts{};
  const Modes played = played_modes(linter);
  for (const Subject& subject : linter.subjects) {
    if (subject.is(trait::kCompileOnly)) continue;
    Modes kept = modes_of(subject, linter.game) & played;
    if (subject.is(trait::kFreed)) {
      kept &=
          subject.is(trait::kLight) && subject.entity.has("targetname") ? ~modes::kDeathmatch : 0;
    }
    for (int mode = 0; mode < modes::kCount; ++mode) counts[mode] += kept >> mode & 1;
  }
  return std::ranges::max(counts) + kReservedEdicts;
}

/// For a map, without the keys that the compiler adds.
std::size_t text_bytes(const Linter& linter) {
  if (!linter.is_map()) return lump_bytes(linter.level.document.text);
  std::size_t bytes = 1;
  for (const Subject& subject : linter.subjects) {
    if (!reaches_game(linter, subject)) continue;
    bytes += std::string_view("{\n}\n").size();
    for (const Pair& pair : subject.entity.pairs) {
      if (is_source_only_key(pair.key) || pair.key == "_quat") continue;
      bytes += pair.key.size() + pair.value.size() + std::string_view("\"\" \"\"\n").size();
    }
  }
  return bytes;
}

/// With the world's. An .ent tells only of those that it uses.
std::size_t model_count(const Linter& linter) {
  if (linter.level.bsp != nullptr) return linter.level.bsp->models.size();
  std::size_t count = 1;
  for (const Subject& subject : linter.subjects) {
    if (!linter.is_map()) {
      count =
          std::max<std::size_t>(count, model_number(subject.entity).value_or(0) + std::size_t{1});
    } else if (!subject.entity.brushes.empty() && !subject.is(trait::kMerged)) {
      ++count;
    }
  }
  return count;
}

void check_reference(Linter& linter, const Subject& subject, std::size_t models) {
  const Pair* model = subject.entity.find("model");
  if (model == nullptr || !model->value.starts_with('*') || !subject.entity.brushes.empty() ||
      subject.is(trait::kMerged)) {
    return;
  }
  const int number = model_number(subject.entity).value_or(0);
  if (number > 0 && std::cmp_less(number, models)) return;
  linter
      .report(
          "model-reference", subject,
          fmt::format("there is no brush model {}", in_quotes(model->value)),
          number == 0 ? "write * and a number from 1" : fmt::format("the map has {}", models - 1))
      .at(*model);
}

}  // namespace

void check_limits(Linter& linter) {
  const EngineLimits& limits = linter.game.limits;
  const auto check = [&](std::string_view rule, std::string_view what, std::size_t used,
                         std::size_t most) {
    if (used <= most) return;
    linter.report(rule, linter.subjects[0],
                  fmt::format("the map needs {} {}, and {} has room for {}", used, what,
                              linter.game.name, most),
                  "use fewer, or build for an engine with higher limits");
  };
  const std::size_t models = model_count(linter);
  const auto areaportals = std::ranges::count_if(
      linter.subjects, [](const Subject& subject) { return subject.is(trait::kAreaportal); });
  check("limit-edicts", "edicts", edicts_used(linter), limits.edicts);
  check("limit-models", "brush models", models, limits.models - kReservedModels);
  check("limit-areaportals", "areaportals", areaportals, limits.areaportals);
  check("limit-entity-text", "bytes of entity text", text_bytes(linter), limits.entity_bytes);
  for (const Subject& subject : linter.subjects) check_reference(linter, subject, models);
}

}  // namespace quatmap::entparse
