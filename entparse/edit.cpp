#include "entparse/edit.h"

#include <algorithm>
#include <optional>

#include "base/text.h"

namespace quatmap::entparse {
namespace {

constexpr std::string_view kBlanks = " \t";
constexpr std::string_view kLineEnds = "\r\n";

bool is_blank(char c) { return c == ' ' || c == '\t'; }

std::size_t blanks_before(std::string_view text, std::size_t at) {
  while (at > 0 && is_blank(text[at - 1])) --at;
  return at;
}

/// The line end that follows `at`, if only blanks, or maybe a comment, come first.
std::optional<Range> line_end_after(std::string_view text, std::size_t at, bool past_comment) {
  at = std::min(text.find_first_not_of(kBlanks, at), text.size());
  if (past_comment && text.substr(at, 2) == "//") {
    at = std::min(text.find_first_of(kLineEnds, at), text.size());
  }
  if (at == text.size() || kLineEnds.find(text[at]) == std::string_view::npos) return std::nullopt;
  return Range{at, at + (text.substr(at, 2) == "\r\n" ? 2 : 1)};
}

Splice removal(std::string_view text, const Pair& pair) {
  const std::size_t begin = blanks_before(text, pair.key_range.begin);
  const auto line_end = line_end_after(text, pair.value_range.end, false);
  if (line_end && kLineEnds.find(text[begin - 1]) != std::string_view::npos) {
    return {{begin, line_end->end}};
  }
  // The blank stays if it is all that would part two tokens.
  const bool parted = is_space(text[pair.value_range.end]) || text[begin - 1] == '"';
  return {{parted && begin < pair.key_range.begin ? pair.key_range.begin - 1 : pair.key_range.begin,
           pair.value_range.end}};
}

Splice insertion(std::string_view text, const Pair& neighbour, const Pair& pair) {
  const std::string spelt = to_token(pair.key) + ' ' + to_token(pair.value);
  const std::size_t end = neighbour.value_range.end;
  const auto line_end = line_end_after(text, end, true);
  if (!line_end) return {{end, end}, ' ' + spelt};
  const Range indent{blanks_before(text, neighbour.key_range.begin), neighbour.key_range.begin};
  return {{line_end->end, line_end->end},
          std::string(indent.in(text)).append(spelt).append(line_end->in(text))};
}

bool is_new(const Pair& pair) { return pair.key_range.end == 0; }

/// With no quotes or blanks between them, the tokens round an edit can run together.
bool reads_back(const Document& document, Range range, std::vector<Splice> splices,
                const Entity& meant) try {
  for (Splice& splice : splices) {
    splice.range = {splice.range.begin - range.begin, splice.range.end - range.begin};
  }
  const Document edited =
      parse_document(apply_splices(range.in(document.text), splices), {}, document.syntax);
  return edited.entities.size() == 1 && edited.entities[0].pairs.size() == meant.pairs.size();
} catch (const InputError&) {
  return false;
}

}  // namespace

void add_splices(std::vector<Splice>& splices, const Document& document, const Entity& before,
                 const Entity& after) {
  const std::string_view text = document.text;
  const std::ptrdiff_t first = std::ssize(splices);
  auto pair = after.pairs.begin();
  for (const Pair& old : before.pairs) {
    const bool kept = pair != after.pairs.end() && pair->key_range.begin == old.key_range.begin;
    // A new pair that takes the place of an old one is written over it.
    if (kept || (pair != after.pairs.end() && is_new(*pair))) {
      if (pair->key != old.key || pair->respelt) {
        splices.push_back({old.key_range, to_token(pair->key)});
      }
      if (pair->value != old.value) splices.push_back({old.value_range, to_token(pair->value)});
      for (++pair; pair != after.pairs.end() && is_new(*pair); ++pair) {
        splices.push_back(insertion(text, old, *pair));
      }
    } else {
      splices.push_back(removal(text, old));
    }
  }
  if (first == std::ssize(splices) ||
      reads_back(document, before.range, {splices.begin() + first, splices.end()}, after)) {
    return;
  }
  throw InputError({document.file, before.line},
                   "this entity's quotes are too irregular to edit; mend them by hand");
}

std::string apply_splices(std::string_view text, std::span<const Splice> splices) {
  std::size_t size = text.size();
  for (const Splice& splice : splices) size += splice.text.size();
  std::string result;
  result.reserve(size);
  std::size_t at = 0;
  for (const Splice& splice : splices) {
    result.append(Range{at, splice.range.begin}.in(text)).append(splice.text);
    at = splice.range.end;
  }
  return result.append(text.substr(at));
}

}  // namespace quatmap::entparse
