#include "entparse/lexer.h"

#include <fmt/core.h>

#include <charconv>
#include <cstring>
#include <limits>
#include <utility>

#include "base/text.h"

namespace quatmap::entparse {
namespace {

bool is_bracket(char c) {
  return c == '{' || c == '}' || c == '(' || c == ')' || c == '[' || c == ']';
}

/// The start of what is left of the line; a whole map may stand on one.
std::string_view line_from(const char* at) {
  constexpr std::size_t kLongest = 2048;
  std::size_t size = 0;
  while (size < kLongest && at[size] != '\0' && at[size] != '\n' && at[size] != '\r') ++size;
  return {at, size};
}

/// TrenchBroom writes a quote as `\"`, while other editors let a value end in a backslash. It is
/// an escape only if the rest of the line has a quote to spare that could close the value.
bool is_escaped(const char* quote) {
  if (quote[-1] != '\\') return false;
  const std::string_view rest = trim(line_from(quote + 1));
  if (rest.starts_with("//")) return false;
  int plain = 0;
  for (std::size_t at = 0; (at = rest.find('"', at)) != std::string_view::npos; ++at) {
    if (at == 0 || rest[at - 1] != '\\') ++plain;
  }
  return plain % 2 == 1;
}

}  // namespace

Lexer::Lexer(const std::string& text, const std::string& file, Syntax syntax)
    : start_(text.c_str()),
      at_(without_bom(text).data()),
      end_(start_ + text.size()),
      file_(&file),
      syntax_(syntax) {}

void Lexer::seek(std::size_t offset, int line) {
  at_ = start_ + offset;
  line_ = line;
}

void Lexer::step() {
  if (at_[0] == '\n' || (at_[0] == '\r' && at_[1] != '\n')) ++line_;
  ++at_;
}

void Lexer::skip_blanks() {
  const bool map = syntax_ == Syntax::kMap;
  while (*at_ != '\0') {
    if (is_space(*at_)) {
      step();
    } else if ((at_[0] == '/' && at_[1] == '/') || (map && (*at_ == ';' || *at_ == '#'))) {
      at_ += std::strcspn(at_, "\r\n");
    } else if (map && at_[0] == '/' && at_[1] == '*') {
      const char* close = std::strstr(at_ + 2, "*/");
      if (close == nullptr) fail(line_, "this comment is never closed with */");
      while (at_ < close + 2) step();
    } else {
      return;
    }
  }
}

Token Lexer::token_to(const char* end) {
  const Range range{static_cast<std::size_t>(at_ - start_), static_cast<std::size_t>(end - start_)};
  const Token token{{at_, end}, range, line_};
  at_ = end;
  return token;
}

Token Lexer::quoted() {
  const char* open = at_++;
  const int line = line_;
  while (*at_ != '"' || (syntax_ == Syntax::kMap && is_escaped(at_))) {
    if (*at_ == '\0') fail(line, "a closing quote is missing");
    step();
  }
  // A value may span lines, but one that ends in the middle of a line has eaten the next key.
  if (syntax_ == Syntax::kMap && line_ != line && !is_space(at_[1])) {
    fail(line, "a closing quote is missing");
  }
  const char* close = std::exchange(at_, open);
  return {{open + 1, close}, token_to(close + 1).range, line, true};
}

Token Lexer::next() {
  skip_blanks();
  if (*at_ == '"') return quoted();
  const bool map = syntax_ == Syntax::kMap;
  if (map ? is_bracket(*at_) : *at_ == '{' || *at_ == '}') return token_to(at_ + 1);
  const char* end = at_;
  while (!is_space(*end) && !(map && is_bracket(*end))) ++end;
  return token_to(end);
}

Token Lexer::next_name() {
  while (*at_ == ' ' || *at_ == '\t') ++at_;
  if (*at_ != '#') skip_blanks();
  if (*at_ == '"') return quoted();
  const char* end = at_;
  while (!is_space(*end)) ++end;
  return token_to(end);
}

bool Lexer::accept(char mark) {
  skip_blanks();
  if (*at_ != mark) return false;
  ++at_;
  return true;
}

void Lexer::expect(char mark) {
  if (!accept(mark)) fail_expecting(std::string_view(&mark, 1), next());
}

bool Lexer::at_number() const {
  Lexer ahead = *this;
  ahead.skip_blanks();
  return (*ahead.at_ >= '0' && *ahead.at_ <= '9') || *ahead.at_ == '-' || *ahead.at_ == '+';
}

double Lexer::number() {
  skip_blanks();
  double value = 0;
  const auto [end, error] = std::from_chars(at_ + (*at_ == '+' ? 1 : 0), end_, value);
  if (error == std::errc() && (is_space(*end) || is_bracket(*end) || *end == '/' || *end == ';')) {
    at_ = end;
    return value;
  }
  const Token found = next();
  // Microsoft's C library spells NaN and infinity as -1.#IND and 1.#INF.
  if (found.text.find(".#") != std::string_view::npos) {
    return std::numeric_limits<double>::quiet_NaN();
  }
  const bool comma = found.text.find(',') != std::string_view::npos;
  fail_expecting(comma ? "a number with a decimal point, not a comma" : "a number", found);
}

std::string_view Lexer::rest_of_line() const { return line_from(at_); }

void Lexer::skip_plain_line() {
  const char* stop = at_ + std::strcspn(at_, "\r\n}*");
  if (is_space(*stop)) at_ = stop;
}

void Lexer::fail(int line, const std::string& cause) const {
  throw InputError({*file_, line}, cause);
}

void Lexer::fail_expecting(std::string_view what, const Token& found) const {
  fail(found.line, fmt::format("expected {}, found {}", what,
                               found ? fmt::format("\"{}\"", found.text.substr(0, 40))
                                     : "the end of the file"));
}

}  // namespace quatmap::entparse
