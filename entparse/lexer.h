#pragma once

#include <string>
#include <string_view>

#include "base/error.h"

namespace quatmap::entparse {

enum class Syntax {
  kMap,   // As editors write: `;`, `#` and block comments, and `\"` inside quotes.
  kLump,  // As the games read an entity lump or .ent file.
};

/// Bytes `begin` up to `end` of a text.
struct Range {
  std::size_t begin = 0;
  std::size_t end = 0;

  [[nodiscard]] std::string_view in(std::string_view text) const {
    return text.substr(begin, end - begin);
  }
};

struct Token {
  std::string_view text;  // Without its quotes.
  Range range;            // With them.
  int line = 0;
  bool quoted = false;

  /// False at the end of the text.
  explicit operator bool() const { return range.end > range.begin; }
  [[nodiscard]] bool is(char mark) const { return !quoted && text.size() == 1 && text[0] == mark; }
};

/// Splits text into tokens. Cheap to copy, which is how callers look ahead.
class Lexer {
 public:
  /// The text ends at its first NUL. Both strings must outlive the lexer.
  Lexer(const std::string& text, const std::string& file, Syntax syntax);

  void seek(std::size_t offset, int line);

  Token next();
  [[nodiscard]] Token peek() const { return Lexer(*this).next(); }

  /// Like `next`, but only white space ends a bare word: texture names may hold brackets.
  Token next_name();

  /// Takes the next token if it is the bracket or brace `mark`.
  bool accept(char mark);
  void expect(char mark);
  double number();
  [[nodiscard]] bool at_number() const;

  /// What is left of the current line, or the start of that if it is very long.
  [[nodiscard]] std::string_view rest_of_line() const;

  /// Passes the rest of the line, unless something in it could close a brush or open a comment.
  void skip_plain_line();

  [[noreturn]] void fail(int line, const std::string& cause) const;
  [[noreturn]] void fail_expecting(std::string_view what, const Token& found) const;

 private:
  void skip_blanks();
  void step();
  Token quoted();
  Token token_to(const char* end);

  const char* start_;
  const char* at_;
  const char* end_;
  const std::string* file_;
  Syntax syntax_;
  int line_ = 1;
};

}  // namespace quatmap::entparse
