// Text as the games treat it: bytes, with ASCII letter case, and numbers that ignore the locale.
#pragma once

#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

namespace quatmap {

[[nodiscard]] constexpr bool is_space(char c) { return static_cast<unsigned char>(c) <= ' '; }
[[nodiscard]] constexpr char to_lower(char c) {
  return c >= 'A' && c <= 'Z' ? static_cast<char>(c - 'A' + 'a') : c;
}

[[nodiscard]] std::string to_lower(std::string_view text);
[[nodiscard]] bool equal_ignoring_case(std::string_view a, std::string_view b);
[[nodiscard]] bool starts_ignoring_case(std::string_view text, std::string_view prefix);
[[nodiscard]] std::string_view trim(std::string_view text);
[[nodiscard]] std::string_view without_bom(std::string_view text);
[[nodiscard]] std::vector<std::string_view> split_words(std::string_view text);

/// The names in a list parted by spaces, commas or semicolons, in lower case.
[[nodiscard]] std::vector<std::string> split_list(std::string_view text);

/// The number that is the whole of `word`. It may be infinite or NaN.
[[nodiscard]] std::optional<double> parse_number(std::string_view word);

/// The number that `text` starts with, or 0: C's `atof`, which the games use.
[[nodiscard]] double leading_number(std::string_view text);

/// The numbers that `text` starts with, up to the first thing that is none: C's `sscanf`.
[[nodiscard]] std::vector<double> leading_numbers(std::string_view text);

/// The shortest text that restores `value` as a float, with no exponent and no `-0`.
[[nodiscard]] std::string format_number(double value);
[[nodiscard]] std::string format_numbers(std::span<const double> values);

/// `text` with control characters and bytes that are not UTF-8 spelt as `\xNN`.
[[nodiscard]] std::string printable(std::string_view text);

/// `text` as UTF-8: bytes that are not that already are read as Windows-1252.
[[nodiscard]] std::string as_utf8(std::string_view text);

/// The candidate that `word` is most likely a misspelling of.
[[nodiscard]] std::optional<std::string_view> near_spelling(
    std::string_view word, std::span<const std::string_view> candidates);

}  // namespace quatmap
