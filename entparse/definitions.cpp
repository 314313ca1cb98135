#include "entparse/definitions.h"

#include <fmt/core.h>

#include <algorithm>

#include "base/error.h"
#include "base/limits.h"
#include "base/text.h"
#include "entparse/document.h"

namespace quatmap::entparse {
namespace {

bool is_word_letter(char c) {
  return c == '_' || c == '@' || (c >= '0' && c <= '9') ||
         (to_lower(c) >= 'a' && to_lower(c) <= 'z');
}

std::string_view leading_word(std::string_view text) {
  return text.substr(0, std::ranges::find_if_not(text, is_word_letter) - text.begin());
}

/// Words, strings with their quotes, and single marks.
class FgdTokens {
 public:
  FgdTokens(std::string_view text, const std::string& file)
      : text_(text), rest_(text), file_(file) {}

  /// Empty at the end.
  std::string_view next() {
    while ((rest_ = trim(rest_)).starts_with("//")) take(rest_.find_first_of("\r\n"));
    if (!rest_.starts_with('"')) return take(std::max<std::size_t>(leading_word(rest_).size(), 1));
    std::size_t end = 1;
    while (end < rest_.size() && rest_[end] != '"') end += rest_[end] == '\\' ? 2 : 1;
    if (end >= rest_.size()) fail("a closing quote is missing");
    return take(end + 1);
  }

  [[noreturn]] void fail(const std::string& cause) const {
    const auto lines = std::count(text_.data(), rest_.data(), '\n');
    throw InputError({file_, static_cast<int>(lines) + 1}, cause);
  }

 private:
  std::string_view take(std::size_t count) {
    const std::string_view token = rest_.substr(0, count);
    rest_.remove_prefix(token.size());
    return token;
  }

  std::string_view text_, rest_;
  const std::string& file_;
};

void add_file(Definitions& definitions, const Path& path, int depth, std::set<Path>& seen) {
  const std::string file = to_utf8(path);
  if (depth > limits::kNesting) {
    throw InputError({file}, fmt::format("includes are nested over {} deep", limits::kNesting));
  }
  const std::string text = read_file(path);
  if (!seen.insert(std::filesystem::weakly_canonical(path)).second) return;
  refuse_utf16(text, file);
  if (extension_of(path) != ".fgd") return add_def(definitions, text);
  for (const std::string& name : add_fgd(definitions, text, file)) {
    add_file(definitions, path.parent_path() / path_from_utf8(as_utf8(name)), depth + 1, seen);
  }
}

}  // namespace

void add_definitions(Definitions& definitions, const Path& path) {
  Definitions added;
  std::set<Path> seen;
  add_file(added, path, 0, seen);
  if (added.classes.empty() && added.keys.empty()) {
    throw InputError({to_utf8(path)},
                     "no entity is defined here; expected a .fgd, or QUAKED comments");
  }
  definitions.classes.merge(added.classes);
  definitions.keys.merge(added.keys);
}

std::vector<std::string> add_fgd(Definitions& definitions, std::string_view text,
                                 const std::string& file) {
  std::vector<std::string> includes;
  FgdTokens tokens(text, file);
  std::string_view heading, previous;
  int rounds = 0, squares = 0;  // How many brackets are open.
  for (std::string_view token = tokens.next(); !token.empty();
       previous = token, token = tokens.next()) {
    const bool outside = rounds == 0 && squares == 0;
    if (token == "(") {
      if (rounds++ == 0 && squares == 1) definitions.keys.insert(to_lower(previous));
    } else if (token == ")") {
      --rounds;
    } else if (rounds == 0 && (token == "[" || token == "]")) {
      squares += token == "[" ? 1 : -1;
    } else if (token.starts_with('@')) {
      if (!outside) tokens.fail("a bracket before this is never closed");
      heading = token;
    } else if (outside && equal_ignoring_case(previous, "@include") && token.starts_with('"')) {
      includes.emplace_back(token.substr(1, token.size() - 2));
    } else if (outside && previous == "=" && !equal_ignoring_case(heading, "@BaseClass")) {
      definitions.classes.emplace(token);
    }
  }
  if (rounds != 0 || squares != 0) tokens.fail("a bracket is never closed");
  return includes;
}

// Keys appear only in the prose, where custom puts them in quotes or first on a line.
void add_def(Definitions& definitions, std::string_view text) {
  constexpr std::string_view kMark = "/*QUAKED";
  for (std::size_t at = 0; (at = text.find(kMark)) != std::string_view::npos;) {
    text.remove_prefix(at + kMark.size());
    const std::string_view body = trim(text.substr(0, text.find("*/")));
    definitions.classes.emplace(leading_word(body));
    for (std::size_t i = 0; (i = body.find_first_of("\"\n", i)) != std::string_view::npos;) {
      i = std::min(body.find_first_not_of(" \t\r\n\"", i), body.size());
      definitions.keys.insert(to_lower(leading_word(body.substr(i))));
    }
    text.remove_prefix(body.size());
  }
}

}  // namespace quatmap::entparse
