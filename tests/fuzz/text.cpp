// The readers of entparse, and the code that edits what they read.
#include <tuple>

#include "entparse/convert.h"
#include "entparse/lint.h"
#include "entparse/spawn_data.h"
#include "targets.h"

namespace quatmap::fuzz {
namespace {

using namespace entparse;

void check_edit(const Document& document, const std::string& text, Syntax syntax) {
  const Document edited = must_succeed([&] { return parse_document(text, "edited", syntax); });
  require(edited.entities.size() == document.entities.size(), "an edit keeps every entity");
}

void lint_and_edit(const Level& level) {
  const Document& document = level.document;
  const Game& game = all_games()[document.text.size() % all_games().size()];
  const std::vector<Finding> findings = lint(level, game);
  check_edit(document, apply_splices(document.text, fix(document, findings)), document.syntax);

  Log log;
  check_edit(document, write_entities(with_spawn_data(document.entities, game, "fuzz", log)),
             Syntax::kLump);
  for (const Spelling to : {Spelling::kQuat, Spelling::kAngles, Spelling::kLegacy}) {
    const Conversion conversion = convert(document, {.to = to, .game = &game});
    check_edit(document, apply_splices(document.text, conversion.splices), document.syntax);
    for (const Diagnostic& diagnostic : conversion.diagnostics) {
      require(to_line(diagnostic).find_first_of("\n\x1b") == std::string::npos,
              "a message is one plain line");
    }
  }
}

}  // namespace

void fuzz_map(std::string_view bytes) {
  const Document document = parse_document(std::string(bytes), "fuzz.map", Syntax::kMap);
  const assets::Textures textures;
  const Solids solids = build_solids(document, textures);
  lint_and_edit({document, &solids});
}

void fuzz_entities(std::string_view bytes) {
  const Document document = parse_document(std::string(bytes), "fuzz.ent", Syntax::kLump);
  lint_and_edit({document});
}

void fuzz_definitions(std::string_view bytes) {
  Definitions definitions;
  add_def(definitions, bytes);
  std::ignore = add_fgd(definitions, bytes, "fuzz.fgd");
}

}  // namespace quatmap::fuzz
