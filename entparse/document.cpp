#include "entparse/document.h"

#include <fmt/core.h>

#include "base/limits.h"
#include "base/text.h"

namespace quatmap::entparse {
namespace {

std::string unescaped(std::string_view text, Syntax syntax) {
  std::string value(text);
  if (syntax == Syntax::kLump) return value;
  for (std::size_t at = 0; (at = value.find("\\\"", at)) != std::string::npos;) {
    value.erase(at++, 1);
  }
  return value;
}

bool is_angle_key(std::string_view key) {
  return equal_ignoring_case(key, "angles") || equal_ignoring_case(key, "angle");
}

Pair parse_pair(Lexer& lexer, const Token& key, Syntax syntax) {
  const Token value = lexer.next();
  const bool map = syntax == Syntax::kMap;
  if (!value || value.is('}') || (map && (value.is('{') || value.line != key.line))) {
    lexer.fail(key.line, fmt::format("the key \"{}\" has no value", key.text.substr(0, 40)));
  }
  Pair pair{std::string(map ? trim(key.text) : key.text), unescaped(value.text, syntax), key.range,
            value.range, key.line};
  // id's compiler trims values, and maps lean on that: "light " spawns a light.
  while (map && pair.value.ends_with(' ') && pair.key != "message") pair.value.pop_back();
  if (!map || !is_angle_key(pair.key) || !parse_number(value.text)) return pair;
  for (Token more = lexer.peek(); more.line == key.line && parse_number(more.text);
       more = lexer.peek()) {
    pair.value.append(" ") += more.text;
    pair.value_range.end = lexer.next().range.end;
  }
  return pair;
}

BrushText skip_brush(Lexer& lexer, const Token& open) {
  int depth = 1;
  for (Token token = lexer.next(); token; token = lexer.next()) {
    if (token.is('(')) lexer.skip_plain_line();
    if (token.is('{') && ++depth > 2) break;
    if (token.is('}') && --depth == 0) return {{open.range.begin, token.range.end}, open.line};
    if (token.is(')')) {
      // A texture name comes next unless a bracket does, and a brace in it closes nothing.
      if (const Token next = lexer.peek(); !next.is('(') && !next.is(')')) lexer.next_name();
    }
  }
  lexer.fail(open.line, "this brush is never closed with }");
}

Entity parse_entity(Lexer& lexer, const Token& open, Syntax syntax) {
  Entity entity{.line = open.line};
  for (Token token = lexer.next(); token; token = lexer.next()) {
    if (token.is('}')) {
      entity.range = {open.range.begin, token.range.end};
      return entity;
    }
    if (token.is('{')) {
      // A key after the brace means that the next entity has begun.
      if (syntax == Syntax::kLump || lexer.peek().quoted) break;
      entity.brushes.push_back(skip_brush(lexer, token));
    } else if (token.is('(')) {
      lexer.fail(token.line, "this face is outside a brush; a { is missing");
    } else if (entity.pairs.size() == limits::kKeys) {
      lexer.fail(open.line, fmt::format("this entity has over {} keys", limits::kKeys));
    } else {
      entity.pairs.push_back(parse_pair(lexer, token, syntax));
    }
  }
  lexer.fail(open.line, "this entity is never closed with }");
}

}  // namespace

Diagnostic Document::about(int entity, Diagnostic diagnostic) const {
  diagnostic.where.file = file;
  if (diagnostic.where.line == 0) diagnostic.where.line = entities[entity].line;
  diagnostic.entity = entity;
  diagnostic.classname = entities[entity].classname();
  if (const auto origin = entities[entity].vector("origin"); origin && !diagnostic.position) {
    diagnostic.position = origin->array();
  }
  return diagnostic;
}

void refuse_utf16(std::string_view text, const std::string& file) {
  const bool zero_filled = text.size() > 3 && (text[0] == '\0') != (text[1] == '\0');
  if (text.starts_with("\xFF\xFE") || text.starts_with("\xFE\xFF") || zero_filled) {
    throw InputError({file, 1}, "the file is UTF-16; save it as UTF-8 or ANSI");
  }
}

Document parse_document(std::string text, std::string file, Syntax syntax) {
  Document document{std::move(file), std::move(text), syntax};
  refuse_utf16(document.text, document.file);
  Lexer lexer(document.text, document.file, syntax);
  std::size_t brushes = 0;
  Token token;
  while ((token = lexer.next())) {
    if (!token.is('{')) lexer.fail_expecting("{ to start an entity", token);
    brushes += document.entities.emplace_back(parse_entity(lexer, token, syntax)).brushes.size();
    if (document.entities.size() > limits::kEntities || brushes > limits::kBrushes) {
      lexer.fail(token.line, fmt::format("the limit is {} entities and {} brushes",
                                         limits::kEntities, limits::kBrushes));
    }
  }
  if (syntax == Syntax::kMap &&
      !trim(std::string_view(document.text).substr(token.range.end)).empty()) {
    lexer.fail(token.line, "a NUL byte stands in the middle of the text");
  }
  return document;
}

}  // namespace quatmap::entparse
