#include "cli/command.h"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>

#include "base/error.h"
#include "base/text.h"

namespace quatmap::cli {

void read_word(const std::string& word, double& value) {
  const auto number = parse_number(word);
  if (!number || !(std::abs(*number) < 1e9)) {
    throw UsageError(fmt::format("\"{}\" is not a number", word));
  }
  value = *number;
}

void read_word(const std::string& word, float& value) {
  double number = 0;
  read_word(word, number);
  value = static_cast<float>(number);
}

void read_word(const std::string& word, int& value) {
  double number = 0;
  read_word(word, number);
  value = static_cast<int>(number);
  if (value != number) throw UsageError(fmt::format("\"{}\" is not a whole number", word));
}

void read_word(const std::string& word, std::string& value) { value = word; }

void read_word(const std::string& word, Path& value) {
  value = path_from_utf8(word);
  if (std::error_code absent; std::filesystem::exists(value, absent)) return;
  // Profiles written on Windows have backslashes.
  std::string slashed = word;
  std::ranges::replace(slashed, '\\', '/');
  value = path_from_utf8(slashed);
}

std::size_t index_of_choice(const std::string& word, std::string choices) {
  std::ranges::replace(choices, '|', ' ');
  const std::vector<std::string_view> names = split_words(choices);
  const auto found = std::ranges::find(names, to_lower(word));
  if (found == names.end()) {
    throw UsageError(fmt::format("\"{}\" is not one of: {}", word, choices));
  }
  return found - names.begin();
}

}  // namespace quatmap::cli
