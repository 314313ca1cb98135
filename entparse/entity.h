#pragma once

#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "entparse/lexer.h"
#include "geom/vec3.h"

namespace quatmap::entparse {

struct Pair {
  std::string key;
  std::string value;
  // Where the text has them, quotes included. Empty for a pair that a program made.
  Range key_range;
  Range value_range;
  int line = 0;
  bool respelt = false;  // The key is to be written anew, though it reads the same.
};

/// A brush's braces and what is between them; entparse/faces.h reads that.
struct BrushText {
  Range range;
  int line = 0;
};

struct Entity {
  std::vector<Pair> pairs;  // In file order, duplicates and all.
  std::vector<BrushText> brushes;
  Range range;  // From brace to brace.
  int line = 0;

  /// The pair that a game obeys: keys match in any letter case, and the last one wins.
  [[nodiscard]] const Pair* find(std::string_view key) const;
  [[nodiscard]] bool has(std::string_view key) const { return find(key) != nullptr; }

  /// Empty where there is no such key.
  [[nodiscard]] std::string_view text(std::string_view key) const;
  [[nodiscard]] std::string_view classname() const { return text("classname"); }

  /// Values as a game reads them: what is missing, no number or not finite counts as 0.
  [[nodiscard]] std::optional<double> number(std::string_view key) const;
  [[nodiscard]] std::optional<int> integer(std::string_view key) const;
  [[nodiscard]] std::optional<Vec3> vector(std::string_view key) const;

  /// Changes the pair that a game obeys, or adds one.
  void set(std::string_view key, std::string value);
  /// Likewise, but a new pair follows the one called `neighbour`, if there is one.
  void set_beside(std::string_view neighbour, std::string_view key, std::string value);
  void erase(std::string_view key);
};

/// A key or value in quotes. The games have no way to escape a quote, so any becomes an apostrophe;
/// and they stop at a token that starts with `}`, so that gets a space before it.
[[nodiscard]] std::string to_token(std::string_view text);

/// Entity lump text.
[[nodiscard]] std::string write_entities(std::span<const Entity> entities);

}  // namespace quatmap::entparse
