// The readers of entparse.
#include <tuple>

#include "entparse/lint.h"
#include "entparse/spawn_data.h"
#include "targets.h"

namespace quatmap::fuzz {
namespace {

using namespace entparse;

const Game& pick_game(std::string_view bytes) {
  return all_games()[bytes.size() % all_games().size()];
}

void convert(const Document& document, const Game& game) {
  Log log;
  const std::string lump = write_entities(with_spawn_data(document.entities, game, "fuzz", log));
  const Document again = must_succeed([&] { return parse_document(lump, "fuzz", Syntax::kLump); });
  require(again.entities.size() == document.entities.size(), "values stay text in the lump");
}

}  // namespace

void fuzz_map(std::string_view bytes) {
  const Document document = parse_document(std::string(bytes), "fuzz.map", Syntax::kMap);
  const assets::Textures textures;
  for (const Diagnostic& finding :
       lint(document, build_solids(document, textures), pick_game(bytes))) {
    require(to_line(finding).find_first_of("\n\x1b") == std::string::npos,
            "a finding is one plain line");
  }
  convert(document, pick_game(bytes));
}

void fuzz_entities(std::string_view bytes) {
  convert(parse_document(std::string(bytes), "fuzz.ent", Syntax::kLump), pick_game(bytes));
}

}  // namespace quatmap::fuzz
