#include "base/text.h"

#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <bit>
#include <charconv>
#include <numeric>

#include "base/files.h"

namespace quatmap {
namespace {

/// Reads a number off the front of `text`.
std::optional<double> take_number(std::string_view& text) {
  if (text.starts_with('+') && !text.starts_with("+-")) text.remove_prefix(1);
  double value = 0;
  const auto [end, error] = std::from_chars(text.data(), text.data() + text.size(), value);
  if (error != std::errc()) return std::nullopt;
  text.remove_prefix(end - text.data());
  return value;
}

/// The length of the printable UTF-8 character that `text` starts with, or 0.
std::size_t printable_length(std::string_view text) {
  const auto lead = static_cast<unsigned char>(text[0]);
  if (lead < 0x80) return lead >= ' ' && lead != 0x7f ? 1 : 0;
  const std::size_t length = std::countl_one(lead);
  if (length < 2 || length > 4 || length > text.size()) return 0;
  char32_t code = lead & (0x7fU >> length);
  for (const unsigned char tail : text.substr(1, length - 1)) {
    if (tail >> 6 != 2) return 0;
    code = code << 6 | (tail & 0x3fU);
  }
  constexpr std::array<char32_t, 5> kLowest{0, 0, 0xa0, 0x800, 0x10000};
  const bool surrogate = code >= 0xd800 && code < 0xe000;
  return code >= kLowest[length] && code <= 0x10ffff && !surrogate ? length : 0;
}

/// Edits between two words, ignoring case; swapping two neighbours is one edit.
std::size_t edit_distance(std::string_view a, std::string_view b) {
  std::vector<std::size_t> older(b.size() + 1), old(b.size() + 1), row(b.size() + 1);
  std::iota(old.begin(), old.end(), 0);
  const auto same = [&](std::size_t i, std::size_t j) {
    return to_lower(a[i - 1]) == to_lower(b[j - 1]);
  };
  for (std::size_t i = 1; i <= a.size(); ++i) {
    row[0] = i;
    for (std::size_t j = 1; j <= b.size(); ++j) {
      row[j] = std::min({old[j] + 1, row[j - 1] + 1, old[j - 1] + (same(i, j) ? 0 : 1)});
      if (i > 1 && j > 1 && same(i, j - 1) && same(i - 1, j)) {
        row[j] = std::min(row[j], older[j - 2] + 1);
      }
    }
    older.swap(old);
    old.swap(row);
  }
  return old.back();
}

}  // namespace

std::string to_lower(std::string_view text) {
  std::string lower(text);
  for (char& c : lower) c = to_lower(c);
  return lower;
}

bool equal_ignoring_case(std::string_view a, std::string_view b) {
  return std::ranges::equal(a, b, [](char x, char y) { return to_lower(x) == to_lower(y); });
}

bool starts_ignoring_case(std::string_view text, std::string_view prefix) {
  return equal_ignoring_case(text.substr(0, prefix.size()), prefix);
}

std::string_view trim(std::string_view text) {
  while (!text.empty() && is_space(text.front())) text.remove_prefix(1);
  while (!text.empty() && is_space(text.back())) text.remove_suffix(1);
  return text;
}

std::string_view without_bom(std::string_view text) {
  return text.substr(text.starts_with("\xEF\xBB\xBF") ? 3 : 0);
}

std::vector<std::string_view> split_words(std::string_view text) {
  std::vector<std::string_view> words;
  while (!(text = trim(text)).empty()) {
    const std::size_t length = std::ranges::find_if(text, is_space) - text.begin();
    words.push_back(text.substr(0, length));
    text.remove_prefix(length);
  }
  return words;
}

std::vector<std::string> split_list(std::string_view text) {
  std::string list = to_lower(text);
  std::ranges::replace_if(
      list, [](char c) { return c == ',' || c == ';'; }, ' ');
  const std::vector<std::string_view> names = split_words(list);
  return {names.begin(), names.end()};
}

std::optional<double> parse_number(std::string_view word) {
  const auto value = take_number(word);
  return word.empty() ? value : std::nullopt;
}

double leading_number(std::string_view text) {
  text = trim(text);
  return take_number(text).value_or(0);
}

std::vector<double> leading_numbers(std::string_view text) {
  std::vector<double> values;
  while (const auto value = take_number(text = trim(text))) values.push_back(*value);
  return values;
}

std::string format_number(double value) {
  std::array<char, 64> digits{};
  const float narrow = static_cast<float>(value) + 0.0F;  // Adding zero turns -0 into 0.
  char* const begin = digits.data();
  return {begin, std::to_chars(begin, begin + digits.size(), narrow, std::chars_format::fixed).ptr};
}

std::string format_numbers(std::span<const double> values) {
  std::string text;
  for (const double value : values) text.append(text.empty() ? "" : " ") += format_number(value);
  return text;
}

std::string printable(std::string_view text) {
  std::string shown;
  while (!text.empty()) {
    if (const std::size_t length = printable_length(text)) {
      shown += text.substr(0, length);
      text.remove_prefix(length);
    } else {
      shown += fmt::format("\\x{:02x}", static_cast<unsigned char>(text[0]));
      text.remove_prefix(1);
    }
  }
  return shown;
}

std::string as_utf8(std::string_view text) {
  // From 0x80; the rest are Unicode's own. The five gaps in the code page stay control codes.
  constexpr std::u16string_view kWindows = u"€\x81‚ƒ„…†‡ˆ‰Š‹Œ\x8dŽ\x8f\x90‘’“”•–—˜™š›œ\x9džŸ";
  std::string utf8;
  while (!text.empty()) {
    const auto byte = static_cast<unsigned char>(text[0]);
    const std::size_t length = byte < 0x80 ? 1 : printable_length(text);
    if (length > 0) {
      utf8 += text.substr(0, length);
    } else {
      utf8 += to_utf8(std::u16string(1, byte < 0xa0 ? kWindows[byte - 0x80] : byte));
    }
    text.remove_prefix(std::max<std::size_t>(length, 1));
  }
  return utf8;
}

std::optional<std::string_view> near_spelling(std::string_view word,
                                              std::span<const std::string_view> candidates) {
  std::size_t fewest = std::min<std::size_t>(word.size() / 4, 2) + 1;
  std::optional<std::string_view> best;
  for (const std::string_view candidate : candidates) {
    const auto [shorter, longer] = std::minmax({word.size(), candidate.size()});
    if (longer - shorter >= fewest) continue;
    if (const std::size_t edits = edit_distance(word, candidate); edits < fewest) {
      fewest = edits;
      best = candidate;
    }
  }
  return best;
}

}  // namespace quatmap
