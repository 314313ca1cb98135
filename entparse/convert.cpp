#include "entparse/convert.h"

#include <fmt/core.h>

#include "entparse/entity_file.h"
#include "entparse/lint.h"
#include "entparse/rotator.h"
#include "entparse/sky.h"

namespace quatmap::entparse {
namespace {

void respell(Entity& entity, Spelling to, const Conventions& conventions) {
  if (to == Spelling::kAngles) {
    spell_as_angles(entity, conventions);
  } else if (to == Spelling::kQuat) {
    add_quat(entity, conventions);
    if (has_sky_keys(entity)) add_sky_quat(entity, conventions.game);
  } else if (to == Spelling::kLegacy) {
    remove_quat(entity, conventions);
    if (has_sky_keys(entity)) remove_sky_quat(entity, conventions.game);
  }
}

void check_size(const Document& document, const Conversion& conversion, const Game& game) {
  const std::size_t before = lump_bytes(document.text);
  std::size_t after = before;
  for (const auto& [range, text] : conversion.splices) {
    after += text.size() - (range.end - range.begin);
  }
  if (before > game.limits.entity_bytes || after <= game.limits.entity_bytes) return;
  throw InputError(
      {document.file},
      fmt::format(
          "not converted: the entity text would grow to {} bytes, past the limit of {} in {}",
          after, game.limits.entity_bytes, game.name));
}

}  // namespace

Conversion convert(const Document& document, const ConvertOptions& options) {
  const Conventions conventions{*options.game, document.syntax,
                                detect_light_dialect(document.entities)};
  Conversion conversion{.diagnostics = lint_spelling(document, *options.game)};
  Entity changed;
  for (const Entity& entity : document.entities) {
    changed = entity;
    respell(changed, options.to, conventions);
    if (options.from_game != nullptr) translate_ramps(changed, *options.from_game, *options.game);
    const std::size_t earlier = conversion.splices.size();
    add_splices(conversion.splices, document, entity, changed);
    if (conversion.splices.size() > earlier) ++conversion.entities_changed;
  }
  if (document.syntax == Syntax::kLump) check_size(document, conversion, *options.game);
  return conversion;
}

}  // namespace quatmap::entparse
